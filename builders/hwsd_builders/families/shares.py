"""Each family's share of its lemma's use: the mean of the annotators' estimates."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from hwsd_builders.annotations.folder import Annotations
from hwsd_builders.families.descriptions import corrections
from hwsd_builders.families.homonyms import Homonyms, by_key
from hwsd_resource._io.faults import Faults
from hwsd_resource.editions.words import rounded_shares
from hwsd_resource.store.frames import is_among, positions_in, records

_WHOLE = 100

Percents = Mapping[str, float]  # by family


def estimate_shares(senses: pd.DataFrame, annotations: Annotations) -> pd.DataFrame:
    """Add ``share``. It is 1 for a lemma's only family, and null where nobody judged them all."""
    homonyms = Homonyms(senses, annotations.word_corrections["sense_key"])
    firsts = senses[is_among(senses["sense_key"], homonyms.entry)]
    named = records(firsts, "sense_key", "lemma", "family")
    family_of = {homonym: f"{lemma} {family}" for homonym, lemma, family in named}
    estimates = [
        homonyms.values(said, family_of.__getitem__)
        for said in by_key(annotations.shares, "annotator", "percent").values()
    ]
    corrected = corrections(annotations.word_corrections, homonyms, "percent")

    shares: dict[str, float] = {}
    faults = Faults()
    for lemma, members in homonyms.by_lemma.items():
        families = list(dict.fromkeys(family_of[member] for member in members))
        fixed = {family_of[h]: float(corrected[h]) for h in members if h in corrected}
        if len(families) == 1 and not fixed:
            continue
        total = sum(fixed.values())
        if total > _WHOLE + 1e-6 or (len(fixed) == len(families) and total < _WHOLE - 1e-6):
            faults.add(lemma, f"the corrected percents of its families add up to {total:g}")
        judged = []
        for estimate in estimates:
            percents: dict[str, float] = Counter()  # type: ignore[assignment]
            for member in (member for member in members if member in estimate):
                percents[family_of[member]] += sum(map(float, estimate[member]))
            judged.append(percents)
        by_family = _combined(families, judged, fixed)
        shares |= {member: by_family.get(family_of[member], np.nan) for member in members}
    faults.raise_any()

    keys = [key for key, homonym in homonyms.of_sense.items() if homonym in shares]
    values = np.array([*(shares[homonyms.of_sense[key]] for key in keys), 1.0])
    return senses.assign(share=values[positions_in(senses["sense_key"], keys)])


def _combined(families: list[str], judged: Sequence[Percents], fixed: Percents) -> Percents:
    """Corrected families get their figure, and the others divide the rest as the annotators did."""
    free = [family for family in families if family not in fixed]
    complete = [
        [each[family] for family in free]
        for each in judged
        if all(family in each for family in free) and any(each[family] for family in free)
    ]
    if len(free) > 1 and not complete:
        return {}
    weights = complete or [[1.0] * len(free)]
    rest = 1 - sum(fixed.values()) / _WHOLE
    shares = {family: percent / _WHOLE for family, percent in fixed.items()}
    for place, family in enumerate(free):
        shares[family] = rest * sum(row[place] / sum(row) for row in weights) / len(weights)
    return rounded_shares({family: shares[family] for family in families})
