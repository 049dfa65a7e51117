"""The eight tasks of Table 4 in Wahle et al. (2021), from the original files or from the hub."""

import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import huggingface_hub
import pyarrow.parquet as pq

from hwsd_resource._io.spreadsheets import column_name, is_header, read_text
from hwsd_resource.errors import InputError
from hwsd_resource.store.traversal import rows

HUB_DATA = "nyu-mll/glue"
_BINARY, _ENTAILMENT = ("0", "1"), ("entailment", "not_entailment")
_SENTENCES = ("sentence1", "sentence2")


class Task(NamedTuple):
    """How a task is scored, and how its files are laid out."""

    metric: str
    columns: tuple[str, ...]  # in the original files: the texts, then the label
    labels: tuple[str, ...]  # in the order of the hub's numbers; none for a regression
    hub_texts: tuple[str, ...] = ()  # where they are named otherwise
    dev_parts: tuple[str, ...] = ("dev",)


TASKS = {
    "CoLA": Task("matthews", ("sentence", "label"), _BINARY),
    "SST-2": Task("accuracy", ("sentence", "label"), _BINARY),
    "MRPC": Task("f1", ("#1 String", "#2 String", "Quality"), _BINARY, _SENTENCES),
    "STS-B": Task("spearman", (*_SENTENCES, "score"), ()),
    "QQP": Task("accuracy", ("question1", "question2", "is_duplicate"), _BINARY),
    "MNLI": Task(
        "accuracy",
        (*_SENTENCES, "gold_label"),
        ("entailment", "neutral", "contradiction"),
        ("premise", "hypothesis"),
        ("dev_matched", "dev_mismatched"),
    ),
    "QNLI": Task("accuracy", ("question", "sentence", "label"), _ENTAILMENT),
    "RTE": Task("accuracy", (*_SENTENCES, "label"), _ENTAILMENT),
}
_QUOTED = re.compile('"(?:[^"]|"")*+"')
_COLA_HEADER = ["source", "label", "mark", "sentence"]  # its files have none


class Item(NamedTuple):
    """One example: a text or a pair, and its class's number or its score."""

    texts: tuple[str, ...]
    label: float


def task_named(text: str) -> str:
    """The name in ``TASKS`` that a user means, whatever its case and hyphens."""
    for name in TASKS:
        if column_name(name) == column_name(text):
            return name
    raise InputError(f"unknown task {text!r}; use {', '.join(TASKS)}")


def read_task(name: str, folder: Path | None) -> dict[str, list[Item]]:
    """``train`` and the dev parts, as far as the folder has them."""
    parts = ("train", *TASKS[name].dev_parts)
    if folder is None:
        return {part: _from_hub(name, part) for part in parts}
    files = {
        (column_name(path.parent.name), path.stem.lower()): path
        for path in folder.resolve().glob("*/*.[tT][sS][vV]")
    }
    found = {part: files.get((column_name(name), part)) for part in parts}
    return {part: _from_file(name, path) for part, path in found.items() if path}


def _from_hub(name: str, part: str) -> list[Item]:
    task, file = TASKS[name], f"{part.replace('dev', 'validation')}-00000-of-00001.parquet"
    try:
        path = huggingface_hub.hf_hub_download(
            HUB_DATA, f"{column_name(name)}/{file}", repo_type="dataset"
        )
    except OSError as error:
        raise InputError(
            f"cannot download {name} from the hub's {HUB_DATA} ({type(error).__name__}); "
            "name a folder of GLUE's original files with --data"
        ) from error
    columns = (*(task.hub_texts or task.columns[:-1]), "label")
    return [Item(tuple(texts), label) for *texts, label in rows(pq.read_table(path), columns)]


def _from_file(name: str, path: Path) -> list[Item]:
    task = TASKS[name]
    lines = _filled_lines(path)
    header = _COLA_HEADER
    if name != "CoLA":
        header = _take_header(lines, task, path)
    names = [column_name(cell) for cell in header]
    places = [names.index(column_name(column)) for column in task.columns]
    items = []
    for number, cells in lines:
        if len(cells) <= max(places):
            if name == "QQP":  # its first edition has rows that line breaks tore apart
                continue
            raise InputError(f"{path}:{number}: expected {len(header)} cells, separated by tabs")
        *texts, label = (cells[place] for place in places)
        if not any(texts):
            raise InputError(f"{path}:{number}: this row has no text; remove it")
        items.append(Item(tuple(texts), _label(task, label, f"{path}:{number}")))
    if not items:
        raise InputError(f"{path} has no examples")
    return items


def _take_header(lines: Iterator[tuple[int, list[str]]], task: Task, path: Path) -> list[str]:
    """Read up to the header. A title may stand above it, but no example."""
    above: list[tuple[int, int]] = []  # each line's number and filled cells
    for number, cells in lines:
        if is_header(cells, task.columns):
            if example := next((line for line, width in above if width >= len(task.columns)), None):
                raise InputError(f"{path}:{example}: this row is above the header; move it below")
            return cells
        above.append((number, sum(map(bool, cells))))
    raise InputError(
        f"{path}: found no header with the columns {', '.join(task.columns)}, separated by tabs"
    )


def _filled_lines(path: Path) -> Iterator[tuple[int, list[str]]]:
    """Quotation marks are text, unless every one stands as a spreadsheet would have put it."""
    lines = [line.split("\t") for line in re.split("\r\n?|\n", read_text(path))]
    if all(_QUOTED.fullmatch(cell) for cells in lines for cell in cells if '"' in cell):
        lines = [[c[1:-1].replace('""', '"') if '"' in c else c for c in cells] for cells in lines]
    for number, cells in enumerate(lines, 1):
        if any(stripped := [cell.strip() for cell in cells]):
            yield number, stripped


def _label(task: Task, text: str, where: str) -> float:
    try:
        value = task.labels.index(text.lower()) if task.labels else float(text.replace(",", "."))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        expected = " or ".join(task.labels) or "a number"
        raise InputError(f"{where}: the label is {text!r}, and should be {expected}")
    return value
