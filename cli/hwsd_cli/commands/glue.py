"""``hwsd-build glue``."""

from pathlib import Path
from typing import Any

import click

from hwsd_cli import options, training
from hwsd_cli.printing import progress, show
from hwsd_resource.extras import require_models


@click.command(
    "glue",
    epilog=options.examples(
        "hwsd-build glue --model google-bert/bert-base-uncased --model lmgc --task RTE"
    ),
)
@click.option(
    "--model",
    "models",
    multiple=True,
    required=True,
    metavar="NAME",
    help="A folder that `train lmgc` wrote, or a Hugging Face model. Repeatable.",
)
@click.option(
    "--task", "tasks", multiple=True, metavar="NAME", help="Such as CoLA. Repeatable; default: all."
)
@click.option(
    "--data", type=options.PATH, metavar="DIR", help="GLUE's original folders, and not the hub's."
)
@training.settings
@options.together(options.device, options.as_json)
def command(
    models: tuple[str, ...],
    tasks: tuple[str, ...],
    data: Path | None,
    device: str | None,
    as_json: bool,
    **choices: Any,
) -> None:
    """Compare encoders by fine-tuning them on GLUE."""
    require_models()
    from hwsd_evaluation.experiments.glue import compare_on_glue
    from hwsd_evaluation.training.settings import Settings

    report = compare_on_glue(
        models, Settings.given(**choices), tasks=tasks, data=data, device=device, announce=progress
    )
    if report:
        show(report, as_json)
