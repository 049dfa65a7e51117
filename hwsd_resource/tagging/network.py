"""What the tagger learns: parts of speech, and how like a known use of a sense a word is."""

from enum import IntEnum
from typing import NamedTuple

import torch
from torch import Tensor, nn

from hwsd_resource.enums import Pos
from hwsd_resource.text.letter_case import Case

DIMENSIONS = 256
FUNCTION_WORD = "x"  # such as the modal "can"
TAGS = (*Pos, FUNCTION_WORD)
_TAGGER_WIDTH = 128


class Source(IntEnum):
    """Where a reference comes from. Fitted taggers store these numbers."""

    CORPUS = 0
    WRITTEN = 1
    GLOSS = 2


class References(NamedTuple):
    """Known uses of senses, one to a row of each tensor."""

    points: Tensor
    source: Tensor
    case: Tensor  # of the sense's spelling
    siblings: Tensor  # how many references the sense has
    uses: Tensor  # how often the corpora use the sense

    def select(self, rows: list[int]) -> "References":
        """Only these rows."""
        return References(*(column[rows] for column in self))

    def extended(self, more: "References") -> "References":
        """These rows, and then those of ``more``."""
        return References(*map(torch.cat, zip(self, more, strict=True)))


class Network(nn.Module):
    """The small layers on top of a frozen encoder, whose vectors have ``inputs`` numbers."""

    mean: Tensor
    spread: Tensor
    temperature: Tensor

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(inputs))
        self.register_buffer("spread", torch.ones(inputs))
        self.register_buffer("temperature", torch.ones(()))
        self.tagger = nn.Sequential(
            nn.Linear(inputs, _TAGGER_WIDTH), nn.GELU(), nn.Linear(_TAGGER_WIDTH, len(TAGS))
        )
        self.projection = nn.Linear(inputs, DIMENSIONS, bias=False)
        self.sharpness = nn.Parameter(torch.tensor(3.0))
        self.source_bias = nn.Parameter(torch.zeros(len(Source)))
        self.case_bias = nn.Parameter(torch.zeros(len(Case), len(Case)))
        self.sibling_weight = nn.Parameter(torch.tensor(-0.5))
        self.count_weight = nn.Parameter(torch.tensor(0.5))
        self.stranger = nn.Linear(DIMENSIONS, 1)
        self.stranger_bias = nn.Parameter(torch.zeros(len(Case)))

    def standardise(self, vectors: Tensor) -> Tensor:
        """The encoder's vectors as features: one row a word, of mean 0 and spread 1."""
        return (vectors.flatten(1).float() - self.mean) / self.spread

    def project(self, features: Tensor) -> Tensor:
        """Features as points on the unit sphere, where uses of one homonym lie close."""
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
