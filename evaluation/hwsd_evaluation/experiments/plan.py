"""What a user asks `validate` to run."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from hwsd_evaluation.experiments.steps import STEPS
from hwsd_resource.errors import InputError


@dataclass(frozen=True)
class ValidationPlan:
    """The options of the experiments, as `hwsd-build validate` has them."""

    device: str | None = None
    models: Sequence[str] = ()  # by default bert, or a small model in a quick run
    only: Sequence[str] = ()  # of the steps
    systems: Sequence[Path] = ()  # folders of trained systems
    test: str | None = None  # a corpus, in place of our split's and the further test sets
    quick: bool = False
    seed: int = 0

    def __post_init__(self) -> None:
        for step in self.only:
            if step not in STEPS:
                raise InputError(f"unknown step {step!r}; use {', '.join(STEPS)}")
