"""Train LMGC, or LMGC-M, whose first steps also learn to fill in masked context."""

import hashlib
import random
from collections import defaultdict, namedtuple
from collections.abc import Sequence
from dataclasses import asdict
from itertools import compress
from operator import attrgetter
from pathlib import Path

import torch
from accelerate import Accelerator
from accelerate.utils import gather_object

from hwsd_evaluation.corpora.corpus import Corpus
from hwsd_evaluation.progress import Announce, silently
from hwsd_evaluation.systems.batches import padded
from hwsd_evaluation.systems.gloss_network import focal_loss
from hwsd_evaluation.systems.gloss_pairs import Example
from hwsd_evaluation.systems.gloss_system import GlossSystem, candidate_cells
from hwsd_evaluation.systems.methods import Method
from hwsd_evaluation.systems.records import GlossRecord
from hwsd_evaluation.training.fine_tuning import DevScore, Job, fine_tune
from hwsd_evaluation.training.plan import TrainingPlan
from hwsd_resource.enums import Level
from hwsd_resource.errors import InputError

MASKED_SHARE = {Method.LMGC: 0.0, Method.LMGC_M: 0.5}  # of the steps

# An instance as checkpoints hash it, so that they outlive changes to the real class.
_Hashed = namedtuple("Instance", "id position entry gold")  # type: ignore[name-match]
_hashed_fields = attrgetter(*_Hashed._fields)


class GlossTraining:
    """One training of a gloss classifier: its examples, its batches and its dev set."""

    def __init__(
        self, system: GlossSystem, plan: TrainingPlan, corpus: Corpus, dev: Corpus
    ) -> None:
        self.system = system
        self.plan = plan
        self.corpus = corpus
        self.dev = dev
        usable = capped_per_entry(corpus, system.ambiguous(corpus), plan.max_per_word, plan.seed)
        sample = {usable[index] for index in plan.settings.sample(len(usable))}
        self.examples = system.pairs.examples(corpus, sample)
        self.held_out = system.pairs.examples(dev, set(system.ambiguous(dev)))
        if not self.examples or not self.held_out:
            name = (dev if self.examples else corpus).name
            raise InputError(f"{name} has no instance with several {system.level}s to choose among")

    def run(
        self, accelerator: Accelerator, checkpoints: Path, announce: Announce = silently
    ) -> GlossRecord:
        """Leave the system with the weights of its lowest dev loss, and record the training."""
        first_sense_f1 = self._f1(sum(not self.system.right_senses(e)[0] for e in self.held_out))
        announce(f"On {self.dev.name}, the first sense has an F1 of {first_sense_f1:.1f}.")
        job = Job(
            title=f"Training {self.plan.method}",
            network=self.system.network,
            lengths=[example.length for example in self.examples],
            sizes=list(map(self._sequences_of, self.examples)),
            collate=self.collate,
            identity=self._identity(),
            dev_score=lambda: self._dev_score(accelerator),
            select_from=MASKED_SHARE[self.plan.method],
        )
        progress = fine_tune(job, self.plan.settings, accelerator, checkpoints)
        assert progress.best_epoch, "a job with a dev score has a best epoch"
        return GlossRecord(
            steps=progress.step,
            processes=accelerator.num_processes,
            dev_loss=progress.dev_loss,
            best_epoch=progress.best_epoch,
            train=self.corpus.name,
            instances=len(self.examples),
            dev=self.dev.name,
            dev_instances=len(self.held_out),
            precision=self.system.encoder.precision,
            max_per_word=self.plan.max_per_word,
            max_wrong=self.plan.max_wrong,
            first_sense_f1=first_sense_f1,
            curve=tuple(progress.curve),
            **asdict(self.plan.settings),
        )

    def collate(self, indexes: list[int], share_done: float) -> dict[str, object]:
        """The network's arguments for these examples, once a share of the steps is done."""
        examples, gold = [], []
        for example in (self.examples[index] for index in indexes):
            right = self.system.right_senses(example)
            kept = _with_few_wrong(right, self.plan.max_wrong)
            examples.append(example._replace(glosses=list(compress(example.glosses, kept))))
            gold.append(list(compress(right, kept)))
        inputs = self.system.pairs.inputs(examples)
        cells = candidate_cells(examples)
        batch: dict[str, object] = {"candidates": cells, "gold": padded(gold).bool()}
        if share_done < MASKED_SHARE[self.plan.method]:
            tokens = inputs["input_ids"]
            inputs["input_ids"], hidden = self.system.pairs.mask(examples, tokens)
            batch |= {"hidden": hidden.nonzero(as_tuple=True), "words": tokens[hidden]}
        return {"inputs": inputs, **batch}

    def _sequences_of(self, example: Example) -> int:
        if self.plan.max_wrong is None:
            return len(example.glosses)
        right = sum(self.system.right_senses(example))
        return min(len(example.glosses), right + self.plan.max_wrong)

    def _dev_score(self, accelerator: Accelerator) -> DevScore:
        """Each process scores its share of the dev set, and all of them return the whole's."""
        losses: list[float] = []
        right: list[bool] = []
        if share := self.held_out[accelerator.process_index :: accelerator.num_processes]:
            scores, gold = self.system.scores(share), self.system.gold(share)
            losses = focal_loss(scores, gold).tolist()
            right = gold.gather(1, scores.argmax(dim=1, keepdim=True)).flatten().tolist()
        loss = sum(gather_object(losses)) / len(self.held_out)
        return DevScore(loss, self._f1(gather_object(right).count(False)))

    def _f1(self, errors: int) -> float:
        """Of the whole dev set, whose instances with one candidate are always right."""
        return round(100 - 100 * errors / len(self.dev.instances), 2)

    def _identity(self) -> dict[str, object]:
        texts = [
            (
                _Hashed(*_hashed_fields(example.instance)),
                example.left,
                example.target,
                example.right,
            )
            for example in self.examples + self.held_out
        ]
        identity: dict[str, object] = {
            "system": self.plan.method,
            "level": self.system.level,
            "model": self.system.encoder.version,
            "corpora": hashlib.sha256(repr(texts).encode()).hexdigest(),
            "max_wrong": self.plan.max_wrong,
        }
        if self.system.level is Level.HOMONYM:
            identity["inventory"] = self.system.choices.lexicon.identity["partition"]
        return identity


def capped_per_entry(corpus: Corpus, ids: list[str], limit: int | None, seed: int) -> list[str]:
    """A seeded sample of up to ``limit`` of each entry's ids, which keeps its senses' shares."""
    if limit is None:
        return ids
    entry_of = {instance.id: instance.entry for instance in corpus.instances}
    by_entry: dict[str, list[str]] = defaultdict(list)
    for name in random.Random(seed).sample(ids, len(ids)):
        by_entry[entry_of[name]].append(name)
    return sorted(name for names in by_entry.values() for name in names[:limit])


def _with_few_wrong(right: Sequence[bool], limit: int | None) -> list[bool]:
    """Which candidates to keep: the right ones, and a new draw of up to ``limit`` wrong ones."""
    if limit is None:
        return [True] * len(right)
    shuffled = torch.randperm(len(right), device="cpu").tolist()
    dropped = [place for place in shuffled if not right[place]][limit:]
    return [place not in dropped for place in range(len(right))]
