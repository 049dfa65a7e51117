"""Section 4.2 of the paper: does a classifier of homonyms beat one of senses at homonyms?"""

from collections.abc import Container, Iterator
from dataclasses import dataclass

from hwsd_evaluation.corpora.corpus import Corpus, gold_homonyms, joined
from hwsd_evaluation.experiments import paper
from hwsd_evaluation.experiments.exhibits import Table, beside
from hwsd_evaluation.experiments.experiment import (
    MIN_ACCURACY,
    Experiment,
    Need,
    Section,
    Threshold,
)
from hwsd_evaluation.scoring.scores import accuracy
from hwsd_evaluation.systems.choices import Choices
from hwsd_evaluation.systems.classifier import Classifier
from hwsd_evaluation.systems.encoded import encode
from hwsd_evaluation.systems.vector_cache import VectorCache
from hwsd_evaluation.training.classifier import EPOCHS, fit_classifier
from hwsd_resource.enums import Level

QUICK_EPOCHS = 3
_ACCURACIES = {
    "wsd_senses": "WSD, senses",
    "wsd_homonyms": "WSD, homonyms",
    "hd_homonyms": "HD, homonyms",
    "restricted_senses": "WSD within HD, senses",
}


@dataclass(frozen=True)
class ClassifierRow:
    """Percentages right on one subset of a test set: total, ha or ha_p."""

    model: str
    test: str
    subset: str
    instances: int
    wsd_senses: float | None
    wsd_homonyms: float | None
    hd_homonyms: float | None
    restricted_senses: float | None
    paper: dict[str, float]


@dataclass(frozen=True)
class ClassifierSection(Section):
    """A row for each subset of each test set, the main one first."""

    rows: list[ClassifierRow]

    def table(self) -> Table:
        """Table 6."""
        lines = []
        for row in self.rows:
            figures = (beside(getattr(row, name), row.paper.get(name)) for name in _ACCURACIES)
            lines.append((row.test, row.subset, row.instances, *figures))
        header = ("Test", "Subset", "Instances", *_ACCURACIES.values())
        return Table("Classifiers (Table 6)", header, lines)

    def thresholds(self) -> list[Threshold]:
        """The WSD classifier's accuracy by homonym on the main test set's HA instances."""
        row = next(row for row in self.rows if row.subset == "ha")
        return [
            Threshold.of("classifiers", row.model, row.instances, row.wsd_homonyms, MIN_ACCURACY)
        ]


class Classifiers(Experiment):
    """The step ``classifiers``."""

    @property
    def _cache(self) -> VectorCache:
        return self.bench.caches[0]  # the paper too trains on one model only

    def needs(self) -> list[Need]:
        """The first model's vectors of every entry with several senses."""
        corpus = joined("all", [self.bench.train, self.bench.dev, *self.bench.tests])
        entries = Choices(Level.SENSE, self.lexicon).candidates
        return [Need(self._cache, corpus.of_entries(entries).passages)]

    def run(self) -> ClassifierSection:
        """Train both classifiers, and score them on each test set."""
        wsd, hd = self._trained(Level.SENSE), self._trained(Level.HOMONYM)
        tests = self.bench.tests
        return ClassifierSection([row for test in tests for row in self._rows(wsd, hd, test)])

    def _trained(self, level: Level) -> Classifier:
        choices, plan = Choices(level, self.lexicon), self.bench.plan
        data = encode(self._cache, self.bench.train, choices.candidates)
        dev = encode(self._cache, self.bench.dev, choices.candidates)
        epochs, device = QUICK_EPOCHS if plan.quick else EPOCHS, self._cache.encoder.device
        classifier, _ = fit_classifier(choices, data, dev, device, epochs, plan.seed)
        return classifier

    def _rows(self, wsd: Classifier, hd: Classifier, test: Corpus) -> Iterator[ClassifierRow]:
        instances, lexicon = test.instances, self.lexicon
        homonyms = hd.predict(instances, encode(self._cache, test, hd.choices.candidates))
        polysemous = encode(self._cache, test, wsd.choices.candidates)
        senses = wsd.predict(instances, polysemous)
        restricted = wsd.predict(instances, polysemous, within=homonyms)
        homonyms_of_senses = {name: lexicon.homonym_by_key[key] for name, key in senses.items()}
        gold = {instance.id: gold_homonyms(instance, lexicon) for instance in instances}
        subsets: dict[str, Container[str]] = {
            "total": lexicon.keys_by_entry,
            "ha": lexicon.homonymous,
            "ha_p": self.bench.probed,
        }
        for subset, entries in subsets.items():
            chosen = [instance for instance in instances if instance.entry in entries]
            yield ClassifierRow(
                model=self._cache.encoder.name,
                test=test.name,
                subset=subset,
                instances=len(chosen),
                wsd_senses=accuracy(senses[i.id] in i.gold for i in chosen),
                wsd_homonyms=accuracy(homonyms_of_senses[i.id] in gold[i.id] for i in chosen),
                hd_homonyms=accuracy(homonyms[i.id] in gold[i.id] for i in chosen),
                restricted_senses=accuracy(restricted[i.id] in i.gold for i in chosen),
                paper=paper.CLASSIFIERS[subset] if test is self.bench.tests[0] else {},
            )
