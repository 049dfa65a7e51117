"""An inventory's statistics, beside those of Proietti et al. (2024)."""

from dataclasses import asdict, astuple, dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hwsd_resource._io.display import format_cell, markdown_table
from hwsd_resource._io.reports import Report
from hwsd_resource._io.versions import Document
from hwsd_resource.enums import POS_NAMES, Pos, Provenance
from hwsd_resource.store.parquet import metadata_of, partition_hash


@dataclass(frozen=True)
class Counts:
    """The counts of the paper's section 3.2, and ours. None is for one that is not given."""

    senses: int
    entries: int
    homonyms: int
    homonymous_entries: int | None
    wn_h: int
    wn_h_polysemous: int
    u1_entries: int
    u2: int
    u2_lone: int
    u2_grouped: int
    families: int | None = None
    lemmas_with_several_families: int | None = None
    heteronyms: int | None = None


@dataclass(frozen=True)
class Polysemy:
    """Senses per entry (before) and homonyms (after), with and without the entries of one."""

    before_with: float | None
    before_without: float | None
    after_with: float | None
    after_without: float | None


PAPER_COUNTS = Counts(
    senses=206_941,
    entries=155_287,
    homonyms=158_131,
    homonymous_entries=None,
    wn_h=2_394,
    wn_h_polysemous=1_758,
    u1_entries=152_893,
    u2=506,
    u2_lone=250,
    u2_grouped=256,
)
PAPER_POLYSEMY = {  # its Table 2
    Pos.NOUN: Polysemy(1.24, 2.79, 1.02, 2.39),
    Pos.VERB: Polysemy(2.17, 3.57, 1.02, 2.09),
    Pos.ADJECTIVE: Polysemy(1.40, 2.71, 1.00, 2.07),
    Pos.ADVERB: Polysemy(1.25, 2.50, 1.00, None),
}
_TITLES = {
    "senses": "Senses",
    "entries": "Entries",
    "homonyms": "Homonyms",
    "homonymous_entries": "Entries with several homonyms",
    "families": "Families",
    "lemmas_with_several_families": "Lemmas with several families",
    "heteronyms": "Heteronyms: lemmas with several pronunciations",
    "wn_h": "WN_h: entries in the dictionary",
    "wn_h_polysemous": "WN_h entries with several senses",
    "u1_entries": "U1: entries outside it",
    "u2": "U2: senses with no headword",
    "u2_lone": "U2 senses alone in their entry",
    "u2_grouped": "U2 senses with others in their entry",
}


@dataclass(frozen=True)
class Statistics(Report):
    """An inventory's figures. It prints as Markdown tables, with the paper's beside them."""

    name: str
    version: str
    labelling: str
    partition: str  # a hash of the map from senses to homonyms
    counts: Counts
    polysemy: dict[Pos, Polysemy]
    provenance: dict[str, int]
    agreement: Document  # as the inventory's metadata stores it

    def __str__(self) -> str:
        counts = [
            (title, getattr(self.counts, name), getattr(PAPER_COUNTS, name))
            for name, title in _TITLES.items()
            if getattr(self.counts, name) is not None
        ]
        degrees = [
            (POS_NAMES[pos], *map(_beside, astuple(ours), astuple(PAPER_POLYSEMY[pos])))
            for pos, ours in self.polysemy.items()
        ]
        header = ("PoS", "Before, with", "Before, without", "After, with", "After, without")
        return (
            f"{markdown_table(('Count', 'This inventory', 'Paper'), counts)}\n\n"
            "Senses per entry before, and homonyms per entry after, with and without the entries "
            "that have one.\nThe paper's Table 2 is in brackets.\n\n"
            f"{markdown_table(header, degrees)}"
        )

    def as_json(self) -> Any:
        """The fields by name, and the paper's figures under ``paper``."""
        polysemy = {pos: asdict(degrees) for pos, degrees in PAPER_POLYSEMY.items()}
        paper = {"counts": _given(PAPER_COUNTS), "polysemy": polysemy}
        return {**asdict(self), "counts": _given(self.counts), "paper": paper}


def _given(counts: Counts) -> dict[str, int]:
    return {name: count for name, count in asdict(counts).items() if count is not None}


def statistics(table: pa.Table) -> Statistics:
    """Count an inventory's table."""
    entries = _entries(table)
    senses, homonyms, u2 = (entries[name].to_numpy() for name in ("senses", "homonyms", "u2"))
    in_dictionary = entries["u1"].to_numpy() == 0
    if table["headword"].null_count < len(table):  # an entry that a later edition added has none
        in_dictionary &= (entries["headword_count"].to_numpy() > 0) | (u2 > 0)
    families, sounds = _per_lemma(table, "family_id"), _per_lemma(table, "pronunciation")
    counts = Counts(
        senses=len(table),
        entries=len(entries),
        homonyms=int(homonyms.sum()),
        homonymous_entries=int((homonyms > 1).sum()),
        wn_h=int(in_dictionary.sum()),
        wn_h_polysemous=int((in_dictionary & (senses > 1)).sum()),
        u1_entries=int((~in_dictionary).sum()),
        u2=int(u2.sum()),
        u2_lone=int((u2 == 1).sum()),
        u2_grouped=int(u2[u2 > 1].sum()),
        families=int(families.sum()) if len(families) else None,
        lemmas_with_several_families=int((families > 1).sum()) if len(families) else None,
        heteronyms=int((sounds > 1).sum()) if len(families) or len(sounds) else None,
    )
    polysemy = {}
    for pos in Pos:
        of_pos = pc.equal(entries["pos"], pos.value).to_numpy()
        before, after = senses[of_pos], homonyms[of_pos]
        polysemy[pos] = Polysemy(
            _mean(before), _mean(before[before > 1]), _mean(after), _mean(after[after > 1])
        )
    metadata = metadata_of(table)
    tallies = pc.value_counts(table["provenance"]).to_pylist()
    return Statistics(
        name=metadata.name,
        version=metadata.version,
        labelling=metadata.labelling,
        partition=partition_hash(table),
        counts=counts,
        polysemy=polysemy,
        provenance=dict(sorted((tally["values"], tally["counts"]) for tally in tallies)),
        agreement=metadata.agreement,
    )


def _entries(table: pa.Table) -> pa.Table:
    """For each entry, its numbers of senses, homonyms, and senses under U1 and U2."""
    senses = table.select(["lemma", "pos", "homonym_id", "headword"])
    for provenance in (Provenance.U1, Provenance.U2):
        senses = senses.append_column(provenance, pc.equal(table["provenance"], provenance.value))
    entries = senses.group_by(["lemma", "pos"], use_threads=False).aggregate(
        [
            ([], "count_all"),
            ("homonym_id", "count_distinct"),
            ("U1", "sum"),
            ("U2", "sum"),
            ("headword", "count"),
        ]
    )
    names = {"count_all": "senses", "homonym_id_count_distinct": "homonyms"}
    return entries.rename_columns({**names, "U1_sum": "u1", "U2_sum": "u2"})


def _per_lemma(table: pa.Table, name: str) -> NDArray[np.int64]:
    """How many different values of a column each lemma has, for the lemmas that have any."""
    lemmas = table.select(["lemma", name]).drop_null().group_by("lemma", use_threads=False)
    return np.asarray(lemmas.aggregate([(name, "count_distinct")])[f"{name}_count_distinct"])


def _mean(counts: NDArray[np.int64]) -> float | None:
    return round(float(counts.mean()), 2) if len(counts) else None


def _beside(ours: float | None, theirs: float | None) -> str:
    return f"{format_cell(ours)} ({format_cell(theirs)})"
