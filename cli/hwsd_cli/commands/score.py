"""``hwsd-build score``."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from hwsd_cli import options
from hwsd_cli.printing import show

if TYPE_CHECKING:
    from pathlib import Path


@click.command(
    "score",
    help=(
        "Score a system's answers by sense and by homonym.\n\n"
        f"GOLD is a key file, or {options.CORPUS_HELP}. "
        "PREDICTED is a key file of sense keys, synsets or homonym ids, which may have weights."
    ),
    epilog=options.examples(
        "hwsd-build score ALL_NEW answers.txt",
        "hwsd-build score mine.gold.key.txt answers.txt --json",
    ),
)
@click.argument("gold")
@click.argument("predicted", type=options.PATH)
@options.together(options.data, options.inventory, options.as_json)
def command(
    gold: str, predicted: Path, data: Path | None, inventory: Path | None, as_json: bool
) -> None:
    """Score a key file, and print the report."""
    from hwsd_evaluation.corpora.catalogue import Catalogue
    from hwsd_evaluation.scoring.report import score_file

    show(score_file(Catalogue.open(inventory, data, glosses=False), gold, predicted), as_json)
