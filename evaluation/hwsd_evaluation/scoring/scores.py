"""Score a system's answers by sense, by homonym, and on the homonym-ambiguous instances alone."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from math import nan

import numpy as np
from numpy.typing import NDArray

from hwsd_evaluation.corpora.corpus import Instance, gold_homonyms
from hwsd_evaluation.corpora.homonym_ids import split_name
from hwsd_evaluation.scoring.meanings import Meanings, Use
from hwsd_resource import __version__
from hwsd_resource.enums import Level
from hwsd_resource.identifiers.entries import Entry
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
_UNANSWERED = -1

Given = Sequence[str] | Mapping[str, float]  # sense keys or homonym ids, perhaps with weights
Answers = Mapping[str, Given]  # by instance id


@dataclass(frozen=True)
class Score:
    """In percent, unrounded. The interval is F1's, at 95%, by resampling instances."""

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
        right = 100 * float(np.nansum(credit))
        precision, recall = right / max(answered, 1), right / total
        f1 = 2 * right / (answered + total)
        return cls(total, answered, precision, recall, f1, _interval(credit))


def _interval(credit: NDArray[np.float64]) -> tuple[float, float]:
    """Instances of equal credit are alike, so a resample only draws how many there are of each."""
    total = len(credit)
    values, counts = np.unique(np.nan_to_num(credit, nan=_UNANSWERED), return_counts=True)
    random = np.random.RandomState(SEED)
    resampled_f1 = []
    for _ in range(RESAMPLES):
        drawn = random.multinomial(total, counts / total)
        right, answered = drawn @ values.clip(0), drawn @ (values != _UNANSWERED)
        resampled_f1.append(200 * right / (answered + total))
    low, high = np.percentile(resampled_f1, [2.5, 97.5]).tolist()
    return low, high


@dataclass(frozen=True)
class Scores:
    """A system's scores on one corpus, and the answers that need a second look."""

    sense: Score  # of no instances if the system gives homonyms only
    homonym: Score
    ambiguous: Score  # by homonym, on the HA instances
    unknown_ids: list[str]  # instance ids that the gold lacks; they are not scored
    unknown_keys: list[str]  # answers that the inventory lacks; they are wrong
    signature: str

    def at(self, level: Level) -> Score:
        """The score on all instances, by sense or by homonym."""
        return self.sense if level == Level.SENSE else self.homonym

    def levels_as_json(self) -> dict[str, object]:
        """The three scores under the keys of --json."""
        levels = {"fine": self.sense, "homonym": self.homonym, "ambiguous": self.ambiguous}
        return {key: asdict(level) for key, level in levels.items()}

    def as_json(self) -> dict[str, object]:
        """Every field under the keys of --json."""
        return {
            **self.levels_as_json(),
            "unknown_ids": self.unknown_ids,
            "unknown_keys": self.unknown_keys,
            "signature": self.signature,
        }


def score(instances: Sequence[Instance], answers: Answers, lexicon: HomonymLexicon) -> Scores:
    """Score answers against the instances' gold.

    Several answers share an instance's credit, by their weights or else evenly. Senses compare as
    written, as is the custom. By sense, an instance that got only homonym ids is unanswered.
    """
    return _score(instances, answers, Meanings(uses_of(instances, answers), lexicon))


def _score(instances: Sequence[Instance], answers: Answers, meanings: Meanings) -> Scores:
    lexicon, uses = meanings.lexicon, uses_of(instances, answers)
    meant = {use: meanings.homonyms(*use) for use in uses}
    written = {answer for _, answer in uses}
    homonym_ids = {answer for answer in written if split_name(answer)[1]}

    def credits(instance: Instance) -> tuple[float, float]:
        if not (given := answers.get(instance.id)):
            return nan, nan
        weights = given if isinstance(given, Mapping) else dict.fromkeys(given, 1.0)
        gold = gold_homonyms(instance, lexicon)
        by_sense = by_homonym = 0.0
        for answer, weight in weights.items():
            by_sense += weight * (answer in instance.gold)
            homonyms = meant[instance.entry, answer]
            by_homonym += weight * sum(id in gold for id in homonyms) / (len(homonyms) or 1)
        total = sum(weights.values())
        return nan if homonym_ids.issuperset(weights) else by_sense / total, by_homonym / total

    by_sense, by_homonym = np.fromiter(map(credits, instances), (float, 2), len(instances)).T
    is_ambiguous = np.array([instance.entry in lexicon.homonymous for instance in instances], bool)
    gives_senses = not homonym_ids or any(map(lexicon.find_key, written))
    return Scores(
        sense=Score.of(by_sense if gives_senses else np.empty(0)),
        homonym=Score.of(by_homonym),
        ambiguous=Score.of(by_homonym[is_ambiguous]),
        unknown_ids=sorted(answers.keys() - {instance.id for instance in instances}),
        unknown_keys=sorted({answer for (_, answer), homonyms in meant.items() if not homonyms}),
        signature=signature(instances, lexicon),
    )


def uses_of(instances: Iterable[Instance], answers: Answers) -> Counter[Use]:
    """How often each answer was given for an instance of each entry."""
    return Counter((i.entry, answer) for i in instances for answer in answers.get(i.id, ()))


def score_parts(
    instances: Sequence[Instance], answers: Answers, lexicon: HomonymLexicon
) -> dict[str, Scores]:
    """The scores of each part of ALL, by its short name; nothing for another corpus."""
    parts = {
        name: [instance for instance in instances if instance.id.startswith(start)]
        for start, name in PARTS.items()
    }
    if not any(parts.values()):
        return {}
    meanings = Meanings(uses_of(instances, answers), lexicon)
    return {name: _score(part, answers, meanings) for name, part in parts.items() if part}


def signature(instances: Sequence[Instance], lexicon: HomonymLexicon) -> str:
    """What a score depends on: two are comparable if their signatures are the same."""
    lines = (" ".join([i.id, *sorted(i.gold), *sorted(i.edited_homonyms)]) for i in instances)
    gold = hashlib.sha256("\n".join(sorted(lines)).encode()).hexdigest()[:8]
    identity = lexicon.identity
    return (
        f"gold:{gold}|inventory:{identity['name']}-{identity['version']}|"
        f"partition:{identity['partition']}|bootstrap:{RESAMPLES}|seed:{SEED}|version:{__version__}"
    )


def first_senses(instances: Sequence[Instance], lexicon: HomonymLexicon) -> Answers:
    """The baseline's answers: each entry's first sense in WordNet."""
    return {instance.id: lexicon.keys_by_entry[instance.entry][:1] for instance in instances}


def homonym_counts(train: Iterable[Instance], lexicon: HomonymLexicon) -> Counter[str]:
    """How many HA instances have each homonym as gold."""
    ambiguous = (instance for instance in train if instance.entry in lexicon.homonymous)
    return Counter(name for instance in ambiguous for name in gold_homonyms(instance, lexicon))


def most_frequent_homonym(entry: Entry, counts: Counter[str], lexicon: HomonymLexicon) -> str:
    """The entry's homonym with the highest count. A tie goes to that of the earlier sense."""
    return max(lexicon.homonyms(entry), key=counts.__getitem__)


def accuracy(right: Iterable[bool]) -> float | None:
    """The percentage that are right, to two decimals; None if there are no outcomes."""
    outcomes = list(right)
    return round(100 * sum(outcomes) / len(outcomes), 2) if outcomes else None
