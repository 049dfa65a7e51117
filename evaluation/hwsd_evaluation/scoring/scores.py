"""Score a system's answers by sense, by homonym, and on the homonym-ambiguous instances alone."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hwsd_evaluation.corpora.corpus import Instance, gold_homonyms
from hwsd_resource import __version__
from hwsd_resource.identifiers.entries import normal_lemma
from hwsd_resource.store.lexicon import HomonymLexicon

RESAMPLES = 1000
SEED = 0
# The test sets that make up ALL, by the start of their instance ids.
PARTS = {
    "semeval2007.": "SE7",
    "senseval2.": "SE2",
    "senseval3.": "SE3",
    "semeval2013.": "SE13",
    "semeval2015.": "SE15",
}

Answers = Mapping[str, Sequence[str]]  # instance id -> sense keys or homonym ids


@dataclass(frozen=True)
class Score:
    """In percent. The interval is F1's, at 95%, by resampling instances."""

    instances: int
    answered: int
    precision: float | None
    recall: float | None
    f1: float | None
    interval: tuple[float, float] | None

    @classmethod
    def of(cls, credit: NDArray[np.float64]) -> "Score":
        """From each instance's credit, which is NaN where it has no answer."""
        total, answered = len(credit), int(np.isfinite(credit).sum())
        if not total:
            return cls(0, 0, None, None, None, None)
        values, counts = np.unique(np.nan_to_num(credit, nan=-1), return_counts=True)
        draws = np.random.RandomState(SEED).multinomial(total, counts / total, RESAMPLES)
        f1 = 200 * (draws @ values.clip(0)) / (draws @ (values >= 0) + total)
        low, high = np.percentile(f1, [2.5, 97.5]).round(2).tolist()
        right = 100 * float(np.nansum(credit))
        shares = (right / max(answered, 1), right / total, 2 * right / (answered + total))
        precision, recall, harmonic = (round(share, 4) for share in shares)
        return cls(total, answered, precision, recall, harmonic, (low, high))


def first_senses(instances: Sequence[Instance], lexicon: HomonymLexicon) -> Answers:
    return {instance.id: lexicon.keys_by_entry[instance.entry][:1] for instance in instances}


def homonym_counts(train: Iterable[Instance], lexicon: HomonymLexicon) -> Counter[str]:
    ambiguous = (instance for instance in train if instance.entry in lexicon.homonymous)
    return Counter(name for instance in ambiguous for name in gold_homonyms(instance, lexicon))


def most_frequent_homonym(entry: str, counts: Counter[str], lexicon: HomonymLexicon) -> str:
    """A tie goes to the homonym of the earlier sense."""
    return max(lexicon.homonyms(entry), key=counts.__getitem__)


def score(
    instances: Sequence[Instance], answers: Answers, lexicon: HomonymLexicon
) -> dict[str, Any]:
    """Several answers share an instance's credit. Senses compare as written, as is the custom."""
    ids = set(lexicon.homonym_by_key.values())
    homonyms: dict[str, str | None] = {}
    for answer in {answer for given in answers.values() for answer in given}:
        key, name = lexicon.find_key(answer), normal_lemma(answer)
        homonyms[answer] = lexicon.homonym_by_key[key] if key else name if name in ids else None

    credits: dict[tuple[Sequence[str], ...], tuple[float, float]] = {}

    def credit(instance: Instance) -> tuple[float, float]:
        if not (given := answers.get(instance.id)):
            return np.nan, np.nan
        if (case := (instance.gold, tuple(given))) not in credits:
            gold = gold_homonyms(instance, lexicon)
            credits[case] = (
                sum(answer in instance.gold for answer in given) / len(given),
                sum(homonyms[answer] in gold for answer in given) / len(given),
            )
        return credits[case]

    fine, coarse = np.fromiter(map(credit, instances), (float, 2), len(instances)).T
    ambiguous = np.array([instance.entry in lexicon.homonymous for instance in instances], bool)
    names_senses = not answers or any("%" in answer for answer in homonyms)
    return {
        "fine": asdict(Score.of(fine if names_senses else fine[:0])),
        "homonym": asdict(Score.of(coarse)),
        "ambiguous": asdict(Score.of(coarse[ambiguous])),
        "unknown_ids": sorted(answers.keys() - {instance.id for instance in instances}),
        "unknown_keys": sorted(answer for answer, name in homonyms.items() if name is None),
        "signature": signature(instances, lexicon),
    }


def score_parts(
    instances: Sequence[Instance], answers: Answers, lexicon: HomonymLexicon
) -> dict[str, dict[str, Any]]:
    """The scores of each part of ALL; nothing for another corpus."""
    scores = {}
    for start, name in PARTS.items():
        if part := [instance for instance in instances if instance.id.startswith(start)]:
            report = score(part, answers, lexicon)
            scores[name] = {level: report[level] for level in ("fine", "homonym", "ambiguous")}
    return scores


def signature(instances: Sequence[Instance], lexicon: HomonymLexicon) -> str:
    """What a score depends on: two are comparable if their signatures are the same."""
    gold = "\n".join(sorted(" ".join([i.id, *sorted(i.gold)]) for i in instances))
    identity = lexicon.identity
    return (
        f"gold:{hashlib.sha256(gold.encode()).hexdigest()[:8]}|inventory:{identity['name']}-"
        f"{identity['version']}|partition:{identity['partition']}|bootstrap:{RESAMPLES}|"
        f"seed:{SEED}|version:{__version__}"
    )


def accuracy(right: Iterable[bool]) -> float | None:
    outcomes = list(right)
    return round(100 * sum(outcomes) / len(outcomes), 2) if outcomes else None
