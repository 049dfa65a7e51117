"""Train a system of any kind, from corpora by name to a saved folder."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch

from hwsd_evaluation.corpora.catalogue import Catalogue
from hwsd_evaluation.corpora.corpus import Corpus, joined
from hwsd_evaluation.corpora.split import without_leaks
from hwsd_evaluation.progress import Announce, silently
from hwsd_evaluation.systems.choices import Choices
from hwsd_evaluation.systems.classifier import FrozenSystem
from hwsd_evaluation.systems.encoded import encode
from hwsd_evaluation.systems.gloss_network import check_model
from hwsd_evaluation.systems.gloss_system import GlossSystem
from hwsd_evaluation.systems.processes import accelerator_for, join_processes
from hwsd_evaluation.systems.records import ClassifierRecord, GlossRecord
from hwsd_evaluation.systems.saved import check_destination, save_system
from hwsd_evaluation.systems.vector_cache import VectorCache
from hwsd_evaluation.training.checkpoints import workplace
from hwsd_evaluation.training.classifier import EPOCHS, fit_classifier
from hwsd_evaluation.training.gloss import MASKED_SHARE, GlossTraining
from hwsd_evaluation.training.plan import TrainingPlan
from hwsd_resource._io.reports import Report
from hwsd_resource.enums import Level
from hwsd_resource.errors import InputError
from hwsd_resource.tagging.encoder import Encoder, choose_device

FROZEN_MODEL = "bert"
GLOSS_MODEL = "google-bert/bert-base-uncased"
_FEW_DEV_INSTANCES = 50


@dataclass(frozen=True)
class TrainingReport(Report):
    """Where a system was saved, and how it was trained."""

    out: Path
    record: ClassifierRecord | GlossRecord

    def __str__(self) -> str:
        return f"Wrote {self.out}: {self.record}."

    def as_json(self) -> Any:
        """The record, as the folder's system.json has it under ``training``."""
        return asdict(self.record)


def train_system(
    plan: TrainingPlan,
    catalogue: Catalogue,
    out: Path,
    *,
    device: str | None = None,
    force: bool = False,
    announce: Announce = silently,
) -> TrainingReport | None:
    """Train a system with no dev or test text in its corpus, and save it in the folder ``out``.

    The folder must be new or empty, unless ``force`` is given. Under `accelerate launch`, the
    processes that only help return None.
    """
    check_destination(out, force)
    is_main = join_processes(choose_device(device)).is_main_process
    default_model = GLOSS_MODEL if plan.method.reads_glosses else FROZEN_MODEL
    encoder = Encoder(plan.model or default_model, device)
    if encoder.local and out.exists() and out.samefile(encoder.name):
        raise InputError(f"{out} holds the model that training starts from; name another folder")
    run = _Run(plan, catalogue, encoder, out, force, is_main, announce if is_main else silently)
    record = run.train_gloss() if plan.method.reads_glosses else run.train_frozen()
    return TrainingReport(out, record) if record and is_main else None


@dataclass(frozen=True)
class _Run:
    plan: TrainingPlan
    catalogue: Catalogue
    encoder: Encoder
    out: Path
    force: bool
    is_main: bool
    announce: Announce

    def train_frozen(self) -> ClassifierRecord | None:
        """All processes encode, and the main one trains."""
        plan, choices, cache = self.plan, self._choices(), VectorCache(self.encoder)
        dev = self.catalogue.corpus(plan.dev or "dev")
        corpus = self._training_corpus(plan.train or "train", [dev])
        cache.fill(joined("needed", [corpus, dev]).of_entries(choices.candidates).passages)
        self.encoder.unload()
        if not self.is_main:
            return None
        data, held_out = (encode(cache, part, choices.candidates) for part in (corpus, dev))
        classifier, accuracies = fit_classifier(
            choices, data, held_out, self.encoder.device, plan.epochs or EPOCHS, plan.seed
        )
        record = ClassifierRecord(len(data.instances), accuracies, corpus.name, dev.name, plan.seed)
        system = FrozenSystem(classifier, self.encoder)
        save_system(system, plan.method, record, self.out, self.force)
        return record

    def train_gloss(self) -> GlossRecord:
        """All processes train, and the main one saves."""
        plan, choices = self.plan, self._choices()
        language_model = MASKED_SHARE[plan.method] > 0
        check_model(self.encoder, language_model)
        accelerator = accelerator_for(self.encoder)
        dev = self.catalogue.corpus(plan.dev or "semeval2007")
        our_split = [] if plan.train else list(map(self.catalogue.corpus, ("dev", "test")))
        corpus = self._training_corpus(plan.train or "semcor", [dev, *our_split])
        if choices.level is Level.HOMONYM and not plan.dev:
            cases = sum(instance.entry in choices.candidates for instance in dev.instances)
            if 0 < cases < _FEW_DEV_INSTANCES:
                self.announce(f"{dev.name} has only {cases} HA instances; --dev dev has many more.")

        out = self.out.resolve()
        checkpoints = out.with_name(f"{out.name}.unfinished")
        with workplace(checkpoints, accelerator):
            torch.manual_seed(plan.seed)
            system = GlossSystem.on(self.encoder, choices, language_model)
            training = GlossTraining(system, plan, corpus, dev)
            record = training.run(accelerator, checkpoints, self.announce)
            if self.is_main:
                save_system(system, plan.method, record, out, self.force)
        return record

    def _choices(self) -> Choices:
        level = Level(self.plan.level or self.plan.method.default_level)
        return Choices(level, self.catalogue.lexicon)

    def _training_corpus(self, name: str, held_out: list[Corpus]) -> Corpus:
        """The named corpus, less the text of these corpora and of the plan's test."""
        whole = self.catalogue.corpus(name)
        tests = [self.catalogue.corpus(self.plan.test, need_gold=False)] if self.plan.test else []
        corpus = without_leaks(whole, [*held_out, *tests])
        if dropped := len(whole.sentences) - len(corpus.sentences):
            self.announce(f"Left out {dropped:,} training sentences that the dev or test text has.")
        return corpus
