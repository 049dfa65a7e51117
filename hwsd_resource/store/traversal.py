"""Walk an inventory's table row by row, in its own order or homonym by homonym."""

from collections.abc import Iterator, Sequence
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from hwsd_resource.enums import Pos
from hwsd_resource.identifiers.synsets import OFFSET_DIGITS


def rows(table: pa.Table, columns: Sequence[str]) -> Iterator[tuple[Any, ...]]:
    """Each row's values of these columns, as Python objects."""
    for batch in table.select(list(columns)).to_batches(max_chunksize=2**14):
        yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)


def in_homonym_order(table: pa.Table) -> pa.Table:
    """The table sorted by lemma, part of speech (n, v, a, r), homonym and sense number."""
    keys = table.select(["lemma", "homonym_id", "sense_number"]).append_column(
        "pos", pc.index_in(table["pos"], pa.array(list(Pos)))
    )
    order = [(name, "ascending") for name in ("lemma", "pos", "homonym_id", "sense_number")]
    return table.take(pc.sort_indices(keys, order))


def synset_ids(senses: pa.Table | pa.RecordBatch) -> pa.Array:
    """Each row's ``SynsetId`` as it prints, such as 09213565-n."""
    offsets = pc.utf8_lpad(senses["offset"].cast(pa.string()), OFFSET_DIGITS, "0")
    return pc.binary_join_element_wise(offsets, senses["pos"], "-")
