"""Lookups in one inventory."""

from __future__ import annotations

import os
from collections.abc import Collection
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from hwsd_resource import locations
from hwsd_resource.enums import Pos
from hwsd_resource.errors import HwsdError, InputError, NotFoundError, RetiredIdError
from hwsd_resource.identifiers.editions import WORDNET_30, Edition
from hwsd_resource.identifiers.entries import Entry, normal_lemma
from hwsd_resource.identifiers.foreign import key_of
from hwsd_resource.identifiers.ids import FamilyId, HomonymId, PermanentId
from hwsd_resource.identifiers.sense_keys import normal_key
from hwsd_resource.identifiers.synsets import parse_synset
from hwsd_resource.listing import Criteria
from hwsd_resource.records import Families, Family, Homonym, Homonyms
from hwsd_resource.store.index import open_index, stamp_of

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

    from hwsd_resource.identifiers.finder import Finder


def parquet_path(
    path: str | os.PathLike[str] | None, wordnet: str | os.PathLike[str] | None = None
) -> str:
    """The Parquet file that a user means: their file, their release's, or the bundled one.

    With a ``wordnet`` it is the cached file of that inventory laid over it.
    """
    if wordnet is not None:
        from hwsd_resource.editions.cache import laid_path

        return laid_path(parquet_path(path), wordnet)
    if path is None:
        return locations.INVENTORY
    found = os.path.abspath(os.path.expanduser(path))
    if os.path.isdir(found):
        found = os.path.join(found, "inventory.parquet")
    if not os.path.isfile(found):
        raise InputError(f"there is no inventory at {found}; `hwsd-build release` writes one")
    return found


