"""The options that the commands which train share."""

import click

from hwsd_cli import options
from hwsd_resource.enums import Level

MODEL_HELP = "A Hugging Face model, a folder, or a preset: bert, roberta, electra, deberta"
LEVEL = click.Choice(Level, case_sensitive=False)

seed = click.option("--seed", type=options.SEED, default=0, metavar="N", help="Default: 0.")
# Their names are the fields of hwsd_evaluation.training.settings.Settings.
settings = options.together(
    click.option(
        "--epochs", type=options.COUNT, metavar="N", help="Default: 3, or 10 for wsd and hd."
    ),
    click.option(
        "--learning-rate", type=float, metavar="RATE", help="Of fine-tuning (default: 2e-5)."
    ),
    click.option(
        "--max-instances", type=options.COUNT, metavar="N", help="Fine-tune on a seeded sample."
    ),
    click.option(
        "--batch-size",
        type=options.COUNT,
        metavar="N",
        help="Sequences in a step of fine-tuning, on each device (default: 32).",
    ),
    seed,
)
