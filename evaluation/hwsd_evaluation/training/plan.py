"""What a user asks to have trained."""

from dataclasses import dataclass

from hwsd_evaluation.systems.methods import Method
from hwsd_evaluation.training.settings import Settings
from hwsd_resource.enums import Level
from hwsd_resource.errors import InputError

_GLOSS_ONLY = ("level", "learning_rate", "max_instances", "max_per_word", "max_wrong", "batch_size")


@dataclass(frozen=True)
class TrainingPlan:
    """The options of `hwsd-build train`, by the same names. None stands for a method's default."""

    method: Method
    model: str | None = None
    level: Level | None = None
    train: str | None = None  # this and the next two are corpora, by name or path
    dev: str | None = None
    test: str | None = None  # only to keep its text out of training
    epochs: int | None = None
    learning_rate: float | None = None
    max_instances: int | None = None
    max_per_word: int | None = None  # instances of one entry
    max_wrong: int | None = None  # wrong candidates that are scored for one instance
    batch_size: int | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        given = [name for name in _GLOSS_ONLY if getattr(self, name) is not None]
        if given and not self.method.reads_glosses:
            options = ", ".join(f"--{name.replace('_', '-')}" for name in given)
            raise InputError(f"{options}: only for lmgc and lmgc-m, not for {self.method}")

    @property
    def settings(self) -> Settings:
        """Those of a gloss classifier's fine-tuning."""
        return Settings.given(
            epochs=self.epochs,
            learning_rate=self.learning_rate,
            max_instances=self.max_instances,
            seed=self.seed,
            batch_size=self.batch_size,
        )
