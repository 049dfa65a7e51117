"""Section 3 of Proietti et al. (2024), one function per step.

Each step fills in, for some senses, a ``cluster`` that names a homonym within its entry, and a
``provenance`` that says which step decided it.
"""

import pandas as pd

from hwsd_builders.agreement import leading_votes, rank_annotators
from hwsd_builders.annotations.cells import NONE
from hwsd_builders.annotations.folder import Annotations
from hwsd_builders.annotations.layout import FILE_NAME
from hwsd_resource._io.faults import Faults
from hwsd_resource.enums import Provenance
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.frames import is_among, overwrite


def cluster_senses(
    senses: pd.DataFrame, annotations: Annotations, complete: bool = True
) -> pd.DataFrame:
    """Add cluster, headword, provenance and any written kind and label to each sense.

    Unless the annotations must be ``complete``, an entry's unlabelled senses stay together.
    """
    senses = overwrite(senses, majority_vote(annotations.votes))
    if complete:
        check_complete(senses, annotations)
    senses = transfer_homonymy(senses, annotations.dictionary)
    senses = cluster_u1(senses, annotations.dictionary)
    senses = cluster_u2(senses, annotations.u2)
    clusters = senses["cluster"].fillna("entry")
    senses = senses.assign(cluster=clusters, voted_cluster=clusters)
    return apply_corrections(senses, annotations.corrections, annotations.dictionary)


def majority_vote(votes: pd.DataFrame) -> pd.DataFrame:
    """Each labelled sense's headword. In a tie, that of the best-ranked annotator in the tie."""
    rank = {name: i for i, name in enumerate(rank_annotators(votes)["annotator"])}
    leading = leading_votes(votes)
    alone = leading["tied"] | ~leading.duplicated("sense_key", keep=False)
    decided = leading.assign(
        rank=leading["annotator"].map(rank),
        provenance=alone.map({True: Provenance.ONE_ANNOTATOR, False: Provenance.VOTE}).astype(str),
    )
    decided = decided.sort_values("rank", kind="stable").drop_duplicates("sense_key")
    return decided[["sense_key", "headword", "provenance", "where"]]


def transfer_homonymy(senses: pd.DataFrame, dictionary: pd.DataFrame) -> pd.DataFrame:
    """Section 3.1: the senses of WN_h that went to one headword are one homonym."""
    headwords = dictionary[["entry", "headword", "kind", "label"]]
    headwords = headwords.assign(cluster="headword " + headwords["headword"])
    labelled = senses.loc[senses["headword"].notna(), ["sense_key", "entry", "headword"]]
    mapped = labelled.merge(headwords, on=["entry", "headword"])
    return overwrite(senses, mapped[["sense_key", "cluster", "kind", "label"]])


def cluster_u1(senses: pd.DataFrame, dictionary: pd.DataFrame) -> pd.DataFrame:
    """Section 3.2: an entry outside the dictionary is one homonym."""
    listed = is_among(senses["entry"], dictionary["entry"])
    return senses.assign(
        cluster=senses["cluster"].where(listed, "entry"),
        provenance=senses["provenance"].where(listed, Provenance.U1.value),
    )


def cluster_u2(senses: pd.DataFrame, groups: pd.DataFrame) -> pd.DataFrame:
    """Section 3.2: a sense with no headword stands alone, or where an annotator grouped it."""
    u2 = senses.loc[senses["headword"] == NONE, ["sense_key"]]
    senses = overwrite(senses, u2.assign(cluster=u2["sense_key"], provenance=Provenance.U2))
    grouped = groups[["sense_key"]].assign(cluster="group " + groups["group"])
    for name in ("kind", "label"):  # given on any one of a group's rows
        grouped[name] = groups.groupby(["entry", "group"])[name].transform("max")
    return overwrite(senses, grouped)


def apply_corrections(
    senses: pd.DataFrame, corrections: pd.DataFrame, dictionary: pd.DataFrame
) -> pd.DataFrame:
    """A correction overrides everything else. Corrected to none, a sense stands alone."""
    corrected = transfer_homonymy(corrections[["sense_key", "entry", "headword"]], dictionary)
    corrected["cluster"] = corrected["cluster"].fillna(corrected["sense_key"])
    return overwrite(senses, corrected.assign(provenance=Provenance.CORRECTION))


def ungrouped_u2(decided: pd.DataFrame, annotations: Annotations) -> pd.DataFrame:
    """Of the senses with a majority vote, those of U2 that share an entry and have no group."""
    corrected = is_among(decided["sense_key"], annotations.corrections["sense_key"])
    u2 = decided[(decided["headword"] == NONE) & ~corrected].sort_values("sense_key")
    u2 = u2.assign(entry=u2["sense_key"].map(Entry.of_key))
    several = u2[u2.duplicated("entry", keep=False)]
    return several[~is_among(several["sense_key"], annotations.u2["sense_key"])]


def check_complete(senses: pd.DataFrame, annotations: Annotations) -> None:
    """Refuse to guess: every sense of WN_h needs a label, and several in U2 need groups."""
    faults = Faults()
    tables = (
        annotations.votes,
        annotations.family_votes,
        annotations.shares,
        annotations.edition_votes,
    )
    active = {name for table in tables for name in table["annotator"].unique()}
    for name in sorted(annotations.metadata.annotators.keys() - active):
        faults.add(FILE_NAME, f"{name} is declared, but no file in annotators/ has their labels")
    listed_at = annotations.dictionary.groupby("entry")["where"].first()
    listed = senses[is_among(senses["entry"], annotations.dictionary["entry"])]
    corrected = is_among(listed["sense_key"], annotations.corrections["sense_key"])
    for row in listed[listed["headword"].isna() & ~corrected].to_dict("records"):
        faults.add(
            listed_at[row["entry"]],
            f"nobody labelled {row['sense_key']}; an annotator must give it a headword or none",
        )

    for row in ungrouped_u2(listed, annotations).to_dict("records"):
        faults.add(
            row["where"],
            f"{row['sense_key']} is one of several senses of {row['entry']} with no headword; "
            "give it a group in u2.tsv, or use `hwsd-build sheet --u2`",
        )

    without_headword = senses.loc[senses["headword"] == NONE, "sense_key"]
    stale = annotations.u2[~is_among(annotations.u2["sense_key"], without_headword)]
    for row in stale.to_dict("records"):
        faults.add(row["where"], f"the vote on {row['sense_key']} is not none; remove this row")
    faults.raise_any()
