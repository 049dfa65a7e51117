"""Plot how gloss classifiers learnt."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from matplotlib.figure import Figure

from hwsd_evaluation.systems.records import CurvePoint


@dataclass(frozen=True)
class Curve:
    """A training's dev scores, and the F1 of others on the same dev set, where it is known."""

    name: str
    points: Sequence[CurvePoint]
    first_sense: float | None
    paper: float | None


def plot_curves(curves: Sequence[Curve]) -> Figure:
    """F1 against the instances seen, in a panel for each curve."""
    columns = min(2, len(curves))
    lines = ceil(len(curves) / columns)
    figure = Figure(figsize=(5 * columns, 3.4 * lines), layout="constrained")
    for number, curve in enumerate(curves, 1):
        axes = figure.add_subplot(lines, columns, number)
        instances = [point.instances for point in curve.points]
        axes.plot(instances, [point.f1 for point in curve.points], marker="o", label="this system")
        if curve.first_sense is not None:
            axes.axhline(curve.first_sense, color="grey", linestyle=":", label="first sense")
        if curve.paper is not None:
            axes.axhline(curve.paper, color="black", linestyle="--", label="the paper's BERT-base")
        axes.set_title(curve.name, parse_math=False)
        axes.set(xscale="log", xlabel="training instances seen", ylabel="F1")
        axes.legend()
    return figure
