"""Find senses and entries of the WordNet table by the names that users give them."""

from functools import cached_property

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from hwsd_resource.errors import InputError
from hwsd_resource.names import entry_of_key, normal_key, normal_lemma, normal_pos
from hwsd_resource.tables import rows


def entry_name(key: str) -> str:
    """``bank.n`` for a sense key of the noun."""
    return ".".join(entry_of_key(key))


class Lexicon:
    """A table with one row per sense, such as the snapshot or an inventory."""

    def __init__(self, table: pa.Table) -> None:
        self.table = table
        entries = pc.binary_join_element_wise(table["lemma"], table["pos"], ".")
        self.senses: pd.DataFrame = (
            table.select(["sense_key", "pos", "sense_number"])
            .append_column("entry", entries)
            .to_pandas()
        )

    @cached_property
    def keys_by_entry(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for entry, key in zip(self.senses["entry"].tolist(), self._own_keys, strict=True):
            found.setdefault(entry, []).append(key)
        return found

    @cached_property
    def _own_keys(self) -> list[str]:
        keys: list[str] = self.table["sense_key"].to_pylist()
        return keys

    @cached_property
    def _keys(self) -> dict[str, str]:
        aliased = self.table.select(["sense_key", "aliases"]).filter(
            pc.greater(pc.list_value_length(self.table["aliases"]), 0)
        )
        found = {a: key for key, aliases in rows(aliased, aliased.column_names) for a in aliases}
        return found | dict(zip(self._own_keys, self._own_keys, strict=True))

    def key(self, text: str) -> str:
        if found := self._keys.get(text) or self._keys.get(normal_key(text)):
            return found
        raise InputError(
            f"unknown sense key {text!r}; `hwsd lookup WORD` shows a word's WordNet 3.0 keys"
        )

    def entry(self, lemma: str, pos: str) -> str:
        name = f"{normal_lemma(lemma)}.{normal_pos(pos)}"
        if name not in self.keys_by_entry:
            raise InputError(f"WordNet 3.0 has no entry {lemma!r} with part of speech {pos!r}")
        return name
