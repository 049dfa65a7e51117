"""What a word's capitals say about it."""

from collections.abc import Sequence
from enum import IntEnum

_BEFORE_A_CAPITAL = ('"', ":", ".", "!", "?", "(")


class Case(IntEnum):
    """How a word is written. Fitted taggers store these numbers."""

    UNKNOWN = 0
    LOWER = 1
    CAPITALISED = 2
    UPPER = 3


def case_of(words: Sequence[str], place: int) -> Case:
    """A word's case in its sentence: unknown for an opening capital, and in text of one case."""
    has_capitals = any(word[:1].isupper() for word in words)
    has_small_letters = any(word[:1].islower() for word in words)
    if not (has_capitals and has_small_letters):
        return Case.UNKNOWN
    case = _written_case(words[place])
    opens = place == 0 or words[place - 1] in _BEFORE_A_CAPITAL
    return Case.UNKNOWN if opens and case == Case.CAPITALISED else case


def case_of_spellings(spellings: Sequence[str]) -> Case:
    """The case that all of a sense's spellings have; unknown if they differ."""
    cases = set(map(_written_case, spellings))
    return cases.pop() if len(cases) == 1 else Case.UNKNOWN


def _written_case(word: str) -> Case:
    if word == word.lower():
        return Case.LOWER
    return Case.UPPER if word.isupper() and len(word) > 1 else Case.CAPITALISED
