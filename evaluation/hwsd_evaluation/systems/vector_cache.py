"""Encode each passage once: vectors are kept on disk by model, precision and text."""

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import repeat
from pathlib import Path
from typing import Any

import numpy as np
from accelerate import PartialState
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save
from tqdm import tqdm

from hwsd_resource import locations
from hwsd_resource._io.atomic import replacing
from hwsd_resource.errors import InputError
from hwsd_resource.tagging.encoder import Encoder, Vectors
from hwsd_resource.text.passages import Passage

_SHARD_BATCHES = 8  # what a killed run loses at most
_KEY_BYTES = 16


class VectorCache:
    def __init__(self, encoder: Encoder) -> None:
        self.encoder = encoder
        label = re.sub(r"[^\w.-]+", "-", encoder.name.rpartition("/")[2])[-60:]
        name = f"{label}-{encoder.version[:16]}-{encoder.precision}"
        self.folder = Path(locations.cache_folder(), "vectors-1", name)

    def fill(self, passages: Sequence[Passage]) -> None:
        """Encode what is missing. Under `accelerate launch`, every process must call this."""
        state = PartialState(cpu=self.encoder.device.type == "cpu")
        missing = self._missing(passages)
        state.wait_for_everyone()  # so that all see the same gaps before any fills one
        self._encode(list(self._shards(missing))[state.process_index :: state.num_processes])
        state.wait_for_everyone()

    def vectors(
        self,
        passages: Sequence[Passage],
        layers: int | None = None,
        wanted: NDArray[np.bool_] | None = None,
    ) -> Vectors:
        """As ``Encoder.encode``, keeping only the top ``layers`` of the ``wanted`` targets."""
        self._encode(list(self._shards(self._missing(passages))))
        stored = self._stored()
        layers = layers or self.encoder.shape[0]
        kept = repeat(True) if wanted is None else iter(wanted.tolist())
        plans: dict[Path, tuple[list[int], list[int]]] = {}
        row = 0
        for passage in (passage for passage in passages if passage.targets):
            if (place := stored.get(_key(passage))) is None:
                raise InputError(f"{self.folder} was emptied during the run; start again")
            sources, rows = plans.setdefault(place[0], ([], []))
            for source in range(place[1], place[1] + len(passage.targets)):
                if next(kept):
                    sources.append(source)
                    rows.append(row)
                    row += 1
        vectors = np.empty((row, layers, self.encoder.shape[1]), np.float16)
        for path, (sources, rows) in plans.items():
            with safe_open(path, "numpy") as shard:
                vectors[rows] = shard.get_tensor("vectors")[sources, -layers:]
        return vectors

    def _stored(self) -> dict[bytes, tuple[Path, int]]:
        stored = {}
        for path in sorted(self.folder.glob("[!.]*.safetensors")):
            with suppress(SafetensorError, OSError), safe_open(path, "numpy") as shard:  # if whole
                keys, starts = shard.get_tensor("keys"), shard.get_tensor("starts").tolist()
                stored.update({bytes(k): (path, s) for k, s in zip(keys, starts, strict=True)})
        return stored

    def _missing(self, passages: Sequence[Passage]) -> list[Passage]:
        stored = self._stored()
        missing = (p for p in dict.fromkeys(passages) if p.targets and _key(p) not in stored)
        return sorted(missing, key=lambda passage: -sum(len(word) + 4 for word in passage.words))

    def _shards(self, passages: list[Passage]) -> Iterator[list[Passage]]:
        shard: list[Passage] = []
        words = 0
        for passage in passages:
            shard.append(passage)
            words += len(passage.words)
            if words >= _SHARD_BATCHES * self.encoder.batch_tokens:
                yield shard
                shard, words = [], 0
        if shard:
            yield shard

    def _encode(self, shards: list[list[Passage]]) -> None:
        words = [sum(len(passage.words) for passage in shard) for shard in shards]
        title = f"Encoding with {self.encoder.name}"
        with tqdm(desc=title, total=sum(words), unit="word", disable=not shards) as progress:
            for shard, done in zip(shards, words, strict=True):
                keys = b"".join(map(_key, shard))
                tensors: dict[str, NDArray[Any]] = {
                    "vectors": self.encoder.encode(shard),
                    "keys": np.frombuffer(keys, np.uint8).reshape(-1, _KEY_BYTES),
                    "starts": np.cumsum([0, *(len(passage.targets) for passage in shard[:-1])]),
                }
                name = hashlib.sha256(keys).hexdigest()[:24]
                with replacing(self.folder / f"{name}.safetensors") as draft:
                    draft.write_bytes(save(tensors))
                progress.update(done)


def _key(passage: Passage) -> bytes:
    return hashlib.blake2b(json.dumps(passage).encode(), digest_size=_KEY_BYTES).digest()
