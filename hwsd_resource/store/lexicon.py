"""Find senses and entries of the WordNet table by the names that users give them."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.compute as pc

from hwsd_resource.enums import Pos
from hwsd_resource.errors import InputError
from hwsd_resource.identifiers.editions import WORDNET_30, Edition
from hwsd_resource.identifiers.entries import Entry, normal_lemma
from hwsd_resource.identifiers.finder import Finder
from hwsd_resource.identifiers.sense_keys import normal_key
from hwsd_resource.other_editions import where_else
from hwsd_resource.store.parquet import METADATA_KEY, metadata_of, partition_hash
from hwsd_resource.store.table_synsets import TableSynsets
from hwsd_resource.store.traversal import rows

if TYPE_CHECKING:
    import pandas as pd


class Lexicon:
    """A table with one row per sense, such as the snapshot or an inventory."""

    def __init__(self, table: pa.Table) -> None:
        self.table = table
        self._entries = pc.binary_join_element_wise(table["lemma"], table["pos"], ".")
        self._own_keys: list[str] = table["sense_key"].to_pylist()
        self._is_inventory = METADATA_KEY in (table.schema.metadata or {})

    @cached_property
    def edition(self) -> Edition:
        """The wordnet of its senses. A table that is no inventory is the snapshot."""
        return Edition.parse(metadata_of(self.table).edition) if self._is_inventory else WORDNET_30

    @cached_property
    def senses(self) -> pd.DataFrame:
        """Each sense's sense_key, lemma, pos, sense_number and entry, in the table's order."""
        columns = self.table.select(["sense_key", "lemma", "pos", "sense_number"])
        frame: pd.DataFrame = columns.append_column("entry", self._entries).to_pandas()
        return frame

    @cached_property
    def keys_by_entry(self) -> dict[Entry, list[str]]:
        """Each entry's sense keys, in the order of their sense numbers, which is the table's."""
        found: dict[str, list[str]] = {}
        for entry, key in zip(self._entries.to_pylist(), self._own_keys, strict=True):
            found.setdefault(entry, []).append(key)
        return dict(zip(map(Entry, found), found.values(), strict=True))

    @cached_property
    def _keys(self) -> dict[str, str]:
        aliased = self.table.select(["sense_key", "aliases"]).filter(
            pc.greater(pc.list_value_length(self.table["aliases"]), 0)
        )
        found = {a: key for key, aliases in rows(aliased, aliased.column_names) for a in aliases}
        return found | dict(zip(self._own_keys, self._own_keys, strict=True))

    def find_key(self, text: str) -> str | None:
        """The table's own key for a key as any tool writes it; None if it has no such sense."""
        return self._keys.get(text) or self._keys.get(normal_key(text))

    def key(self, text: str) -> str:
        """As ``find_key``, but an unknown key is an error."""
        if found := self.find_key(text):
            return found
        advice = f"`hwsd lookup WORD` shows a word's {self.edition} keys"
        raise InputError(f"unknown sense key {text!r}; {where_else(text, self.edition) or advice}")

    @cached_property
    def synsets(self) -> TableSynsets:
        """Its synsets, by offset."""
        return TableSynsets(self.table)

    @cached_property
    def finder(self) -> Finder:
        """Reads the ids of synsets and senses against this table."""
        name = metadata_of(self.table).name if self._is_inventory else ""
        return Finder(self.synsets, name, self.edition)

    def entry(self, lemma: str, pos: str) -> Entry:
        """The entry of a lemma and a part of speech as users write them; it must exist."""
        name = Entry.of(normal_lemma(lemma), Pos.parse(pos))
        if name not in self.keys_by_entry:
            raise InputError(f"{self.edition} has no entry {lemma!r} with part of speech {pos!r}")
        return name


class HomonymLexicon(Lexicon):
    """An inventory's table, with its homonyms at hand too."""

    @cached_property
    def homonym_by_key(self) -> dict[str, str]:
        """Each sense key's homonym id."""
        return dict(zip(self._own_keys, self.table["homonym_id"].to_pylist(), strict=True))

    @cached_property
    def homonymous(self) -> dict[Entry, tuple[str, ...]]:
        """The homonyms of each entry that has several, in the order of their first senses."""
        homonyms = (
            (entry, tuple(dict.fromkeys(map(self.homonym_by_key.__getitem__, keys))))
            for entry, keys in self.keys_by_entry.items()
            if len(keys) > 1
        )
        return {entry: names for entry, names in homonyms if len(names) > 1}

    def homonyms(self, entry: Entry) -> tuple[str, ...]:
        """An entry's homonym ids, in the order of their first senses."""
        return self.homonymous.get(entry) or (self.homonym_by_key[self.keys_by_entry[entry][0]],)

    @cached_property
    def identity(self) -> dict[str, str]:
        """The name, version and partition hash, as files made with this inventory record them."""
        metadata = metadata_of(self.table)
        partition = partition_hash(self.table)
        return {"name": metadata.name, "version": metadata.version, "partition": partition}

    def require_partition(self, partition: str, source: object) -> None:
        """Refuse a ``source`` that records another inventory's partition."""
        if partition != self.identity["partition"]:
            raise InputError(
                f"{source} was made with another inventory (partition {partition}, not "
                f"{self.identity['partition']}); name that one with --inventory, or make it again"
            )
