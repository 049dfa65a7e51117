"""Spot the words of a sentence that could be forms of certain entries."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from hwsd_resource.enums import Pos
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.text.letter_case import Case, case_of
from hwsd_resource.text.morphology import likely_lemmas, readings
from hwsd_resource.text.words import head_of, lemma_parts

# WordNet has these as letters, symbols or plurals of symbols. Only capitals make them so in text.
_FUNCTION_WORD = re.compile(
    "a|am|an|are|as|at|be|by|do|does|has|he|his|i|in|is|it|its|me|no|of|oh|on|or|so|us|was|who"
)

EntriesByPos = dict[Pos, tuple[Entry, ...]]


class Spot(NamedTuple):
    """Words ``first`` to ``last``, and the entries that they could be."""

    first: int
    last: int
    head: int  # the word whose vector stands for them
    entries: EntriesByPos


class Spotter:
    """``rivals`` are other entries that share a form with the wanted ones, as *see* does *saw*."""

    def __init__(self, wanted: Collection[Entry], rivals: Collection[Entry] = ()) -> None:
        self._wanted = wanted
        self._by_pos_and_parts: dict[tuple[str, ...], list[Entry]] = {}
        self._lengths_by_first_part: dict[str, set[int]] = {}
        for entry in sorted({*wanted, *rivals}):
            parts = lemma_parts(entry.lemma)
            self._by_pos_and_parts.setdefault((entry.pos, *parts), []).append(entry)
            if len(parts) > 1:
                self._lengths_by_first_part.setdefault(parts[0], set()).add(len(parts))
        self.entries = lru_cache(maxsize=2**16)(self._find_entries)
        self._lengths = lru_cache(maxsize=2**16)(self._find_lengths)

    def spots(self, words: Sequence[str]) -> Iterator[Spot]:
        """A sentence's spots, in order. Of those that start together, the longest is first."""
        unhyphenated = [place for place, word in enumerate(words) if word != "-"]
        for index, first in enumerate(unhyphenated):
            for length in self._lengths(words[first]):
                places = unhyphenated[index : index + length]
                entries = self.entries(tuple(words[place] for place in places))
                if not entries or len(places) < length:
                    continue
                if length == 1 and _is_function_word(words, first):
                    continue
                last = places[-1]
                pos = Pos.VERB if Pos.VERB in entries else Pos.NOUN
                yield Spot(first, last, head_of(words, range(first, last + 1), pos), entries)

    def _find_lengths(self, word: str) -> list[int]:
        """How many words an entry that starts with this one may have, from most to one."""
        lengths = {1}
        for base in readings(word, Pos.VERB) | readings(word, Pos.NOUN):
            lengths.update(self._lengths_by_first_part.get(base, ()))
        return sorted(lengths, reverse=True)

    def _find_entries(self, words: tuple[str, ...]) -> EntriesByPos:
        """What these words could be, in each part of speech where that includes a wanted entry."""
        lower = [word.lower() for word in words]
        found = {}
        for pos in Pos:
            inflected = 0 if pos == Pos.VERB else len(words) - 1
            before, after = lower[:inflected], lower[inflected + 1 :]
            entries = tuple(
                entry
                for base in likely_lemmas(lower[inflected], pos)
                for entry in self._by_pos_and_parts.get((pos, *before, base, *after), ())
            )
            if any(entry in self._wanted for entry in entries):
                found[pos] = entries
        return found


def _is_function_word(words: Sequence[str], place: int) -> bool:
    word = words[place]
    before, after = words[max(0, place - 1) : place], words[place + 1 : place + 3]
    if after and after[0].lower() == "n't":  # the ca of can't
        return True
    if len(word) == 1 and ("." in before or "." in after[:-1]):  # an initial, e.g., U.S.
        return True
    has_capitals = case_of(words, place) in (Case.CAPITALISED, Case.UPPER) and word != "I"
    return bool(_FUNCTION_WORD.fullmatch(word.lower())) and not has_capitals
