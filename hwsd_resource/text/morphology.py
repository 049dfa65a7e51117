"""Possible base forms of an inflected word, by WordNet's suffix rules and exception lists."""

import os
from functools import cache, lru_cache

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


def likely_lemmas(word: str, pos: str) -> list[str]:
    """The word and its base forms, minding doubled consonants, which WordNet's rules do not."""
    bases = {word, *base_forms(word, pos)}
    for suffix in {"v": ("ed", "ing"), "a": ("er", "est")}.get(pos, ()):
        stem = word.removesuffix(suffix)
        if stem == word or len(stem) < 3:
            continue
        if stem[-1] == stem[-2]:  # palled is from pal or pall; swanned, unlisted, from swan
            bases |= {stem} if stem[-1] in "fsz" else {stem, stem[:-1]}
        elif len(stem) <= 4 and (stem + stem[-1] + suffix, pos) in _exceptions():
            bases.discard(stem)  # hoping is not from hop, which has hopping
    if word.endswith("ss"):
        bases.discard(word[:-1])
    return sorted(bases)


@lru_cache(maxsize=2**17)
def readings(word: str, pos: str) -> frozenset[str]:
    """Every lemma that a word in any case could be a form of. Adverbs compare as adjectives do."""
    lower = word.lower()
    return frozenset([lower, *base_forms(lower, "a" if pos == "r" else pos)])
