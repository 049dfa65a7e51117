"""``ids.tsv``: the ids given out so far, so that the next build keeps them.

It lists the live and retired ids of every scope but WordNet 3.0's that have only ever had number 1.
Its last rows have the hashes of its earlier states, by which a release proves its descent.
"""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from hwsd_builders.ids.kinds import ID_KINDS, IdKind
from hwsd_builders.ids.succession import Group
from hwsd_resource._io.faults import Faults
from hwsd_resource._io.spreadsheets import format_rows, read_rows
from hwsd_resource.identifiers.ids import PermanentId
from hwsd_resource.store.frames import is_among, records
from hwsd_resource.store.metadata import Metadata

LEDGER = "ids.tsv"
RESTORE = "builds write this file, so restore it from version control"
# The first column is named after the first kind of id, and holds all kinds.
_COLUMNS = ("homonym_id", "sense_keys", "retired_in", "reason", "successors")
_EARLIER = "# earlier ledgers"


class Retirement(NamedTuple):
    """When and why an id was retired, and the ids that took its senses."""

    version: str
    reason: str
    successors: list[str]


@dataclass(frozen=True)
class Ledger:
    """Ids of any kind. A live id may hold senses that only some editions have."""

    live: dict[str, Group] = field(default_factory=dict)
    retired: dict[str, Retirement] = field(default_factory=dict)
    earlier: tuple[str, ...] = ()  # the hashes of its earlier states, the latest first

    def ids_by_scope(self, kind: IdKind) -> dict[str, list[PermanentId]]:
        """The live and retired ids of one kind, by what they are numbered within."""
        found: dict[str, list[PermanentId]] = {}
        for name in (*self.live, *self.retired):
            if parsed := kind.type.parse(name):
                found.setdefault(parsed.scope, []).append(parsed)
        return found

    def after(self, previous: "Ledger | None") -> "Ledger":
        """These ids as the state that follows ``previous``, which is remembered if they differ."""
        if previous is None:
            return self
        unchanged = (self.live, self.retired) == (previous.live, previous.retired)
        latest = () if unchanged else (previous.digest(),)
        return replace(self, earlier=(*latest, *previous.earlier))

    def to_bytes(self) -> bytes:
        """The file's content, which is the same for the same ids."""
        rows = [(name, " ".join(sorted(keys)), "", "", "") for name, keys in self.live.items()]
        rows += [
            (name, "", record.version, record.reason, " ".join(record.successors))
            for name, record in self.retired.items()
        ]
        rows.sort()
        rows += [(_EARLIER, digest, "", "", "") for digest in self.earlier]
        return format_rows([_COLUMNS, *rows])

    def digest(self) -> str:
        """The hash of ``to_bytes``."""
        return hashlib.sha256(self.to_bytes()).hexdigest()

    def as_inputs(self) -> dict[str, str]:
        """Its hashes for an inventory's metadata. As in git, ``ids.tsv~2`` is two states ago."""
        earlier = {f"{LEDGER}~{steps}": digest for steps, digest in enumerate(self.earlier, 1)}
        return {LEDGER: self.digest(), **earlier}


def steps_between(older: Metadata, newer: Metadata) -> int | None:
    """How often the ledger changed from one inventory to another; None if no record joins them."""
    for name, digest in newer.inputs.items():
        file, _, steps = name.partition("~")
        if file == LEDGER and digest == older.inputs.get(LEDGER):
            return int(steps) if steps.isdecimal() else 0
    return None


def read_ledger(
    path: Path, senses: pd.DataFrame, kinds: Sequence[IdKind] = ID_KINDS
) -> Ledger | None:
    """The ledger in a file, checked against a wordnet's senses; None if there is no file."""
    if not path.exists():
        return None
    live: dict[str, Group] = {}
    retired: dict[str, Retirement] = {}
    earlier: list[str] = []
    places: dict[str, str] = {}
    faults = Faults()
    for row in read_rows(path, _COLUMNS):
        name = row["homonym_id"]
        if name == _EARLIER:
            earlier.append(row["sense_keys"])
        elif name in places or not any(_is_well_formed(name, kind) for kind in kinds):
            faults.add(row["where"], f"{name!r} is malformed or repeated; {RESTORE}")
        else:
            places[name] = row["where"]
            if successors := row["successors"].split():
                retired[name] = Retirement(row["retired_in"], row["reason"], successors)
            else:
                live[name] = frozenset(row["sense_keys"].split())

    ledger = Ledger(live, retired, tuple(earlier))
    for kind in kinds:
        for name, message in _damaged_scopes(ledger, kind, senses):
            faults.add(places[name], f"{message}; {RESTORE}")
    for name, record in retired.items():
        if not all(successor in places for successor in record.successors):
            faults.add(places[name], f"a successor of {name} is missing; {RESTORE}")
    faults.raise_any()
    return ledger


def _is_well_formed(name: str, kind: IdKind) -> bool:
    parsed = kind.type.parse(name)
    return parsed is not None and kind.type.of(parsed.scope, parsed.number) == name


def _damaged_scopes(
    ledger: Ledger, kind: IdKind, senses: pd.DataFrame
) -> Iterable[tuple[str, str]]:
    """An id of each scope that has lost or gained something, and what is wrong."""
    ids_by_scope = ledger.ids_by_scope(kind)
    listed_senses = senses[is_among(senses[kind.scope_column], ids_by_scope)]
    held: dict[str, list[str]] = {scope: [] for scope in ids_by_scope}
    for scope, key in records(listed_senses, kind.scope_column, "sense_key"):
        held[scope].append(key)
    for scope, ids in ids_by_scope.items():
        groups = [ledger.live[name] for name in ids if name in ledger.live]
        listed = frozenset().union(*groups)
        of_other_editions = listed.difference(held[scope])
        if (
            not (groups and all(groups) and listed.issuperset(held[scope]))
            or len(listed) != sum(map(len, groups))
            or any(kind.scope_of_key(key) != scope for key in of_other_editions)
        ):
            yield ids[0], f"the ids of {scope} do not hold each of its senses once"
        elif sorted(name.number for name in ids) != list(range(1, len(ids) + 1)):
            yield ids[0], f"an id of {scope} is missing"
