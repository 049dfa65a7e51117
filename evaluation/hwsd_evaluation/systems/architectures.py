"""What differs between architectures of pretrained models when they classify a whole sequence."""

from typing import Any, NamedTuple

import torch

from hwsd_resource.errors import InputError
from hwsd_resource.tagging.encoder import Encoder

HIDDEN_DROPOUT = 0.2


class Architecture(NamedTuple):
    """How one type of model is set up and read."""

    dropout_setting: str  # the name of the hidden dropout in its configuration
    aggregate_last: bool = False  # whether its last token sums up a sequence, and not its first


# By the ``model_type`` in a model's config.json.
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
    """The encoder's architecture. One that cannot be fine-tuned here is an error."""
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
