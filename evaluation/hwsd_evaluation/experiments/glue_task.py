"""Fine-tune an encoder on one GLUE task, and score it on the task's dev set."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import SupportsFloat

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.stats import spearmanr
from torch import Tensor, nn

from hwsd_evaluation.corpora.glue import TASKS, Item
from hwsd_evaluation.systems.batches import MAX_TOKENS, Inputs, inference_batches, model_inputs
from hwsd_evaluation.systems.processes import accelerator_for
from hwsd_evaluation.systems.sequence_scorer import SequenceScorer
from hwsd_evaluation.training.checkpoints import workplace
from hwsd_evaluation.training.fine_tuning import Job, fine_tune
from hwsd_evaluation.training.settings import Settings
from hwsd_resource import __version__, locations
from hwsd_resource._io.atomic import replacing
from hwsd_resource.tagging.encoder import Encoder

Labels = NDArray[np.float64]
Parts = dict[str, list[Item]]  # a task's ``train`` and its dev parts


def _varies(*columns: Labels) -> bool:
    return all(np.ptp(column) > 0 for column in columns)


# A correlation with answers that never vary counts as zero, as is the custom.
METRICS: dict[str, Callable[[Labels, Labels], SupportsFloat]] = {
    "accuracy": lambda given, gold: np.mean(given == gold),
    "f1": lambda given, gold: 2 * (given @ gold) / max(1, given.sum() + gold.sum()),
    "matthews": lambda given, gold: np.corrcoef(given, gold)[0, 1] if _varies(given, gold) else 0,
    "spearman": lambda given, gold: spearmanr(given, gold).statistic if _varies(given, gold) else 0,
}


class _TaskNetwork(SequenceScorer):
    """With one output it is a regression, and with several a classifier."""

    def forward(self, inputs: Inputs, labels: Tensor) -> Tensor:
        scores = self.scores(inputs)
        if scores.shape[1] == 1:
            return nn.functional.mse_loss(scores[:, 0], labels.float())
        return nn.functional.cross_entropy(scores, labels)


class _Tokenised:
    def __init__(self, encoder: Encoder, items: list[Item]) -> None:
        self.encoder = encoder
        self.items = items
        columns = map(list, zip(*(item.texts for item in items), strict=True))
        options = {"max_length": MAX_TOKENS, "split_special_tokens": True}
        self.encodings = encoder.tokenizer(*columns, truncation=True, **options).encodings
        self.lengths = list(map(len, self.encodings))
        self.sizes = [1] * len(items)

    def inputs(self, indexes: list[int]) -> Inputs:
        chosen = [self.encodings[index] for index in indexes]
        return model_inputs(self.encoder, [e.ids for e in chosen], [e.type_ids for e in chosen])

    def collate(self, indexes: list[int], _share_done: float) -> dict[str, object]:
        labels = torch.tensor([self.items[index].label for index in indexes], device="cpu")
        return {"inputs": self.inputs(indexes), "labels": labels}

    def score(self, network: _TaskNetwork, metric: str) -> float:
        batches = inference_batches(self.encoder, self.lengths, self.sizes)
        scores = network.infer(lambda: map(self.inputs, batches))
        given = scores[:, 0] if scores.shape[1] == 1 else scores.argmax(dim=1)
        gold = np.array([self.items[index].label for batch in batches for index in batch], float)
        return round(100 * float(METRICS[metric](given.double().numpy(), gold)), 2)


def dev_scores(encoder: Encoder, name: str, parts: Parts, settings: Settings) -> dict[str, float]:
    """The last epoch's score on each dev part, which so plays no part in the training.

    Scores are cached, so a long comparison goes on where it was stopped.
    """
    accelerator = accelerator_for(encoder)
    setting = (__version__, encoder.version, encoder.precision, accelerator.num_processes)
    digest = hashlib.sha256(repr((setting, name, parts, settings)).encode()).hexdigest()[:32]
    result = Path(locations.cache_folder(), "glue", f"{digest}.json")
    with suppress(OSError, ValueError):
        return dict(json.loads(result.read_bytes()))

    task, items = TASKS[name], parts["train"]
    torch.manual_seed(settings.seed)
    network = _TaskNetwork(encoder, len(task.labels) or 1)
    data = _Tokenised(encoder, [items[index] for index in settings.sample(len(items))])
    title = f"{name}, {Path(encoder.name).name}"
    job = Job(title, network, data.lengths, data.sizes, data.collate, identity={})
    checkpoints = result.with_suffix("")
    with workplace(checkpoints, accelerator):
        fine_tune(job, settings, accelerator, checkpoints)
        scores = {
            part: _Tokenised(encoder, parts[part]).score(network, task.metric)
            for part in task.dev_parts
            if part in parts
        }
        with replacing(result) as draft:
            draft.write_text(json.dumps(scores), "utf-8")
    accelerator.wait_for_everyone()
    return scores
