"""Fine-tune a network with Accelerate: mixed precision, several processes, and checkpoints."""

import json
import math
import shutil
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, NamedTuple

import numpy as np
import torch
from accelerate import Accelerator, DistributedDataParallelKwargs
from accelerate.utils import send_to_device
from filelock import FileLock, Timeout
from torch import nn
from tqdm import tqdm
from transformers import get_linear_schedule_with_warmup

from hwsd_resource._io.atomic import replacing_folder
from hwsd_resource.errors import InputError
from hwsd_resource.tagging.encoder import Encoder

BATCH_SEQUENCES = 32
WARM_UP = 0.1
WEIGHT_DECAY = 0.01
CHECKPOINT_SECONDS = 120
_CHECKPOINT, _LOCK = "hwsd-checkpoint", "hwsd-lock"
_POOL_BATCHES = 8  # times the batch size is how many examples are sorted by length together
_FIRST_CURVE_STEP = 64


@dataclass(frozen=True)
class Settings:
    epochs: int = 3
    learning_rate: float = 2e-5
    max_instances: int | None = None
    seed: int = 0
    batch_size: int = BATCH_SEQUENCES

    def sample(self, total: int) -> list[int]:
        chosen = np.random.default_rng(self.seed).permutation(total)[: self.max_instances]
        return sorted(chosen.tolist())


class DevScore(NamedTuple):
    """How a network does on the dev set."""

    loss: float
    f1: float


@dataclass
class Job:
    """A network whose ``forward`` takes what ``collate`` gives, and returns the loss."""

    network: nn.Module
    lengths: Sequence[int]  # of each example, in tokens
    sizes: Sequence[int]  # of each example, in sequences
    collate: Callable[[list[int], float], dict[str, Any]]  # examples, and the share of steps done
    identity: dict[str, Any]  # what a checkpoint must have been made with
    dev_score: Callable[[], DevScore] | None = None  # without it, the last weights are kept
    select_from: float = 0  # the share of steps before which no weights are kept


@dataclass
class _Progress:
    step: int = 0
    dev_loss: list[float] = field(default_factory=list)
    instances: int = 0
    curve: list[dict[str, float]] = field(default_factory=list)
    best_epoch: int | None = None
    best: dict[str, torch.Tensor] | None = None


def accelerator_for(encoder: Encoder) -> Accelerator:
    return Accelerator(
        cpu=encoder.device.type == "cpu",
        mixed_precision="no" if encoder.precision == "fp32" else encoder.precision,
        step_scheduler_with_optimizer=False,
        kwargs_handlers=[DistributedDataParallelKwargs(find_unused_parameters=True)],
    )


def packed(order: Sequence[int], sizes: Sequence[int], limit: int) -> list[list[int]]:
    """Batches of at most ``limit`` sequences. An example is never split; a larger one is alone."""
    batches: list[list[int]] = []
    room = 0
    for example in order:
        if sizes[example] > room:
            batches.append([])
            room = limit
        batches[-1].append(example)
        room -= sizes[example]
    return batches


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


@contextmanager
def workplace(folder: Path, accelerator: Accelerator) -> Iterator[None]:
    """Hold a folder for one run. Its checkpoint goes once the run has succeeded."""
    with ExitStack() as stack:
        if accelerator.is_main_process:
            folder.mkdir(parents=True, exist_ok=True)
            try:
                lock = FileLock(folder / _LOCK).acquire(timeout=0)
            except Timeout:
                raise InputError(f"another run is training in {folder}; wait for it") from None
            stack.callback(_remove_if_unused, folder)
            stack.enter_context(lock)
        accelerator.wait_for_everyone()
        yield
        if accelerator.is_main_process:
            shutil.rmtree(folder / _CHECKPOINT, ignore_errors=True)


def _remove_if_unused(folder: Path) -> None:
    if all(path.name == _LOCK or ".hwsd-" in path.name for path in folder.iterdir()):
        shutil.rmtree(folder)


