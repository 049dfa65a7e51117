"""Train a ``wsd`` or ``hd`` classifier on a frozen encoder's vectors."""

import copy

import torch
from torch import Tensor
from tqdm import trange

from hwsd_evaluation.systems.batches import padded
from hwsd_evaluation.systems.choices import Choices
from hwsd_evaluation.systems.classifier import Candidates, Classifier
from hwsd_evaluation.systems.encoded import Encoded
from hwsd_evaluation.training.row_adam import RowAdam
from hwsd_resource.errors import InputError

EPOCHS = 10
LEARNING_RATE = 2e-4
OUTPUT_LEARNING_RATE = 3e-3
MAX_STEPS_PER_EPOCH = 400
MIN_BATCH = 16


def fit_classifier(
    choices: Choices,
    data: Encoded,
    dev: Encoded,
    device: torch.device,
    epochs: int = EPOCHS,
    seed: int = 0,
) -> tuple[Classifier, list[float]]:
    """The classifier of the epoch with the best dev accuracy, and each epoch's accuracy."""
    if len(data.instances) < 2 or not dev.instances:
        raise InputError(
            f"the training or dev corpus has too few instances with several {choices.level}s"
        )
    torch.manual_seed(seed)
    outputs = sorted({name for entry in data.rows_by_entry() for name in choices.outputs(entry)})
    classifier = Classifier(choices, outputs, data.vectors[0].size, device)
    network = classifier.network
    vectors = torch.as_tensor(data.vectors, device=device)
    table = classifier.candidate_rows(data.instances)
    gold, dev_gold = _gold_mask(choices, data).to(device), _gold_mask(choices, dev)
    optimiser = torch.optim.RAdam(network.hidden.parameters(), LEARNING_RATE, foreach=True)
    output_optimiser = RowAdam(network.output.weight)
    steps = max(1, min(MAX_STEPS_PER_EPOCH, len(vectors) // MIN_BATCH))
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, epochs * steps)

    accuracies: list[float] = []
    best = network
    for _ in trange(epochs, desc=f"Training on {choices.level}s", unit="epoch"):
        network.train()
        for batch in torch.randperm(len(vectors), device="cpu").tensor_split(steps):
            rows = batch.to(device, non_blocking=True)
            candidates = Candidates.of(table[batch], device)
            output_rate = OUTPUT_LEARNING_RATE * float(schedule.get_last_lr()[0]) / LEARNING_RATE
            with output_optimiser.step(candidates.rows, output_rate) as weights:
                _loss(network(vectors[rows], candidates, weights), gold[rows]).backward()
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
        chosen = classifier.logits(dev).argmax(dim=1, keepdim=True)
        accuracy = round(100 * dev_gold.gather(1, chosen).double().mean().item(), 2)
        if accuracy > max(accuracies, default=-1):
            best = copy.deepcopy(network)
        accuracies.append(accuracy)
    classifier.network = best
    return classifier, accuracies


def _loss(logits: Tensor, gold: Tensor) -> Tensor:
    """The cross-entropy of the summed probability of each instance's gold candidates."""
    return -logits.log_softmax(dim=1).masked_fill(~gold, -torch.inf).logsumexp(dim=1).mean()


def _gold_mask(choices: Choices, data: Encoded) -> Tensor:
    lines = []
    for instance in data.instances:
        gold = choices.gold(instance)
        lines.append([candidate in gold for candidate in choices.candidates[instance.entry]])
    return padded(lines).bool()
