"""``hwsd-build remap``."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from hwsd_cli import options
from hwsd_cli.printing import show

if TYPE_CHECKING:
    from pathlib import Path


@click.command(
    "remap",
    help=f"Write a corpus with homonyms as its gold.\n\nCORPUS is {options.CORPUS_HELP}.",
    epilog=options.examples(
        "hwsd-build remap semcor --out remapped",
        "hwsd-build remap mine.data.xml --out remapped --inventory release",
    ),
)
@click.argument("corpus")
@click.option("--out", type=options.PATH, required=True, metavar="DIR", help="Where to write.")
@options.together(options.data, options.inventory, options.force, options.as_json)
def command(
    corpus: str, out: Path, data: Path | None, inventory: Path | None, force: bool, as_json: bool
) -> None:
    """Remap a corpus, and print its size."""
    from hwsd_evaluation.corpora.catalogue import Catalogue
    from hwsd_evaluation.corpora.remap import remap_corpus

    show(remap_corpus(Catalogue.open(inventory, data, glosses=False), corpus, out, force), as_json)
