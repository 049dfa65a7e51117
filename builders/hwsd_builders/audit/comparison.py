"""Compare two groupings of senses, entry by entry, on the senses that both cover."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from hwsd_builders.ids.succession import Group
from hwsd_resource._io.faults import Faults
from hwsd_resource._io.spreadsheets import read_rows
from hwsd_resource.enums import POS_NAMES
from hwsd_resource.errors import InputError
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.lexicon import Lexicon
from hwsd_resource.store.traversal import rows

Partition = dict[str, str]  # sense key -> homonym id, which need only be unique within its entry
Groups = dict[str, Group]

_COUNTS = (
    "entries",
    "identical",
    "a_splits",
    "both_split",
    "identical_where_a_splits",
    "a_whole",
    "only_b_splits",
)


def partition_of(table: pa.Table) -> Partition:
    return dict(
        rows(table.select(["sense_key", "homonym_id"]).drop_null(), ["sense_key", "homonym_id"])
    )


def read_partition(path: Path, lexicon: Lexicon) -> Partition:
    """From a table with the columns sense_key and homonym_id."""
    partition: Partition = {}
    faults = Faults()
    for row in read_rows(path, ["sense_key", "homonym_id"]):
        try:
            key, name = lexicon.key(row["sense_key"]), row["homonym_id"].lower()
            if not name:
                raise InputError(f"{key} has no homonym_id")
            if partition.setdefault(key, name) != name:
                raise InputError(f"{key} is in both {partition[key]} and {name}; keep one")
        except InputError as error:
            faults.add(row["where"], error)
    faults.raise_any()
    if not partition:
        raise InputError(f"{path} has no rows under its header")
    return partition


def shared_entries(a: Partition, b: Partition) -> dict[str, list[str]]:
    entries: dict[str, list[str]] = {}
    for key in a:
        if key in b:
            entries.setdefault(Entry.of_key(key), []).append(key)
    return entries


def groups_of(keys: list[str], partition: Partition) -> Groups:
    groups: dict[str, list[str]] = {}
    for key in keys:
        groups.setdefault(partition[key], []).append(key)
    return {name: frozenset(members) for name, members in groups.items()}


def changed_entries(old: Partition, new: Partition) -> Iterator[tuple[str, Groups, Groups]]:
    """The entries in which any sense has another id."""
    changed = {Entry.of_key(key) for key, name in old.items() if new.get(key, name) != name}
    entries = shared_entries(old, new) if changed else {}
    for entry in sorted(changed):
        yield entry, groups_of(entries[entry], old), groups_of(entries[entry], new)


def compare(a: Partition, b: Partition, wordnet: pa.Table) -> dict[str, Any]:
    """Counts by case and part of speech, and the entries that differ. Ids do not matter."""
    capitalised = _capitalised_entries(wordnet)
    number = dict(rows(wordnet, ["sense_key", "sense_number"]))
    tallies: dict[tuple[str, str], Counter[str]] = {
        (case, pos): Counter()
        for case in ("lower-case", "capitalised")
        for pos in (*POS_NAMES, "all")
    }
    differences = []
    entries = shared_entries(a, b)
    for entry, keys in sorted(entries.items()):
        if len(keys) < 2:  # nothing to disagree on
            continue
        in_a, in_b = (set(groups_of(keys, partition).values()) for partition in (a, b))
        a_splits, b_splits, same = len(in_a) > 1, len(in_b) > 1, in_a == in_b
        outcomes = (
            *(True, same),
            *(a_splits, a_splits and b_splits, a_splits and same),
            *(not a_splits, b_splits and not a_splits),
        )
        case = "capitalised" if entry in capitalised else "lower-case"
        for pos in (entry[-1], "all"):
            tallies[case, pos].update(
                n for n, holds in zip(_COUNTS, outcomes, strict=True) if holds
            )
        if not same:
            first, second = (
                sorted(sorted(number.get(key, 0) for key in group) for group in groups)
                for groups in (in_a, in_b)
            )
            differences.append({"entry": entry, "case": case, "a": first, "b": second})
    return {
        "senses": sum(map(len, entries.values())),
        "entries": len(entries),
        "classes": [
            {"case": case, "pos": pos, **{name: tally[name] for name in _COUNTS}}
            for (case, pos), tally in tallies.items()
            if tally
        ],
        "differences": differences,
    }


def _capitalised_entries(wordnet: pa.Table) -> set[str]:
    written = pc.binary_join(wordnet["spellings"], " ")
    keys = wordnet["sense_key"].filter(pc.not_equal(written, pc.utf8_lower(written)))
    return set(map(Entry.of_key, keys.to_pylist()))
