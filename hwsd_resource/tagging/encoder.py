"""Contextual vectors of target words, from any Hugging Face encoder."""

import hashlib
import os
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from hwsd_resource._io.atomic import sha256_of
from hwsd_resource.errors import InputError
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
    return device


def fastest_precision(device: torch.device) -> str:
    if device.type == "cuda":
        return "bf16" if torch.cuda.is_bf16_supported(including_emulation=False) else "fp16"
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
        self.revision = revision
        self.device = choose_device(device)
        self.precision = precision or fastest_precision(self.device)
        if self.precision not in DTYPES:
            raise InputError(f"unknown precision {precision!r}; use {', '.join(DTYPES)}")
        self.batch_tokens = _BATCH_TOKENS["cpu" if self.device.type == "cpu" else "accelerator"]

    def load(self, loader: str, **options: Any) -> Any:
        import transformers

        transformers.logging.set_verbosity_error()  # unused pre-training heads are expected
        transformers.logging.disable_progress_bar()
        try:
            load = getattr(transformers, loader).from_pretrained
            return load(self.name, revision=self.revision, **options)
        except (OSError, ValueError) as error:
            reason = str(error).partition("\n")[0]
            raise InputError(f"cannot load the model {self.name}: {reason}") from error

    @cached_property
    def config(self) -> Any:
        return self.load("AutoConfig")

    @cached_property
    def tokenizer(self) -> Any:
        # Without the prefix space, byte-level tokenizers take each word for the end of another.
        return self.load("AutoTokenizer", add_prefix_space=True)

    @cached_property
    def model(self) -> Any:
        model = self.load("AutoModel", dtype=DTYPES[self.precision])
        return (model.get_encoder() if self.config.is_encoder_decoder else model).to(self.device)

    def unload(self) -> None:
        self.__dict__.pop("model", None)

    @cached_property
    def version(self) -> str:
        """Changes when the weights do: the hub's commit, or a hash of the folder's files."""
        if not self.local:
            from transformers.utils.hub import cached_file

            _ = self.config  # fails with a clear message
            return Path(
                str(cached_file(self.name, "config.json", revision=self.revision))
            ).parent.name
        digest = hashlib.sha256()
        for path in sorted(Path(self.name).iterdir()):
            if path.is_file():
                digest.update(f"{path.name} {sha256_of(path)}".encode())
        return digest.hexdigest()[:40]

    @property
    def shape(self) -> tuple[int, int]:
        """Of one target's vectors: the last layers, the topmost last, and their width."""
        return min(LAYERS, self.config.num_hidden_layers), self.config.hidden_size

    def encode(self, passages: Sequence[Passage]) -> Vectors:
        """Each target's first subword, in the passages' order."""
        vectors = np.empty((sum(len(p.targets) for p in passages), *self.shape), np.float16)
        pending = sorted(self._windows(passages), key=lambda window: len(window.tokens))
        while pending:
            batch = pending[-max(1, self.batch_tokens // len(pending[-1].tokens)) :]
            try:
                vectors[[row for window in batch for row in window.rows]] = self._forward(batch)
            except torch.OutOfMemoryError:
                if len(batch) == 1:
                    raise InputError(
                        f"{self.name} does not fit on {self.device}; use --cpu"
                    ) from None
                self.batch_tokens = len(batch) * len(batch[-1].tokens) // 2
            else:
                del pending[-len(batch) :]
        return vectors

    @torch.inference_mode()
    def _forward(self, batch: list[_Window]) -> Vectors:
        lengths = np.array([len(window.tokens) for window in batch])
        mask = np.arange(lengths.max()) < lengths[:, None]
        tokens = np.full(mask.shape, self.tokenizer.pad_token_id or 0)
        tokens[mask] = [token for window in batch for token in window.tokens]
        layers = self.model(
            input_ids=torch.as_tensor(tokens, device=self.device),
            attention_mask=torch.as_tensor(mask, device=self.device).long(),
            output_hidden_states=True,
        ).hidden_states[-self.shape[0] :]
        lines = [line for line, window in enumerate(batch) for _ in window.positions]
        positions = [position for window in batch for position in window.positions]
        where = torch.tensor([lines, positions], device=self.device)
        targets = torch.stack([layer[where[0], where[1]] for layer in layers], dim=1)
        return targets.float().clamp(-65504, 65504).half().cpu().numpy()

    @cached_property
    def _frame(self) -> tuple[list[int], list[int]]:
        """The special tokens that go before and after a text."""
        probe = self.tokenizer(["a"], is_split_into_words=True)
        inner = [i for i, word in enumerate(probe.word_ids()) if word is not None]
        return probe["input_ids"][: inner[0]], probe["input_ids"][inner[-1] + 1 :]

    def _windows(self, passages: Sequence[Passage]) -> Iterator[_Window]:
        """A passage whole if it fits, or else in windows that have its targets in the middle."""
        if not passages:
            return
        before, after = self._frame
        positions = getattr(self.config, "max_position_embeddings", 0)
        limit = min(MAX_TOKENS, self.tokenizer.model_max_length)
        room = min(limit, positions - 2 if 0 < positions < limit else limit) - len(before + after)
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
                stride = room // 2
                start = position // stride * stride - room // 4
                start = max(0, min(start, len(tokens) - room))
                if start not in windows:
                    windows[start] = _Window(
                        [*before, *tokens[start : start + room], *after], [], []
                    )
                windows[start].positions.append(len(before) + position - start)
                windows[start].rows.append(row)
                row += 1
            yield from windows.values()
