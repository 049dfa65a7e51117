"""The numbered checks of families and pronunciations, E113 to E115."""

from collections.abc import Iterator

import pandas as pd
import pyarrow as pa

from hwsd_resource._io.faults import Fault
from hwsd_resource.enums import Provenance

_COLUMNS = ["homonym_id", "lemma", "pos", "family_id", "family_label", "share", "pronunciation"]
_SHARE_TOLERANCE = 1e-6


def check_families(table: pa.Table) -> Iterator[Fault]:
    """A fault for each family or lemma that breaks a rule. Having no families is no fault."""
    homonyms: pd.DataFrame = (
        table.select([*_COLUMNS, "provenance"]).to_pandas().drop_duplicates("homonym_id")
    )
    yield from _check_sounds(homonyms[homonyms["provenance"] != Provenance.UNJUDGED])
    linked = homonyms.dropna(subset="family_id")
    if linked.empty:
        return
    for name in homonyms.loc[homonyms["family_id"].isna(), "homonym_id"]:
        yield "E113", f"{name} is in no family"
    for name in linked.loc[linked.duplicated(["family_id", "pos"]), "family_id"].unique():
        yield "E113", f"{name} has two homonyms of one part of speech"

    families = linked.drop_duplicates("family_id")
    siblings = families[families.duplicated("lemma", keep=False)]
    for name in siblings.loc[siblings["family_label"].isna(), "family_id"]:
        yield "E105", f"{name} has no family_label"
    labelled = siblings.dropna(subset="family_label")
    for name in labelled.loc[labelled.duplicated(["lemma", "family_label"]), "family_id"]:
        yield "E109", f"{name} has the same label as a sibling"
    totals = families.groupby("lemma")["share"].sum(min_count=1).dropna()
    for lemma, total in totals[(totals - 1).abs() > _SHARE_TOLERANCE].items():
        yield "E115", f"the shares of {lemma} add up to {total:g}"


def _check_sounds(homonyms: pd.DataFrame) -> Iterator[Fault]:
    sounds = homonyms.groupby("lemma")["pronunciation"].agg(["size", "count", "nunique"])
    for lemma in sounds.index[sounds["count"].between(1, sounds["size"] - 1)]:
        yield "E114", f"only some homonyms of {lemma} have a pronunciation"
    for lemma in sounds.index[(sounds["nunique"] == 1) & (sounds["count"] == sounds["size"])]:
        yield "E114", f"{lemma} has pronunciations, but they are all alike"
