"""How far the annotators agree: Fleiss' kappa, and each one's agreement with the majority."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hwsd_resource.enums import Pos
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.frames import is_among

RESAMPLES = 1000
SEED = 0


@dataclass(frozen=True)
class Kappa:
    """Kappa on some senses, with a 95% interval. Each is None where it is undefined."""

    senses: int = 0
    entries: int = 0
    kappa: float | None = None
    interval: list[float] | None = None


@dataclass(frozen=True)
class AnnotatorRecord:
    """How many senses an annotator labelled, how many had a majority, and how many they were in."""

    annotator: str
    senses: int
    compared: int
    with_majority: int
    percent: float | None


@dataclass(frozen=True)
class Agreement:
    """Kappa overall and by part of speech, and the annotators, best first."""

    overall: Kappa
    by_pos: dict[str, Kappa]
    annotators: list[AnnotatorRecord]


def measure_agreement(votes: pd.DataFrame) -> Agreement:
    """The agreement in a table of votes."""
    terms = _terms_by_entry(votes)
    parts = np.array([Entry(entry).pos for entry in terms.index.tolist()], str)
    ranking = rank_annotators(votes).round(4).astype(object)
    rows = ranking.where(ranking.notna(), None).to_dict("records")
    return Agreement(
        overall=_bootstrap(terms),
        by_pos={pos.value: _bootstrap(terms[parts == pos.value]) for pos in Pos},
        annotators=[AnnotatorRecord(**{str(name): row[name] for name in row}) for row in rows],
    )


def overlap(votes: pd.DataFrame) -> pd.DataFrame:
    """The votes on senses that several annotators labelled."""
    return votes[votes.duplicated("sense_key", keep=False)]


def disputed(votes: pd.DataFrame) -> pd.DataFrame:
    """The votes on senses that did not all get the same headword."""
    return votes[votes.groupby("sense_key")["headword"].transform("nunique") > 1]


def leading_votes(votes: pd.DataFrame) -> pd.DataFrame:
    """The votes for each sense's most voted headword, or for all of them where ``tied``."""
    senses = votes["sense_key"].factorize()[0]
    support = votes.groupby([senses, "headword"])["annotator"].transform("size")
    leads = support == support.groupby(senses).transform("max")
    return votes.assign(tied=leads.groupby(senses).transform("sum") > support)[leads]


def rank_annotators(votes: pd.DataFrame) -> pd.DataFrame:
    """Annotators, the one most often with the majority first; then by senses labelled and name."""
    shared = overlap(votes)
    leading = leading_votes(shared)
    majority = leading[~leading["tied"]]
    compared = shared[is_among(shared["sense_key"], majority["sense_key"])]
    ranking = pd.DataFrame(
        {
            "senses": votes["annotator"].value_counts(),
            "compared": compared["annotator"].value_counts(),
            "with_majority": majority["annotator"].value_counts(),
        }
    )
    ranking = ranking.fillna(0).astype(int).rename_axis("annotator").reset_index()
    ranking["percent"] = 100 * ranking["with_majority"] / ranking["compared"]
    return ranking.sort_values(["percent", "senses", "annotator"], ascending=[False, False, True])


def fleiss_kappa(votes: pd.DataFrame) -> Kappa:
    """Kappa on the overlap, with a 95% bootstrap interval.

    Each sense weighs the same however many annotators labelled it, which for a constant number
    is Fleiss' formula. Entries are resampled, not senses, as an entry is labelled as a whole.
    """
    return _bootstrap(_terms_by_entry(votes))


def _terms_by_entry(votes: pd.DataFrame) -> pd.DataFrame:
    """Sums over each entry's senses: their number, their agreement, and each category's share."""
    counts = overlap(votes).groupby(["entry", "sense_key", "number"]).size().unstack(fill_value=0)
    raters = counts.sum(axis=1)
    terms = counts.div(raters, axis=0)
    terms.insert(0, "agreement", (counts * (counts - 1)).sum(axis=1) / (raters * (raters - 1)))
    terms.insert(0, "senses", 1.0)
    return terms.groupby(level="entry").sum()


def _bootstrap(terms: pd.DataFrame) -> Kappa:
    if terms.empty:
        return Kappa()
    by_entry, entries = terms.to_numpy(), len(terms)
    random = np.random.RandomState(SEED)  # its stream is frozen across NumPy versions
    draws = random.randint(entries, size=(RESAMPLES, entries), dtype=np.int32)
    sums = np.array([np.bincount(draw, minlength=entries) @ by_entry for draw in draws])
    resampled = _kappas(sums)
    overall = _kappas(by_entry.sum(axis=0, keepdims=True))
    return Kappa(
        senses=int(terms["senses"].sum()),
        entries=entries,
        kappa=overall[0] if overall else None,
        interval=np.percentile(resampled, [2.5, 97.5]).round(6).tolist() if resampled else None,
    )


def _kappas(sums: NDArray[np.float64]) -> list[float]:
    """The kappa of each row of summed terms, less those in which all votes are alike."""
    senses, agreement, shares = sums[:, 0], sums[:, 1], sums[:, 2:]
    observed = agreement / senses
    chance = np.square(shares / senses[:, np.newaxis]).sum(axis=1)
    defined = 1 - chance >= 1e-12
    kappas = (observed - chance)[defined] / (1 - chance)[defined]
    return [round(kappa, 10) for kappa in kappas.tolist()]
