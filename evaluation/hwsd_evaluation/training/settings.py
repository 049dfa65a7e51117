"""The settings of a fine-tuning. The defaults are those of Wahle et al. (2021)."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from hwsd_evaluation.systems.batches import BATCH_SEQUENCES
from hwsd_resource.errors import InputError


@dataclass(frozen=True)
class Settings:
    """How long and how fast a network is fine-tuned, and on how much."""

    epochs: int = 3
    learning_rate: float = 2e-5
    max_instances: int | None = None
    seed: int = 0
    batch_size: int = BATCH_SEQUENCES

    def __post_init__(self) -> None:
        if not 0 < self.learning_rate < math.inf:
            raise InputError("--learning-rate must be above 0, such as 2e-5")

    @classmethod
    def given(cls, **values: Any) -> "Settings":
        """These settings, with the default for each that is None."""
        return cls(**{name: value for name, value in values.items() if value is not None})

    def sample(self, total: int) -> list[int]:
        """Which of so many examples are trained on, in their own order."""
        chosen = np.random.default_rng(self.seed).permutation(total)[: self.max_instances]
        return sorted(chosen.tolist())
