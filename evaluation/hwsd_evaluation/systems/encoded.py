"""Instances with their vectors, and distances between vectors."""

from collections.abc import Container
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hwsd_evaluation.corpora.corpus import Corpus, Instance
from hwsd_evaluation.systems.vector_cache import VectorCache
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.tagging.encoder import Vectors


class Metric(StrEnum):
    """A distance between vectors."""

    COSINE = "cosine"
    EUCLIDEAN = "euclidean"


class Encoded(NamedTuple):
    """Instances, and a row of vectors for each."""

    instances: list[Instance]
    vectors: Vectors

    def rows_by_entry(self) -> dict[Entry, list[int]]:
        """The rows of each entry's instances."""
        rows: dict[Entry, list[int]] = {}
        for row, instance in enumerate(self.instances):
            rows.setdefault(instance.entry, []).append(row)
        return rows


def encode(
    cache: VectorCache, corpus: Corpus, entries: Container[str], layers: int | None = None
) -> Encoded:
    """The instances of these entries. Sentences are cached whole, whichever entries are asked."""
    corpus = corpus.of_entries(entries)
    wanted = np.array([instance.entry in entries for instance in corpus.instances], bool)
    instances = [instance for instance in corpus.instances if instance.entry in entries]
    return Encoded(instances, cache.vectors(corpus.passages, layers, wanted))


def distances(first: Vectors, second: Vectors, metric: Metric) -> NDArray[np.float64]:
    """Between each row of ``first`` and each of ``second``, in the topmost layer."""
    left, right = first[:, -1].astype(np.float64), second[:, -1].astype(np.float64)
    products = left @ right.T
    left_squares, right_squares = np.square(left).sum(1)[:, None], np.square(right).sum(1)
    if metric == Metric.COSINE:
        return np.asarray(1 - products / np.sqrt(left_squares * right_squares))
    return np.asarray(np.sqrt((left_squares + right_squares - 2 * products).clip(0)))
