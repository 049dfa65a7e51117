"""Section 5 of the paper: are a homonym's senses closer to each other than to its siblings'?"""

from itertools import combinations
from math import sqrt
from statistics import NormalDist, fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hwsd_evaluation.corpora.corpus import gold_senses
from hwsd_evaluation.scoring.scores import accuracy
from hwsd_evaluation.systems.encoded import Encoded, distances
from hwsd_resource.store.lexicon import HomonymLexicon

SHUFFLES = 100


def cohesion(data: Encoded, lexicon: HomonymLexicon, metric: str) -> dict[str, Any]:
    """Table 7's counts, and each entry's cohesions, the least distinct entry first.

    An entry counts if two of its homonyms have instances, and one has them for two senses.
    ``chance_limit`` is the percentage that shuffled senses would pass once in a hundred times.
    """
    entries: list[dict[str, Any]] = []
    chances = []
    random = np.random.RandomState(0)
    for entry, rows in data.rows_by_entry().items():
        gold = [gold_senses(data.instances[row], lexicon) for row in rows]
        senses = [key for key in lexicon.keys_by_entry[entry] if any(key in keys for keys in gold)]
        clusters: dict[str, list[int]] = {}
        for index, key in enumerate(senses):
            clusters.setdefault(lexicon.homonym_by_key[key], []).append(index)
        if not 1 < len(clusters) < len(senses):
            continue

        members = np.array([[key in keys for keys in gold] for key in senses], float)
        members /= members.sum(axis=1, keepdims=True)
        between = members @ distances(data.vectors[rows], data.vectors[rows], metric) @ members.T
        groups = list(clusters.values())
        entries.append({"entry": entry, "instances": len(rows), **_cohesions(between, groups)})
        orders = (random.permutation(len(senses)) for _ in range(SHUFFLES))
        chances.append(fmean(margin(_cohesions(between[np.ix_(o, o)], groups)) > 0 for o in orders))
    entries.sort(key=margin)
    spread = sqrt(sum(chance * (1 - chance) for chance in chances))
    by_luck = sum(chances) + NormalDist().inv_cdf(0.99) * spread
    return {
        "entries": len(entries),
        "clusters_tighter": sum(margin(entry) > 0 for entry in entries),
        "percent": accuracy(margin(entry) > 0 for entry in entries),
        "chance_limit": round(100 * by_luck / len(entries), 2) if entries else None,
        "by_entry": entries,
    }


def _cohesions(between: NDArray[np.float64], clusters: list[list[int]]) -> dict[str, float]:
    """From the distances between senses, the paper's LC and CC_AVG."""
    within = [
        -fmean(between[pair] for pair in combinations(cluster, 2))
        for cluster in clusters
        if len(cluster) > 1
    ]
    across = (between[np.ix_(a, b)].mean() for a, b in combinations(clusters, 2))
    return {"entry_cohesion": -fmean(across), "cluster_cohesion": fmean(within)}


def margin(entry: dict[str, Any]) -> float:
    return float(entry["cluster_cohesion"] - entry["entry_cohesion"])
