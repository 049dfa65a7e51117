"""Every WordNet 3.0 sense, grouped into homonyms.

The functions here use the bundled inventory; ``Inventory(path)`` has the same methods.
"""

from __future__ import annotations

from collections.abc import Collection
from functools import cache
from typing import TYPE_CHECKING, Any, Literal

from hwsd_resource.errors import HwsdError, InputError, NotFoundError, RetiredIdError
from hwsd_resource.inventory import Inventory
from hwsd_resource.records import Family, Homonym, Occurrence, Sense
from hwsd_resource.tagging.disambiguator import Disambiguator

if TYPE_CHECKING:
    import pandas as pd

__version__ = "0.2.0"
__all__ = [
    "Disambiguator",
    "Family",
    "Homonym",
    "HwsdError",
    "InputError",
    "Inventory",
    "NotFoundError",
    "Occurrence",
    "RetiredIdError",
    "Sense",
    "disambiguate",
    "find_homonyms",
    "get_families",
    "get_family",
    "get_homonym",
    "get_homonyms",
    "homonym_of",
    "homonyms_of_synset",
    "load_table",
    "map_senses",
    "translate",
]


@cache
def _bundled() -> Inventory:
    return Inventory()


@cache
def _default_disambiguator() -> Disambiguator:
    return Disambiguator()


def disambiguate(text: str) -> list[Occurrence]:
    """The homonymous words of a text, each with its homonym. Needs the ``models`` extra."""
    return _default_disambiguator().tag(text)


def get_homonyms(word: str, pos: str | None = None) -> tuple[Homonym, ...]:
    """A lemma's homonyms, in one part of speech or in all; empty for an unknown word."""
    return _bundled().get_homonyms(word, pos)


def get_homonym(id: str) -> Homonym:
    """The homonym with this id, such as ``list.v.h.02``."""
    return _bundled().get_homonym(id)


def get_families(word: str) -> tuple[Family, ...]:
    """A lemma's homonyms, grouped across parts of speech; empty for an unknown word."""
    return _bundled().get_families(word)


def get_family(id: str) -> Family:
    """The family with this id, such as ``bark.f.01``."""
    return _bundled().get_family(id)


def find_homonyms(
    pos: str | None = None,
    kind: str | Collection[str] | None = None,
    min_homonyms: int | None = None,
    heteronyms: bool = False,
) -> tuple[Homonym, ...]:
    """Homonyms by part of speech, kind, number and sound; see ``Inventory.find_homonyms``."""
    return _bundled().find_homonyms(pos, kind, min_homonyms, heteronyms)


def homonym_of(sense: Any) -> Homonym:
    """The homonym that holds a sense key, wn's sense id, a ``wn.Sense`` or NLTK's ``Lemma``."""
    return _bundled().homonym_of(sense)


def homonyms_of_synset(synset: Any) -> tuple[Homonym, ...]:
    """The homonym of each of a synset's lemmas; see ``Inventory.homonyms_of_synset``."""
    return _bundled().homonyms_of_synset(synset)


def map_senses(keys: Any, errors: Literal["raise", "coerce"] = "raise") -> Any:
    """Homonym ids for sense keys, in the same kind of container; see ``Inventory.map_senses``."""
    return _bundled().map_senses(keys, errors)


def translate(homonym: Homonym | str, lang: str) -> tuple[str, ...]:
    """A homonym's words in a language that wn has installed; see ``Inventory.translate``."""
    return _bundled().translate(homonym, lang)


def load_table() -> pd.DataFrame:
    """The whole inventory, one row per sense."""
    return _bundled().load_table()
