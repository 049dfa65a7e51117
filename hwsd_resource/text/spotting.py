"""Cut text into sentences, and spot the words that could be homonymous entries."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from hwsd_resource.enums import POS_NAMES
from hwsd_resource.text.morphology import likely_lemmas
from hwsd_resource.text.passages import WORD, lemma_parts, readings

MAX_SENTENCE_WORDS = 96
# How a word is written. Capitals say nothing at a sentence's start, or in text of one case.
UNKNOWN, LOWER, CAPITALISED, UPPER = range(4)

# WordNet has these as letters, symbols or plurals of symbols. Only capitals make them so in text.
_FUNCTION_WORD = re.compile(
    "a|am|an|are|as|at|be|by|do|does|has|he|his|i|in|is|it|its|me|no|of|oh|on|or|so|us|was|who"
)
_ABBREVIATION = re.compile(".|mr|mrs|ms|dr|st|mt|prof|gen|sen|rep|gov|lt|col|sgt|capt|rev|jr|sr|vs")
_BLANK_LINE = re.compile(r"\n\s*\n")
_PLAIN = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")


class Span(NamedTuple):
    """A sentence: its words, and where each starts in the text."""

    words: tuple[str, ...]
    starts: tuple[int, ...]


class Spot(NamedTuple):
    """Words ``first`` to ``last``, and by part of speech the entries that they could be."""

    first: int
    last: int
    head: int  # the word whose vector stands for them
    entries: dict[str, tuple[str, ...]]


def sentences(text: str) -> Iterator[Span]:
    words: list[str] = []
    starts: list[int] = []
    end = 0
    for match in WORD.finditer(text):
        gap = text[end : match.start()]
        if (words and gap and _ends(words, gap)) or len(words) >= 2 * MAX_SENTENCE_WORDS:
            yield Span(tuple(words), tuple(starts))
            words, starts = [], []
        words.append(match[0].translate(_PLAIN))
        starts.append(match.start())
        end = match.end()
    if words:
        yield Span(tuple(words), tuple(starts))


def _ends(words: list[str], gap: str) -> bool:
    if len(words) >= MAX_SENTENCE_WORDS or (len(gap) > 1 and _BLANK_LINE.search(gap)):
        return True
    if len(words) < 3:
        return False
    before, mark = words[-3:-1] if words[-1] in "\"')" else words[-2:]
    is_abbreviation = mark == "." and _ABBREVIATION.fullmatch(before.lower())
    return mark in ".!?" and not is_abbreviation


def resplit(tokens: Sequence[str]) -> tuple[tuple[str, ...], list[range]]:
    """Someone else's tokens as our words, and the words of each token."""
    words: list[str] = []
    ranges = []
    for token in tokens:
        pieces = WORD.findall(token.replace("``", '"').replace("''", '"').replace("_", " "))
        if len(token) <= 3 and token[:1] == "'":  # 's is one word, also without its host
            pieces = [token] if token[1:].isalpha() else pieces
        ranges.append(range(len(words), len(words) + (len(pieces) or 1)))
        words += [piece.translate(_PLAIN) for piece in pieces] or [token]
    return tuple(words), ranges


def head_of(words: Sequence[str], places: range, pos: str) -> int:
    """The first word of a verb, and the last of anything else, punctuation aside."""
    spelled = [place for place in places if words[place][:1].isalnum()] or list(places)
    return spelled[0 if pos == "v" else -1]


def case_of(words: Sequence[str], place: int) -> int:
    word = words[place]
    capitals = sum(other[:1].isupper() for other in words)
    small = sum(other[:1].islower() for other in words)
    if not capitals or not small:
        return UNKNOWN
    if word == word.lower():
        return LOWER
    if word.isupper() and len(word) > 1:
        return UPPER
    opens = place == 0 or words[place - 1] in ('"', ":", ".", "!", "?", "(")
    return UNKNOWN if opens else CAPITALISED


class Spotter:
    """``rivals`` are other entries that share a form with the wanted ones, as *see* does *saw*."""

    def __init__(self, wanted: Collection[str], rivals: Collection[str] = ()) -> None:
        self._wanted = wanted
        self._by_parts: dict[tuple[str, ...], list[str]] = {}
        self._lengths: dict[str, set[int]] = {}
        for entry in sorted({*wanted, *rivals}):
            parts = lemma_parts(entry[:-2])
            self._by_parts.setdefault((entry[-1], *parts), []).append(entry)
            if len(parts) > 1:
                self._lengths.setdefault(parts[0], set()).add(len(parts))
        self.entries = lru_cache(maxsize=2**16)(self._entries)
        self._longer = lru_cache(maxsize=2**16)(self._lengths_from)

    def spots(self, words: Sequence[str]) -> Iterator[Spot]:
        kept = [place for place, word in enumerate(words) if word != "-"]
        for index, first in enumerate(kept):
            for length in (*self._longer(words[first]), 1):
                places = kept[index : index + length]
                entries = self.entries(tuple(words[place] for place in places))
                if not entries or len(places) < length:
                    continue
                if length == 1 and _is_function_word(words, first):
                    continue
                pos = "v" if "v" in entries else "n"
                yield Spot(
                    first, places[-1], head_of(words, range(first, places[-1] + 1), pos), entries
                )

    def _lengths_from(self, word: str) -> list[int]:
        bases = readings(word, "v") | readings(word, "n")
        return sorted({n for base in bases for n in self._lengths.get(base, ())}, reverse=True)

    def _entries(self, words: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
        """A verb inflects its first word, and anything else its last."""
        lower = [word.lower() for word in words]
        found = {}
        for pos in POS_NAMES:
            at = 0 if pos == "v" else len(words) - 1
            keys = (
                (pos, *lower[:at], base, *lower[at + 1 :]) for base in likely_lemmas(lower[at], pos)
            )
            entries = tuple(entry for key in keys for entry in self._by_parts.get(key, ()))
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
    marked = case_of(words, place) in (CAPITALISED, UPPER) and word != "I"
    return bool(_FUNCTION_WORD.fullmatch(word.lower())) and not marked
