"""``hwsd list``."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import click

from hwsd_cli import options
from hwsd_cli.homonym_text import as_records
from hwsd_cli.printing import print_json, progress
from hwsd_resource import Homonym, Inventory
from hwsd_resource.enums import Kind

_FIELDS = ("id", "lemma", "form", "pos", "label", "kind", "family", "pronunciation")


@click.command(
    "list",
    epilog=options.examples(
        "hwsd list --pos v --kind word",
        "hwsd list --heteronyms --format tsv",
        "hwsd list --kind word --min-homonyms 5",
    ),
)
@click.option("--pos", help="Only this part of speech.")
@click.option(
    "--kind",
    type=click.Choice([kind.value for kind in Kind], case_sensitive=False),
    multiple=True,
    help="Only these kinds count; repeatable.",
)
@click.option(
    "--min-homonyms",
    type=options.COUNT,
    metavar="N",
    help="Only spellings that are at least N different words (default: 2; 1 with --heteronyms).",
)
@click.option("--heteronyms", is_flag=True, help="Only spellings with several pronunciations.")
@click.option("--format", type=click.Choice(["text", "tsv", "json"]), default="text")
@options.inventory
@options.as_json
def command(
    pos: str | None,
    kind: tuple[str, ...],
    min_homonyms: int | None,
    heteronyms: bool,
    format: str,
    inventory: Path | None,
    as_json: bool,
) -> None:
    """List homonyms by part of speech, kind, number and sound."""
    found = Inventory(inventory).find_homonyms(pos, kind, min_homonyms, heteronyms)
    if as_json or format == "json":
        print_json(as_records(found))
    elif format == "tsv":
        print(_as_tsv(found), end="")
    else:
        for lemma, homonyms in groupby(found, lambda homonym: homonym.lemma):
            print(lemma.replace("_", " "), *map(_line, homonyms), sep="\n  ")
    progress(f"{len(found):,} homonyms of {len({homonym.lemma for homonym in found}):,} lemmas")


def _line(homonym: Homonym) -> str:
    sound = f"/{homonym.pronunciation}/" if homonym.pronunciation else None
    return "  ".join(filter(None, (homonym.id, homonym.family, sound, homonym.label)))


def _as_tsv(homonyms: Sequence[Homonym]) -> str:
    from hwsd_resource._io.display import sheet_text
    from hwsd_resource._io.spreadsheets import format_rows

    rows = ([sheet_text(getattr(h, field) or "") for field in _FIELDS] for h in homonyms)
    return format_rows([_FIELDS, *rows]).decode()
