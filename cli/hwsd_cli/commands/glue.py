from argparse import ArgumentParser, Namespace
from pathlib import Path
from statistics import mean
from typing import Any

from hwsd_cli import common, training
from hwsd_resource import InputError
from hwsd_resource._io.display import markdown_table


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--model",
        action="append",
        required=True,
        metavar="NAME",
        help="repeatable: a folder that `train lmgc` wrote, or a Hugging Face model",
    )
    parser.add_argument(
        "--task", action="append", metavar="NAME", help="repeatable, such as CoLA (default: all)"
    )
    parser.add_argument(
        "--data", type=Path, metavar="DIR", help="GLUE's original folders, in place of the hub's"
    )
    training.add_settings(parser, "3")
    common.add_device(parser)
    common.add_json(parser)


def run(arguments: Namespace) -> None:
    device = common.check_device(arguments)
    from accelerate import PartialState

    from hwsd_evaluation.corpora.glue import TASKS, read_task, task_named
    from hwsd_evaluation.experiments.glue import dev_scores
    from hwsd_evaluation.systems.architectures import architecture_of
    from hwsd_resource.tagging.encoder import Encoder

    tasks = {}
    for name in dict.fromkeys(map(task_named, arguments.task or TASKS)):
        parts = read_task(name, arguments.data)
        lacking = [f"{p}.tsv" for p in ("train", *TASKS[name].dev_parts) if p not in parts]
        message = f"{arguments.data} has no {name}/{f' or {name}/'.join(lacking)}"
        if "train" in parts and len(parts) > 1:
            tasks[name] = parts
        elif arguments.task:
            raise InputError(message)
        if lacking:
            common.progress(f"{message}, so that is left out.")
    if not tasks:
        raise InputError(f"{arguments.data} has no GLUE task; it should hold CoLA/train.tsv")
    encoders = {model: Encoder(model, device) for model in arguments.model}
    for encoder in encoders.values():
        architecture_of(encoder)

    settings = training.settings_of(arguments)
    models = []
    for model, encoder in encoders.items():
        scores = {name: dev_scores(encoder, name, parts, settings) for name, parts in tasks.items()}
        average = round(mean(mean(parts.values()) for parts in scores.values()), 2)
        models.append({"model": model, "scores": scores, "average": average})
    if not PartialState().is_main_process:
        return
    metrics = {name: TASKS[name].metric for name in tasks}
    report = {"split": "dev", **vars(settings), "metrics": metrics, "models": models}
    (common.print_json if arguments.json else _print)(report)


def _print(report: Any) -> None:
    header = [f"{name} ({metric})" for name, metric in report["metrics"].items()]
    rows = [
        (
            record["model"],
            *("/".join(map("{:.2f}".format, s.values())) for s in record["scores"].values()),
            record["average"],
        )
        for record in report["models"]
    ]
    print(markdown_table(("Model, dev scores", *header, "Average"), rows), end="\n\n")
    print("These are dev scores, so they do not compare with published test scores.")
    if "MNLI" in report["metrics"]:
        print("MNLI is matched/mismatched.")
