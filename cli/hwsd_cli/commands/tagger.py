"""``hwsd-build tagger``."""

from pathlib import Path

import click

from hwsd_cli import options
from hwsd_cli.printing import show
from hwsd_resource.extras import require_models


@click.command(
    "tagger",
    epilog=options.examples(
        "hwsd-build tagger --model roberta --out roberta.safetensors --gpu",
        "hwsd tag book.txt --model roberta.safetensors",
    ),
)
@click.option("--model", metavar="NAME", help="An encoder (default: the bundled tagger's).")
@click.option(
    "--out",
    type=options.PATH,
    metavar="FILE",
    help="A .safetensors file (default, with no --model or --inventory: the bundled one).",
)
@options.force
@options.device
@options.data
@options.inventory
def command(
    model: str | None,
    out: Path | None,
    force: bool,
    device: str | None,
    data: Path | None,
    inventory: Path | None,
) -> None:
    """Fit the tagger for an encoder."""
    require_models()
    from hwsd_evaluation.training.tagger_file import write_tagger

    report = write_tagger(
        out, model=model, device=device, inventory=inventory, data=data, force=force
    )
    if report:
        show(report)
