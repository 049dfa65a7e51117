"""Encode each passage once: vectors are kept on disk by model, precision and text."""

import hashlib
import json
import math
import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import compress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save
from tqdm import tqdm

from hwsd_evaluation.systems.processes import join_processes
from hwsd_resource import locations
from hwsd_resource._io.atomic import replacing
from hwsd_resource.errors import InputError
from hwsd_resource.tagging.encoder import Encoder, Vectors
from hwsd_resource.text.passages import Passage

# A shard is what a killed process loses at most. A GPU's is about one full batch.
CPU_SHARD_WORDS = 8192
GPU_SHARD_WORDS = 32768
_KEY_BYTES = 16


class _Place(NamedTuple):
    shard: Path
    row: int


class VectorCache:
    """An encoder, and the folder of the vectors that it has given so far."""

    def __init__(self, encoder: Encoder) -> None:
        self.encoder = encoder
        label = re.sub(r"[^\w.-]+", "-", encoder.name.rpartition("/")[2])[-60:]
        name = f"{label}-{encoder.version[:16]}-{encoder.precision}"
        self.folder = Path(locations.cache_folder(), "vectors-1", name)
        self._places_by_shard: dict[Path, dict[bytes, _Place]] = {}

    def fill(self, passages: Sequence[Passage]) -> None:
        """Encode what is missing. Under `accelerate launch`, every process must call this."""
        state = join_processes(self.encoder.device)
        shards = self._missing_shards(passages, state.num_processes)
        state.wait_for_everyone()  # so that all see the same gaps before any fills one
        self._encode(shards[state.process_index :: state.num_processes])
        state.wait_for_everyone()

    def vectors(
        self,
        passages: Sequence[Passage],
        layers: int | None = None,
        wanted: NDArray[np.bool_] | None = None,
    ) -> Vectors:
        """As ``Encoder.encode``, keeping only the top ``layers`` of the ``wanted`` targets."""
        self._encode(self._missing_shards(passages, processes=1))
        places = self._places_of_targets(passages)
        if wanted is not None:
            places = list(compress(places, wanted))
        rows_by_shard: dict[Path, list[int]] = defaultdict(list)
        for row, place in enumerate(places):
            rows_by_shard[place.shard].append(row)

        stored_layers, width = self.encoder.shape
        layers = layers or stored_layers
        vectors = np.empty((len(places), layers, width), np.float16)
        for path, rows in rows_by_shard.items():
            with safe_open(path, "numpy") as shard:
                sources = [places[row].row for row in rows]
                vectors[rows] = shard.get_tensor("vectors")[sources, -layers:]
        return vectors

    def _places_of_targets(self, passages: Sequence[Passage]) -> list[_Place]:
        stored = self._stored()
        places = []
        for passage in (passage for passage in passages if passage.targets):
            if (first := stored.get(_key(passage))) is None:
                raise InputError(f"{self.folder} was emptied during the run; start again")
            places += [_Place(first.shard, first.row + n) for n in range(len(passage.targets))]
        return places

    def _stored(self) -> dict[bytes, _Place]:
        """By a passage's key, the place of its first target. A shard that was cut is skipped."""
        stored: dict[bytes, _Place] = {}
        for path in sorted(self.folder.glob("[!.]*.safetensors")):
            with suppress(SafetensorError, OSError), safe_open(path, "numpy") as shard:
                if path not in self._places_by_shard:  # a shard is named after its keys
                    keys, starts = shard.get_tensor("keys"), shard.get_tensor("starts").tolist()
                    places = (_Place(path, start) for start in starts)
                    self._places_by_shard[path] = dict(zip(map(bytes, keys), places, strict=True))
                stored |= self._places_by_shard[path]
        return stored

    def _missing_shards(self, passages: Sequence[Passage], processes: int) -> list[list[Passage]]:
        stored = self._stored()
        missing = [p for p in dict.fromkeys(passages) if p.targets and _key(p) not in stored]
        limit = CPU_SHARD_WORDS if self.encoder.device.type == "cpu" else GPU_SHARD_WORDS
        return even_shards(missing, limit, processes)

    def _encode(self, shards: list[list[Passage]]) -> None:
        title, total = f"Encoding with {self.encoder.name}", sum(map(_words, shards))
        with tqdm(desc=title, total=total, unit="word", disable=not shards) as progress:
            for shard in shards:
                keys = b"".join(map(_key, shard))
                targets = [len(passage.targets) for passage in shard]
                tensors: dict[str, NDArray[Any]] = {
                    "vectors": self.encoder.encode(shard),
                    "keys": np.frombuffer(keys, np.uint8).reshape(-1, _KEY_BYTES),
                    "starts": np.cumsum([0, *targets[:-1]], dtype=np.int64),
                }
                name = hashlib.sha256(keys).hexdigest()[:24]
                with replacing(self.folder / f"{name}.safetensors") as draft:
                    draft.write_bytes(save(tensors))
                progress.update(_words(shard))


def even_shards(passages: Sequence[Passage], limit: int, processes: int) -> list[list[Passage]]:
    """Shards of about equal size, up to ``limit`` words, and as many for each of the processes.

    Passages of like length go together, so that batches have little padding.
    """
    total = _words(passages)
    count = processes * math.ceil(total / (limit * processes))
    shards: dict[int, list[Passage]] = defaultdict(list)
    done = 0
    for passage in sorted(passages, key=_likely_length, reverse=True):
        shards[done * count // total].append(passage)
        done += len(passage.words)
    return list(shards.values())


def _likely_length(passage: Passage) -> int:
    """Grows as the number of tokens does, without the cost of tokenising."""
    return sum(len(word) + 4 for word in passage.words)


def _words(passages: Sequence[Passage]) -> int:
    return sum(len(passage.words) for passage in passages)


def _key(passage: Passage) -> bytes:
    return hashlib.blake2b(json.dumps(passage).encode(), digest_size=_KEY_BYTES).digest()
