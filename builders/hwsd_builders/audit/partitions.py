"""Groupings of senses, and the places where two of them differ."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from hwsd_builders.ids.kinds import HOMONYMS, IdKind
from hwsd_builders.ids.ledger import steps_between
from hwsd_builders.ids.succession import Group, succession
from hwsd_resource.enums import Provenance
from hwsd_resource.identifiers.editions import WORDNET_30
from hwsd_resource.store.parquet import metadata_of
from hwsd_resource.store.traversal import rows

Partition = dict[str, str]  # each sense key's id, which need only be unique within its scope
Groups = dict[str, Group]  # by id


class Regrouping(NamedTuple):
    """One scope's groups in two inventories, on the senses that both have."""

    old: Groups
    new: Groups
    kept: Groups  # for each old id that should live on, the new group that should have it


def partition_of(table: pa.Table, kind: IdKind = HOMONYMS) -> Partition:
    """An inventory's ids of one kind, for the senses that have one."""
    columns = ["sense_key", kind.column]
    return dict(rows(table.select(columns).drop_null(), columns))


def shared_senses(a: Partition, b: Partition, kind: IdKind = HOMONYMS) -> dict[str, list[str]]:
    """The keys that both partitions have, by their scope."""
    scopes: dict[str, list[str]] = {}
    for key in a:
        if key in b:
            scopes.setdefault(kind.scope_of_key(key), []).append(key)
    return scopes


def groups_of(keys: Iterable[str], partition: Partition) -> Groups:
    """These senses, as a partition groups them."""
    groups: dict[str, list[str]] = {}
    for key in keys:
        groups.setdefault(partition[key], []).append(key)
    return {name: frozenset(members) for name, members in groups.items()}


def ledger_decides(older: pa.Table, newer: pa.Table) -> bool:
    """Whether one inventory's ledger grew out of the other's, and only it tells which id is which.

    Likeness does not after several steps, whose moves add up, nor in a later edition, whose ids
    follow the senses of WordNet 3.0.
    """
    before, after = metadata_of(older), metadata_of(newer)
    is_later = {before.edition, after.edition} != {str(WORDNET_30)}
    return (steps_between(before, after) or 0) > (0 if is_later else 1)


def regroupings(older: pa.Table, newer: pa.Table, kind: IdKind) -> Iterator[Regrouping]:
    """The scopes in which any sense has another id, in alphabetical order."""
    before, after = _permanent_ids(older, kind), _permanent_ids(newer, kind)
    changed = {kind.scope_of_key(key) for key, id in before.items() if after.get(key, id) != id}
    shared = shared_senses(before, after, kind) if changed else {}
    by_ledger = ledger_decides(older, newer)
    for scope in sorted(changed):
        old, new = groups_of(shared[scope], before), groups_of(shared[scope], after)
        if by_ledger:
            kept = {name: new[name] for name in old if name in new}
        else:
            kept = succession(old, new.values()).kept
        yield Regrouping(old, new, kept)


def _permanent_ids(table: pa.Table, kind: IdKind) -> Partition:
    """An unjudged sense has none."""
    return partition_of(
        table.filter(pc.not_equal(table["provenance"], Provenance.UNJUDGED.value)), kind
    )
