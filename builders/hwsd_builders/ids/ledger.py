"""``ids.tsv``: the ids given out so far, so that the next build keeps them.

It lists the live and retired homonyms of every entry but those that have only ever had ``h.01``.
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from hwsd_builders.ids.succession import Group, succession
from hwsd_resource._io.faults import Faults
from hwsd_resource._io.spreadsheets import format_rows, read_rows
from hwsd_resource.identifiers.ids import HomonymId
from hwsd_resource.store.lexicon import Lexicon

COLUMNS = ("homonym_id", "sense_keys", "retired_in", "reason", "successors")
_RESTORE = "builds write this file, so restore it from version control"


@dataclass
class Ledger:
    live: dict[str, dict[str, Group]] = field(default_factory=dict)  # by entry, then id
    retired: dict[str, dict[str, Any]] = field(default_factory=dict)  # by id

    def numbers_used(self) -> dict[str, list[int]]:
        used: dict[str, list[int]] = {}
        for name in (*self.retired, *(name for ids in self.live.values() for name in ids)):
            entry, _, number = name.rpartition(".h.")
            used.setdefault(entry, []).append(int(number))
        return used

    def to_bytes(self) -> bytes:
        rows = [
            (name, " ".join(sorted(keys)), "", "", "")
            for ids in self.live.values()
            for name, keys in ids.items()
        ]
        rows += [
            (name, "", record["version"], record["reason"], " ".join(record["successors"]))
            for name, record in self.retired.items()
        ]
        return format_rows([COLUMNS, *sorted(rows)])


def read_ledger(path: Path, lexicon: Lexicon) -> Ledger | None:
    """None before the first build."""
    if not path.exists():
        return None
    ledger, faults, places = Ledger(), Faults(), {}
    for row in read_rows(path, COLUMNS):
        name = row["homonym_id"]
        parts = HomonymId.parse(name)
        if parts is None or HomonymId.of(parts.scope, parts.number) != name or name in places:
            faults.add(row["where"], f"{name!r} is malformed or repeated; {_RESTORE}")
            continue
        places[name] = row["where"]
        if row["successors"]:
            ledger.retired[name] = _retirement(
                row["retired_in"], row["reason"], row["successors"].split()
            )
        else:
            ids = ledger.live.setdefault(parts.scope, {})
            ids[name] = frozenset(row["sense_keys"].split())

    for entry, numbers in ledger.numbers_used().items():
        where = places[_id(entry, numbers[0])]
        groups = ledger.live.get(entry, {}).values()
        listed = sorted(key for keys in groups for key in keys)
        if not listed or not all(groups) or listed != sorted(lexicon.keys_by_entry.get(entry, [])):
            faults.add(where, f"the ids of {entry} do not hold each of its senses once; {_RESTORE}")
        elif sorted(numbers) != list(range(1, len(numbers) + 1)):
            faults.add(where, f"an id of {entry} is missing; {_RESTORE}")
    for name, record in ledger.retired.items():
        if not places.keys() >= set(record["successors"]):
            faults.add(places[name], f"a successor of {name} is missing; {_RESTORE}")
    faults.raise_any()
    return ledger


def assign_ids(
    senses: pd.DataFrame, previous: Ledger | None, version: str
) -> tuple[pd.DataFrame, Ledger]:
    """Add each sense's homonym_id. New numbers follow the order of the homonyms' first senses."""
    ledger = Ledger(retired=dict(previous.retired) if previous else {})
    used = previous.numbers_used() if previous else {}
    clusters = senses.drop_duplicates(["entry", "cluster"])["entry"]
    involved = senses[senses["entry"].isin({*clusters[clusters.duplicated()], *used})]

    keys: dict[str, dict[str, list[str]]] = {}
    for entry, cluster, key in involved[["entry", "cluster", "sense_key"]].to_numpy():
        keys.setdefault(entry, {}).setdefault(cluster, []).append(key)
    for entry, by_cluster in keys.items():
        new = [frozenset(group) for group in by_cluster.values()]
        old: dict[str, Group] = {}
        if previous:
            old = previous.live.get(entry) or {_id(entry, 1): frozenset().union(*new)}
        ids, retired = succession(old, new)
        fresh = [group for group in new if group not in ids.values()]
        for number, group in enumerate(fresh, max(used.get(entry, [len(old)])) + 1):
            ids[_id(entry, number)] = group
        for name, reason in retired.items():
            successors = sorted(other for other, group in ids.items() if group & old[name])
            ledger.retired[name] = _retirement(version, reason, successors)
        ledger.live[entry] = ids

    id_of = {
        key: name for ids in ledger.live.values() for name, keys in ids.items() for key in keys
    }
    names = senses["sense_key"].map(id_of).astype(object).fillna(senses["entry"] + ".h.01")
    return senses.assign(homonym_id=names), ledger


def _id(entry: str, number: int) -> str:
    return HomonymId.of(entry, number)


def _retirement(version: str, reason: str, successors: list[str]) -> dict[str, Any]:
    return {"version": version, "reason": reason, "successors": successors}
