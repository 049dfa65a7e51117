"""Find a known lemma in a sentence that uses it, such as one of WordNet's examples."""

from collections.abc import Sequence
from typing import NamedTuple

from hwsd_resource.enums import Pos
from hwsd_resource.text.morphology import readings
from hwsd_resource.text.words import WORD, lemma_parts

_PARTICLE_GAP = 4  # "gave the whole idea up"


class Located(NamedTuple):
    """A sentence's words, of which the one at ``position`` is a form of ``lemma``."""

    words: tuple[str, ...]
    position: int
    lemma: str


def locate(text: str, lemmas: Sequence[str], pos: str) -> Located | None:
    """The longest of the lemmas that the text uses, inflected or not, as one word of the result."""
    matches = list(WORD.finditer(text))
    words = [match[0] for match in matches]
    places = [place for place, word in enumerate(words) if word != "-"]  # well-known is well known
    possible_lemmas = [readings(words[place], pos) for place in places]
    for lemma in sorted(lemmas, key=len, reverse=True):
        parts = lemma_parts(lemma)
        is_separable = pos == Pos.VERB and len(parts) == 2
        for start in range(len(places) - len(parts) + 1):
            if parts[0] not in possible_lemmas[start]:
                continue
            first, following = places[start], possible_lemmas[start + 1 :]
            if all(part in reading for part, reading in zip(parts[1:], following, strict=False)):
                last = places[start + len(parts) - 1]
                target = text[matches[first].start() : matches[last].end()]
                return Located((*words[:first], target, *words[last + 1 :]), first, lemma)
            nearby = following[: _PARTICLE_GAP + 1]
            if is_separable and any(parts[1] in reading for reading in nearby):
                return Located(tuple(words), first, lemma)
    return None