class Inventory:
    """A release folder or an inventory's Parquet file; by default, the bundled one.

    ``wordnet`` lays it over another edition: a lexicon that wn has installed, such as
    ``oewn:2025+``, or the path of Princeton's files.
    """

    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        wordnet: str | os.PathLike[str] | None = None,
    ) -> None:
        self.path = parquet_path(path, wordnet)
        # On another machine the bundled file and the cache have other paths.
        given = parquet_path(path)
        self._arguments = None if given == locations.INVENTORY else given, wordnet
        laid_stamp = os.path.basename(self.path).removesuffix(".parquet")
        self._stamp = stamp_of(self.path) if wordnet is None else laid_stamp
        self._index = open_index(self.path, self._stamp)
        self._key_table: pa.Table | None = None

    def __reduce__(self) -> tuple[type[Inventory], tuple[object, ...]]:
        return Inventory, self._arguments

    def __repr__(self) -> str:
        metadata = self.metadata
        over = "" if self.edition == WORDNET_30 else f" over {self.edition}"
        return f"<Inventory {metadata['name']} {metadata['version']}{over}>"

    @cached_property
    def edition(self) -> Edition:
        """The wordnet whose senses, definitions and synsets it has."""
        return Edition.parse(self.metadata.get("edition", str(WORDNET_30)))

    @property
    def metadata(self) -> dict[str, Any]:
        """The name, version, licence, annotators, retired ids and input hashes."""
        return dict(self._index.about("metadata"))

    def lemmas(self) -> list[str]:
        """Every lemma, sorted."""
        return self._index.lemmas()

    def get_homonyms(self, word: str, pos: str | None = None) -> tuple[Homonym, ...]:
        """A lemma's homonyms, in one part of speech or in all; empty for an unknown word."""
        wanted = None if pos is None else Pos.parse(pos).value
        return Homonyms(self._index.homonyms(normal_lemma(word), wanted))

    def get_homonym(self, id: str) -> Homonym:
        """The homonym with this id, such as ``list.v.h.02``."""
        wanted = HomonymId.parse(id)
        if wanted and (found := self._index.with_id(wanted.entry.lemma, str(wanted))):
            return found[0]
        raise self._missing(wanted, f"unknown homonym id {id!r}", "bank.n.h.01")

    def get_families(self, word: str) -> tuple[Family, ...]:
        """A lemma's families; empty for an unknown word, or in an inventory without families."""
        return Families(self._index.families(normal_lemma(word)))

    def get_family(self, id: str) -> Family:
        """The family with this id, such as ``bark.f.01``."""
        wanted = FamilyId.parse(id)
        for family in self._index.families(wanted.lemma) if wanted else ():
            if family.id == wanted:
                return family
        raise self._missing(wanted, f"unknown family id {id!r}", "bark.f.01")

    def find_homonyms(
        self,
        pos: str | None = None,
        kind: str | Collection[str] | None = None,
        min_homonyms: int | None = None,
        heteronyms: bool = False,
    ) -> tuple[Homonym, ...]:
        """The homonyms of this part of speech and these kinds, sorted by lemma.

        A lemma is listed if those make at least ``min_homonyms`` different words: by default two.
        With ``heteronyms`` it must have several pronunciations, and by default one word is enough.
        """
        criteria = Criteria.parse(pos, kind, min_homonyms, heteronyms)
        return Homonyms(
            homonym
            for lemma in self._index.lemmas(criteria.needs_several)
            for homonym in criteria.chosen(self._index.homonyms(lemma, None))
        )

    def homonym_of(self, sense: Any) -> Homonym:
        """The homonym that holds a sense key, wn's sense id, a ``wn.Sense`` or NLTK's ``Lemma``."""
        written = sense if isinstance(sense, str) else key_of(sense)
        if found := self._holding(written):
            return found
        from hwsd_resource.other_editions import where_else

        reason = where_else(written, self.edition) or f"{self.edition} does not have it"
        if (reference := parse_synset(written)) and self._finder.find(reference):
            reason = "that is a synset, which homonyms_of_synset takes"
        raise NotFoundError(f"unknown sense key {written!r}: {reason}")

    def homonyms_of_synset(self, synset: Any) -> tuple[Homonym, ...]:
        """The homonym of each of a synset's lemmas.

        It takes an offset such as ``n09213565`` or ``oewn-09236472-n``, an ILI, a name such as
        ``bank.n.01``, a ``wn.Synset`` or an NLTK ``Synset``.
        """
        return Homonyms(self._index.holding_synset(self._finder.synset(synset)))

    def map_senses(self, keys: Any, errors: Literal["raise", "coerce"] = "raise") -> Any:
        """Homonym ids for sense keys, in the same kind of container, with its index and nulls.

        With ``errors="coerce"`` an unknown key gives a null.
        """
        from hwsd_resource.mapping import map_senses

        if errors not in ("raise", "coerce"):
            raise InputError(f"errors is 'raise' or 'coerce', not {errors!r}")
        id_of = self._id_if_known if errors == "coerce" else lambda key: self.homonym_of(key).id
        return map_senses(keys, id_of, self._keys_and_ids)

    def translate(self, homonym: Homonym | str, lang: str) -> tuple[str, ...]:
        """A homonym's words in a wordnet that wn has installed, its most frequent sense's first.

        ``homonym`` may be an id. ``lang`` is a language, ``es``, or a lexicon, ``omw-es:1.4``.
        """
        from hwsd_resource.translations import translate

        return translate(
            homonym if isinstance(homonym, Homonym) else self.get_homonym(homonym), lang
        )

    def load_table(self) -> pd.DataFrame:
        """The whole inventory, one row per sense."""
        frame: pd.DataFrame = self._read().to_pandas()
        return frame

    @cached_property
    def _finder(self) -> Finder:
        from hwsd_resource.identifiers.finder import Finder

        return Finder(self._index, self.metadata["name"], self.edition)

    def _holding(self, sense: str) -> Homonym | None:
        for key in (normal_key(sense),) if "%" in sense else self._finder.keys(sense):
            if found := self._index.holding(Entry.of_key(key).lemma, key):
                return found[0]
        return None

    def _id_if_known(self, sense: Any) -> str | None:
        try:
            found = self._holding(sense if isinstance(sense, str) else key_of(sense))
        except HwsdError:  # an object that is no sense, or has no key
            return None
        return found.id if found else None

    def _missing(self, id: PermanentId | None, unknown: str, example: str) -> NotFoundError:
        if id is None:
            return NotFoundError(f"{unknown}; ids look like {example}")
        retired = self.metadata["retired"]
        if id not in retired:
            if id.is_provisional:
                unknown = f"{id} was provisional; find its sense's present id by the sense key"
            elif self.edition != WORDNET_30:
                unknown = f"{id} has no sense in {self.edition}"
            return NotFoundError(unknown)
        successors = live_successors(id, retired)
        return RetiredIdError(
            f"{id} was retired by a {retired[id]['reason']}; "
            f"its senses are now in {', '.join(successors)}",
            successors,
        )

    def _keys_and_ids(self) -> pa.Table:
        if self._key_table is None:
            self._key_table = self._read(["sense_key", "homonym_id"])
        return self._key_table

    def _read(self, columns: list[str] | None = None) -> pa.Table:
        from hwsd_resource.store.parquet import read_inventory

        table = read_inventory(self.path, columns)
        if stamp_of(self.path) != self._stamp:
            raise InputError(f"{self.path} has changed since it was opened; open it again")
        return table


def live_successors(retired_id: str, retired: dict[str, dict[str, Any]]) -> tuple[str, ...]:
    """Follow successors that were themselves retired later."""
    seen: set[str] = set()
    pending = [retired_id]
    while pending:
        current = pending.pop()
        if current not in seen:
            seen.add(current)
            pending += retired.get(current, {}).get("successors", [])
    return tuple(sorted(seen - retired.keys()))
