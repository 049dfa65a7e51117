"""A synset's identity. It is not the ILI, which some synsets lack and others share."""

from typing import NamedTuple

from hwsd_resource.enums import Pos

OFFSET_DIGITS = 8


class SynsetId(NamedTuple):
    """A synset within one edition. It prints as ``09213565-n``."""

    pos: Pos
    offset: int

    def __str__(self) -> str:
        return f"{self.offset:0{OFFSET_DIGITS}d}-{self.pos}"
