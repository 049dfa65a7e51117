"""Give each group of senses its permanent id, and bring the ledger up to date."""

from collections.abc import Sequence

import pandas as pd

from hwsd_builders.ids.kinds import ID_KINDS, IdKind
from hwsd_builders.ids.ledger import Ledger, Retirement
from hwsd_builders.ids.succession import Group, succession
from hwsd_resource.store.frames import is_among, overwrite, records


def assign_ids(
    senses: pd.DataFrame, previous: Ledger | None, version: str, kinds: Sequence[IdKind] = ID_KINDS
) -> tuple[pd.DataFrame, Ledger]:
    """The senses with ids for each kind of group that they have, and the ledger after ``version``.

    ``previous`` is None for a first build. New numbers follow the groups' first senses.
    """
    before = previous or Ledger()
    ledger = Ledger(dict(before.live), dict(before.retired), before.earlier)
    for kind in (kind for kind in kinds if kind.cluster_column in senses):
        used = before.ids_by_scope(kind)
        given_before = previous is not None and (kind.in_every_ledger or bool(used))
        changes = []
        for scope, groups in _groups_by_scope(senses, kind, list(used)).items():
            ids: list[str] = list(used.get(scope, []))
            if given_before and not ids:  # it had the first id, which the ledger leaves out
                ids = [kind.type.of(scope, 1)]
                ledger.live[ids[0]] = frozenset().union(*groups)
            for name, group in regroup(ledger, kind, scope, ids, groups, version).items():
                changes += [(key, name) for key in group]
        first_ids = senses[kind.scope_column] + kind.type.of("", 1)
        senses = overwrite(
            senses.assign(**{kind.column: first_ids}),
            pd.DataFrame(changes, columns=["sense_key", kind.column], dtype=str),
        )
    return senses, ledger.after(previous)


def _groups_by_scope(
    senses: pd.DataFrame, kind: IdKind, listed: list[str]
) -> dict[str, list[Group]]:
    """The groups of the scopes that have several, or that the ledger lists."""
    scopes, clusters = senses[kind.scope_column], senses[kind.cluster_column]
    # A scope's senses are in adjacent rows.
    divided = scopes[(scopes == scopes.shift()) & (clusters != clusters.shift())].tolist()
    involved = senses[is_among(senses[kind.scope_column], [*divided, *listed])]
    keys: dict[str, dict[str, list[str]]] = {}
    for scope, cluster, key in records(
        involved, kind.scope_column, kind.cluster_column, "sense_key"
    ):
        keys.setdefault(scope, {}).setdefault(cluster, []).append(key)
    return {scope: list(map(frozenset, groups.values())) for scope, groups in keys.items()}


def regroup(
    ledger: Ledger, kind: IdKind, scope: str, ids: list[str], groups: list[Group], version: str
) -> dict[str, Group]:
    """One scope's groups by id. The ledger, in which it has ``ids`` so far, is updated."""
    at_hand = frozenset().union(*groups)
    old = {name: held for name in ids if (held := ledger.live.get(name, frozenset()) & at_hand)}
    if set(old.values()) == set(groups):
        return old

    new, retired = succession(old, groups)
    fresh = [group for group in groups if group not in new.values()]
    for number, group in enumerate(fresh, len(ids) + 1):
        new[kind.type.of(scope, number)] = group

    of_other_editions = {name: ledger.live.pop(name) - at_hand for name in old}
    ledger.live.update(new)
    for name, held in old.items():
        heir = name
        if name in retired:
            shares = {other: len(new[other] & held) for other in sorted(new) if new[other] & held}
            ledger.retired[name] = Retirement(version, retired[name], list(shares))
            heir = max(shares, key=shares.__getitem__)
        ledger.live[heir] |= of_other_editions[name]
    return new
