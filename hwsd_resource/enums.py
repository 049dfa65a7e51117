"""The closed vocabularies. Each member is the string that files hold."""

from enum import StrEnum

from hwsd_resource.errors import InputError


class Pos(StrEnum):
    """A part of speech. Satellites count as adjectives."""

    NOUN = "n"
    VERB = "v"
    ADJECTIVE = "a"
    ADVERB = "r"

    @staticmethod
    def parse(text: str) -> "Pos":
        """The part of speech that a letter, a name, or a universal or Penn tag stands for."""
        try:
            return _POS_BY_SPELLING[text.strip().lower()]
        except (KeyError, AttributeError):
            raise InputError(
                f"unknown part of speech {text!r}; use n, v, a or r, their names, or a Penn tag"
            ) from None


POS_NAMES: dict[str, str] = {pos.value: pos.name.lower() for pos in Pos}
_POS_SPELLINGS = {
    Pos.NOUN: "n noun propn nn nns nnp nnps",
    Pos.VERB: "v verb aux vb vbd vbg vbn vbp vbz",
    Pos.ADJECTIVE: "a s j adj adjective adj_sat satellite jj jjr jjs",
    Pos.ADVERB: "r adv adverb rb rbr rbs",
}
_POS_BY_SPELLING = {name: pos for pos, names in _POS_SPELLINGS.items() for name in names.split()}


class Kind(StrEnum):
    """What sort of item a homonym is."""

    WORD = "word"
    NAME = "name"
    ABBREVIATION = "abbreviation"

    @staticmethod
    def parse(text: str) -> "Kind":
        """The kind that a user wrote, in any case."""
        try:
            return Kind(text.strip().lower())
        except (ValueError, AttributeError):
            raise InputError(f"unknown kind {text!r}; use {', '.join(Kind)}") from None


class Provenance(StrEnum):
    """Which step of the pipeline gave a sense its homonym."""

    VOTE = "vote"
    ONE_ANNOTATOR = "one annotator"
    CORRECTION = "correction"
    U1 = "U1"
    U2 = "U2"
    IMPORTED = "imported"
    UNJUDGED = "unjudged"


class Level(StrEnum):
    """What a system tells apart, or a score counts."""

    SENSE = "sense"
    HOMONYM = "homonym"
