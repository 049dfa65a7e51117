"""How far the annotators agree: Fleiss' kappa, and each one's agreement with the majority."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hwsd_resource.enums import POS_NAMES

RESAMPLES = 1000
SEED = 0


def overlap(votes: pd.DataFrame) -> pd.DataFrame:
    """The votes on senses that several annotators labelled."""
    return votes[votes.duplicated("sense_key", keep=False)]


def leading_votes(votes: pd.DataFrame) -> pd.DataFrame:
    """The votes for each sense's most voted headword, or for all of them where ``tied``."""
    support = votes.groupby(["sense_key", "headword"])["annotator"].transform("size")
    leading = votes[support == support.groupby(votes["sense_key"]).transform("max")]
    return leading.assign(tied=leading.groupby("sense_key")["headword"].transform("nunique") > 1)


def rank_annotators(votes: pd.DataFrame) -> pd.DataFrame:
    """Annotators, the one most often with the majority first; then by senses labelled and name."""
    shared = overlap(votes)
    leading = leading_votes(shared)
    majority = leading[~leading["tied"]]
    judged = shared[shared["sense_key"].isin(majority["sense_key"])]
    ranking = pd.DataFrame(
        {
            "senses": votes["annotator"].value_counts(),
            "compared": judged["annotator"].value_counts(),
            "with_majority": majority["annotator"].value_counts(),
        }
    )
    ranking = ranking.fillna(0).astype(int).rename_axis("annotator").reset_index()
    ranking["percent"] = 100 * ranking["with_majority"] / ranking["compared"]
    return ranking.sort_values(["percent", "senses", "annotator"], ascending=[False, False, True])


def fleiss_kappa(votes: pd.DataFrame) -> dict[str, Any]:
    """Kappa on the overlap, with a 95% bootstrap interval; None where it is undefined.

    Each sense weighs the same however many annotators labelled it, which for a constant number
    is Fleiss' formula. Entries are resampled, not senses, as an entry is judged as a whole.
    """
    shared = overlap(votes)
    if shared.empty:
        return {"senses": 0, "entries": 0, "kappa": None, "interval": None}
    counts = shared.groupby(["entry", "sense_key", "number"]).size().unstack(fill_value=0)
    raters = counts.sum(axis=1)
    terms = counts.div(raters, axis=0)
    terms.insert(0, "agreement", (counts * (counts - 1)).sum(axis=1) / (raters * (raters - 1)))
    terms.insert(0, "senses", 1.0)
    by_entry = terms.groupby(level="entry").sum().to_numpy()

    entries = len(by_entry)
    random = np.random.RandomState(SEED)  # its stream is frozen across NumPy versions
    weights = (
        np.bincount(random.randint(entries, size=entries), minlength=entries)
        for _ in range(RESAMPLES)
    )
    resampled = [k for w in weights if (k := _kappa(w @ by_entry)) is not None]
    kappa = _kappa(by_entry.sum(axis=0))
    interval = np.percentile(resampled, [2.5, 97.5]).round(6).tolist() if resampled else None
    return {"senses": len(counts), "entries": entries, "kappa": kappa, "interval": interval}


def _kappa(sums: NDArray[np.float64]) -> float | None:
    observed, *shares = sums[1:] / sums[0]
    chance = float(np.square(shares).sum())
    return None if 1 - chance < 1e-12 else round(float((observed - chance) / (1 - chance)), 10)


def disputed(votes: pd.DataFrame) -> pd.DataFrame:
    """The votes on senses that did not all get the same headword."""
    return votes[votes.groupby("sense_key")["headword"].transform("nunique") > 1]


def summarise(votes: pd.DataFrame) -> dict[str, Any]:
    ranking = rank_annotators(votes).round(4).astype(object)
    return {
        "overall": fleiss_kappa(votes),
        "by_pos": {
            pos: fleiss_kappa(votes[votes["entry"].str.endswith(f".{pos}")]) for pos in POS_NAMES
        },
        "annotators": ranking.where(ranking.notna(), None).to_dict("records"),
    }
