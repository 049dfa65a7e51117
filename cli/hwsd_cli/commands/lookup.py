"""``hwsd lookup``."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from hwsd_cli import options
from hwsd_cli.homonym_text import as_dictionary, as_records
from hwsd_cli.printing import print_json, progress
from hwsd_resource import Homonym, Inventory, NotFoundError
from hwsd_resource.search import other_lemmas, search

if TYPE_CHECKING:
    from pathlib import Path


@click.command(
    "lookup",
    epilog=options.examples(
        "hwsd lookup bear",
        "hwsd lookup list.v 'bass%1:13:02::'",
        "hwsd lookup n02084071 oewn-09236472-n bank.n.01",
        "hwsd lookup bank --lang es",
    ),
)
@click.argument("words", nargs=-1, required=True, metavar="WORD...")
@click.option("--pos", help="Only this part of speech.")
@click.option("--examples", is_flag=True, help="Show WordNet's examples too.")
@click.option(
    "--lang",
    "languages",
    multiple=True,
    metavar="LANG",
    help="Show translations too: a language or a lexicon that wn has installed. Can be repeated.",
)
@options.inventory
@options.as_json
def command(
    words: tuple[str, ...],
    pos: str | None,
    examples: bool,
    languages: tuple[str, ...],
    inventory: Path | None,
    as_json: bool,
) -> None:
    """Show the homonyms of words, entries, senses, synsets or ids."""
    opened = Inventory(inventory)
    found: list[Homonym] = []
    status = 0
    for word in words:
        try:
            found += search(opened, word, pos)
        except NotFoundError as error:
            progress(f"hwsd: {error}")
            status = 1
            continue
        if lemmas := other_lemmas(opened, word, pos):
            progress(f"{word} may also be a form of {' or '.join(lemmas).replace('_', ' ')}")
    translations = {
        homonym.id: {lang: opened.translate(homonym, lang) for lang in languages}
        for homonym in (found if languages else ())
    }
    if as_json:
        print_json(as_records(found, translations))
    elif found:
        print(as_dictionary(opened, found, examples, translations))
    click.get_current_context().exit(status)
