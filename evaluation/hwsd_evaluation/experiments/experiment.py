"""What every step of `validate` has in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, ClassVar, NamedTuple, Self

from hwsd_evaluation.experiments.bench import Bench
from hwsd_evaluation.experiments.exhibits import Plot, Table
from hwsd_evaluation.experiments.plan import ValidationPlan
from hwsd_evaluation.systems.vector_cache import VectorCache
from hwsd_resource._io.reports import Report
from hwsd_resource.text.passages import Passage

MIN_ACCURACY = 88.0  # on HA instances, of the probe and of the WSD classifier
MIN_CASES = 50  # with fewer instances or entries, a figure is reported but not judged


class Need(NamedTuple):
    """Passages whose vectors an experiment will ask a cache for."""

    cache: VectorCache
    passages: Sequence[Passage]


@dataclass(frozen=True)
class Threshold:
    """A figure that a sound inventory reaches. ``passed`` is None if it has too few cases."""

    step: str
    model: str
    value: float | None
    minimum: float | None
    passed: bool | None

    @classmethod
    def of(
        cls, step: str, model: str, cases: int, value: float | None, minimum: float | None
    ) -> Self:
        """The verdict on a value that was measured on so many cases."""
        if cases < MIN_CASES or value is None or minimum is None:
            return cls(step, model, value, minimum, None)
        return cls(step, model, value, minimum, value >= minimum)


@dataclass(frozen=True)
class Section(Report):
    """An experiment's results. A subclass narrows ``rows`` to a dataclass of its own."""

    rows: Sequence[Any]

    @abstractmethod
    def table(self) -> Table:
        """The results, as both the terminal and the page show them."""

    def thresholds(self) -> list[Threshold]:
        """The figures that decide whether the inventory passes."""
        return []

    def exhibits(self) -> list[Table | Plot]:
        """What only the page shows."""
        return []

    def files(self) -> dict[str, str]:
        """By name, the text of each of the experiment's ``FILES``."""
        return {}

    def __str__(self) -> str:
        return str(self.table())

    def as_json(self) -> Any:
        """The rows."""
        return list(map(asdict, self.rows))


class Experiment(ABC):
    """One step. All processes encode what it needs, and then the main one runs it."""

    FILES: ClassVar[tuple[str, ...]] = ()  # that it adds to the report's folder

    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.lexicon = bench.lexicon

    @classmethod
    def is_wanted(cls, step: str, plan: ValidationPlan) -> bool:
        """Whether the plan includes it, given its name in ``STEPS``."""
        return step in plan.only or not plan.only

    def needs(self) -> list[Need]:
        """What to encode beforehand. It is called before any long work, so it may check input."""
        return []

    @abstractmethod
    def run(self) -> Section:
        """Do the work, and return the report's section."""
