"""Keep an unfinished fine-tuning on disk, so that a killed run can go on."""

import json
import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from pickle import UnpicklingError

import torch
from accelerate import Accelerator
from filelock import FileLock, Timeout

from hwsd_evaluation.systems.batches import BATCH_SEQUENCES
from hwsd_evaluation.systems.records import CurvePoint
from hwsd_resource._io.atomic import replacing_folder
from hwsd_resource.errors import InputError

CHECKPOINT_SECONDS = 120
_CHECKPOINT, _LOCK = "hwsd-checkpoint", "hwsd-lock"
_RUN, _PROGRESS = "run.json", "progress.pt"
_ONCE_FIXED = {"batch_size": BATCH_SEQUENCES}  # which older checkpoints therefore do not record


@dataclass
class Progress:
    """How far a fine-tuning has come."""

    step: int = 0
    dev_loss: list[float] = field(default_factory=list)  # after each epoch
    instances: int = 0
    curve: list[CurvePoint] = field(default_factory=list)
    best_epoch: int | None = None
    best: dict[str, torch.Tensor] | None = None  # that epoch's weights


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


class Checkpoint:
    """The saved state of the run in a workplace. ``identity`` is all that the run depends on."""

    def __init__(
        self, folder: Path, accelerator: Accelerator, identity: Mapping[str, object]
    ) -> None:
        self.folder = folder / _CHECKPOINT
        self.accelerator = accelerator
        self.identity = identity
        self.saved_at = time.monotonic()

    def save_if_due(self, progress: Progress) -> None:
        """Save the network, its optimiser and the progress, unless that was done lately."""
        due = time.monotonic() - self.saved_at >= CHECKPOINT_SECONDS
        if not (due and self.accelerator.is_main_process):
            return
        plain = {**vars(progress), "curve": list(map(asdict, progress.curve))}
        with replacing_folder(self.folder, lambda _: None) as draft:
            try:
                self.accelerator.save_state(str(draft), safe_serialization=False)
                torch.save(plain, draft / _PROGRESS)
            except RuntimeError as error:  # how torch reports a full disk
                raise OSError(f"cannot write {self.folder}; is the disk full?") from error
            (draft / _RUN).write_text(json.dumps(self.identity), "utf-8")
        self.saved_at = time.monotonic()

    def load(self) -> Progress:
        """Restore the network and its optimiser, and return the progress; none for a new run."""
        if not self.folder.exists():
            return Progress()
        fix = f"delete {self.folder} to start again"
        try:
            theirs = _ONCE_FIXED | json.loads((self.folder / _RUN).read_bytes())
            other = [name for name, ours in self.identity.items() if theirs.get(name) != ours]
            if not other:
                self.accelerator.load_state(str(self.folder))
                plain = torch.load(self.folder / _PROGRESS, "cpu", weights_only=True)
                curve = [CurvePoint(**point) for point in plain.pop("curve", [])]
                return Progress(**plain, curve=curve)
        except (OSError, ValueError, TypeError, RuntimeError, EOFError, UnpicklingError) as error:
            raise InputError(f"the checkpoint is damaged; {fix}") from error
        raise InputError(
            f"an unfinished run here differs in {', '.join(other)}; "
            f"repeat its command to finish it, or {fix}"
        )
