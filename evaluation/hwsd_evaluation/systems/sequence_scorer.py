"""The network that gloss classifiers and GLUE's tasks share."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import torch
from accelerate.utils import send_to_device
from torch import Tensor, nn

from hwsd_evaluation.systems.architectures import architecture_of, trainable
from hwsd_evaluation.systems.batches import Inputs
from hwsd_resource.errors import InputError
from hwsd_resource.tagging.encoder import DTYPES, Encoder


@contextmanager
def within_memory(remedy: str) -> Iterator[None]:
    """Turn a GPU's lack of memory into an error that names the remedy."""
    try:
        yield
    except torch.OutOfMemoryError:
        raise InputError(f"the GPU is out of memory; {remedy}") from None


class SequenceScorer(nn.Module):
    """A pretrained model, and one linear layer on its aggregate token."""

    def __init__(self, encoder: Encoder, outputs: int) -> None:
        super().__init__()
        self.encoder = encoder
        self.architecture = architecture_of(encoder)
        self.body = trainable(encoder)
        self.head = nn.Linear(encoder.config.hidden_size, outputs, device="cpu")
        nn.init.normal_(self.head.weight, std=0.02)
        nn.init.zeros_(self.head.bias)

    def score_states(self, states: Tensor, attention_mask: Tensor) -> Tensor:
        """A line of scores for each sequence, from its tokens' states in the top layer."""
        if self.architecture.aggregate_last:
            lines = torch.arange(len(states), device=states.device)
            aggregate = states[lines, attention_mask.sum(dim=1) - 1]
        else:
            aggregate = states[:, 0]
        with torch.autocast(states.device.type, enabled=False):  # 16-bit scores would often tie
            scores: Tensor = self.head(aggregate.float())
        return scores

    def scores(self, inputs: Inputs) -> Tensor:
        """A line of scores for each sequence of a batch that is on the network's device."""
        return self.score_states(self.body(**inputs).last_hidden_state, inputs["attention_mask"])

    def infer(self, batches: Callable[[], Iterable[Inputs]]) -> Tensor:
        """The scores of every sequence that ``batches()`` gives, on the CPU and without dropout."""
        scores = self._infer(batches(), self.encoder.precision)
        if self.encoder.precision == "fp16" and not scores.isfinite().all():  # it overflowed
            scores = self._infer(batches(), "fp32")
        return scores

    @torch.no_grad()
    def _infer(self, batches: Iterable[Inputs], precision: str) -> Tensor:
        self.eval()
        device = self.encoder.device
        autocast = torch.autocast(device.type, DTYPES[precision], enabled=precision != "fp32")
        with within_memory("use a smaller model, or --cpu"), autocast:
            scores = [self.scores(send_to_device(b, device, non_blocking=True)) for b in batches]
        return torch.cat(scores).cpu()
