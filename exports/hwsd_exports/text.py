"""Build text a column at a time, which is what makes the large exports fast."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from zlib_ng import gzip_ng

ASSETS = Path(__file__).with_name("assets")


def concat(*parts: Any) -> pa.Array:
    """Join strings and columns row by row. A null in any column makes the row null."""
    columns: list[Any] = []
    for constant, group in groupby(parts, lambda part: isinstance(part, str)):
        run = list(group)
        columns += ["".join(run)] if constant else [column.cast(pa.string()) for column in run]
    return pc.binary_join_element_wise(*columns, "")


def replace_all(column: pa.Array, replacements: Mapping[str, str]) -> pa.Array:
    present = _bytes_of(column).to_pybytes()
    for old, new in replacements.items():
        if old.encode() in present:
            column = pc.replace_substring(column, old, new)
    return column


def map_items(lists: pa.Array, items: pa.Array) -> pa.Array:
    """Lists shaped like ``lists`` that hold ``items``, one for each of its flattened values."""
    offsets = lists.offsets.to_numpy()
    return pa.ListArray.from_arrays(offsets - offsets[0], items)


def run_offsets(column: pa.Array) -> Any:
    """Where each run of equal values starts, and where the last one ends."""
    changes = pc.not_equal(column[1:], column[:-1]).to_numpy(zero_copy_only=False)
    return np.flatnonzero(np.concatenate([[True], changes, [len(column) > 0]])).astype(np.int32)


def write_column(file: IO[bytes], column: pa.Array) -> None:
    file.write(_bytes_of(column.drop_null()))


def _bytes_of(column: pa.Array) -> pa.Buffer:
    if len(column) == 0:
        return pa.py_buffer(b"")
    offsets = np.frombuffer(column.buffers()[1], np.int32)
    return column.buffers()[2][offsets[column.offset] : offsets[column.offset + len(column)]]


@contextmanager
def gzipped(path: Path) -> Iterator[IO[bytes]]:
    """With no time or file name in the header, so that the same text gives the same bytes."""
    with path.open("wb") as raw, gzip_ng.GzipNGFile("", "wb", 3, raw, mtime=0) as file:
        yield file  # type: ignore[misc]
