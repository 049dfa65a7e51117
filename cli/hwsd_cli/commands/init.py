"""``hwsd-build init``."""

from pathlib import Path

import click

from hwsd_cli import options
from hwsd_cli.printing import show


@click.command(
    "init", epilog=options.examples("hwsd-build init mine", "hwsd-build init team --empty")
)
@click.argument("folder", type=options.PATH, metavar="DIR")
@click.option("--empty", is_flag=True, help="Start from nothing, not from the bundled annotations.")
def command(folder: Path, empty: bool) -> None:
    """Start an annotations folder in DIR, which is new or empty."""
    from hwsd_builders.annotations.starting import start_folder

    show(start_folder(folder, empty))
