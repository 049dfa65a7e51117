"""Group sequences of tokens into batches, and pad a batch into a model's inputs."""

from collections.abc import Iterable, Sequence

import numpy as np
import torch
from torch import Tensor

from hwsd_resource.tagging.encoder import Encoder

MAX_TOKENS = 160
BATCH_SEQUENCES = 32

Inputs = dict[str, Tensor]  # a model's keyword arguments


def padded(lines: Iterable[Sequence[int]], filler: int = 0) -> Tensor:
    """A table of 64-bit integers on the CPU, with its short lines filled on the right."""
    lines = list(lines)
    table = np.full((len(lines), max(map(len, lines))), filler, np.int64)
    for row, line in zip(table, lines, strict=True):  # a tensor for each line would starve a GPU
        row[: len(line)] = line
    return torch.from_numpy(table)


def model_inputs(
    encoder: Encoder, tokens: Sequence[Sequence[int]], segments: Sequence[Sequence[int]]
) -> Inputs:
    """A batch's inputs. XLNet is padded on the right too, since its positions are relative."""
    inputs = {
        "input_ids": padded(tokens, encoder.tokenizer.pad_token_id),
        "attention_mask": padded([1] * len(line) for line in tokens),
    }
    if encoder.config.model_type == "xlnet" or getattr(encoder.config, "type_vocab_size", 0) > 1:
        inputs["token_type_ids"] = padded(segments)
    return inputs


def packed(order: Iterable[int], sizes: Sequence[int], limit: int) -> list[list[int]]:
    """Batches of at most ``limit`` sequences. An example is never split; a larger one is alone."""
    batches: list[list[int]] = []
    room = 0
    for example in order:
        if sizes[example] > room:
            batches.append([])
            room = limit
        batches[-1].append(example)
        room -= sizes[example]
    return batches


def inference_batches(
    encoder: Encoder, lengths: Sequence[int], sizes: Sequence[int]
) -> list[list[int]]:
    """The examples' indexes, shortest first, in batches that fill the encoder's device."""
    order = sorted(range(len(lengths)), key=lengths.__getitem__)
    return packed(order, sizes, max(BATCH_SEQUENCES, encoder.batch_tokens // MAX_TOKENS))
