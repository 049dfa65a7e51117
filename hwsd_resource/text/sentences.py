"""Cut running text into sentences of bounded length."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hwsd_resource.text.words import WORD, straighten_quotes

MAX_SENTENCE_WORDS = 96  # then it ends at the next space, or at twice this if none comes

_ABBREVIATION = re.compile(".|mr|mrs|ms|dr|st|mt|prof|gen|sen|rep|gov|lt|col|sgt|capt|rev|jr|sr|vs")
_BLANK_LINE = re.compile(r"\n\s*\n")


class SplitSentence(NamedTuple):
    """A sentence's words, and where each starts in the text."""

    words: tuple[str, ...]
    starts: tuple[int, ...]


def sentences(text: str) -> Iterator[SplitSentence]:
    """The sentences of a text, in order. Each word is in exactly one."""
    words: list[str] = []
    starts: list[int] = []
    end = 0
    for match in WORD.finditer(text):
        gap = text[end : match.start()]
        if (words and gap and _ends_sentence(words, gap)) or len(words) >= 2 * MAX_SENTENCE_WORDS:
            yield SplitSentence(tuple(words), tuple(starts))
            words, starts = [], []
        words.append(straighten_quotes(match[0]))
        starts.append(match.start())
        end = match.end()
    if words:
        yield SplitSentence(tuple(words), tuple(starts))


def _ends_sentence(words: list[str], gap: str) -> bool:
    if len(words) >= MAX_SENTENCE_WORDS or (len(gap) > 1 and _BLANK_LINE.search(gap)):
        return True
    if len(words) < 3:
        return False
    is_closed = words[-1] in "\"')"
    before, mark = words[-3:-1] if is_closed else words[-2:]
    is_abbreviation = mark == "." and _ABBREVIATION.fullmatch(before.lower())
    return mark in ".!?" and not is_abbreviation
