"""``hwsd-build split``."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from hwsd_cli import options
from hwsd_cli.printing import show

if TYPE_CHECKING:
    from pathlib import Path


@click.command(
    "split",
    epilog=options.examples(
        "hwsd-build split --out split", "hwsd-build split --seed 1 --out other"
    ),
)
@click.option(
    "--out",
    type=options.PATH,
    default="split",
    metavar="DIR",
    help="Where to write (default: split).",
)
@click.option("--seed", type=int, help="Draw a new split, in place of the frozen one.")
@options.together(options.data, options.inventory, options.force, options.as_json)
def command(
    out: Path,
    seed: int | None,
    data: Path | None,
    inventory: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Write the train, dev and test corpora."""
    from hwsd_evaluation.corpora.catalogue import Catalogue
    from hwsd_evaluation.corpora.remap import write_split

    show(write_split(Catalogue.open(inventory, data, seed, glosses=False), out, force), as_json)
