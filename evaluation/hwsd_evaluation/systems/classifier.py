"""Section 4.2 of the paper: a two-layer network on a frozen encoder's last four layers.

``wsd`` chooses among an entry's senses, with one output per synset; ``hd`` among its homonyms.
Only an instance's candidates are scored, so an instance with one candidate is never trained on.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import torch
from torch import Tensor, nn

from hwsd_evaluation.corpora.corpus import Corpus, Instance
from hwsd_evaluation.systems.batches import padded
from hwsd_evaluation.systems.choices import Answers, Choices
from hwsd_evaluation.systems.encoded import Encoded, encode
from hwsd_evaluation.systems.vector_cache import VectorCache
from hwsd_resource.enums import Level
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.inventory import live_successors
from hwsd_resource.store.parquet import metadata_of
from hwsd_resource.tagging.encoder import Encoder, fastest_precision

HIDDEN = 512
DROPOUT = 0.1
_INFERENCE_BATCH = 4096
_PADDING = -1
_UNSEEN = 0  # the output row of every candidate that training never saw; it scores zero


class Candidates(NamedTuple):
    """A batch's table of output rows, without its padding."""

    shape: torch.Size
    rows: Tensor  # each one once
    cells: Tensor  # each candidate's line and place in the table, and its index in ``rows``

    @classmethod
    def of(cls, table: Tensor, device: torch.device) -> "Candidates":
        """From a padded table on the CPU, where counting makes nothing wait for the device."""
        filled = (table != _PADDING).nonzero(as_tuple=True)
        rows, slots = table[filled].unique(return_inverse=True)
        parts = rows, torch.stack([*filled, slots])
        return cls(table.shape, *(part.to(device, non_blocking=True) for part in parts))


class Network(nn.Module):
    """A hidden layer, and a table of outputs of which each instance uses a few rows."""

    def __init__(self, inputs: int, outputs: int, device: torch.device) -> None:
        super().__init__()
        self.in_bf16 = fastest_precision(device) == "bf16"
        self.hidden = nn.Sequential(
            nn.Flatten(),
            nn.BatchNorm1d(inputs, affine=False, device="cpu"),  # the next layer scales and shifts
            nn.Linear(inputs, HIDDEN, device="cpu"),
            nn.SiLU(),
            nn.Dropout(DROPOUT),
        )
        # A row holds an output's weights and its bias. Untrained rows tie, and the first wins.
        self.output = nn.Embedding(outputs + 1, HIDDEN + 1, device="cpu")
        nn.init.zeros_(self.output.weight)
        self.to(device)  # only now, so that a seed gives the same weights on every device

    def forward(self, vectors: Tensor, candidates: Candidates, outputs: Tensor) -> Tensor:
        """The candidates' logits, padded with minus infinity. ``outputs`` holds their ``rows``."""
        device = vectors.device
        lines, places, slots = candidates.cells
        with torch.autocast(device.type, torch.bfloat16, enabled=self.in_bf16):
            hidden = self.hidden(vectors.to(torch.bfloat16 if self.in_bf16 else torch.float32))
        hidden = nn.functional.pad(hidden.float(), (0, 1), value=1.0)
        scores = (hidden.index_select(0, lines) * outputs.index_select(0, slots)).sum(dim=1)
        logits = torch.full(candidates.shape, -torch.inf, device=device)
        return logits.index_put((lines, places), scores)


class Classifier:
    """A network, with the names of its outputs: synset ids or homonym ids."""

    def __init__(
        self, choices: Choices, outputs: Sequence[str], inputs: int, device: torch.device
    ) -> None:
        self.choices = choices
        self.outputs = outputs
        self.device = device
        self.network = Network(inputs, len(outputs), device)

    def candidate_rows(self, instances: Sequence[Instance]) -> Tensor:
        """For each instance, the output rows of its candidates; padded, and on the CPU."""
        entries = list(dict.fromkeys(instance.entry for instance in instances))
        rows = ([row for _, row in self._answers_and_rows(entry)] for entry in entries)
        line_of = {entry: line for line, entry in enumerate(entries)}
        return padded(rows, _PADDING)[[line_of[instance.entry] for instance in instances]]

    @torch.no_grad()
    def logits(self, data: Encoded) -> Tensor:
        """For each instance, the logits of its candidates; padded, and on the CPU."""
        self.network.eval()
        batches = zip(
            torch.from_numpy(data.vectors).split(_INFERENCE_BATCH),
            self.candidate_rows(data.instances).split(_INFERENCE_BATCH),
            strict=True,
        )
        logits = []
        for vectors, table in batches:
            candidates = Candidates.of(table, self.device)
            outputs = self.network.output(candidates.rows)
            logits.append(self.network(vectors.to(self.device), candidates, outputs))
        return torch.cat(logits).cpu()

    def predict(
        self, instances: Sequence[Instance], data: Encoded, within: Answers | None = None
    ) -> Answers:
        """An answer for each instance; ``data`` has those with several candidates.

        ``within`` restricts the senses of each instance id to one homonym.
        """
        answers = self.choices.first_answers(instances)
        if data.instances:
            for instance, logits in zip(data.instances, self.logits(data).tolist(), strict=True):
                scores: dict[str, float] = {}
                for (answer, _), logit in zip(
                    self._answers_and_rows(instance.entry), logits, strict=False
                ):
                    scores[answer] = max(logit, scores.get(answer, logit))
                answers[instance.id] = self.choices.best(instance, scores, within)
        return answers

    def _answers_and_rows(self, entry: Entry) -> list[tuple[str, int]]:
        """Each candidate with its output row; a homonym merged since training has several."""
        names = zip(self.choices.candidates[entry], self.choices.outputs(entry), strict=True)
        return [(answer, row) for answer, name in names for row in self._rows.get(name, [_UNSEEN])]

    @cached_property
    def _rows(self) -> dict[str, list[int]]:
        """By an output's name. The row of a homonym that was retired goes to its successors."""
        retired = metadata_of(self.choices.lexicon.table).retired
        rows = defaultdict(list)
        for row, name in enumerate(self.outputs, 1):
            for heir in live_successors(name, retired) if name in retired else [name]:
                rows[heir].append(row)
        return rows


@dataclass(frozen=True)
class FrozenSystem:
    """A classifier, with the encoder whose vectors it reads."""

    classifier: Classifier
    encoder: Encoder

    @property
    def level(self) -> Level:
        """What it answers with."""
        return self.classifier.choices.level

    def predict(self, corpus: Corpus, within: Answers | None = None) -> Answers:
        """An answer for each instance of a corpus, as ``Classifier.predict`` gives it."""
        data = encode(VectorCache(self.encoder), corpus, self.classifier.choices.candidates)
        return self.classifier.predict(corpus.instances, data, within)
