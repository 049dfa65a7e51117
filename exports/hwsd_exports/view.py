"""An inventory arranged for export: senses in homonym order, homonyms, and synsets."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hwsd_exports.editions import source_of
from hwsd_exports.statistics import Statistics, statistics
from hwsd_exports.text import run_offsets
from hwsd_resource.identifiers.editions import Edition
from hwsd_resource.store.columns import COLUMNS, Column, Scope, columns_of
from hwsd_resource.store.parquet import metadata_of
from hwsd_resource.store.traversal import in_homonym_order, synset_ids

PART_SENSES = 20_000


class Part:
    """The senses of some whole lemmas, and a row for each of their homonyms, with its family."""

    def __init__(self, senses: pa.RecordBatch) -> None:
        self.senses = senses
        self._offsets = run_offsets(senses["homonym_id"])
        names = _names_of(Scope.HOMONYM, Scope.FAMILY)
        self.homonyms = senses.select(names).take(self._offsets[:-1])

    def grouped(self, values: pa.Array) -> pa.Array:
        """From a value for each sense, the list of its senses' values for each homonym."""
        return pa.ListArray.from_arrays(self._offsets, values)


class View:
    """What every format is written from, given an inventory's table."""

    def __init__(self, table: pa.Table) -> None:
        self.table = table
        self.metadata = metadata_of(table)
        self.edition = Edition.parse(self.metadata.edition)
        self.source = source_of(self.edition)
        self.senses = _one_batch(in_homonym_order(table))
        self.synsets = _distinct_synsets(table)
        self.homonym_count = len(run_offsets(self.senses["homonym_id"])) - 1

    @property
    def columns(self) -> list[Column]:
        """The declared columns, less those added since format 1 that this inventory leaves null."""
        return [
            column for column in COLUMNS.values() if column.since == 1 or self.fills(column.name)
        ]

    def fills(self, name: str) -> bool:
        """Whether any row has a value in this column."""
        return bool(self.table[name].null_count < len(self.table))

    @property
    def title(self) -> str:
        """The inventory's title, for people."""
        return f"{self.edition} homonyms ({self.metadata.name})"

    @property
    def description(self) -> str:
        """A few sentences on what the inventory is, and whose."""
        return (
            f"Every {self.edition} sense, grouped into homonyms. "
            f"Labels: {self.metadata.labelling}. Credit: {self.metadata.credit}. "
            f"{self.source.credit}."
        )

    @property
    def licence_url(self) -> str:
        """The address of its licence's text."""
        licence = self.metadata.licence
        if licence.startswith("CC-BY"):
            terms, _, version = licence.removeprefix("CC-").rpartition("-")
            return f"https://creativecommons.org/licenses/{terms.lower()}/{version}/"
        return f"https://spdx.org/licenses/{licence}.html"

    @cached_property
    def statistics(self) -> Statistics:
        """Its counts and agreement."""
        return statistics(self.table)

    def parts(self) -> Iterator[Part]:
        """The senses, a bounded number at a time, cut between lemmas."""
        lemma_starts = run_offsets(self.senses["lemma"])
        wanted = range(0, len(self.senses), PART_SENSES)
        return self._cut_at(lemma_starts[np.searchsorted(lemma_starts, wanted)].tolist())

    def parts_of(self, lemmas: int) -> Iterator[Part]:
        """The senses, this many lemmas at a time."""
        return self._cut_at(run_offsets(self.senses["lemma"])[::lemmas].tolist())

    def _cut_at(self, starts: list[int]) -> Iterator[Part]:
        for start, end in pairwise(sorted({*starts, len(self.senses)})):
            yield Part(self.senses[start:end])


def are_satellites(synsets: pa.RecordBatch) -> pa.Array:
    """For each row, whether its synset is an adjective satellite."""
    return pc.match_substring_regex(synsets["synset"], r"\.s\.\d+$")


def assigned_ilis(synsets: pa.RecordBatch) -> pa.Array:
    """Each row's ILI, or null where it has none: the cell is empty, or ``in`` for a proposal."""
    return pc.if_else(pc.match_substring_regex(synsets["ili"], r"^i\d+$"), synsets["ili"], None)


def _distinct_synsets(table: pa.Table) -> pa.RecordBatch:
    """A row for each synset, in the order of their ILIs, and then those with none."""
    senses = _one_batch(table.select(["pos", *_names_of(Scope.SYNSET)]))
    numbered = synset_ids(senses).dictionary_encode().indices.to_numpy()
    _, first_rows = np.unique(numbered, return_index=True)
    ilis = assigned_ilis(senses.select(["ili"]).take(first_rows))
    ranks = pc.utf8_slice_codeunits(ilis, 1).cast(pa.int64())
    return senses.take(first_rows[pc.sort_indices(ranks).to_numpy()])


def _names_of(*scopes: Scope) -> list[str]:
    return [column.name for column in columns_of(*scopes)]


def _one_batch(table: pa.Table) -> pa.RecordBatch:
    (batch,) = table.combine_chunks().to_batches()
    return batch
