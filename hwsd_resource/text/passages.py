"""Split text into words, and find a lemma among them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from hwsd_resource.text.morphology import base_forms

# As the treebank does: n't, 's and each punctuation mark stand alone.
WORD = re.compile(
    r"(?i)\w+(?=n['\u2019]t\b)|n['\u2019]t\b|(?<=\w)['\u2019](?:s|re|ve|ll|d|m)\b"
    r"|[\w\u0300-\u036f]+|\S"
)
_PARTICLE_GAP = 4  # "gave the whole idea up"


class Passage(NamedTuple):
    words: tuple[str, ...]
    targets: tuple[int, ...]  # positions in words


class Located(NamedTuple):
    words: tuple[str, ...]
    position: int
    lemma: str


@lru_cache(maxsize=2**17)
def readings(word: str, pos: str) -> frozenset[str]:
    """The lemmas that a word could be a form of."""
    lower = word.lower()
    return frozenset([lower, *base_forms(lower, "a" if pos == "r" else pos)])


@lru_cache(maxsize=2**12)
def lemma_parts(lemma: str) -> list[str]:
    return [part for part in WORD.findall(lemma.replace("_", " ")) if part != "-"]


def locate(text: str, lemmas: Sequence[str], pos: str) -> Located | None:
    """The longest of the lemmas that the text uses, inflected or not, as one word of the result."""
    matches = list(WORD.finditer(text))
    words = [match[0] for match in matches]
    kept = [i for i, word in enumerate(words) if word != "-"]  # well-known is well known
    options = [readings(words[i], pos) for i in kept]
    for lemma in sorted(lemmas, key=len, reverse=True):
        parts = lemma_parts(lemma)
        for start in range(len(kept) - len(parts) + 1):
            if parts[0] not in options[start]:
                continue
            first, following = kept[start], options[start + 1 :]
            if all(part in reading for part, reading in zip(parts[1:], following, strict=False)):
                last = kept[start + len(parts) - 1]
                target = text[matches[first].start() : matches[last].end()]
                return Located((*words[:first], target, *words[last + 1 :]), first, lemma)
            separable = pos == "v" and len(parts) == 2
            if separable and any(parts[1] in reading for reading in following[: _PARTICLE_GAP + 1]):
                return Located(tuple(words), first, lemma)
    return None
