"""Table 4 of Wahle et al. (2021): does an encoder that learnt senses do better on GLUE?"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import mean
from typing import Any

from hwsd_evaluation.corpora.glue import TASKS, read_task, task_named
from hwsd_evaluation.experiments.glue_task import Parts, dev_scores
from hwsd_evaluation.progress import Announce, silently
from hwsd_evaluation.systems.architectures import architecture_of
from hwsd_evaluation.systems.processes import join_processes
from hwsd_evaluation.training.settings import Settings
from hwsd_resource._io.display import format_cell, markdown_table
from hwsd_resource._io.reports import Report
from hwsd_resource.errors import InputError
from hwsd_resource.tagging.encoder import Encoder, choose_device


@dataclass(frozen=True)
class ModelScores:
    """One model's scores, in percent."""

    model: str
    scores: dict[str, dict[str, float]]  # by task, and by its dev part
    average: float


@dataclass(frozen=True)
class GlueReport(Report):
    """Models side by side, on the tasks' dev sets."""

    settings: Settings
    metrics: dict[str, str]  # by task
    models: list[ModelScores]

    def __str__(self) -> str:
        tasks = [f"{name} ({metric})" for name, metric in self.metrics.items()]
        rows = []
        for row in self.models:
            cells = ("/".join(map(format_cell, parts.values())) for parts in row.scores.values())
            rows.append((row.model, *cells, row.average))
        table = markdown_table(("Model, dev scores", *tasks, "Average"), rows)
        note = "These are dev scores, so they do not compare with published test scores."
        if "MNLI" in self.metrics:
            note += "\nMNLI is matched/mismatched."
        return f"{table}\n\n{note}"

    def as_json(self) -> Any:
        """The fields, with the settings among them."""
        fields = asdict(self)
        return {"split": "dev", **fields.pop("settings"), **fields}


def compare_on_glue(
    models: Sequence[str],
    settings: Settings,
    *,
    tasks: Sequence[str] = (),
    data: Path | None = None,
    device: str | None = None,
    announce: Announce = silently,
) -> GlueReport | None:
    """Fine-tune each model on each of the tasks, or else on all of GLUE, and score it.

    ``data`` holds GLUE's original folders; without it they come from the hub. Under
    `accelerate launch`, the processes that only help return None.
    """
    is_main = join_processes(choose_device(device)).is_main_process
    parts_by_task = _read_tasks(tasks, data, announce)
    encoders = {model: Encoder(model, device) for model in models}
    for encoder in encoders.values():
        architecture_of(encoder)  # a wrong last model is refused before the first is trained
    rows = []
    for model, encoder in encoders.items():
        scores = {
            task: dev_scores(encoder, task, parts, settings)
            for task, parts in parts_by_task.items()
        }
        average = mean(mean(by_part.values()) for by_part in scores.values())
        rows.append(ModelScores(model, scores, round(average, 2)))
    metrics = {task: TASKS[task].metric for task in parts_by_task}
    return GlueReport(settings, metrics, rows) if is_main else None


def _read_tasks(asked: Sequence[str], data: Path | None, announce: Announce) -> dict[str, Parts]:
    """A task whose files are missing is left out, unless it was asked for by name."""
    found = {}
    for name in dict.fromkeys(map(task_named, asked or TASKS)):
        parts = read_task(name, data)
        lacking = [f"{name}/{p}.tsv" for p in ("train", *TASKS[name].dev_parts) if p not in parts]
        message = f"{data} has no {' or '.join(lacking)}"
        if "train" in parts and len(parts) > 1:
            found[name] = parts
        elif asked:
            raise InputError(message)
        if lacking:
            announce(f"{message}, so that is left out.")
    if not found:
        raise InputError(f"{data} has no GLUE task; it should hold CoLA/train.tsv")
    return found
