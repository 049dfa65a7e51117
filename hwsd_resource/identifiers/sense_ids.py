"""The ids that the ``wn`` library's lexicons give their senses.

OEWN's hold the sense key: ``oewn-bank__1.17.01..``. OMW's and our own hold the lemma and the
synset: ``omw-en-bank-09213565-n``. Both escape the lemma, in ways that an id does not reveal, so
each is read in all of them.
"""

from collections.abc import Iterator

from hwsd_resource.identifiers.entries import normal_lemma
from hwsd_resource.identifiers.sense_keys import normal_key
from hwsd_resource.identifiers.synsets import ByOffset, parse_offset

_OEWN = "oewn-"
_SINCE_2025 = {"apos": "'", "colon": ":", "comma": ",", "excl": "!", "plus": "+", "sol": "/"}
_SINCE_2025 |= {"amp": "&", "ast": "*", "dollar": "$", "lpar": "(", "num": "#", "rpar": ")"}
_UNTIL_2024 = {"ap": "'", "cn": ":", "cm": ",", "ex": "!", "pl": "+", "sl": "/"}


def keys_in(id: str) -> list[str]:
    """The sense keys that an id of OEWN can stand for; none for other text."""
    written = normal_lemma(id)
    lemma, mark, tail = written.removeprefix(_OEWN).rpartition("__")
    if not (mark and written.startswith(_OEWN)):
        return []
    fields = tail.replace(".", ":").replace("-sp-", "_")
    return [normal_key(f"{reading}%{fields}") for reading in _readings(lemma)]


def senses_in(id: str) -> Iterator[tuple[str, ByOffset]]:
    """Each lemma and synset that an id of OMW's shape can stand for; none for other text."""
    if reference := parse_offset(normal_lemma(id)):
        parts = reference.lexicon.split("-")  # a lexicon and a lemma can both hold hyphens
        for cut in range(1, min(len(parts), 4)):
            synset = ByOffset("-".join(parts[:cut]), reference.id)
            yield from ((lemma, synset) for lemma in _readings("-".join(parts[cut:])))


def _readings(lemma: str) -> list[str]:
    if "-" not in lemma:
        return [lemma]
    new, old = _unescaped(lemma, _SINCE_2025), _unescaped(lemma, _UNTIL_2024)
    return list(dict.fromkeys([new.replace("--", "-"), lemma.replace("--", "-"), new, old, lemma]))


def _unescaped(text: str, escapes: dict[str, str]) -> str:
    for name, character in escapes.items():
        text = text.replace(f"-{name}-", character)
    return text
