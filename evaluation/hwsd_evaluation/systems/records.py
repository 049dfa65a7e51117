"""How a system was trained, as its folder records it and `train --json` prints it."""

from dataclasses import dataclass

from hwsd_evaluation.systems.batches import BATCH_SEQUENCES


@dataclass(frozen=True)
class CurvePoint:
    """How a network did on the dev set, after it had seen so many training instances."""

    instances: int
    f1: float
    loss: float


@dataclass(frozen=True)
class ClassifierRecord:
    """The training of a ``wsd`` or ``hd`` system."""

    instances: int
    dev_accuracy: list[float]  # after each epoch
    train: str
    dev: str
    seed: int

    def __str__(self) -> str:
        return f"{max(self.dev_accuracy):.2f}% right on the ambiguous dev instances"


@dataclass(frozen=True)
class GlossRecord:
    """The training of a gloss classifier. A new field needs a default, for older folders."""

    steps: int
    processes: int
    dev_loss: list[float]  # after each epoch
    best_epoch: int  # from 1
    train: str
    instances: int
    dev: str
    dev_instances: int
    epochs: int
    learning_rate: float
    max_instances: int | None
    seed: int
    precision: str
    batch_size: int = BATCH_SEQUENCES
    max_per_word: int | None = None
    max_wrong: int | None = None
    first_sense_f1: float | None = None  # on the dev set
    curve: tuple[CurvePoint, ...] = ()

    def __str__(self) -> str:
        loss = self.dev_loss[self.best_epoch - 1]
        return f"epoch {self.best_epoch}, with a dev loss of {loss:.4f}"
