"""Split text, lemmas and other tools' tokens into words."""

import re
from collections.abc import Sequence
from functools import lru_cache

from hwsd_resource.enums import Pos

# As the treebank does: n't, 's and each punctuation mark stand alone.
WORD = re.compile(
    r"(?i)\w+(?=n['\u2019]t\b)|n['\u2019]t\b|(?<=\w)['\u2019](?:s|re|ve|ll|d|m)\b"
    r"|[\w\u0300-\u036f]+|\S"
)
_STRAIGHT_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")


def straighten_quotes(word: str) -> str:
    """The word with plain quotes for curly ones. Its length stays."""
    return word.translate(_STRAIGHT_QUOTES)


@lru_cache(maxsize=2**12)
def lemma_parts(lemma: str) -> list[str]:
    """A lemma's words, less hyphens: *well-known* and *well_known* have the same two."""
    return [part for part in WORD.findall(lemma.replace("_", " ")) if part != "-"]


def resplit(tokens: Sequence[str]) -> tuple[tuple[str, ...], list[range]]:
    """Someone else's tokens as our words, and the places of each token's words among them."""
    words: list[str] = []
    places = []
    for token in tokens:
        pieces = _words_of_token(token)
        places.append(range(len(words), len(words) + len(pieces)))
        words += pieces
    return tuple(words), places


def _words_of_token(token: str) -> list[str]:
    if len(token) <= 3 and token.startswith("'") and token[1:].isalpha():
        return [token]  # 's is one word, also without its host
    plain = token.replace("``", '"').replace("''", '"').replace("_", " ")
    return [straighten_quotes(word) for word in WORD.findall(plain)] or [token]


def head_of(words: Sequence[str], places: range, pos: str) -> int:
    """Which of ``places`` stands for them all: a verb's first word, and anything else's last."""
    spelled = [place for place in places if words[place][:1].isalnum()] or list(places)
    return spelled[0 if pos == Pos.VERB else -1]
