"""Keep shares and pronunciations true in an edition that lacks or adds some of a lemma's words."""

from collections.abc import Mapping
from math import isclose

import numpy as np
import pandas as pd

from hwsd_resource.editions.describe import with_several_families
from hwsd_resource.enums import Provenance
from hwsd_resource.store.frames import is_among, positions_in, records

DECIMALS = 4


def rounded_shares(shares: Mapping[str, float]) -> dict[str, float]:
    """A lemma's shares, rounded so that they still add up to one."""
    rounded = {family: round(share, DECIMALS) for family, share in shares.items()}
    largest = max(rounded, key=rounded.__getitem__)
    rounded[largest] = round(rounded[largest] + 1 - sum(rounded.values()), DECIMALS)
    return rounded


def rescale_shares(senses: pd.DataFrame) -> pd.DataFrame:
    """Divide each lemma's use among the families that are there, in the ratio of their shares."""
    weights: dict[str, dict[str, float]] = {}
    for lemma, family, share in records(
        with_several_families(senses), "lemma", "family_id", "share"
    ):
        weights.setdefault(lemma, {})[family] = share
    shares: dict[str, float] = {}
    for families in weights.values():
        total = sum(families.values())
        if not total > 0:  # none was judged, or one lacks its share
            shares |= dict.fromkeys(families, np.nan)
        else:
            is_whole = isclose(total, 1)
            shares |= (
                families
                if is_whole
                else rounded_shares({f: w / total for f, w in families.items()})
            )
    values = np.array([*shares.values(), 1.0])
    return senses.assign(share=values[positions_in(senses["family_id"], shares)])


def silence_homophones(senses: pd.DataFrame) -> pd.DataFrame:
    """Only a heteronym has pronunciations, and then every homonym that was judged has one."""
    lemmas = senses["lemma"]
    sounded = senses[is_among(lemmas, lemmas[senses["pronunciation"].notna()])]
    judged = sounded[sounded["provenance"] != Provenance.UNJUDGED]
    sounds = judged.groupby("lemma")["pronunciation"].agg(["size", "count", "nunique"])
    heteronyms = sounds.index[(sounds["nunique"] > 1) & (sounds["count"] == sounds["size"])]
    return senses.assign(pronunciation=senses["pronunciation"].where(is_among(lemmas, heteronyms)))
