"""A validation report as Markdown, JSON and one HTML page, with the entries to look at again."""

import base64
import io
import json
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from hwsd_evaluation.experiments.cohesion import margin
from hwsd_evaluation.scoring.scores import PARTS
from hwsd_resource._io.atomic import replacing
from hwsd_resource._io.display import format_cell, html_table, markdown_table

LEAST_DISTINCT = 50
_CAVEAT = "In brackets: the paper's figure, which comes from another split and another inventory."
_STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; max-width: 68rem; margin: 2rem auto; padding: 0 1rem }
div { overflow-x: auto } table { border-collapse: collapse } img { max-width: 100% }
th, td { border-bottom: 1px solid #ccd; padding: .3rem .7rem; text-align: left }
"""
# By section: its title, and the heading of each field.
_SECTIONS = {
    "corpora": (
        "Corpora (Tables 3, 4 and 10)",
        {
            **{"corpus": "Corpus", "instances": "Instances", "fine_ambiguous": "FGA"},
            **{"homonym_ambiguous": "HA", "sentences": "Sentences", "lemmas": "Lemmas"},
            "entries": "Entries",
        },
    ),
    "systems": (
        "Published systems on ALL_NEW, F1",
        {"system": "System", "fine": "Senses", "homonym": "Homonyms", "ambiguous": "HA"},
    ),
    "probe": (
        "Distance probe (Table 5)",
        {
            **{"model": "Model", "test": "Test", "instances": "HA_p", "cosine": "Cosine"},
            **{"euclidean": "Euclidean", "most_frequent_sense": "Most frequent sense"},
        },
    ),
    "classifiers": (
        "Classifiers (Table 6)",
        {
            **{"test": "Test", "subset": "Subset", "instances": "Instances"},
            **{"wsd_senses": "WSD, senses", "wsd_homonyms": "WSD, homonyms"},
            **{"hd_homonyms": "HD, homonyms", "restricted_senses": "WSD within HD, senses"},
        },
    ),
    "trained": (
        "Trained systems (Tables 2 and 3 of Wahle et al.); All includes SE7, their usual dev set",
        {
            **{"system": "System", "model": "Model", "level": "Level", "instances": "Trained on"},
            **{name: name for name in (*PARTS.values(), "All")},
            **{"all_homonyms": "Homonyms, All HA", "test_homonyms": "Homonyms, test HA"},
        },
    ),
    "tagger": (
        "Our tagger on HA instances, fitted on the training part",
        {
            **{"test": "Test", "instances": "HA", "accuracy": "Accuracy"},
            **{"most_frequent_homonym": "Baseline", "not_most_frequent": "Rarer homonyms"},
            **{"no_training_example": "Unseen homonyms", "raw_text": "From raw text"},
            **{"raw_lower_case": "Lower-cased", "calibration_error": "Calibration error"},
        },
    ),
    "cohesion": (
        "Cohesion (Table 7)",
        {
            **{"model": "Model", "metric": "Distance", "entries": "Entries"},
            **{"clusters_tighter": "Homonyms tighter than the entry", "percent": "%"},
        },
    ),
    "thresholds": (
        "Thresholds",
        {
            "step": "Step",
            "model": "Model",
            "value": "Value",
            "minimum": "Minimum",
            "passed": "Result",
        },
    ),
}


class Table(NamedTuple):
    title: str
    header: tuple[str, ...]
    rows: list[tuple[object, ...]]


def _tables(report: dict[str, Any]) -> Iterator[Table]:
    for name, (title, fields) in _SECTIONS.items():
        records = [
            row
            for record in report.get(name, [])
            for row in (record, *({"model": "", **more} for more in record.get("further", [])))
        ]
        if records:
            rows = [tuple(_cell(record, field) for field in fields) for record in records]
            yield Table(title, tuple(fields.values()), rows)


def _cell(record: dict[str, Any], field: str) -> object:
    value, theirs = record[field], record.get("paper", {}).get(field)
    if field == "passed":
        return {True: "passed", False: "FAILED", None: "too few cases"}[value]
    text = format_cell(value["f1"] if isinstance(value, dict) else value)
    return text if theirs is None else f"{text} ({format_cell(theirs)})"


def _setting(report: dict[str, Any]) -> str:
    inventory = "{name} {version} (partition {partition})".format_map(report["inventory"])
    models = ", ".join("{model} ({precision})".format_map(model) for model in report["models"])
    quick = " Quick run: trained briefly, on the HA sentences only." if report["quick"] else ""
    return (
        f"Inventory: {inventory}. Models: {models or 'none'}. Device: {report['device']}. "
        f"Seed: {report['seed']}.{quick} {_CAVEAT}"
    )


def as_markdown(report: dict[str, Any]) -> str:
    tables = (f"{t.title}\n\n{markdown_table(t.header, t.rows)}" for t in _tables(report))
    return "\n\n".join([_setting(report), *tables])


def write_report(report: dict[str, Any], folder: Path) -> None:
    files = {"report.json": json.dumps(report, indent=2), "report.html": _page(report)}
    if report.get("cohesion"):
        worst = report["cohesion"][0]["by_entry"][:LEAST_DISTINCT]
        lines = (f"{e['entry']}\t{margin(e):.4f}\t{e['instances']}\n" for e in worst)
        files["least-distinct.tsv"] = "entry\tmargin\tinstances\n" + "".join(lines)
    for name, text in files.items():
        with replacing(folder / name) as draft:
            draft.write_bytes(text.encode())


def _page(report: dict[str, Any]) -> str:
    tables = [*_tables(report), *map(_examples, report.get("probe", [])[:1])]
    parts = [f"<h2>{t.title}</h2><div>{html_table(t.header, t.rows)}</div>" for t in tables]
    if plotted := [record for record in report.get("cohesion", []) if record["entries"] > 2]:
        parts.append(f"<h2>Densities of cohesion (Figure 2)</h2>{_densities(plotted)}")
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>Validation</title>'
        f'<meta name="viewport" content="width=device-width"><style>{_STYLE}</style>'
        f"<h1>Validation</h1><p>{escape(_setting(report))}</p>{''.join(parts)}</html>\n"
    )


def _examples(probe: dict[str, Any]) -> Table:
    rows: list[tuple[object, ...]] = [
        (
            " ".join(f"[{w}]" if i == e["position"] else w for i, w in enumerate(e["words"])),
            *(e["predicted"], " ".join(e["gold"]), e["cosine"], "right" if e["right"] else "wrong"),
        )
        for e in probe["examples"]
    ]
    header = ("Sentence", "Predicted", "Gold", "Cosine distance", "Result")
    return Table("Answers of the probe (Table 8)", header, rows)


def _densities(records: list[dict[str, Any]]) -> str:
    import numpy as np
    from matplotlib.figure import Figure
    from scipy.stats import gaussian_kde

    figure = Figure(figsize=(10, 3.2 * len(records) / 2), layout="constrained")
    curves = {"cluster_cohesion": "homonyms, on average", "entry_cohesion": "whole entry"}
    for axes, record in zip(
        figure.subplots(len(records) // 2, 2, squeeze=False).flat, records, strict=True
    ):
        values = np.array([[entry[field] for entry in record["by_entry"]] for field in curves])
        grid = np.linspace(values.min() - values.std(), values.max() + values.std(), 200)
        for row, label in zip(values, curves.values(), strict=True):
            axes.fill_between(grid, gaussian_kde(row, "scott")(grid), alpha=0.5, label=label)
        axes.set_title(f"{Path(record['model']).name}, {record['metric']}", parse_math=False)
        axes.set(xlabel="cohesion", ylabel="density")
        axes.legend()
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=110)
    source = base64.b64encode(image.getvalue()).decode()
    return f'<img alt="Densities of cohesion" src="data:image/png;base64,{source}">'
