"""One row per sense, quoted as in RFC 4180 but separated by tabs."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from hwsd_exports.json_text import json_values
from hwsd_exports.readback import Placement, ReadBack, with_columns
from hwsd_exports.text import concat, holds_any, map_items, replace_all, write_column
from hwsd_exports.view import PART_SENSES, View
from hwsd_resource._io.display import FORMULA_START
from hwsd_resource.store.columns import COLUMNS, Column, Type
from hwsd_resource.store.parquet import SCHEMA
from hwsd_resource.store.traversal import rows

_NEED_QUOTES = '"\t\n\r'


def columns(view: View) -> list[Column]:
    """The file's columns: all but the lists of words that records leave out too."""
    return [column for column in view.columns if column.in_records or column.type is not Type.TEXTS]


def write(view: View, path: Path) -> None:
    """Write a header and the table's rows."""
    written = columns(view)
    with path.open("wb") as file:
        file.write(("\t".join(column.name for column in written) + "\n").encode())
        for batch in view.table.to_batches(max_chunksize=PART_SENSES):
            cells = [_quoted(_cells(batch[column.name], column)) for column in written]
            write_column(file, concat(pc.binary_join_element_wise(*cells, "\t"), "\n"))


def _read(inventory: pa.Table, path: Path) -> Iterator[Placement]:
    table = csv.read_csv(
        path,
        parse_options=csv.ParseOptions(delimiter="\t", newlines_in_values=True),
        convert_options=csv.ConvertOptions(
            column_types=SCHEMA,
            include_columns=Placement._fields,
            include_missing_columns=True,
            null_values=[""],
            strings_can_be_null=True,
        ),
    )
    return map(Placement._make, rows(table, Placement._fields))


def _as_written(table: pa.Table) -> pa.Table:
    names = [name for name in Placement._fields if _is_free_text(COLUMNS[name])]
    return with_columns(table, **{name: _defused(table[name].combine_chunks()) for name in names})


READ_BACK = ReadBack(_read, _as_written)


def _cells(values: pa.Array, column: Column) -> pa.Array:
    if column.type is Type.TEXTS:
        return pc.if_else(values.is_valid(), json_values(values), "")
    if column.type is Type.VOTES:
        votes = values.flatten()
        each = concat(votes.field("annotator"), ":", votes.field("headword"))
        values = pc.binary_join(map_items(values, each), ";")
    texts = values.cast(pa.string()).fill_null("")
    return _defused(texts) if _is_free_text(column) else texts


def _is_free_text(column: Column) -> bool:
    is_constrained = column.from_wordnet or column.values or column.pattern
    return column.type in (Type.TEXT, Type.VOTES) and not is_constrained


def _defused(texts: pa.Array) -> pa.Array:
    """An annotator's free text must not run as a formula in a spreadsheet."""
    if pc.match_substring_regex(texts, FORMULA_START).true_count:
        return pc.replace_substring_regex(texts, FORMULA_START, r"'\0")
    return texts


def _quoted(cells: pa.Array) -> pa.Array:
    if not holds_any(cells, _NEED_QUOTES):
        return cells
    need_quotes = pc.match_substring_regex(cells, f"[{_NEED_QUOTES}]")
    return pc.if_else(need_quotes, concat('"', replace_all(cells, {'"': '""'}), '"'), cells)
