"""Our own tagger, fitted anew on the training part so that no test text has taught it."""

from dataclasses import dataclass
from functools import cached_property

from hwsd_evaluation.experiments.exhibits import Table
from hwsd_evaluation.experiments.experiment import Experiment, Need, Section
from hwsd_evaluation.experiments.plan import ValidationPlan
from hwsd_evaluation.experiments.tagger import TaggerScores, scores
from hwsd_evaluation.systems.vector_cache import VectorCache
from hwsd_evaluation.training.tagger import encode_material, fit
from hwsd_evaluation.training.tagger_data import Material, materials
from hwsd_resource.tagging.encoder import Encoder
from hwsd_resource.tagging.fitted import DEFAULT_MODEL, DEFAULT_REVISION
from hwsd_resource.tagging.scorer import Scorer

_HEADINGS = {
    "test": "Test",
    "instances": "HA",
    "accuracy": "Accuracy",
    "most_frequent_homonym": "Baseline",
    "not_most_frequent": "Rarer homonyms",
    "no_training_example": "Unseen homonyms",
    "raw_text": "From raw text",
    "raw_lower_case": "Lower-cased",
    "calibration_error": "Calibration error",
}


@dataclass(frozen=True)
class TaggerSection(Section):
    """A row for each test set."""

    rows: list[TaggerScores]

    def table(self) -> Table:
        """The accuracies, under the encoder's name."""
        title = f"Our tagger on HA instances, fitted on the training part with {self.rows[0].model}"
        lines = [[getattr(row, name) for name in _HEADINGS] for row in self.rows]
        return Table(title, tuple(_HEADINGS.values()), lines)


class RefittedTagger(Experiment):
    """The step ``tagger``."""

    @classmethod
    def is_wanted(cls, step: str, plan: ValidationPlan) -> bool:
        """A quick run has it only if it is named."""
        return step in plan.only or not (plan.only or plan.quick)

    def needs(self) -> list[Need]:
        """The vectors of its training and dev material."""
        return [Need(self._cache, material.passages) for material in self._materials]

    def run(self) -> TaggerSection:
        """Fit the tagger, and score it on each test set."""
        encoder = self._cache.encoder
        train, dev = (encode_material(material, self._cache) for material in self._materials)
        fitted = fit(train, dev, self.lexicon, encoder, self.bench.plan.seed)
        scorer = Scorer(fitted, self.lexicon, encoder)
        return TaggerSection([scores(scorer, self.bench.train, test) for test in self.bench.tests])

    @cached_property
    def _cache(self) -> VectorCache:
        """A run that names its models loads no other; one that does not measures our tagger."""
        plan = self.bench.plan
        if plan.models:
            return self.bench.caches[0]
        return VectorCache(Encoder(DEFAULT_MODEL, plan.device, revision=DEFAULT_REVISION))

    @cached_property
    def _materials(self) -> tuple[Material, Material]:
        return materials(self.bench.catalogue, self.bench.tests)
