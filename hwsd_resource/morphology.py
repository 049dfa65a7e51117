"""Possible base forms of an inflected word, by WordNet's suffix rules and exception lists."""

import os
from functools import cache

from hwsd_resource import locations

_SUFFIXES = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
}
_RULES = {pos: [rule.split(":") for rule in rules.split()] for pos, rules in _SUFFIXES.items()}


@cache
def _exceptions() -> dict[tuple[str, str], list[str]]:
    bases: dict[tuple[str, str], list[str]] = {}
    with open(os.path.join(locations.SNAPSHOT, "exceptions.tsv"), encoding="utf-8") as file:
        for form, pos, base in map(str.split, file):
            bases.setdefault((form, pos), []).append(base)
    return bases


def base_forms(word: str, pos: str) -> list[str]:
    """Candidates for a lower-case word, which need not be in WordNet."""
    if irregular := _exceptions().get((word, pos)):
        return irregular
    return [word.removesuffix(old) + new for old, new in _RULES[pos] if word.endswith(old)]
