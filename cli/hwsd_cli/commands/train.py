"""``hwsd-build train``."""

from pathlib import Path
from typing import Any

import click

from hwsd_cli import options, training
from hwsd_cli.printing import progress, show
from hwsd_evaluation.systems.methods import Method
from hwsd_resource.extras import require_models


@click.command(
    "train",
    epilog=options.examples(
        "hwsd-build train wsd --model bert --out wsd",
        "hwsd-build train lmgc --max-per-word 20 --max-wrong 3 --out lmgc",
    ),
)
@click.argument("method", type=click.Choice([method.value for method in Method]))
@click.option("--out", type=options.PATH, required=True, metavar="DIR", help="A new folder.")
@click.option(
    "--model",
    metavar="NAME",
    help=f"{training.MODEL_HELP} (default: bert, or for lmgc bert-base-uncased).",
)
@click.option(
    "--level", type=training.LEVEL, help="What lmgc learns to tell apart (default: sense)."
)
@click.option(
    "--train", metavar="CORPUS", help="Default: our split's, or for lmgc its part of SemCor."
)
@click.option("--dev", metavar="CORPUS", help="Default: our split's, or for lmgc semeval2007.")
@click.option("--test", metavar="CORPUS", help="Also keep this corpus's text out of training.")
@click.option(
    "--max-per-word",
    type=options.COUNT,
    metavar="N",
    help="Fine-tune on at most N instances of each lemma and part of speech.",
)
@click.option(
    "--max-wrong",
    type=options.COUNT,
    metavar="N",
    help="Score at most N wrong candidates of an instance in fine-tuning.",
)
@training.settings
@options.together(options.device, options.data, options.inventory, options.force, options.as_json)
def command(
    method: str,
    out: Path,
    device: str | None,
    data: Path | None,
    inventory: Path | None,
    force: bool,
    as_json: bool,
    **choices: Any,
) -> None:
    """Train a system that disambiguates.

    It is a classifier of senses (wsd) or of homonyms (hd) on a frozen encoder, or a gloss
    classifier (lmgc, lmgc-m), which fine-tunes the encoder.
    """
    require_models()
    from hwsd_evaluation.corpora.catalogue import Catalogue
    from hwsd_evaluation.training.plan import TrainingPlan
    from hwsd_evaluation.training.systems import train_system

    plan = TrainingPlan(Method(method), **choices)
    catalogue = Catalogue.open(inventory, data)
    if report := train_system(plan, catalogue, out, device=device, force=force, announce=progress):
        show(report, as_json)
