"""The corpora and the encoders that experiments share. Each is made when it is first needed."""

from functools import cached_property

from hwsd_evaluation.corpora.catalogue import FURTHER_TESTS, Catalogue
from hwsd_evaluation.corpora.corpus import Corpus, gold_homonyms
from hwsd_evaluation.experiments.plan import ValidationPlan
from hwsd_evaluation.systems.vector_cache import VectorCache
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.tagging.encoder import Encoder

DEFAULT_MODEL = "bert"
QUICK_MODEL = "sentence-transformers/all-MiniLM-L6-v2"


class Bench:
    """What one run of the experiments works with."""

    def __init__(self, plan: ValidationPlan, catalogue: Catalogue) -> None:
        self.plan = plan
        self.catalogue = catalogue
        self.lexicon = catalogue.lexicon

    @cached_property
    def caches(self) -> list[VectorCache]:
        """The vectors of each model."""
        models = self.plan.models or [QUICK_MODEL if self.plan.quick else DEFAULT_MODEL]
        return [VectorCache(Encoder(model, self.plan.device)) for model in models]

    @cached_property
    def tests(self) -> list[Corpus]:
        """The main test set, and then any further ones."""
        names = [self.plan.test] if self.plan.test else ["test", *FURTHER_TESTS]
        return list(map(self.catalogue.corpus, names))

    @property
    def dev(self) -> Corpus:
        """Our split's dev set."""
        return self.catalogue.corpus("dev")

    @cached_property
    def train(self) -> Corpus:
        """With no dev or test text. A quick run has only its sentences with an HA instance."""
        corpus = self.catalogue.training(self.tests)
        return corpus.of_entries(self.lexicon.homonymous) if self.plan.quick else corpus

    @cached_property
    def probed(self) -> set[Entry]:
        """The entries of the test sets' HA_p instances."""
        tested = {instance.entry for corpus in self.tests for instance in corpus.instances}
        return probed_entries(self.train, self.lexicon) & tested


def probed_entries(train: Corpus, lexicon: HomonymLexicon) -> set[Entry]:
    """The entries of HA_p: each of their homonyms has a training instance."""
    ambiguous = (i for i in train.instances if i.entry in lexicon.homonymous)
    seen = {name for instance in ambiguous for name in gold_homonyms(instance, lexicon)}
    return {entry for entry, names in lexicon.homonymous.items() if seen.issuperset(names)}
