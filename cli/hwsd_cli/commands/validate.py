"""``hwsd-build validate``."""

from pathlib import Path
from typing import Any

import click

from hwsd_cli import options, training
from hwsd_cli.printing import progress, show
from hwsd_evaluation.experiments.steps import STEPS
from hwsd_resource.errors import InputError
from hwsd_resource.extras import require_models
from hwsd_resource.inventory import parquet_path


@click.command(
    "validate",
    epilog=options.examples(
        "hwsd-build validate release --previous last-release",
        "hwsd-build validate --gpu --model bert --model roberta",
        "hwsd-build validate --cpu --quick",
    ),
)
@click.argument("path", type=options.PATH, required=False)
@click.option("--previous", type=options.PATH, help="Also check that this release's ids are kept.")
@options.together(
    options.inventory_file, options.wordnet, options.as_json, options.device, options.data
)
@click.option(
    "--model",
    "models",
    multiple=True,
    metavar="NAME",
    help=f"{training.MODEL_HELP}. Repeatable; default: bert.",
)
@click.option("--only", multiple=True, type=click.Choice(list(STEPS)), help="A step. Repeatable.")
@click.option(
    "--system",
    "systems",
    multiple=True,
    type=options.PATH,
    metavar="DIR",
    help="A folder that `train` wrote, for the step `trained`. Repeatable.",
)
@click.option("--test", metavar="CORPUS", help="Test on this, and not on our split.")
@click.option("--quick", is_flag=True, help="A small model, trained briefly.")
@training.seed
@click.option(
    "--out",
    type=options.PATH,
    default="validation",
    metavar="DIR",
    help="The report's folder (default: validation).",
)
@options.force
def command(
    path: Path | None,
    previous: Path | None,
    inventory: Path | None,
    wordnet: str | None,
    as_json: bool,
    device: str | None,
    data: Path | None,
    seed: int,
    out: Path,
    force: bool,
    **choices: Any,
) -> None:
    """Check an inventory, and with --gpu or --cpu rerun the paper's experiments on it.

    PATH is the same as --inventory. It is checked against the edition that it records, or laid
    over --wordnet. The exit status is 1 if a check or a threshold fails.
    """
    from hwsd_cli.validating import check_data

    inventory = path or inventory
    if device:
        require_models()
        from hwsd_evaluation.corpora.catalogue import Catalogue
        from hwsd_evaluation.experiments.plan import ValidationPlan
        from hwsd_evaluation.experiments.suite import Suite

        suite = Suite(ValidationPlan(device, seed=seed, **choices), out, force)
    elif any(choices.values()):
        raise InputError("the experiments need --gpu or --cpu")

    checks = check_data(inventory, previous, wordnet)
    report = (
        suite.run(Catalogue.open(Path(parquet_path(inventory, wordnet)), data), progress)
        if device and checks.valid
        else checks
    )
    if report:
        show(report, as_json)
        click.get_current_context().exit(int(not report.valid))
