"""The kinds of system that can be trained."""

from enum import StrEnum

from hwsd_resource.enums import Level


class Method(StrEnum):
    """A kind of system, as commands and files name it."""

    WSD = "wsd"
    HD = "hd"
    LMGC = "lmgc"
    LMGC_M = "lmgc-m"

    @property
    def reads_glosses(self) -> bool:
        """Whether it fine-tunes its encoder on definitions; the others leave theirs frozen."""
        return self in (Method.LMGC, Method.LMGC_M)

    @property
    def default_level(self) -> Level:
        """What it tells apart. Only a gloss classifier can be asked for the other level."""
        return Level.HOMONYM if self is Method.HD else Level.SENSE
