"""Operations on columns of text that pandas does a value at a time, and Arrow at once."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray


def records(frame: pd.DataFrame, *columns: str) -> Iterator[tuple[Any, ...]]:
    """Each row's values of these columns."""
    return zip(*(frame[name].tolist() for name in columns), strict=True)


def is_among(column: "pd.Series[str]", values: Iterable[str]) -> NDArray[np.bool_]:
    """For each row, whether its text is one of ``values``."""
    return positions_in(column, values) >= 0


def positions_in(column: "pd.Series[str]", values: Iterable[str]) -> NDArray[np.int32]:
    """For each row, where its text first is in ``values``, or else -1."""
    found = pc.index_in(as_texts(column), as_texts(values))
    return np.asarray(found.fill_null(-1))


def overwrite(senses: pd.DataFrame, changes: pd.DataFrame) -> pd.DataFrame:
    """The senses, with the text in ``changes`` in the rows of its sense keys.

    A column that the senses lack is added, and is null in the other rows.
    """
    if changes.empty and set(changes.columns) <= set(senses.columns):
        return senses
    positions = positions_in(senses["sense_key"], changes["sense_key"])
    changed = pa.array(positions >= 0)
    rows = pa.array(positions, mask=positions < 0)
    columns = {}
    for name in changes.columns.drop("sense_key"):
        values = as_texts(changes[name]).take(rows)
        if name in senses:
            values = pc.if_else(changed, values, as_texts(senses[name]))
        columns[name] = values.to_pandas().array
    return senses.assign(**columns)


def as_texts(values: Iterable[str]) -> pa.Array:
    """A column or other texts as one Arrow array, with nulls for missing values."""
    sized = values if isinstance(values, pd.Series) else list(values)
    texts = pa.array(sized, from_pandas=True).cast(pa.large_string())
    return texts.combine_chunks() if isinstance(texts, pa.ChunkedArray) else texts
