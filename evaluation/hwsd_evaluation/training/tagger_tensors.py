"""The tagger's material as tensors, on the device that fits it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from hwsd_evaluation.training.tagger_data import Material, Use
from hwsd_resource.tagging.network import References
from hwsd_resource.text.letter_case import Case


@dataclass(frozen=True)
class EncodedMaterial:
    """Material, with the vectors and the index in ``TAGS`` of every tagged word."""

    material: Material
    vectors: Tensor
    tags: Tensor
    use_rows: list[int]  # of each use, in vectors

    @property
    def device(self) -> torch.device:
        """Where the tensors are."""
        return self.vectors.device

    def uses(self, chosen: Sequence[int]) -> list[Use]:
        """The uses with these indexes."""
        return [self.material.uses[index] for index in chosen]

    def vectors_of(self, chosen: Sequence[int]) -> Tensor:
        """The vectors of the uses with these indexes."""
        return self.vectors[self.integers([self.use_rows[index] for index in chosen])]

    def integers(self, values: Sequence[int]) -> Tensor:
        """Whole numbers as a tensor on the device."""
        return torch.tensor(values, dtype=torch.int64, device=self.device)

    def references(self, points: Tensor, uses: Sequence[Use]) -> References:
        """These uses as references, given their points."""
        keys = [use.key or "" for use in uses]
        siblings = Counter(keys)
        return References(
            points=points,
            source=self.integers([use.source for use in uses]),
            case=self.integers([self.material.cases.get(key, Case.UNKNOWN) for key in keys]),
            siblings=self.integers([siblings[key] for key in keys]),
            uses=self.integers([self.material.counts[key] for key in keys]),
        )
