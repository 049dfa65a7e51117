"""What differs between families of pretrained models when they classify a whole sequence."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from hwsd_resource.errors import InputError
from hwsd_resource.tagging.encoder import DTYPES, Encoder

HIDDEN_DROPOUT = 0.2
MAX_TOKENS = 160


class Architecture(NamedTuple):
    dropout_setting: str
    aggregate_last: bool = False


ARCHITECTURES = {
    "bert": Architecture("hidden_dropout_prob"),
    "roberta": Architecture("hidden_dropout_prob"),
    "distilbert": Architecture("dropout"),
    "albert": Architecture("hidden_dropout_prob"),
    "bart": Architecture("dropout", aggregate_last=True),  # the decoder's state at the last </s>
    "xlnet": Architecture("dropout", aggregate_last=True),
    "electra": Architecture("hidden_dropout_prob"),
    "deberta-v2": Architecture("hidden_dropout_prob"),
    "mpnet": Architecture("hidden_dropout_prob"),
    "xlm-roberta": Architecture("hidden_dropout_prob"),
}


def architecture_of(encoder: Encoder) -> Architecture:
    kind = encoder.config.model_type
    if kind not in ARCHITECTURES:
        raise InputError(f"{encoder.name} is a {kind} model; use one of {', '.join(ARCHITECTURES)}")
    return ARCHITECTURES[kind]


def trainable(encoder: Encoder, loader: str = "AutoModel") -> Any:
    """A fresh copy of the pretrained model, in full precision and with the paper's dropout."""
    setting = {architecture_of(encoder).dropout_setting: HIDDEN_DROPOUT}
    model = encoder.load(loader, dtype=torch.float32, **setting)
    if encoder.config.is_encoder_decoder:
        model.config.use_cache = False
    return model


def padded(
    encoder: Encoder, tokens: Sequence[Sequence[int]], segments: Sequence[Sequence[int]]
) -> dict[str, Tensor]:
    """A model's inputs. XLNet is padded on the right too, since its positions are relative."""
    lengths = np.array([len(line) for line in tokens])
    mask = np.arange(lengths.max()) < lengths[:, None]
    inputs = {"attention_mask": mask.astype(np.int64)}
    columns = {"input_ids": (tokens, encoder.tokenizer.pad_token_id)}
    if encoder.config.model_type == "xlnet" or getattr(encoder.config, "type_vocab_size", 0) > 1:
        columns["token_type_ids"] = (segments, 0)
    for name, (lines, filler) in columns.items():
        inputs[name] = np.full(mask.shape, filler)
        inputs[name][mask] = np.concatenate(lines)
    return {name: torch.as_tensor(array) for name, array in inputs.items()}


class SequenceScorer(nn.Module):
    """A pretrained model, and one linear layer on its aggregate token."""

    def __init__(self, encoder: Encoder, outputs: int) -> None:
        super().__init__()
        self.family = architecture_of(encoder)
        self.body = trainable(encoder)
        self.head = nn.Linear(encoder.config.hidden_size, outputs)
        nn.init.normal_(self.head.weight, std=0.02)
        nn.init.zeros_(self.head.bias)

    def score_states(self, states: Tensor, attention_mask: Tensor) -> Tensor:
        if self.family.aggregate_last:
            aggregate = states[torch.arange(len(states)), attention_mask.sum(dim=1) - 1]
        else:
            aggregate = states[:, 0]
        with torch.autocast(states.device.type, enabled=False):  # 16-bit scores would often tie
            scores: Tensor = self.head(aggregate.float())
        return scores

    def scores(self, inputs: dict[str, Tensor]) -> Tensor:
        return self.score_states(self.body(**inputs)[0], inputs["attention_mask"])

    @torch.no_grad()
    def infer(self, inputs: dict[str, Tensor], encoder: Encoder) -> Tensor:
        device = self.eval().head.weight.device
        with torch.autocast(device.type, DTYPES[encoder.precision], encoder.precision != "fp32"):
            return self.scores({name: value.to(device) for name, value in inputs.items()}).cpu()
