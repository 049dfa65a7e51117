"""Section 4.2 of the paper: a two-layer network on a frozen encoder's last four layers.

``wsd`` chooses among an entry's senses, with one output per synset; ``hd`` among its homonyms.
Only an instance's candidates are scored, so an instance with one candidate is never trained on.
"""

import copy
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import trange

from hwsd_evaluation.corpora.corpus import Instance, gold_homonyms, gold_senses
from hwsd_evaluation.systems.encoded import Encoded
from hwsd_resource.errors import InputError
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.store.traversal import rows
from hwsd_resource.tagging.encoder import fastest_precision

HIDDEN = 512
DROPOUT = 0.1
EPOCHS = 10
LEARNING_RATE = 2e-4
OUTPUT_LEARNING_RATE = 3e-3
STEPS_PER_EPOCH = 400  # sets the batch size, which is at least 16
_PADDING, _UNSEEN = -1, 0


class Task:
    """What a system chooses among."""

    def __init__(self, system: str, lexicon: HomonymLexicon) -> None:
        self.system, self.lexicon = system, lexicon
        self.candidates: Mapping[str, Sequence[str]] = lexicon.homonymous
        self.output_of: dict[str, str] = {}
        if system == "wsd":
            self.candidates = {
                e: keys for e, keys in lexicon.keys_by_entry.items() if len(keys) > 1
            }
            self.output_of = dict(rows(lexicon.table, ["sense_key", "ili"]))

    def outputs(self, entry: str) -> list[str]:
        return [self.output_of.get(name, name) for name in self.candidates[entry]]

    def gold(self, instance: Instance) -> list[str]:
        return (gold_senses if self.system == "wsd" else gold_homonyms)(instance, self.lexicon)

    def only_answer(self, entry: str) -> str:
        senses, homonyms = self.lexicon.keys_by_entry[entry], self.lexicon.homonyms(entry)
        return (senses if self.system == "wsd" else homonyms)[0]


class Network(nn.Module):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.hidden = nn.Sequential(
            nn.Flatten(),
            nn.BatchNorm1d(inputs, affine=False),  # the next layer can scale and shift
            nn.Linear(inputs, HIDDEN),
            nn.SiLU(),
            nn.Dropout(DROPOUT),
        )
        # A row holds an output's weights and its bias. Untrained rows tie, and the first wins.
        self.output = nn.Embedding(outputs + 1, HIDDEN + 1, sparse=True)
        nn.init.zeros_(self.output.weight)

    def forward(self, vectors: Tensor, candidates: Tensor) -> Tensor:
        quick = fastest_precision(vectors.device) == "bf16"
        with torch.autocast(vectors.device.type, torch.bfloat16, quick):
            hidden = self.hidden(vectors.to(torch.bfloat16 if quick else torch.float32))
        hidden = nn.functional.pad(hidden.float(), (0, 1), value=1.0)
        lines, places = (candidates != _PADDING).nonzero(as_tuple=True)
        scores = (hidden[lines] * self.output(candidates[lines, places])).sum(dim=1)
        logits = torch.full(candidates.shape, -torch.inf, device=hidden.device)
        return logits.index_put((lines, places), scores)


