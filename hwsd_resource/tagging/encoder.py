"""Contextual vectors of target words, from any Hugging Face encoder."""

import os
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.utils.rnn import pad_sequence

from hwsd_resource.errors import InputError
from hwsd_resource.tagging.pretrained import Pretrained
from hwsd_resource.text.passages import Passage

# The four models of Proietti et al. (2024).
PRESETS = {
    "bert": "google-bert/bert-large-cased",
    "roberta": "FacebookAI/roberta-large",
    "electra": "google/electra-large-discriminator",
    "deberta": "microsoft/deberta-v3-large",
}
_FULL_NAMES = {name.partition("/")[2]: name for name in PRESETS.values()}
LAYERS = 4
MAX_TOKENS = 512
_BATCH_TOKENS = {"cpu": 1024, "accelerator": 65536}
DTYPES = {"bf16": torch.bfloat16, "fp16": torch.float16, "fp32": torch.float32}
TREEBANK = {"``": '"', "''": '"', "-LRB-": "(", "-RRB-": ")"}

Vectors = NDArray[np.float16]


class _Window(NamedTuple):
    """A stretch of a passage that the model reads at once."""

    tokens: list[int]
    positions: list[int]  # of targets, in tokens
    rows: list[int]  # of the same targets, in the result


def choose_device(name: str | None = None) -> torch.device:
    """The named device, or else a GPU if there is one."""
    try:
        device = torch.device(name or ("cuda" if torch.cuda.is_available() else "cpu"))
    except RuntimeError as error:
        raise InputError(f"unknown device {name!r}; use cpu, cuda or cuda:N") from error
    if device.type == "cuda" and not torch.cuda.is_available():
        raise InputError("PyTorch finds no CUDA device here; use --cpu (device='cpu' in Python)")
    if device.type == "cuda" and device.index and device.index >= torch.cuda.device_count():
        raise InputError(f"there is no {device}; the last is cuda:{torch.cuda.device_count() - 1}")
    return device


def fastest_precision(device: torch.device) -> str:
    """The key in ``DTYPES`` of the fastest type that this very device has in hardware."""
    if device.type == "cuda":
        # torch.cuda.is_bf16_supported would ask the current card, which may be another.
        generation, _ = torch.cuda.get_device_capability(device)
        return "bf16" if generation >= 8 or torch.version.hip else "fp16"
    native = getattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)()
    return "bf16" if device.type == "cpu" and native else "fp32"


