"""What the tagger learns: parts of speech, and how like a known use of a sense a word is."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

DIMENSIONS = 256
TAGS = "nvarx"  # x: a function word, such as the modal "can"
CORPUS, WRITTEN, GLOSS = range(3)  # where a reference comes from


class References(NamedTuple):
    """Known uses of senses, one to a row."""

    points: Tensor
    source: Tensor
    case: Tensor  # of the sense's spelling
    siblings: Tensor  # how many references the sense has
    uses: Tensor  # how often the corpora use the sense


class Network(nn.Module):
    mean: Tensor
    spread: Tensor
    temperature: Tensor

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(inputs))
        self.register_buffer("spread", torch.ones(inputs))
        self.register_buffer("temperature", torch.ones(()))
        self.tagger = nn.Sequential(nn.Linear(inputs, 128), nn.GELU(), nn.Linear(128, len(TAGS)))
        self.projection = nn.Linear(inputs, DIMENSIONS, bias=False)
        self.sharpness = nn.Parameter(torch.tensor(3.0))
        self.source_bias = nn.Parameter(torch.zeros(3))
        self.case_bias = nn.Parameter(torch.zeros(4, 4))
        self.sibling_weight = nn.Parameter(torch.tensor(-0.5))
        self.count_weight = nn.Parameter(torch.tensor(0.5))
        self.stranger = nn.Linear(DIMENSIONS, 1)
        self.stranger_bias = nn.Parameter(torch.zeros(4))

    def standardise(self, vectors: Tensor) -> Tensor:
        return (vectors.flatten(1).float() - self.mean) / self.spread

    def project(self, features: Tensor) -> Tensor:
        return nn.functional.normalize(self.projection(features), dim=1)

    def likeness(self, points: Tensor, cases: Tensor, references: References) -> Tensor:
        """A logit for each word and reference; a homonym sums its references' probabilities."""
        return (
            self.sharpness.exp() * (points @ references.points.T)
            + self.case_bias[cases][:, references.case]
            + self.source_bias[references.source]
            + self.sibling_weight * references.siblings.log()
            + self.count_weight * references.uses.log1p()
        )

    def strangeness(self, points: Tensor, cases: Tensor) -> Tensor:
        """The logit that a word is none of its references, as a name that WordNet lacks is."""
        logit: Tensor = self.stranger(points).squeeze(1)
        return self.sharpness.exp() * logit + self.stranger_bias[cases]
