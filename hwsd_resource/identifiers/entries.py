"""Lemmas, and entries: a lemma with a part of speech."""

from hwsd_resource.enums import POS_NAMES, Pos
from hwsd_resource.errors import InputError

_POS_OF_KEY_TYPE = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}


def normal_lemma(text: str) -> str:
    """A word as the inventory spells its lemmas: lower case, with underscores for spaces."""
    if not isinstance(text, str):
        raise InputError(f"expected a string, not {text!r}")
    return "_".join(text.lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").split())


class Entry(str):
    """Such as ``bank.n``. It is a string, so that it can be a key or a table's cell as it is."""

    __slots__ = ()

    @classmethod
    def of(cls, lemma: str, pos: str) -> "Entry":
        """The entry of a lemma and a part of speech that are already in normal form."""
        return cls(f"{lemma}.{pos}")

    @classmethod
    def of_key(cls, key: str) -> "Entry":
        """The entry that a sense key belongs to. For text that is no key, one of no inventory."""
        lemma, _, tail = key.rpartition("%")
        return cls(f"{lemma}.{_POS_OF_KEY_TYPE.get(tail[:1], '?')}")

    @classmethod
    def parse(cls, text: str) -> "Entry | None":
        """The entry that a user wrote, as ``Bank.n`` or ``bank.noun``; None for other text."""
        lemma, _, tag = normal_lemma(text).rpartition(".")
        try:
            return cls.of(lemma, Pos.parse(tag)) if lemma else None
        except InputError:
            return None

    @property
    def lemma(self) -> str:
        """Lower case, with underscores for spaces."""
        return self[:-2]

    @property
    def pos(self) -> Pos:
        """Its part of speech."""
        return _POS[self[-1]]


_POS = {letter: Pos(letter) for letter in POS_NAMES}  # five times as fast as calling the enum