class Encoder:
    """A preset, a hub name or a local folder. The weights load when they are first needed."""

    def __init__(
        self,
        model: str | os.PathLike[str],
        device: str | None = None,
        precision: str | None = None,
        revision: str | None = None,
    ) -> None:
        name = os.fspath(model)
        self.local = os.path.isdir(name)
        self.name = os.path.abspath(name) if self.local else (PRESETS | _FULL_NAMES).get(name, name)
        self.device = choose_device(device)
        self.precision = precision or fastest_precision(self.device)
        if self.precision not in DTYPES:
            raise InputError(f"unknown precision {precision!r}; use {', '.join(DTYPES)}")
        self.batch_tokens = _BATCH_TOKENS["cpu" if self.device.type == "cpu" else "accelerator"]
        self._files = Pretrained(self.name, revision)
        self._dtype = DTYPES[self.precision]

    def load(self, loader: str, **options: Any) -> Any:
        """A fresh object of transformers' class ``loader``, such as AutoModel, on the CPU."""
        return self._files.load(loader, **options)

    @cached_property
    def config(self) -> Any:
        """The model's configuration, which needs no weights."""
        return self.load("AutoConfig")

    @cached_property
    def tokenizer(self) -> Any:
        """The model's tokenizer, ready for text that is already split into words."""
        # Without the prefix space, byte-level tokenizers take each word for the end of another.
        return self.load("AutoTokenizer", add_prefix_space=True)

    @cached_property
    def model(self) -> Any:
        """The model on its device, less any decoder."""
        model = self.load("AutoModel", dtype=self._dtype)
        if self.config.model_type == "xlnet":  # its attention weights ignore the type asked for
            model = model.to(self._dtype)
        return (model.get_encoder() if self.config.is_encoder_decoder else model).to(self.device)

    def unload(self) -> None:
        """Free the weights' memory. They load again if they are needed."""
        self.__dict__.pop("model", None)

    @cached_property
    def version(self) -> str:
        """Changes when the weights do: the hub's commit, or a hash of the folder's files."""
        return self._files.version()

    @property
    def shape(self) -> tuple[int, int]:
        """Of one target's vectors: the last layers, the topmost last, and their width."""
        return min(LAYERS, self.config.num_hidden_layers), self.config.hidden_size

    def encode(self, passages: Sequence[Passage]) -> Vectors:
        """The vectors of each target's first subword, in the passages' order. All are finite."""
        vectors = np.empty((sum(len(p.targets) for p in passages), *self.shape), np.float16)
        pending = sorted(self._windows(passages), key=lambda window: len(window.tokens))
        while pending:
            longest = len(pending[-1].tokens)
            batch = pending[-max(1, self.batch_tokens // longest) :]
            try:
                encoded = self._forward(batch)
            except torch.OutOfMemoryError:
                if len(batch) == 1:
                    message = f"{self.name} does not fit on {self.device}; use --cpu"
                    raise InputError(message) from None
                self.batch_tokens = len(batch) * longest // 2
                continue
            if np.isfinite(encoded).all():
                vectors[[row for window in batch for row in window.rows]] = encoded
                del pending[-len(batch) :]
            else:
                self._widen_after_overflow()
        return vectors

    def _widen_after_overflow(self) -> None:
        """Go on in fp32, since some models' inner values are out of fp16's range."""
        if self._dtype != torch.float16:
            raise InputError(
                f"{self.name} gives vectors that are not finite, or that overflow the 16 bits "
                "they are kept in; its weights may be damaged, so use another model"
            )
        self._dtype = torch.float32
        self.unload()

    def _forward(self, batch: list[_Window]) -> Vectors:
        lines = [torch.tensor(window.tokens, dtype=torch.int64) for window in batch]
        padding = self.tokenizer.pad_token_id or 0
        tokens = pad_sequence(lines, batch_first=True, padding_value=padding)
        mask = pad_sequence([torch.ones_like(line) for line in lines], batch_first=True)
        targets = [(line, at) for line, window in enumerate(batch) for at in window.positions]
        target_lines, target_positions = torch.tensor(targets, device=self.device).T
        model = self.model
        with torch.inference_mode():
            layers = model(
                input_ids=tokens.to(self.device),
                attention_mask=mask.to(self.device),
                output_hidden_states=True,
            ).hidden_states[-self.shape[0] :]
            vectors = [layer[target_lines, target_positions] for layer in layers]
            return torch.stack(vectors, dim=1).half().cpu().numpy()

    @cached_property
    def _special_tokens(self) -> tuple[list[int], list[int]]:
        """Those that go before a text, and those that go after it."""
        probe = self.tokenizer(["a"], is_split_into_words=True)
        inner = [i for i, word in enumerate(probe.word_ids()) if word is not None]
        return probe["input_ids"][: inner[0]], probe["input_ids"][inner[-1] + 1 :]

    @cached_property
    def _room(self) -> int:
        """How many of a text's own tokens fit in one window."""
        limit: int = min(MAX_TOKENS, self.tokenizer.model_max_length)
        positions = getattr(self.config, "max_position_embeddings", 0)
        if 0 < positions < limit:
            limit = positions - 2  # RoBERTa reserves two
        return limit - sum(map(len, self._special_tokens))

    def _windows(self, passages: Sequence[Passage]) -> Iterator[_Window]:
        """A passage whole if it fits, or else in windows that have its targets in the middle."""
        if not passages:
            return
        before, after = self._special_tokens
        room, stride = self._room, self._room // 2
        encodings = self.tokenizer(
            [[TREEBANK.get(word, word) for word in passage.words] for passage in passages],
            is_split_into_words=True,
            add_special_tokens=False,
            return_attention_mask=False,
            verbose=False,
        ).encodings
        row = 0
        for passage, encoding in zip(passages, encodings, strict=True):
            # A word with no token, such as a zero-width space, takes its neighbour's.
            tokens, owners = encoding.ids or [self.tokenizer.unk_token_id], encoding.word_ids
            windows: dict[int, _Window] = {}
            for target in passage.targets:
                position = min(bisect_left(owners, target), len(tokens) - 1)
                start = position // stride * stride - room // 4
                start = max(0, min(start, len(tokens) - room))
                if start not in windows:
                    framed = [*before, *tokens[start : start + room], *after]
                    windows[start] = _Window(framed, [], [])
                windows[start].positions.append(len(before) + position - start)
                windows[start].rows.append(row)
                row += 1
            yield from windows.values()
