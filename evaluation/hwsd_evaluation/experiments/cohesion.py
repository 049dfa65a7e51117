"""Section 5 of the paper: are a homonym's senses closer to each other than to its siblings'?"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import ceil, sqrt
from pathlib import Path
from statistics import NormalDist, fmean

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray
from scipy.stats import gaussian_kde

from hwsd_evaluation.corpora.corpus import Corpus, gold_senses, joined
from hwsd_evaluation.experiments import paper
from hwsd_evaluation.experiments.exhibits import Plot, Table, beside
from hwsd_evaluation.experiments.experiment import Experiment, Need, Section, Threshold
from hwsd_evaluation.scoring.scores import accuracy
from hwsd_evaluation.systems.encoded import Encoded, Metric, distances, encode
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.lexicon import HomonymLexicon

SHUFFLES = 100
LEAST_DISTINCT = 50
_LEAST_DISTINCT_FILE = "least-distinct.tsv"
_CURVES = {"cluster_cohesion": "homonyms, on average", "entry_cohesion": "whole entry"}


@dataclass(frozen=True)
class EntryCohesion:
    """The paper's LC and CC_AVG: minus the mean distance across homonyms, and within them."""

    entry: Entry
    instances: int
    entry_cohesion: float
    cluster_cohesion: float

    @property
    def margin(self) -> float:
        """By how much its homonyms are tighter than the entry."""
        return self.cluster_cohesion - self.entry_cohesion


@dataclass(frozen=True)
class CohesionRow:
    """Table 7's counts for one model and distance."""

    model: str
    metric: Metric
    entries: int
    clusters_tighter: int
    percent: float | None
    chance_limit: float | None  # what shuffled senses would pass once in a hundred times
    by_entry: list[EntryCohesion]  # the least distinct first
    paper: dict[str, float | None]


@dataclass(frozen=True)
class CohesionSection(Section):
    """A row for each model and distance."""

    rows: list[CohesionRow]

    def table(self) -> Table:
        """Table 7."""
        lines = []
        for row in self.rows:
            percent = beside(row.percent, row.paper["percent"])
            lines.append((row.model, row.metric, row.entries, row.clusters_tighter, percent))
        header = ("Model", "Distance", "Entries", "Homonyms tighter than the entry", "%")
        return Table("Cohesion (Table 7)", header, lines)

    def thresholds(self) -> list[Threshold]:
        """By cosine, each model must do better than chance."""
        return [
            Threshold.of("cohesion", row.model, row.entries, row.percent, row.chance_limit)
            for row in self.rows
            if row.metric is Metric.COSINE
        ]

    def exhibits(self) -> list[Table | Plot]:
        """Figure 2, if there are entries enough for a density."""
        plotted = [row for row in self.rows if row.entries > 2]
        return [Plot("Densities of cohesion (Figure 2)", _densities(plotted))] if plotted else []

    def files(self) -> dict[str, str]:
        """The entries whose homonyms the first model separates worst."""
        worst = self.rows[0].by_entry[:LEAST_DISTINCT]
        lines = (f"{found.entry}\t{found.margin:.4f}\t{found.instances}\n" for found in worst)
        return {_LEAST_DISTINCT_FILE: "entry\tmargin\tinstances\n" + "".join(lines)}


class Cohesion(Experiment):
    """The step ``cohesion``."""

    FILES = (_LEAST_DISTINCT_FILE,)

    def needs(self) -> list[Need]:
        """Every model's vectors of the homonymous entries."""
        return [Need(cache, self._corpus.passages) for cache in self.bench.caches]

    def run(self) -> CohesionSection:
        """Measure each model by each distance."""
        rows = []
        for cache in self.bench.caches:
            data = encode(cache, self._corpus, self.lexicon.homonymous, layers=1)
            rows += [cohesion(data, self.lexicon, metric, cache.encoder.name) for metric in Metric]
        return CohesionSection(rows)

    @cached_property
    def _corpus(self) -> Corpus:
        """Nothing is trained here, so the split does not matter."""
        everything = joined("everything", [self.bench.catalogue.pool, *self.bench.tests[1:]])
        return everything.of_entries(self.lexicon.homonymous)


def cohesion(data: Encoded, lexicon: HomonymLexicon, metric: Metric, model: str) -> CohesionRow:
    """An entry counts if two of its homonyms have instances, and one has them for two senses."""
    entries: list[EntryCohesion] = []
    chances = []  # of each entry, that it would be tighter with its senses shuffled
    random = np.random.RandomState(0)
    for entry, rows in data.rows_by_entry().items():
        gold = [gold_senses(data.instances[row], lexicon) for row in rows]
        senses = [key for key in lexicon.keys_by_entry[entry] if any(key in keys for keys in gold)]
        by_homonym: dict[str, list[int]] = defaultdict(list)
        for index, key in enumerate(senses):
            by_homonym[lexicon.homonym_by_key[key]].append(index)
        clusters = list(by_homonym.values())
        if not 1 < len(clusters) < len(senses):
            continue

        # Two senses are as far apart as their instances are on average.
        members = np.array([[key in keys for keys in gold] for key in senses], float)
        members /= members.sum(axis=1, keepdims=True)
        between = members @ distances(data.vectors[rows], data.vectors[rows], metric) @ members.T
        entries.append(_measured(entry, len(rows), between, clusters))
        orders = (random.permutation(len(senses)) for _ in range(SHUFFLES))
        shuffled = (_measured(entry, len(rows), between[np.ix_(o, o)], clusters) for o in orders)
        chances.append(fmean(found.margin > 0 for found in shuffled))

    tighter = [found.margin > 0 for found in entries]
    return CohesionRow(
        model=model,
        metric=metric,
        entries=len(entries),
        clusters_tighter=sum(tighter),
        percent=accuracy(tighter),
        chance_limit=_chance_limit(chances),
        by_entry=sorted(entries, key=lambda found: found.margin),
        paper={"percent": paper.COHESION.get(model, {}).get(metric)},
    )


def _measured(
    entry: Entry, instances: int, between: NDArray[np.float64], clusters: list[list[int]]
) -> EntryCohesion:
    """From the distances between senses, and the senses of each homonym."""
    within = [
        fmean(between[pair] for pair in combinations(cluster, 2))
        for cluster in clusters
        if len(cluster) > 1
    ]
    across = (between[np.ix_(one, other)].mean() for one, other in combinations(clusters, 2))
    return EntryCohesion(entry, instances, -fmean(across), -fmean(within))


def _chance_limit(chances: list[float]) -> float | None:
    """The 99th percentile of the percentage of entries that luck makes tighter."""
    if not chances:
        return None
    spread = sqrt(sum(chance * (1 - chance) for chance in chances))
    return round(100 * (sum(chances) + NormalDist().inv_cdf(0.99) * spread) / len(chances), 2)


def _densities(rows: list[CohesionRow]) -> Figure:
    lines = ceil(len(rows) / 2)
    figure = Figure(figsize=(10, 3.2 * lines), layout="constrained")
    for number, row in enumerate(rows, 1):
        axes = figure.add_subplot(lines, 2, number)
        values = np.array([[getattr(found, name) for found in row.by_entry] for name in _CURVES])
        grid = np.linspace(values.min() - values.std(), values.max() + values.std(), 200)
        for curve, label in zip(values, _CURVES.values(), strict=True):
            axes.fill_between(grid, gaussian_kde(curve, "scott")(grid), alpha=0.5, label=label)
        axes.set_title(f"{Path(row.model).name}, {row.metric}", parse_math=False)
        axes.set(xlabel="cohesion", ylabel="density")
        axes.legend()
    return figure
