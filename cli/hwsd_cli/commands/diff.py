"""``hwsd-build diff``."""

from pathlib import Path

import click

from hwsd_cli import options
from hwsd_cli.printing import show


@click.command("diff", epilog=options.examples("hwsd-build diff release next"))
@click.argument("old", type=options.PATH)
@click.argument("new", type=options.PATH)
@options.as_json
def command(old: Path, new: Path, as_json: bool) -> None:
    """List what changed between two releases, as Markdown.

    OLD and NEW are release folders or inventories' Parquet files.
    """
    from hwsd_builders.audit.diff import diff
    from hwsd_resource.inventory import parquet_path
    from hwsd_resource.store.parquet import read_inventory

    show(diff(read_inventory(parquet_path(old)), read_inventory(parquet_path(new))), as_json)
