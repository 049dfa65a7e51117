"""A validation report as Markdown, as JSON and as one HTML page."""

import json
from dataclasses import asdict, dataclass
from importlib.resources import files
from typing import Any

import jinja2

from hwsd_evaluation.experiments.exhibits import Plot, Table
from hwsd_evaluation.experiments.experiment import Section, Threshold
from hwsd_resource import __version__
from hwsd_resource._io.display import format_cell
from hwsd_resource._io.reports import Report

JSON_FILE, PAGE_FILE = "report.json", "report.html"
_TEMPLATE = files("hwsd_evaluation.experiments") / "report.html.jinja"
_CAVEAT = "In brackets: the paper's figure, which comes from another split and another inventory."
_VERDICTS = {True: "passed", False: "FAILED", None: "too few cases"}


@dataclass(frozen=True)
class ModelUsed:
    """An encoder, with all that its vectors depend on."""

    model: str
    version: str
    precision: str


@dataclass(frozen=True)
class Setting:
    """What the experiments were run with."""

    inventory: dict[str, str]  # as ``HomonymLexicon.identity``
    device: str
    processes: int
    seed: int
    quick: bool
    models: list[ModelUsed]
    version: str = __version__

    def __str__(self) -> str:
        inventory = "{name} {version} (partition {partition})".format_map(self.inventory)
        models = ", ".join(f"{used.model} ({used.precision})" for used in self.models)
        quick = " Quick run: trained briefly, on the HA sentences only." if self.quick else ""
        return (
            f"Inventory: {inventory}. Models: {models or 'none'}. Device: {self.device}. "
            f"Seed: {self.seed}.{quick} {_CAVEAT}"
        )


@dataclass(frozen=True)
class ValidationReport(Report):
    """The results of the experiments, by step."""

    setting: Setting
    sections: dict[str, Section]

    @property
    def thresholds(self) -> list[Threshold]:
        """Those of every step."""
        return [found for section in self.sections.values() for found in section.thresholds()]

    @property
    def valid(self) -> bool:
        """Whether no threshold was missed."""
        return all(threshold.passed is not False for threshold in self.thresholds)

    def __str__(self) -> str:
        return "\n\n".join(map(str, [self.setting, *self._tables()]))

    def as_json(self) -> Any:
        """With a key for each step. It has no faults, since faulty data is not experimented on."""
        return {
            "valid": self.valid,
            "faults": [],
            **asdict(self.setting),
            **{step: section.as_json() for step, section in self.sections.items()},
            "thresholds": list(map(asdict, self.thresholds)),
        }

    def as_html(self) -> str:
        """A page that needs no other file, with the plots and examples too."""
        environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
        environment.filters["cell"] = format_cell
        environment.tests["plot"] = lambda exhibit: isinstance(exhibit, Plot)
        further = [shown for section in self.sections.values() for shown in section.exhibits()]
        template = environment.from_string(_TEMPLATE.read_text("utf-8"))
        return template.render(setting=self.setting, exhibits=[*self._tables(), *further])

    def files(self) -> dict[str, str]:
        """By name, the text of each file of the report's folder."""
        texts = {JSON_FILE: json.dumps(self.as_json(), indent=2), PAGE_FILE: self.as_html()}
        for section in self.sections.values():
            texts |= section.files()
        return texts

    def _tables(self) -> list[Table]:
        verdicts = [
            (found.step, found.model, found.value, found.minimum, _VERDICTS[found.passed])
            for found in self.thresholds
        ]
        tables = [section.table() for section in self.sections.values()]
        tables.append(
            Table("Thresholds", ("Step", "Model", "Value", "Minimum", "Result"), verdicts)
        )
        return [table for table in tables if table.rows]
