"""What reading any annotation table takes: parsing its rows, and collecting the faults."""

from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from hwsd_resource._io.faults import Faults
from hwsd_resource._io.spreadsheets import Row, read_rows
from hwsd_resource.errors import InputError
from hwsd_resource.identifiers.entries import Entry, normal_lemma
from hwsd_resource.store.lexicon import Lexicon


class TableReader:
    """Reads tables about one wordnet's senses. What is wrong with them goes to ``faults``."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._senses = lexicon.table.select(["sense_key", "lemma", "pos", "aliases"])
        self.lexicon = lexicon  # while rows are parsed, only the part that they name
        self.faults = Faults()

    def read(
        self,
        paths: Iterable[Path],
        parse: Callable[[Row], Row | None],
        required: Sequence[str],
        optional: Sequence[str] = (),
    ) -> list[Row]:
        """What ``parse`` makes of each row. It gives None for a blank, and raises for a fault."""
        rows = []
        for path in paths:
            try:
                rows += read_rows(path, required, optional)
            except InputError as error:
                self.faults.messages.append(str(error))
        self.narrow_to(rows)
        parsed = []
        for row in rows:
            try:
                if fields := parse(row):
                    fields["where"] = row["where"]
                    parsed.append(fields)
            except InputError as error:
                self.faults.add(row["where"], error)
        return parsed

    def narrow_to(self, rows: list[Row]) -> None:
        """Keep only the rows' lemmas in ``lexicon``. Indexing all would take most of a build."""
        written = {row.get("lemma") or row.get("sense_key", "").partition("%")[0] for row in rows}
        lemmas = pa.array(list(map(normal_lemma, written)), pa.string())
        self.lexicon = Lexicon(self._senses.filter(pc.is_in(self._senses["lemma"], lemmas)))

    def unique(self, rows: list[Row], key: Sequence[str], values: Sequence[str]) -> list[Row]:
        """One row per key, in key order. A repeat is harmless; a conflict is a fault."""
        key_of = itemgetter(*key)
        firsts: dict[object, Row] = {}
        for row in rows:
            first = firsts.setdefault(key_of(row), row)
            for name in values:
                if row[name] != first[name]:
                    self.faults.add(
                        row["where"],
                        f"{row[key[0]]} has {name} {row[name]!r} here and {first[name]!r} "
                        f"at {first['where']}; keep one",
                    )
        return sorted(firsts.values(), key=key_of)

    def sense(self, row: Row) -> Row:
        """The sense_key and entry of a row's sense, which must be in the wordnet."""
        key = self.lexicon.key(row["sense_key"])
        return {"sense_key": key, "entry": Entry.of_key(key)}


def as_frame(rows: list[Row], columns: Sequence[str]) -> pd.DataFrame:
    """These columns of the rows, and ``where`` each row is from."""
    cells = {name: [row[name] for row in rows] for name in (*columns, "where")}
    return pd.DataFrame(cells, dtype=str)
