"""Every column of an inventory, declared once.

The Parquet's schema, the lookup index, the checks, the TSV and the JSON with its schema all follow
from this list. A new optional column is one declaration here, with ``since`` one above the current
format version, and the builder's step that fills it. Older files then read as null in it.
"""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from hwsd_resource.enums import Kind, Pos, Provenance
from hwsd_resource.identifiers.ids import FamilyId, HomonymId
from hwsd_resource.identifiers.sense_keys import KEY_PATTERN


class Scope(StrEnum):
    """What a column describes. All rows of one such thing hold the same value."""

    SENSE = auto()
    SYNSET = auto()
    HOMONYM = auto()
    FAMILY = auto()


class Type(Enum):
    """What a cell holds."""

    TEXT = auto()
    INTEGER = auto()
    NUMBER = auto()
    TEXTS = auto()
    VOTES = auto()  # a list of annotators, each with their choice


class Column(NamedTuple):
    """One column of the canonical table."""

    name: str
    scope: Scope
    type: Type
    meaning: str
    nullable: bool = False
    since: int = 1  # the first format version that has it
    short_name: str = ""  # within its own record, as ``key`` is for a sense
    values: tuple[str, ...] = ()  # all that are allowed, if they are few
    pattern: str = ""  # a regular expression that every value holds
    minimum: int | None = None
    from_wordnet: bool = False  # or else it is the annotators' work
    in_records: bool = True  # whether nested records, such as the JSON's, have it

    @property
    def attribute(self) -> str:
        """Its name in a record of its scope."""
        return self.short_name or self.name


_SENSE, _SYNSET, _HOMONYM, _FAMILY = Scope.SENSE, Scope.SYNSET, Scope.HOMONYM, Scope.FAMILY
_TEXT, _INTEGER, _TEXTS = Type.TEXT, Type.INTEGER, Type.TEXTS

# fmt: off
_DECLARED = (
    Column("sense_key", _SENSE, _TEXT, "WordNet's sense key; identifies the row",
           short_name="key", pattern=KEY_PATTERN, from_wordnet=True),
    Column("lemma", _HOMONYM, _TEXT, "lower case, with underscores for spaces", from_wordnet=True),
    Column("pos", _HOMONYM, _TEXT, "n, v, a or r; satellites count as adjectives",
           values=tuple(Pos), from_wordnet=True),
    Column("sense_number", _SENSE, _INTEGER, "the sense's rank in its entry, from 1",
           short_name="number", minimum=1, from_wordnet=True),
    Column("homonym_id", _HOMONYM, _TEXT, "the homonym that holds the sense",
           short_name="id", pattern=HomonymId.pattern()),
    Column("form", _HOMONYM, _TEXT, "the homonym as written"),
    Column("label", _HOMONYM, _TEXT, "a few words that tell the homonym from its siblings"),
    Column("kind", _HOMONYM, _TEXT, "word, name or abbreviation", values=tuple(Kind)),
    Column("synset", _SYNSET, _TEXT,
           "synset name; ranks heads and satellites together, unlike NLTK", from_wordnet=True),
    Column("offset", _SYNSET, _INTEGER, "the synset's offset, which identifies it in its edition",
           minimum=0, from_wordnet=True),
    Column("ili", _SYNSET, _TEXT, "the synset's id in the Collaborative Interlingual Index, if any",
           nullable=True, pattern="^i[0-9]+$", from_wordnet=True),
    Column("definition", _SYNSET, _TEXT, "the synset's definition", from_wordnet=True),
    Column("examples", _SYNSET, _TEXTS, "the synset's examples", from_wordnet=True),
    Column("count", _SENSE, _INTEGER, "how often WordNet's corpora tag the sense",
           minimum=0, from_wordnet=True),
    Column("spellings", _SENSE, _TEXTS, "how the synset writes this lemma",
           from_wordnet=True, in_records=False),
    Column("synonyms", _SENSE, _TEXTS, "the synset's other lemmas",
           from_wordnet=True, in_records=False),
    Column("aliases", _SENSE, _TEXTS, "keys that other tools give a second spelling of this sense",
           from_wordnet=True, in_records=False),
    Column("headword", _SENSE, _TEXT, "the dictionary headword that the sense went to, if any",
           nullable=True, in_records=False),
    Column("votes", _SENSE, Type.VOTES, "each annotator's headword, or none", in_records=False),
    Column("provenance", _SENSE, _TEXT, "how the sense got its homonym: " + ", ".join(Provenance),
           values=tuple(Provenance)),
    Column("published_id", _SENSE, _TEXT, "in an imported inventory, the id in the imported file",
           nullable=True, in_records=False),
    Column("family_id", _HOMONYM, _TEXT, "the family that holds the homonym",
           nullable=True, since=2, short_name="family", pattern=FamilyId.pattern()),
    Column("family_label", _FAMILY, _TEXT, "a few words that tell the family from its siblings",
           nullable=True, since=2),
    Column("share", _FAMILY, Type.NUMBER, "the family's estimated part of its lemma's use",
           nullable=True, since=2, minimum=0),
    Column("pronunciation", _HOMONYM, _TEXT, "General American IPA, if the lemma is a heteronym",
           nullable=True, since=2),
)
# fmt: on
COLUMNS = {column.name: column for column in _DECLARED}
FORMAT_VERSION = max(column.since for column in _DECLARED)


def columns_of(*scopes: Scope) -> list[Column]:
    """The columns of these scopes, in the table's order."""
    return [column for column in _DECLARED if column.scope in scopes]
