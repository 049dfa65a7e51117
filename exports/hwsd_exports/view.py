"""An inventory arranged for export: senses in homonym order, homonyms, and synsets."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hwsd_exports.statistics import statistics
from hwsd_exports.text import concat, run_offsets
from hwsd_resource.store.parquet import metadata_of
from hwsd_resource.store.traversal import in_homonym_order

PART_SENSES = 20_000
HOMONYM_COLUMNS = ("homonym_id", "lemma", "form", "pos", "label", "kind")


class Part:
    """Some whole entries. ``grouped`` gives each homonym the list of its senses' values."""

    def __init__(self, senses: pa.RecordBatch) -> None:
        self.senses = senses
        self._offsets = run_offsets(senses["homonym_id"])
        self.homonyms = senses.select(list(HOMONYM_COLUMNS)).take(self._offsets[:-1])

    def grouped(self, values: pa.Array) -> pa.Array:
        return pa.ListArray.from_arrays(self._offsets, values)


class View:
    def __init__(self, table: pa.Table) -> None:
        self.table = table
        self.metadata = metadata_of(table)
        self.senses = in_homonym_order(table).combine_chunks().to_batches()[0]
        synsets = table.select(["ili", "synset", "pos", "offset", "definition", "examples"])
        ranks = pc.utf8_slice_codeunits(table["ili"], 1).cast(pa.int32()).to_numpy()
        firsts = np.unique(ranks, return_index=True)[1]
        self.synsets = synsets.take(firsts).combine_chunks().to_batches()[0]
        self.homonym_count = len(run_offsets(self.senses["homonym_id"])) - 1

    @property
    def title(self) -> str:
        return f"WordNet 3.0 homonyms ({self.metadata.name})"

    @property
    def description(self) -> str:
        return (
            f"Every WordNet 3.0 sense, grouped into homonyms. Labels: {self.metadata.labelling}. "
            f"Credit: {self.metadata.credit}. WordNet 3.0 Copyright 2006 by Princeton University."
        )

    @property
    def licence_url(self) -> str:
        licence = self.metadata.licence
        if licence.startswith("CC-BY"):
            terms, _, version = licence.removeprefix("CC-").rpartition("-")
            return f"https://creativecommons.org/licenses/{terms.lower()}/{version}/"
        return f"https://spdx.org/licenses/{licence}.html"

    @cached_property
    def statistics(self) -> dict[str, Any]:
        return statistics(self.table)

    def parts(self) -> Iterator[Part]:
        """The senses, a bounded number at a time, cut between lemmas."""
        starts = run_offsets(self.senses["lemma"])
        cuts = starts[np.searchsorted(starts, range(0, len(self.senses), PART_SENSES))]
        for start, end in zip(cuts, [*cuts[1:], len(self.senses)], strict=True):
            yield Part(self.senses.slice(start, end - start))


def synset_numbers(rows: pa.RecordBatch) -> pa.Array:
    """Such as 09213565-n, the usual short name of a WordNet 3.0 synset."""
    return concat(pc.utf8_lpad(rows["offset"].cast(pa.string()), 8, "0"), "-", rows["pos"])


def are_satellites(rows: pa.RecordBatch) -> pa.Array:
    return pc.match_substring_regex(rows["synset"], r"\.s\.\d+$")
