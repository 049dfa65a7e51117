"""The grammar of permanent ids: what the id is numbered within, a mark, and a number."""

import zlib
from typing import ClassVar, Self

from hwsd_resource.enums import POS_NAMES
from hwsd_resource.identifiers.entries import Entry, normal_lemma

_MAX_DIGITS = 8
_FIRST_PROVISIONAL = 90_000_000  # no ledger counts this far


class PermanentId(str):
    """An id whose number is never given out twice within its scope."""

    __slots__ = ()
    MARK: ClassVar[str]
    SCOPE_ENDINGS: ClassVar[tuple[str, ...]] = ("",)

    @classmethod
    def of(cls, scope: str, number: int) -> Self:
        """The id with this number in a scope: an entry for homonyms, a lemma for families."""
        return cls(f"{scope}{cls.MARK}{number:02d}")

    @classmethod
    def provisional(cls, scope: str, sense_key: str) -> Self:
        """The id of a sense that nobody has judged. It is made of the key, so it means no other."""
        checksum = zlib.crc32(sense_key.encode())
        return cls.of(scope, _FIRST_PROVISIONAL + checksum % (10**_MAX_DIGITS - _FIRST_PROVISIONAL))

    @classmethod
    def parse(cls, text: str) -> Self | None:
        """The id that a user wrote, in any case; None if the text is not shaped like one."""
        written = normal_lemma(text)
        scope, _, digits = written.rpartition(cls.MARK)
        is_number = digits.isascii() and digits.isdecimal() and len(digits) <= _MAX_DIGITS
        return cls(written) if scope and scope.endswith(cls.SCOPE_ENDINGS) and is_number else None

    @classmethod
    def pattern(cls) -> str:
        """A regular expression for the end of a well-formed id, for schemas and columns."""
        endings = "|".join(cls.SCOPE_ENDINGS)
        return f"({endings}){cls.MARK}(0[1-9]|[1-9][0-9]+)$".replace(".", r"\.").removeprefix("()")

    @property
    def scope(self) -> str:
        """What the id is numbered within."""
        return self.rpartition(self.MARK)[0]

    @property
    def number(self) -> int:
        """Its number within its scope, from 1."""
        return int(self.rpartition(self.MARK)[2])

    @property
    def is_provisional(self) -> bool:
        """Whether it lasts only until someone judges its sense."""
        return self.number >= _FIRST_PROVISIONAL


class HomonymId(PermanentId):
    """Such as ``bank.n.h.01``."""

    __slots__ = ()
    MARK = ".h."
    SCOPE_ENDINGS = tuple(f".{pos}" for pos in POS_NAMES)

    @property
    def entry(self) -> Entry:
        """The entry whose senses it groups."""
        return Entry(self.scope)


class FamilyId(PermanentId):
    """Such as ``bark.f.01``."""

    __slots__ = ()
    MARK = ".f."

    @property
    def lemma(self) -> str:
        """The lemma whose homonyms it groups."""
        return self.scope
