"""``hwsd-build predict``."""

from pathlib import Path
from typing import Any

import click

from hwsd_cli import options, training
from hwsd_cli.printing import progress, show
from hwsd_resource.extras import require_models


@click.command(
    "predict",
    epilog=options.examples(
        "hwsd-build predict wsd ALL_NEW --out answers.txt",
        "hwsd-build predict wsd mine.data.xml --within hd --out answers.txt",
    ),
)
@click.argument("system", type=options.PATH, metavar="DIR")
@click.argument("corpus", metavar="CORPUS")
@click.option("--out", type=options.PATH, required=True, metavar="FILE", help="The key file.")
@click.option(
    "--within",
    type=options.PATH,
    metavar="DIR",
    help="Choose senses within this system's homonyms.",
)
@click.option(
    "--level", type=training.LEVEL, help="What lmgc answers with (default: as it was trained)."
)
@click.option(
    "--model", metavar="DIR", help="Where a wsd or hd system's encoder is, if it has moved."
)
@options.together(options.device, options.data, options.inventory, options.force)
def command(
    system: Path, corpus: str, out: Path, data: Path | None, inventory: Path | None, **choices: Any
) -> None:
    """Answer a corpus with a trained system.

    DIR is a folder that `train` wrote. CORPUS is a corpus's name, such as ALL, or its path.
    """
    require_models()
    from hwsd_evaluation.corpora.catalogue import Catalogue
    from hwsd_evaluation.systems.prediction import predict
    from hwsd_resource._io.atomic import is_stream

    report = predict(system, corpus, Catalogue.open(inventory, data), out, **choices)
    if is_stream(out):  # which may be standard output, and must hold the answers alone
        progress(str(report))
    else:
        show(report)
