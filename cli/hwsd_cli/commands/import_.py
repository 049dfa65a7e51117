"""``hwsd-build import``."""

from pathlib import Path

import click

from hwsd_cli import options
from hwsd_cli.printing import progress, show


@click.command(
    "import", epilog=options.examples("hwsd-build import wn_homonyms.pkl --out paper.parquet")
)
@click.argument("file", type=options.PATH)
@click.option(
    "--out", type=options.PATH, metavar="FILE.parquet", help="Default: FILE's name, in this folder."
)
@options.force
@options.as_json
def command(file: Path, out: Path | None, force: bool, as_json: bool) -> None:
    """Turn the paper's wn_homonyms.pkl into an inventory."""
    from hwsd_builders.published import import_file
    from hwsd_resource._io.atomic import is_stream

    report = import_file(file, out, force)
    if is_stream(report.out):
        progress(str(report))
    else:
        show(report, as_json)
