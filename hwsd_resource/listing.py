"""Choose homonyms by part of speech, kind, number and sound, for someone with no word in mind."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from hwsd_resource.enums import Kind, Pos
from hwsd_resource.errors import InputError
from hwsd_resource.records import Homonym


class Criteria(NamedTuple):
    """What ``find_homonyms`` was asked for, in normal form."""

    pos: Pos | None
    kinds: frozenset[Kind]
    min_homonyms: int
    heteronyms: bool

    @classmethod
    def parse(
        cls,
        pos: str | None,
        kind: str | Collection[str] | None,
        min_homonyms: int | None,
        heteronyms: bool,
    ) -> "Criteria":
        """From the arguments as a user gives them."""
        if min_homonyms is None:
            min_homonyms = 1 if heteronyms else 2  # the two sounds of *record* are one word
        if not isinstance(min_homonyms, int) or min_homonyms < 1:
            raise InputError(f"min_homonyms is a whole number from 1, not {min_homonyms!r}")
        kinds = [kind] if isinstance(kind, str) else kind or Kind
        wanted = None if pos is None else Pos.parse(pos)
        return cls(wanted, frozenset(map(Kind.parse, kinds)), min_homonyms, heteronyms)

    @property
    def needs_several(self) -> bool:
        """Whether a lemma with one homonym can be passed over unread."""
        return self.heteronyms or self.min_homonyms > 1

    def chosen(self, homonyms: Sequence[Homonym]) -> list[Homonym]:
        """Those of one lemma's homonyms that meet the criteria."""
        of_kind = [homonym for homonym in homonyms if homonym.kind in self.kinds]
        if self.heteronyms and len({homonym.pronunciation for homonym in of_kind}) < 2:
            return []
        found = [homonym for homonym in of_kind if self.pos in (None, homonym.pos)]
        if all(homonym.family for homonym in found):
            return found if len({h.family for h in found}) >= self.min_homonyms else []
        # With no families, only homonyms of one part of speech are known to be different words.
        return [h for h in found if sum(o.pos == h.pos for o in found) >= self.min_homonyms]
