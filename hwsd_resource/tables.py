"""Walk an inventory's table row by row or homonym by homonym."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from operator import itemgetter
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from hwsd_resource.names import POS_NAMES

HOMONYM_COLUMNS = ("homonym_id", "lemma", "form", "pos", "label", "kind")


@contextmanager
def without_collector() -> Iterator[None]:
    """Pause the cycle collector, which would rescan millions of rows that hold no cycle."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def rows(table: pa.Table, columns: Sequence[str]) -> Iterator[tuple[Any, ...]]:
    for batch in table.select(list(columns)).to_batches(max_chunksize=2**14):
        yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)


def in_homonym_order(table: pa.Table) -> pa.Table:
    """Sorted by lemma, part of speech (n, v, a, r), homonym and sense number."""
    keys = table.select(["lemma", "homonym_id", "sense_number"]).append_column(
        "pos", pc.index_in(table["pos"], pa.array(POS_NAMES))
    )
    order = [(name, "ascending") for name in ("lemma", "pos", "homonym_id", "sense_number")]
    return table.take(pc.sort_indices(keys, order))


def homonym_rows(table: pa.Table, sense_columns: Sequence[str]) -> Iterator[tuple[Any, ...]]:
    """For each homonym, its HOMONYM_COLUMNS and then a list of its senses' columns."""
    width = len(HOMONYM_COLUMNS)
    sense_rows = rows(in_homonym_order(table), [*HOMONYM_COLUMNS, *sense_columns])
    for _, group in groupby(sense_rows, itemgetter(0)):
        members = list(group)
        yield (*members[0][:width], [member[width:] for member in members])
