"""Instances with their vectors, and distances between vectors."""

from collections.abc import Container
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hwsd_evaluation.corpora.corpus import Corpus, Instance
from hwsd_evaluation.systems.vector_cache import VectorCache
from hwsd_resource.tagging.encoder import Vectors

METRICS = ("cosine", "euclidean")


class Encoded(NamedTuple):
    instances: list[Instance]
    vectors: Vectors

    def rows_by_entry(self) -> dict[str, list[int]]:
        rows: dict[str, list[int]] = {}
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


def distances(a: Vectors, b: Vectors, metric: str) -> NDArray[np.float64]:
    """Between each row of ``a`` and each of ``b``, in the topmost layer."""
    x, y = a[:, -1].astype(np.float64), b[:, -1].astype(np.float64)
    products, x_norms, y_norms = x @ y.T, np.square(x).sum(1)[:, None], np.square(y).sum(1)
    if metric == "cosine":
        return np.asarray(1 - products / np.sqrt(x_norms * y_norms))
    return np.asarray(np.sqrt((x_norms + y_norms - 2 * products).clip(0)))
