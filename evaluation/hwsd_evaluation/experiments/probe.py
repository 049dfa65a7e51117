"""Section 4.1 of the paper: take the homonym of the nearest training instance of the entry."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from hwsd_evaluation.corpora.corpus import Corpus, Instance, gold_homonyms, gold_senses, joined
from hwsd_evaluation.experiments import paper
from hwsd_evaluation.experiments.exhibits import Plot, Table, beside
from hwsd_evaluation.experiments.experiment import (
    MIN_ACCURACY,
    Experiment,
    Need,
    Section,
    Threshold,
)
from hwsd_evaluation.scoring.scores import accuracy
from hwsd_evaluation.systems.encoded import Encoded, Metric, distances, encode
from hwsd_evaluation.systems.vector_cache import VectorCache
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.lexicon import HomonymLexicon

EXAMPLES = 4  # right ones, and as many wrong ones
_ACCURACIES = {
    "cosine": "Cosine",
    "euclidean": "Euclidean",
    "most_frequent_sense": "Most frequent sense",
}


class Neighbour(NamedTuple):
    """The probe's answer to a test instance."""

    instance: Instance
    homonym: str
    distance: float
    right: bool


@dataclass(frozen=True)
class ProbeExample:
    """One answer in its sentence, as in Table 8."""

    words: tuple[str, ...]
    position: int
    predicted: str
    gold: list[str]
    cosine: float
    right: bool

    @property
    def sentence(self) -> str:
        """The words, with the target in brackets."""
        return " ".join(f"[{w}]" if n == self.position else w for n, w in enumerate(self.words))


@dataclass(frozen=True)
class ProbeResult:
    """Percentages right among one test set's HA_p instances."""

    test: str
    instances: int
    cosine: float | None
    euclidean: float | None
    most_frequent_sense: float | None
    examples: list[ProbeExample]


@dataclass(frozen=True)
class ProbeRow(ProbeResult):
    """A model's result on the main test set, with the paper's and the further sets'."""

    model: str
    paper: dict[str, float]
    further: list[ProbeResult]


@dataclass(frozen=True)
class ProbeSection(Section):
    """A row for each model."""

    rows: list[ProbeRow]

    def table(self) -> Table:
        """Table 5."""
        lines = []
        for row in self.rows:
            lines.append((row.model, *_cells(row, row.paper)))
            lines += [("", *_cells(result, {})) for result in row.further]
        header = ("Model", "Test", "HA_p", *_ACCURACIES.values())
        return Table("Distance probe (Table 5)", header, lines)

    def thresholds(self) -> list[Threshold]:
        """Each model's accuracy by cosine on the main test set."""
        return [
            Threshold.of("probe", row.model, row.instances, row.cosine, MIN_ACCURACY)
            for row in self.rows
        ]

    def exhibits(self) -> list[Table | Plot]:
        """Some of the first model's answers."""
        lines = [
            (e.sentence, e.predicted, " ".join(e.gold), e.cosine, "right" if e.right else "wrong")
            for e in self.rows[0].examples
        ]
        header = ("Sentence", "Predicted", "Gold", "Cosine distance", "Result")
        return [Table("Answers of the probe (Table 8)", header, lines)]


def _cells(result: ProbeResult, papers: dict[str, float]) -> tuple[object, ...]:
    figures = (beside(getattr(result, name), papers.get(name)) for name in _ACCURACIES)
    return result.test, result.instances, *figures


class Probe(Experiment):
    """The step ``probe``."""

    def needs(self) -> list[Need]:
        """Every model's vectors of the HA_p entries."""
        bench = self.bench
        passages = joined("probed", [bench.train, *bench.tests]).of_entries(bench.probed).passages
        return [Need(cache, passages) for cache in bench.caches]

    def run(self) -> ProbeSection:
        """Probe each model on each test set."""
        return ProbeSection(list(map(self._row, self.bench.caches)))

    def _row(self, cache: VectorCache) -> ProbeRow:
        model, bench = cache.encoder.name, self.bench
        train = encode(cache, bench.train, bench.probed, layers=1)
        main, *further = (
            self._result(train, encode(cache, corpus, bench.probed, layers=1), corpus)
            for corpus in bench.tests
        )
        papers = {**paper.PROBE.get(model, {}), "most_frequent_sense": paper.MOST_FREQUENT_SENSE}
        return ProbeRow(**vars(main), model=model, paper=papers, further=further)

    def _result(self, train: Encoded, test: Encoded, corpus: Corpus) -> ProbeResult:
        by_cosine = nearest(train, test, self.lexicon, Metric.COSINE)
        by_euclidean = nearest(train, test, self.lexicon, Metric.EUCLIDEAN)
        usual = most_frequent_sense(train.instances, self.lexicon)
        return ProbeResult(
            test=corpus.name,
            instances=len(test.instances),
            cosine=accuracy(answer.right for answer in by_cosine),
            euclidean=accuracy(answer.right for answer in by_euclidean),
            most_frequent_sense=accuracy(
                usual[instance.entry] in gold_homonyms(instance, self.lexicon)
                for instance in test.instances
            ),
            examples=self._examples(by_cosine, corpus),
        )

    def _examples(self, answers: list[Neighbour], corpus: Corpus) -> list[ProbeExample]:
        words_of = {i.id: s.words for s in corpus.sentences for i in s.instances}
        shown: list[Neighbour] = []
        for right in (True, False):
            one_per_entry = {a.instance.entry: a for a in answers if a.right == right}
            shown += list(one_per_entry.values())[:EXAMPLES]
        return [
            ProbeExample(
                words=words_of[answer.instance.id],
                position=answer.instance.position,
                predicted=answer.homonym,
                gold=gold_homonyms(answer.instance, self.lexicon),
                cosine=round(answer.distance, 4),
                right=answer.right,
            )
            for answer in shown
        ]


def nearest(
    train: Encoded, test: Encoded, lexicon: HomonymLexicon, metric: Metric
) -> list[Neighbour]:
    """For each test instance, the homonym of its entry's nearest training instance."""
    train_rows = train.rows_by_entry()
    answers = []
    for entry, rows in test.rows_by_entry().items():
        matrix = distances(test.vectors[rows], train.vectors[train_rows[entry]], metric)
        for row, line in zip(rows, matrix, strict=True):
            instance = test.instances[row]
            closest = train.instances[train_rows[entry][line.argmin()]]
            homonym = gold_homonyms(closest, lexicon)[0]
            right = homonym in gold_homonyms(instance, lexicon)
            answers.append(Neighbour(instance, homonym, float(line.min()), right))
    return answers


def most_frequent_sense(train: list[Instance], lexicon: HomonymLexicon) -> dict[Entry, str]:
    """By entry, the homonym of the sense that training has most often."""
    counts = Counter(key for instance in train for key in gold_senses(instance, lexicon))
    return {
        entry: lexicon.homonym_by_key[max(lexicon.keys_by_entry[entry], key=counts.__getitem__)]
        for entry in {instance.entry for instance in train}
    }
