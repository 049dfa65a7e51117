"""Lookups in one inventory."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

from hwsd_resource import locations
from hwsd_resource.errors import InputError, NotFoundError, RetiredIdError
from hwsd_resource.index import METADATA_ENTRY, Index, open_index, stamp_of
from hwsd_resource.names import entry_of_key, normal_key, normal_lemma, normal_pos, parse_homonym_id
from hwsd_resource.records import Homonym, Homonyms, Sense

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

_new = tuple.__new__  # three times as fast as calling a named tuple's class


def parquet_path(path: str | os.PathLike[str] | None) -> str:
    """The Parquet file that a user means: their file, their release's, or the bundled one."""
    if path is None:
        return locations.INVENTORY
    found = os.path.abspath(os.path.expanduser(path))
    if os.path.isdir(found):
        found = os.path.join(found, "inventory.parquet")
    if not os.path.isfile(found):
        raise InputError(f"there is no inventory at {found}; `hwsd-build release` writes one")
    return found


class Inventory:
    """A release folder or an inventory's Parquet file; by default, the bundled one."""

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = parquet_path(path)
        self._stamp = stamp_of(self.path)
        self._index: Index = open_index(self.path, self._stamp)
        self._key_table: pa.Table | None = None

    def __reduce__(self) -> tuple[type[Inventory], tuple[str | None]]:
        # On another machine the bundled file has another path.
        return Inventory, (None if self.path == locations.INVENTORY else self.path,)

    def __repr__(self) -> str:
        metadata = self.metadata
        return f"<Inventory {metadata['name']} {metadata['version']}>"

    @property
    def metadata(self) -> dict[str, Any]:
        """The name, version, licence, annotators, retired ids and input hashes."""
        return dict(self._index.get(METADATA_ENTRY))

    def lemmas(self) -> list[str]:
        """Every lemma, sorted."""
        return sorted(self._index.lemmas())

    def get_homonyms(self, word: str, pos: str | None = None) -> tuple[Homonym, ...]:
        """A lemma's homonyms, in one part of speech or in all; empty for an unknown word."""
        wanted = None if pos is None else normal_pos(pos)
        records = self._index.get(normal_lemma(word))
        return Homonyms(
            [self._homonym(record) for record in records if wanted in (None, record[2])]
        )

    def get_homonym(self, id: str) -> Homonym:
        """The homonym with this id, such as ``list.v.h.02``."""
        wanted = normal_lemma(id)
        if parts := parse_homonym_id(wanted):
            for record in self._index.get(parts[0]):
                if record[0] == wanted:
                    return self._homonym(record)
        retired = self.metadata["retired"]
        if wanted in retired:
            successors = live_successors(wanted, retired)
            raise RetiredIdError(
                f"{wanted} was retired by a {retired[wanted]['reason']}; "
                f"its senses are now in {', '.join(successors)}",
                successors,
            )
        raise NotFoundError(f"unknown homonym id {id!r}; ids look like bank.n.h.01")

    def homonym_of(self, sense: Any) -> Homonym:
        """The homonym that holds a sense key, a ``wn.Sense`` or an NLTK ``Lemma``."""
        return self._homonym(self._record_of(sense))

    def map_senses(self, keys: Any) -> Any:
        """Homonym ids for sense keys, in the same kind of container, with its index and nulls."""
        from hwsd_resource.mapping import map_senses

        return map_senses(keys, lambda key: self._record_of(key)[0], self._keys_and_ids)

    def load_table(self) -> pd.DataFrame:
        """The whole inventory, one row per sense."""
        frame: pd.DataFrame = self._read().to_pandas()
        return frame

    def _homonym(self, record: Any) -> Homonym:
        name, form, pos, label, kind, members = record
        senses, at = [], self._index.at
        for key, number, count, _, synset_at in members:
            synset, offset, ili, definition, examples, usual_label = at(synset_at)
            sense = (key, number, synset, offset, ili, definition, examples, count)
            senses.append(_new(Sense, sense))
            if label is None:
                label = usual_label
        return _new(Homonym, (name, key.rpartition("%")[0], form, pos, label, kind, tuple(senses)))

    def _record_of(self, sense: Any) -> Any:
        if not isinstance(sense, str):
            from hwsd_resource.foreign import key_of

            sense = key_of(sense)
        key = normal_key(sense)
        for record in self._index.get(entry_of_key(key)[0]):
            for member in record[5]:
                if member[0] == key or key in member[3]:
                    return record
        raise NotFoundError(f"unknown sense key {sense!r}: WordNet 3.0 does not have it")

    def _keys_and_ids(self) -> pa.Table:
        if self._key_table is None:
            self._key_table = self._read(["sense_key", "homonym_id"])
        return self._key_table

    def _read(self, columns: list[str] | None = None) -> pa.Table:
        from hwsd_resource.schema import read_inventory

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
