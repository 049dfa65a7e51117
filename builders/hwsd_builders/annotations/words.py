"""The tables about whole words: family votes, descriptions and shares.

A row names its homonym or family by any one of its senses, since ids come only with a build.
"""

from collections.abc import Callable
from pathlib import Path

import pandas as pd

from hwsd_builders.annotations import cells
from hwsd_builders.annotations.files import Files
from hwsd_builders.annotations.reader import TableReader, as_frame
from hwsd_resource._io.spreadsheets import Row

DESCRIPTIONS: dict[str, Callable[[str], str]] = {
    "kind": cells.kind,
    "label": cells.label,
    "family_label": cells.label,
    "pronunciation": cells.pronunciation,
}


def read_family_votes(reader: TableReader, files: Files) -> pd.DataFrame:
    """The columns sense_key, annotator and family, a name that is the annotator's own."""
    return _read_by_annotator(reader, files, "family", cells.normal_id)


def read_shares(reader: TableReader, files: Files) -> pd.DataFrame:
    """The columns sense_key, annotator and percent."""
    return _read_by_annotator(reader, files, "percent", cells.percent)


def read_descriptions(reader: TableReader, paths: list[Path]) -> pd.DataFrame:
    """The columns sense_key, column and value, with a row for each filled cell."""

    def parse(row: Row) -> Row:
        return reader.sense(row) | {name: read(row[name]) for name, read in DESCRIPTIONS.items()}

    return filled_cells(reader, reader.read(paths, parse, ["sense_key"], list(DESCRIPTIONS)))


def filled_cells(reader: TableReader, rows: list[Row]) -> pd.DataFrame:
    """What rows say of their senses, a cell to a row. Two values for one cell are a fault."""
    said = []
    for name in sorted({name for row in rows for name in row} - {"sense_key", "entry", "where"}):
        filled = reader.unique([row for row in rows if row.get(name)], ["sense_key"], [name])
        said += [{**row, "column": name, "value": row[name]} for row in filled]
    return as_frame(said, ["sense_key", "column", "value"])


def _read_by_annotator(
    reader: TableReader, files: Files, column: str, normal: Callable[[str], str]
) -> pd.DataFrame:
    def parse(row: Row) -> Row | None:
        key = reader.lexicon.key(row["sense_key"])
        return {"sense_key": key, column: normal(row[column])} if row[column] else None

    rows = [
        {**row, "annotator": annotator}
        for annotator, paths in files.items()
        for row in reader.read(paths, parse, ["sense_key", column])
    ]
    rows = reader.unique(rows, ["sense_key", "annotator"], [column])
    return as_frame(rows, ["sense_key", "annotator", column])
