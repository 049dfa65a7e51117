"""Which of an entry's homonyms live on when its senses are regrouped."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

Group = frozenset[str]


class Succession(NamedTuple):
    kept: dict[str, Group]  # old id -> the new group that keeps it
    retired: dict[str, str]  # old id -> "split" or "merge"


def succession(old: Mapping[str, Group], new: Collection[Group]) -> Succession:
    """Pair old and new groups, the most alike first; what cannot be paired is a split or a merge.

    A new group without a partner splits the homonyms that it draws from. An old one without a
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
    return Succession({n: group for n, group in partners.items() if n not in retired}, retired)
