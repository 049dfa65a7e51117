"""Build text a column at a time, which is what makes the large exports fast."""

import re
import string
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from zlib_ng import gzip_ng

_PLAIN = string.ascii_letters + string.digits + "._-"
_GZIP_LEVEL = 2  # about half the time of level 3, for much the same size


def concat(*parts: str | pa.Array) -> pa.Array:
    """Join strings and columns row by row. A null in any column makes the row null."""
    merged: list[pa.Scalar | pa.Array] = []
    for is_constant, group in groupby(parts, lambda part: isinstance(part, str)):
        if is_constant:
            merged.append(pa.scalar("".join(group), pa.string()))
        else:
            merged += [pc.cast(column, pa.string()) for column in group]
    return pc.binary_join_element_wise(*merged, "")


def holds_any(column: pa.Array, characters: str) -> bool:
    """Whether any text of a column holds one of these characters."""
    whole = bytes_of(column).to_pybytes()
    return any(character.encode() in whole for character in characters)


def replace_all(column: pa.Array, replacements: Mapping[str, str]) -> pa.Array:
    """A column of texts with each replacement made, in the order given."""
    whole = bytes_of(column).to_pybytes()
    for old, new in replacements.items():
        if old.encode() in whole:
            column = pc.replace_substring(column, old, new)
    return column


def map_items(lists: pa.Array, items: pa.Array) -> pa.Array:
    """Lists shaped like ``lists`` that hold ``items``, one for each of its flattened values."""
    offsets = lists.offsets.to_numpy()
    nulls = lists.is_null() if lists.null_count else None
    return pa.ListArray.from_arrays(offsets - offsets[0], items, mask=nulls)


def run_offsets(column: pa.Array) -> NDArray[np.int32]:
    """Where each run of equal values starts, and where the last one ends."""
    changes = pc.not_equal(column[1:], column[:-1]).to_numpy(zero_copy_only=False)
    return np.flatnonzero(np.concatenate([[True], changes, [len(column) > 0]])).astype(np.int32)


def write_column(file: IO[bytes], column: pa.Array) -> None:
    """Write a column's texts one after another, leaving out nulls."""
    file.write(bytes_of(column.drop_null()))


def bytes_of(column: pa.Array) -> pa.Buffer:
    """A column's texts one after another, in UTF-8, with no copy made."""
    if len(column) == 0:
        return pa.py_buffer(b"")
    _validity, offset_buffer, data = column.buffers()
    offsets = np.frombuffer(offset_buffer, np.int32)
    return data[offsets[column.offset] : offsets[column.offset + len(column)]]


@contextmanager
def gzipped(path: Path) -> Iterator[IO[bytes]]:
    """Open a file to write compressed. Its header has no time or name, so its bytes repeat."""
    with path.open("wb") as raw, gzip_ng.GzipNGFile("", "wb", _GZIP_LEVEL, raw, mtime=0) as file:
        yield file  # type: ignore[misc]


def escape_all(
    column: pa.Array, common: Mapping[str, str], escape: Callable[[str], str]
) -> pa.Array:
    """A column of names with only letters, digits, dots, hyphens and underscores left as they are.

    The ``common`` characters are replaced at once, and any other by ``escape``, text by text.
    """
    escaped, known = replace_all(column, common), _PLAIN + "".join(common)
    if not bytes_of(column).to_pybytes().translate(None, known.encode()):
        return escaped
    is_rare = pc.match_substring_regex(column, f"[^{re.escape(known)}]").fill_null(False)
    texts = [
        "".join(c if c in _PLAIN else common.get(c) or escape(c) for c in text)
        for text in column.filter(is_rare).to_pylist()
    ]
    return pc.replace_with_mask(escaped, is_rare, pa.array(texts, pa.string()))
