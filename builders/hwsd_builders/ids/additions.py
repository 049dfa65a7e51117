"""Ids for the senses that only later editions have. They never change an id of WordNet 3.0."""

from collections.abc import Mapping

import pandas as pd

from hwsd_builders.ids.assignment import regroup
from hwsd_builders.ids.kinds import IdKind
from hwsd_builders.ids.ledger import Ledger, Retirement
from hwsd_resource.store.frames import records


def assign_added_ids(
    ledger: Ledger, kind: IdKind, old: pd.DataFrame, clusters: Mapping[str, str], version: str
) -> dict[str, str]:
    """Each new sense's id. Its cluster is the id of some ``old`` senses, or any other name.

    The ledger, which has the old senses' ids already, is updated.
    """
    held: dict[str, set[str]] = {}
    for key, name in records(old, "sense_key", kind.column):
        held.setdefault(name, set()).add(key)
    by_scope: dict[str, dict[str, set[str]]] = {}
    for key, cluster in clusters.items():
        by_scope.setdefault(kind.scope_of_key(key), {}).setdefault(cluster, set()).add(key)

    used = ledger.ids_by_scope(kind)
    given: dict[str, str] = {}
    for scope, groups in by_scope.items():
        ids: list[str] = list(used.get(scope, []))
        joining = {name: keys for name, keys in groups.items() if name in held}
        apart = [frozenset(keys) for name, keys in groups.items() if name not in held]
        if not ids and apart and (first := kind.type.of(scope, 1)) in held:
            ids, ledger.live[first] = [first], frozenset(held[first])  # left out until now
        named: Mapping[str, frozenset[str] | set[str]] = joining
        if ids:
            _join(ledger, ids, joining, frozenset().union(*groups.values()), held, version)
        if apart:
            named = {**joining, **regroup(ledger, kind, scope, ids, apart, version)}
        given |= {key: name for name, keys in named.items() for key in keys}
    return given


def _join(
    ledger: Ledger,
    ids: list[str],
    joining: Mapping[str, set[str]],
    added: frozenset[str],
    old_ids: Mapping[str, object],
    version: str,
) -> None:
    """Put senses under the old ids that they join. A new id that loses all of them has merged."""
    joined = frozenset().union(*joining.values())
    for name in (name for name in ids if name in ledger.live):
        before = ledger.live[name]
        if name in old_ids:
            ledger.live[name] = before - added | joining.get(name, set())
        elif rest := before - joined:
            ledger.live[name] = rest
        else:
            del ledger.live[name]
            successors = sorted(other for other, keys in joining.items() if keys & before)
            ledger.retired[name] = Retirement(version, "merge", successors)
