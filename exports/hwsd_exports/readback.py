"""What is read back from each export, to be compared with the inventory's table."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa


class Placement(NamedTuple):
    """A sense, and what an export says of its homonym. The fields are named as the columns."""

    sense_key: str
    homonym_id: str
    family_id: str | None = None
    family_label: str | None = None
    share: float | None = None
    pronunciation: str | None = None


class ReadBack(NamedTuple):
    """How one format is checked."""

    # Reads the file at a path, which was written from the table.
    read: Callable[[pa.Table, Path], Iterator[Placement]]
    # The table with the changes that the format makes to its cells.
    as_written: Callable[[pa.Table], pa.Table] = lambda table: table


def with_columns(table: pa.Table, **columns: pa.Array) -> pa.Table:
    """The table with these in place of its columns of the same names."""
    for name, values in columns.items():
        table = table.set_column(table.column_names.index(name), name, values)
    return table
