"""Which ids live on when the senses of one scope, such as an entry, are regrouped."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

Group = frozenset[str]  # of sense keys


class Succession(NamedTuple):
    """What becomes of each old id."""

    kept: dict[str, Group]  # the new group that keeps it
    retired: dict[str, str]  # "split" or "merge"


def succession(old: Mapping[str, Group], new: Collection[Group]) -> Succession:
    """Pair old and new groups, the most alike first; what cannot be paired is a split or a merge.

    A new group without a partner splits the groups that it draws from. An old one without a
    partner merges with those that take its senses. All other changes are moved senses.
    """
    candidates = sorted(
        (-len(before & after) / len(before | after), name, sorted(after))
        for name, before in old.items()
        for after in new
        if before & after
    )
    partners: dict[str, Group] = {}
    for _, name, keys in candidates:
        if name not in partners and frozenset(keys) not in partners.values():
            partners[name] = frozenset(keys)

    created = frozenset().union(*(group for group in new if group not in partners.values()))
    absorbed = frozenset().union(*(old[name] for name in old if name not in partners))
    retired = {}
    for name, before in old.items():
        if before & created:
            retired[name] = "split"
        elif name not in partners or partners[name] & absorbed:
            retired[name] = "merge"
    kept = {name: group for name, group in partners.items() if name not in retired}
    return Succession(kept, retired)