class Classifier:
    def __init__(self, task: Task, outputs: list[str], inputs: int, device: torch.device) -> None:
        self.task, self.outputs, self.device = task, outputs, device
        self.network = Network(inputs, len(outputs)).to(device)

    def candidate_rows(self, instances: Sequence[Instance]) -> Tensor:
        row_of = {name: row for row, name in enumerate(self.outputs, 1)}
        entries = {entry: i for i, entry in enumerate({instance.entry for instance in instances})}
        width = max((len(self.task.candidates[entry]) for entry in entries), default=1)
        table = np.full((len(entries), width), _PADDING)
        for entry, line in entries.items():
            found = [row_of.get(name, _UNSEEN) for name in self.task.outputs(entry)]
            table[line, : len(found)] = found
        return torch.as_tensor(table[[entries[i.entry] for i in instances]], device=self.device)

    @torch.no_grad()
    def logits(self, data: Encoded) -> Tensor:
        self.network.eval()
        batches = zip(
            torch.as_tensor(data.vectors).split(4096),
            self.candidate_rows(data.instances).split(4096),
            strict=True,
        )
        return torch.cat([self.network(x.to(self.device), c) for x, c in batches]).cpu()

    def predict(
        self, instances: Sequence[Instance], data: Encoded, within: Mapping[str, str] | None = None
    ) -> dict[str, str]:
        """An answer for each instance; ``data`` has those with several candidates.

        ``within`` restricts the senses of each instance id to one homonym.
        """
        answers = {instance.id: self.task.only_answer(instance.entry) for instance in instances}
        homonym_of = self.task.lexicon.homonym_by_key
        for instance, scores in zip(data.instances, self.logits(data).tolist(), strict=True):
            scored = dict(zip(self.task.candidates[instance.entry], scores, strict=False))
            if within:
                scored = {k: s for k, s in scored.items() if homonym_of[k] == within[instance.id]}
            answers[instance.id] = max(scored, key=scored.__getitem__)
        return answers


def train(
    task: Task,
    data: Encoded,
    dev: Encoded,
    device: torch.device,
    epochs: int = EPOCHS,
    seed: int = 0,
) -> tuple[Classifier, dict[str, Any]]:
    """The classifier of the epoch with the best dev accuracy, and a record of the training."""
    if len(data.instances) < 2 or not dev.instances:
        raise InputError(
            f"the training or dev corpus has too few instances that {task.system} could get wrong"
        )
    torch.manual_seed(seed)
    outputs = sorted({name for entry in data.rows_by_entry() for name in task.outputs(entry)})
    classifier = Classifier(task, outputs, data.vectors[0].size, device)
    network = classifier.network
    vectors = torch.as_tensor(data.vectors, device=device)
    candidates = classifier.candidate_rows(data.instances)
    gold, dev_gold = _gold_mask(task, data).to(device), _gold_mask(task, dev)
    optimisers = [
        torch.optim.RAdam(network.hidden.parameters(), LEARNING_RATE, foreach=True),
        torch.optim.SparseAdam(network.output.parameters(), OUTPUT_LEARNING_RATE),
    ]

    steps = max(1, min(STEPS_PER_EPOCH, len(vectors) // 16))
    schedules = [torch.optim.lr_scheduler.LinearLR(o, 1, 0, epochs * steps) for o in optimisers]
    history: list[float] = []
    best = None
    for _ in trange(epochs, desc=f"Training {task.system}", unit="epoch"):
        network.train()
        for batch in torch.randperm(len(vectors)).to(device).tensor_split(steps):
            chances = network(vectors[batch], candidates[batch]).log_softmax(dim=1)
            loss = -chances.masked_fill(~gold[batch], -torch.inf).logsumexp(dim=1).mean()
            loss.backward()
            for schedule in schedules:
                schedule.optimizer.step()
                schedule.optimizer.zero_grad()
                schedule.step()
        chosen = classifier.logits(dev).argmax(dim=1, keepdim=True)
        history.append(round(100 * dev_gold.gather(1, chosen).double().mean().item(), 2))
        if history[-1] > max(history[:-1], default=-1):
            best = copy.deepcopy(network)
    classifier.network = best or network
    return classifier, {"instances": len(vectors), "dev_accuracy": history}


def _gold_mask(task: Task, data: Encoded) -> Tensor:
    width = max(len(task.candidates[instance.entry]) for instance in data.instances)
    mask = np.zeros((len(data.instances), width), bool)
    for row, instance in enumerate(data.instances):
        names = task.candidates[instance.entry]
        for name in task.gold(instance):
            if name in names:  # a gold set may reach into another entry
                mask[row, names.index(name)] = True
    return torch.as_tensor(mask)
