"""Section 5 of the paper: are a homonym's senses closer to each other than to its siblings'?"""

from itertools import combinations
from statistics import fmean
from typing import Any

import numpy as np

from hwsd_evaluation.corpus import gold_senses
from hwsd_evaluation.encoded import Encoded, distances
from hwsd_evaluation.scoring import accuracy
from hwsd_resource.lexicon import HomonymLexicon


def cohesion(data: Encoded, lexicon: HomonymLexicon, metric: str) -> dict[str, Any]:
    """Table 7's counts, and each entry's cohesions, the least distinct entry first.

    An entry counts if two of its homonyms have instances, and one has them for two senses.
    """
    entries = []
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
        cluster_cohesions = [
            -fmean(between[pair] for pair in combinations(cluster, 2))
            for cluster in clusters.values()
            if len(cluster) > 1
        ]
        pairs = combinations(clusters.values(), 2)
        entries.append(
            {
                "entry": entry,
                "instances": len(rows),
                "entry_cohesion": -fmean(between[np.ix_(a, b)].mean() for a, b in pairs),
                "cluster_cohesion": fmean(cluster_cohesions),
            }
        )
    entries.sort(key=margin)
    return {
        "entries": len(entries),
        "clusters_tighter": sum(margin(entry) > 0 for entry in entries),
        "percent": accuracy(margin(entry) > 0 for entry in entries),
        "by_entry": entries,
    }


def margin(entry: dict[str, Any]) -> float:
    return float(entry["cluster_cohesion"] - entry["entry_cohesion"])
