"""One row per sense, quoted as in RFC 4180 but separated by tabs."""

from collections.abc import Iterator
from pathlib import Path

import orjson
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from hwsd_exports.text import concat, map_items, replace_all, write_column
from hwsd_exports.view import View
from hwsd_resource._io.display import FORMULA_START
from hwsd_resource.store.parquet import SCHEMA
from hwsd_resource.store.traversal import rows

COLUMNS = [name for name in SCHEMA.names if name not in ("spellings", "synonyms", "aliases")]


def write(view: View, path: Path) -> None:
    with path.open("wb") as file:
        file.write(("\t".join(COLUMNS) + "\n").encode())
        for batch in view.table.to_batches(max_chunksize=2**15):
            cells = [_quoted(_cell(batch, name)) for name in COLUMNS]
            write_column(file, concat(pc.binary_join_element_wise(*cells, "\t"), "\n"))


def _cell(batch: pa.RecordBatch, name: str) -> pa.Array:
    column = batch[name]
    if name == "examples":
        return pa.array([orjson.dumps(texts) for texts in column.to_pylist()], pa.string())
    if name == "votes":
        annotators, headwords = column.flatten().flatten()
        column = pc.binary_join(map_items(column, concat(annotators, ":", headwords)), ";")
    text = column.cast(pa.string()).fill_null("")
    if name in ("label", "headword", "votes", "published_id"):  # not WordNet's text, but a user's
        return pc.replace_substring_regex(text, FORMULA_START, r"'\0")
    return text


def _quoted(cells: pa.Array) -> pa.Array:
    special = pc.match_substring_regex(cells, '["\t\n\r]')
    if not special.true_count:
        return cells
    return pc.if_else(special, concat('"', replace_all(cells, {'"': '""'}), '"'), cells)


def read_pairs(inventory: pa.Table, path: Path) -> Iterator[tuple[str, ...]]:
    names = ["sense_key", "homonym_id"]
    table = csv.read_csv(
        path,
        parse_options=csv.ParseOptions(delimiter="\t", newlines_in_values=True),
        convert_options=csv.ConvertOptions(include_columns=names),
    )
    return rows(table, names)