def fine_tune(
    job: Job, settings: Settings, accelerator: Accelerator, folder: Path, title: str
) -> dict[str, Any]:
    """Train in place, going on from the checkpoint in ``folder`` if there is one."""
    random = np.random.default_rng(settings.seed)
    steps: list[tuple[int, list[int]]] = []
    processes, rank = accelerator.num_processes, accelerator.process_index
    for epoch in range(1, settings.epochs + 1):
        batches = shuffled_batches(job.lengths, job.sizes, settings.batch_size, random)
        starts = range(0, len(batches), processes)
        steps += [(epoch, batches[(start + rank) % len(batches)]) for start in starts]

    parameters = list(job.network.to(accelerator.device).parameters())
    groups = [
        {"params": [p for p in parameters if p.ndim > 1], "weight_decay": WEIGHT_DECAY},
        {"params": [p for p in parameters if p.ndim <= 1], "weight_decay": 0},
    ]
    adam = torch.optim.AdamW(groups, settings.learning_rate, fused=True)
    linear = get_linear_schedule_with_warmup(adam, int(WARM_UP * len(steps)), len(steps))
    network, optimiser, schedule = accelerator.prepare(job.network, adam, linear)
    identity = {**job.identity, **vars(settings), "processes": processes}
    checkpoint = _Checkpoint(folder / _CHECKPOINT, accelerator, identity)
    progress = checkpoint.load()

    quiet = not accelerator.is_main_process
    remaining = range(progress.step, len(steps))
    for step in tqdm(remaining, title, len(steps), initial=progress.step, disable=quiet):
        epoch, examples = steps[step]
        torch.manual_seed(hash((settings.seed, step, rank)))  # so a resumed run draws the same
        batch = send_to_device(job.collate(examples, step / len(steps)), accelerator.device)
        try:
            accelerator.backward(network.train()(**batch))
        except torch.OutOfMemoryError:
            raise InputError("the GPU is out of memory; use a smaller model, or --cpu") from None
        accelerator.clip_grad_norm_(parameters, 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        progress.step = step + 1
        progress.instances += len(examples) * processes
        ends_epoch = progress.step == len(steps) or steps[progress.step][0] > epoch
        if job.dev_score and (ends_epoch or _is_curve_point(progress.step, len(steps))):
            loss, f1 = job.dev_score()
            progress.curve.append({"instances": progress.instances, "f1": f1, "loss": loss})
            if not quiet:
                message = f"After {progress.instances:,} instances: dev F1 {f1:.1f}"
                tqdm.write(f"{message}, loss {loss:.4f}", sys.stderr)
        if job.dev_score and ends_epoch:
            progress.dev_loss.append(loss)
            lowest = progress.dev_loss[progress.best_epoch - 1] if progress.best_epoch else math.inf
            if loss < lowest and progress.step / len(steps) > job.select_from:
                progress.best_epoch = epoch
                weights = job.network.state_dict()
                progress.best = {name: w.to("cpu", copy=True) for name, w in weights.items()}
        checkpoint.save_if_due(progress)
    accelerator.free_memory()
    if progress.best:
        job.network.load_state_dict(progress.best)
    if not all(parameter.isfinite().all() for parameter in parameters):
        raise InputError(f"the training diverged; delete {folder}, and lower --learning-rate")
    return {
        "steps": len(steps),
        "processes": processes,
        "dev_loss": progress.dev_loss,
        "best_epoch": progress.best_epoch,
        "curve": progress.curve,
    }


def _is_curve_point(step: int, steps: int) -> bool:
    """The steps double, so that the first points come soon, and all of them cost little."""
    doubling = step >= _FIRST_CURVE_STEP and step.bit_count() == 1
    return doubling and step < 0.9 * steps


class _Checkpoint:
    def __init__(self, folder: Path, accelerator: Accelerator, identity: dict[str, Any]) -> None:
        self.folder, self.accelerator, self.identity = folder, accelerator, identity
        self.saved_at = time.monotonic()

    def save_if_due(self, progress: _Progress) -> None:
        due = time.monotonic() - self.saved_at >= CHECKPOINT_SECONDS
        if due and self.accelerator.is_main_process:
            with replacing_folder(self.folder, lambda _: None) as draft:
                try:
                    self.accelerator.save_state(str(draft), safe_serialization=False)
                    torch.save(vars(progress), draft / "progress.pt")
                except RuntimeError as error:  # how torch reports a full disk
                    raise OSError(f"cannot write {self.folder}; is the disk full?") from error
                (draft / "run.json").write_text(json.dumps(self.identity))
            self.saved_at = time.monotonic()

    def load(self) -> _Progress:
        if not self.folder.exists():
            return _Progress()
        fix = f"delete {self.folder} to start again"
        try:
            theirs = json.loads((self.folder / "run.json").read_bytes())
            if other := [name for name, ours in self.identity.items() if theirs.get(name) != ours]:
                raise InputError(
                    f"an unfinished run here differs in {', '.join(other)}; "
                    f"repeat its command to finish it, or {fix}"
                )
            self.accelerator.load_state(str(self.folder))
            return _Progress(**torch.load(self.folder / "progress.pt", "cpu", weights_only=True))
        except InputError:
            raise
        except (OSError, ValueError, RuntimeError, EOFError, UnpicklingError) as error:
            raise InputError(f"the checkpoint is damaged; {fix}") from error
