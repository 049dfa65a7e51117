"""``hwsd lookup``."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from hwsd_cli import options
from hwsd_cli.printing import print_json, progress
from hwsd_resource import Homonym, Inventory, NotFoundError
from hwsd_resource.search import search

if TYPE_CHECKING:
    from pathlib import Path


@click.command(
    "lookup", epilog=options.examples("hwsd lookup bank", "hwsd lookup list.v 'bass%1:13:02::'")
)
@click.argument("words", nargs=-1, required=True, metavar="WORD...")
@click.option("--pos", help="Only this part of speech.")
@click.option("--examples", is_flag=True, help="Show WordNet's examples too.")
@options.inventory
@options.as_json
def command(
    words: tuple[str, ...], pos: str | None, examples: bool, inventory: Path | None, as_json: bool
) -> None:
    """Show the homonyms of words, entries, sense keys or ids."""
    opened = Inventory(inventory)
    found: list[Homonym] = []
    status = 0
    for word in words:
        try:
            found += search(opened, word, pos)
        except NotFoundError as error:
            progress(f"hwsd: {error}")
            status = 1
    if as_json:
        print_json([{**h._asdict(), "senses": [s._asdict() for s in h.senses]} for h in found])
    elif found:
        print("\n\n".join(_describe(homonym, examples) for homonym in found))
    click.get_current_context().exit(status)


def _describe(homonym: Homonym, examples: bool) -> str:
    lines = [f"{homonym.id}  {homonym.form}: {homonym.label} ({homonym.kind})"]
    for sense in homonym.senses:
        lines.append(f"{sense.number:4}. {sense.definition}  [{sense.key}]")
        if examples:
            lines += [f'      "{example}"' for example in sense.examples]
    return "\n".join(lines)
