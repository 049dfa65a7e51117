"""Fine-tune a network with Accelerate: mixed precision, several processes, and checkpoints."""

import math
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from accelerate import Accelerator
from accelerate.utils import send_to_device
from torch import nn
from tqdm import tqdm
from transformers import get_linear_schedule_with_warmup

from hwsd_evaluation.systems.batches import packed
from hwsd_evaluation.systems.records import CurvePoint
from hwsd_evaluation.systems.sequence_scorer import SequenceScorer, within_memory
from hwsd_evaluation.training.checkpoints import Checkpoint, Progress
from hwsd_evaluation.training.settings import Settings
from hwsd_resource.errors import InputError

WARM_UP = 0.1
WEIGHT_DECAY = 0.01
_POOL_BATCHES = 8  # times the batch size is how many examples are sorted by length together
_FIRST_CURVE_STEP = 64


class DevScore(NamedTuple):
    """How a network does on the dev set."""

    loss: float
    f1: float


@dataclass(frozen=True)
class Job:
    """A network whose ``forward`` takes what ``collate`` gives, and returns the loss."""

    title: str
    network: SequenceScorer
    lengths: Sequence[int]  # of each example, in tokens
    sizes: Sequence[int]  # of each example, in sequences
    collate: Callable[[list[int], float], Mapping[str, object]]  # examples, share of steps done
    identity: Mapping[str, object]  # what a checkpoint must have been made with
    dev_score: Callable[[], DevScore] | None = None  # without it, the last weights are kept
    select_from: float = 0  # the share of steps before which no weights are kept


class _Step(NamedTuple):
    examples: list[int]  # this process's batch
    instances: int  # in the batches of all processes
    ends_epoch: bool


def shuffled_batches(
    lengths: Sequence[int], sizes: Sequence[int], limit: int, random: np.random.Generator
) -> list[list[int]]:
    """One epoch. A batch holds examples of like length, so that little of it is padding."""
    order = random.permutation(len(lengths)).tolist()
    pool_size = _POOL_BATCHES * limit
    pools = (order[start : start + pool_size] for start in range(0, len(order), pool_size))
    grouped = [example for pool in pools for example in sorted(pool, key=lengths.__getitem__)]
    batches = packed(grouped, sizes, limit)
    return [batches[index] for index in random.permutation(len(batches))]


def fine_tune(job: Job, settings: Settings, accelerator: Accelerator, folder: Path) -> Progress:
    """Train the job's network in place, going on from the checkpoint in ``folder`` if it has one.

    Returns the finished progress, with the dev curve and the epoch whose weights were kept.
    """
    steps = _plan_steps(job, settings, accelerator)
    device = job.network.encoder.device
    parameters = list(job.network.to(device).parameters())
    adam = _optimiser(parameters, settings.learning_rate)
    linear = get_linear_schedule_with_warmup(adam, int(WARM_UP * len(steps)), len(steps))
    network, optimiser, schedule = accelerator.prepare(job.network, adam, linear)
    identity = {**job.identity, **asdict(settings), "processes": accelerator.num_processes}
    checkpoint = Checkpoint(folder, accelerator, identity)
    progress = checkpoint.load()

    quiet = not accelerator.is_main_process
    remaining = steps[progress.step :]
    for step in tqdm(remaining, job.title, len(steps), initial=progress.step, disable=quiet):
        # Seeded at every step, so that a resumed run draws the same.
        torch.manual_seed(hash((settings.seed, progress.step, accelerator.process_index)))
        batch = job.collate(step.examples, progress.step / len(steps))
        with within_memory("lower --batch-size, or use a smaller model"):
            loss = network.train()(**send_to_device(batch, device, non_blocking=True))
            accelerator.backward(loss)
            accelerator.clip_grad_norm_(parameters, 1.0)
            optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        progress.step += 1
        progress.instances += step.instances
        if job.dev_score and (step.ends_epoch or _is_curve_point(progress.step, len(steps))):
            score = job.dev_score()
            _add_curve_point(progress, score, quiet)
            if step.ends_epoch:
                _end_epoch(job, progress, score, share_done=progress.step / len(steps))
        checkpoint.save_if_due(progress)
    accelerator.free_memory()

    if progress.best:
        job.network.load_state_dict(progress.best)
    finite = torch.stack([parameter.isfinite().all() for parameter in parameters]).all()
    if not finite or (job.dev_score and not progress.best):
        raise InputError(f"the training diverged; delete {folder}, and lower --learning-rate")
    return progress


def _plan_steps(job: Job, settings: Settings, accelerator: Accelerator) -> list[_Step]:
    """Every process takes a batch at every step; an epoch's first batches fill up its last step."""
    random = np.random.default_rng(settings.seed)
    processes = accelerator.num_processes
    steps = []
    for _ in range(settings.epochs):
        batches = shuffled_batches(job.lengths, job.sizes, settings.batch_size, random)
        for start in range(0, len(batches), processes):
            shares = [batches[(start + rank) % len(batches)] for rank in range(processes)]
            own, is_last = shares[accelerator.process_index], start + processes >= len(batches)
            steps.append(_Step(own, sum(map(len, shares)), is_last))
    return steps


def _optimiser(parameters: list[nn.Parameter], learning_rate: float) -> torch.optim.Optimizer:
    """Biases and the scales of norms do not decay."""
    groups = [
        {"params": [p for p in parameters if p.ndim > 1], "weight_decay": WEIGHT_DECAY},
        {"params": [p for p in parameters if p.ndim <= 1], "weight_decay": 0},
    ]
    return torch.optim.AdamW(groups, learning_rate, fused=True)


def _is_curve_point(step: int, steps: int) -> bool:
    """The steps double, so that the first points come soon, and all of them cost little."""
    doubling = step >= _FIRST_CURVE_STEP and step.bit_count() == 1
    return doubling and step < 0.9 * steps


def _add_curve_point(progress: Progress, score: DevScore, quiet: bool) -> None:
    progress.curve.append(CurvePoint(progress.instances, score.f1, score.loss))
    if not quiet:
        figures = f"dev F1 {score.f1:.1f}, loss {score.loss:.4f}"
        tqdm.write(f"After {progress.instances:,} instances: {figures}", sys.stderr)


def _end_epoch(job: Job, progress: Progress, score: DevScore, share_done: float) -> None:
    """Note the epoch's loss, and keep its weights if it is the lowest that counts."""
    lowest = progress.dev_loss[progress.best_epoch - 1] if progress.best_epoch else math.inf
    progress.dev_loss.append(score.loss)
    if score.loss < lowest and share_done > job.select_from:
        progress.best_epoch = len(progress.dev_loss)
        weights = job.network.state_dict()
        progress.best = {name: weight.to("cpu", copy=True) for name, weight in weights.items()}
