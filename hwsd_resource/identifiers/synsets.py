"""A synset's identity, and the one parser of the ways in which people write it.

The identity is not the ILI, which some synsets lack. Nothing here imports ``re``, which would add
a quarter to a new process's first lookup.
"""

from typing import NamedTuple

from hwsd_resource.enums import POS_NAMES, Pos
from hwsd_resource.identifiers.editions import WORDNET_30, WORDNET_31, Edition
from hwsd_resource.identifiers.entries import Entry, normal_lemma

OFFSET_DIGITS = 8
_FEWEST_DIGITS = 4  # of an offset that has lost its zeros: the first is 1740
_POS_OF_TYPE = {letter: Pos(letter) for letter in POS_NAMES} | {"s": Pos.ADJECTIVE}
_ILI_PREFIXES = ("", "ili:", "globalwordnet.org/ili/", "ili.globalwordnet.org/ili/")
_NUMBERINGS = {
    **dict.fromkeys(("omw-en", "omw-en30", "wn30", "pwn30", "eng-30"), WORDNET_30),
    **dict.fromkeys(("omw-en31", "wn31", "pwn31", "eng-31", "oewn", "ewn"), WORDNET_31),
}


def numbering_of(lexicon: str) -> Edition | None:
    """The edition whose offsets a lexicon's ids hold. OMW's other languages have 3.0's."""
    project, _, language = lexicon.partition("-")
    return WORDNET_30 if project == "omw" and language.isalpha() else _NUMBERINGS.get(lexicon)


class SynsetId(NamedTuple):
    """A synset within one edition. It prints as ``09213565-n``."""

    pos: Pos
    offset: int

    def __str__(self) -> str:
        return f"{self.offset:0{OFFSET_DIGITS}d}-{self.pos}"


class Synset(NamedTuple):
    """One of an inventory's synsets. Its lemmas are in normal form."""

    id: SynsetId
    name: str
    ili: str | None
    lemmas: tuple[str, ...]


class ByOffset(NamedTuple):
    """Such as ``oewn-09236472-n``. ``lexicon`` is what stands before the offset, if anything."""

    lexicon: str
    id: SynsetId


class ByIli(NamedTuple):
    """Such as ``i85041``."""

    ili: str


class ByName(NamedTuple):
    """Such as ``bank.n.01``. Its ``type`` is the part of speech, or s for a satellite."""

    entry: Entry
    type: str
    number: int

    def __str__(self) -> str:
        return f"{self.entry.lemma}.{self.type}.{self.number:02d}"


Reference = ByOffset | ByIli | ByName


def parse_synset(text: str) -> Reference | None:
    """What a text says about a synset, in any case; None if it is not shaped like a synset's id."""
    written = normal_lemma(text)
    return parse_offset(written) or _parse_ili(written) or _parse_name(written)


def parse_offset(text: str) -> ByOffset | None:
    """``09213565-n``, ``09213565n`` or ``n09213565``, perhaps after a lexicon and - or :."""
    if pos := _POS_OF_TYPE.get(text[-1:]):
        start = text[:-1].removesuffix("-")
        prefix = start.rstrip("0123456789")
        digits = start[len(prefix) :]
        may_be_short = not prefix and text[-2:-1] == "-"
        fewest = _FEWEST_DIGITS if may_be_short else OFFSET_DIGITS
    else:
        start, digits = text[:-OFFSET_DIGITS], text[-OFFSET_DIGITS:]
        prefix, pos, fewest = start[:-1], _POS_OF_TYPE.get(start[-1:]), OFFSET_DIGITS
    if pos and _is_number(digits) and len(digits) >= fewest and prefix[-1:] in ("", "-", ":"):
        return ByOffset(prefix[:-1], SynsetId(pos, int(digits)))
    return None


def _parse_ili(text: str) -> ByIli | None:
    prefix, mark, digits = text.removeprefix("http://").removeprefix("https://").rpartition("i")
    is_ili = mark and prefix in _ILI_PREFIXES and _is_number(digits) and digits[0] != "0"
    return ByIli(f"i{digits}") if is_ili else None


def _parse_name(text: str) -> ByName | None:
    start, _, digits = text.rpartition(".")
    lemma, _, type = start.rpartition(".")
    if lemma and type in _POS_OF_TYPE and _is_number(digits):
        return ByName(Entry.of(lemma, _POS_OF_TYPE[type]), type, int(digits))
    return None


def _is_number(text: str) -> bool:
    return text.isascii() and text.isdecimal() and len(text) <= OFFSET_DIGITS
