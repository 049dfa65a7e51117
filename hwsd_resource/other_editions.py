"""Which editions have a sense that an inventory lacks, for the error that says so."""

from functools import cache
from itertools import groupby

from hwsd_resource import locations
from hwsd_resource.identifiers.editions import WORDNET_30, Edition
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.identifiers.sense_ids import keys_in
from hwsd_resource.identifiers.sense_keys import normal_key
from hwsd_resource.store.index import Index, open_index, stamp_of


def where_else(sense: str, own: Edition) -> str | None:
    """Names the other editions that have a key or OEWN's id of one, and how to open the last."""
    for key in (normal_key(sense), *keys_in(sense)):
        if editions := [edition for edition in _editions_with(key, own) if edition != own]:
            last = editions[-1]
            advice = (
                "the bundled inventory has it"
                if last == WORDNET_30
                else f"use Inventory(wordnet={last.lexicon!r}) or --wordnet {last.lexicon}"
            )
            return f"it is in {_listed(editions)}, not in {own}; {advice}"
    return None


def _listed(editions: list[Edition]) -> str:
    """Such as ``WordNet 3.1 and Open English WordNet 2024, 2025``."""
    return " and ".join(
        f"{project} {', '.join(edition.version for edition in group)}"
        for project, group in groupby(editions, lambda edition: edition.project)
    )


def _editions_with(key: str, own: Edition) -> list[Edition]:
    if own != WORDNET_30 and _bundled().holding(Entry.of_key(key).lemma, key):
        return [WORDNET_30]
    editions, marks_by_key = _later_keys()
    marks = marks_by_key.get(key, "").split("\t")
    return [edition for edition, mark in zip(editions, marks, strict=False) if mark]


@cache
def _bundled() -> Index:
    return open_index(locations.INVENTORY, stamp_of(locations.INVENTORY))


@cache
def _later_keys() -> tuple[list[Edition], dict[str, str]]:
    """The table's editions, and for each key that 3.0 lacks, a cell for each of them."""
    with open(locations.LATER_KEYS, encoding="utf-8") as file:
        (_, names), *rows = (line.rstrip("\n").split("\t", 1) for line in file)
    return list(map(Edition.parse, names.split("\t"))), dict(rows)
