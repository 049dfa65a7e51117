"""An inventory's statistics, beside those of Proietti et al. (2024)."""

from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from hwsd_resource._io.display import format_cell, markdown_table
from hwsd_resource.enums import POS_NAMES
from hwsd_resource.store.parquet import metadata_of, partition_hash

# Section 3.2 and Table 2 of the paper.
PAPER_COUNTS = {
    "senses": 206_941,
    "entries": 155_287,
    "homonyms": 158_131,
    "wn_h": 2_394,
    "wn_h_polysemous": 1_758,
    "u1_entries": 152_893,
    "u2": 506,
    "u2_lone": 250,
    "u2_grouped": 256,
}
PAPER_POLYSEMY = {
    "n": (1.24, 2.79, 1.02, 2.39),
    "v": (2.17, 3.57, 1.02, 2.09),
    "a": (1.40, 2.71, 1.00, 2.07),
    "r": (1.25, 2.50, 1.00, None),
}
_DEGREES = ("before_with", "before_without", "after_with", "after_without")
_TITLES = {
    "senses": "Senses",
    "entries": "Entries",
    "homonyms": "Homonyms",
    "homonymous_entries": "Entries with several homonyms",
    "wn_h": "WN_h: entries in the dictionary",
    "wn_h_polysemous": "WN_h entries with several senses",
    "u1_entries": "U1: entries outside it",
    "u2": "U2: senses with no headword",
    "u2_lone": "U2 senses alone in their entry",
    "u2_grouped": "U2 senses with others in their entry",
}


def statistics(table: pa.Table) -> dict[str, Any]:
    senses = table.select(["lemma", "pos", "homonym_id"])
    for name in ("U1", "U2"):
        senses = senses.append_column(name, pc.equal(table["provenance"], name))
    entries = (
        senses.group_by(["lemma", "pos"])
        .aggregate(
            [([], "count_all"), ("homonym_id", "count_distinct"), ("U1", "sum"), ("U2", "sum")]
        )
        .to_pandas()
    )
    sense_counts, homonyms = entries["count_all"], entries["homonym_id_count_distinct"]
    in_dictionary, u2 = entries["U1_sum"] == 0, entries["U2_sum"]
    counts = {
        "senses": len(table),
        "entries": len(entries),
        "homonyms": homonyms.sum(),
        "homonymous_entries": (homonyms > 1).sum(),
        "wn_h": in_dictionary.sum(),
        "wn_h_polysemous": (in_dictionary & (sense_counts > 1)).sum(),
        "u1_entries": (~in_dictionary).sum(),
        "u2": u2.sum(),
        "u2_lone": (u2 == 1).sum(),
        "u2_grouped": u2[u2 > 1].sum(),
    }
    polysemy = {}
    for pos in POS_NAMES:
        before, after = (column[entries["pos"] == pos] for column in (sense_counts, homonyms))
        groups = (before, before[before > 1], after, after[after > 1])
        means = [round(float(group.mean()), 2) if len(group) else None for group in groups]
        polysemy[pos] = dict(zip(_DEGREES, means, strict=True))
    metadata = metadata_of(table)
    provenance = pc.value_counts(table["provenance"]).to_pylist()
    return {
        "name": metadata.name,
        "version": metadata.version,
        "labelling": metadata.labelling,
        "partition": partition_hash(table),
        "counts": {name: int(count) for name, count in counts.items()},
        "polysemy": polysemy,
        "provenance": dict(sorted((item["values"], item["counts"]) for item in provenance)),
        "agreement": metadata.agreement,
        "paper": {
            "counts": PAPER_COUNTS,
            "polysemy": {
                pos: dict(zip(_DEGREES, row, strict=True)) for pos, row in PAPER_POLYSEMY.items()
            },
        },
    }


def as_markdown(figures: dict[str, Any]) -> str:
    counts = [
        (_TITLES[name], count, PAPER_COUNTS.get(name)) for name, count in figures["counts"].items()
    ]
    degrees = [
        (
            POS_NAMES[pos],
            *(
                f"{format_cell(ours)} ({format_cell(theirs)})"
                for ours, theirs in zip(row.values(), PAPER_POLYSEMY[pos], strict=True)
            ),
        )
        for pos, row in figures["polysemy"].items()
    ]
    return "\n\n".join(
        [
            markdown_table(("Count", "This inventory", "Paper"), counts),
            "Senses per entry before, and homonyms per entry after, with and without the entries "
            "that have one.\nThe paper's Table 2 is in brackets.",
            markdown_table(
                ("PoS", "Before, with", "Before, without", "After, with", "After, without"), degrees
            ),
        ]
    )
