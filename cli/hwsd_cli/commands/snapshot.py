"""``hwsd-build snapshot``."""

from pathlib import Path

import click

from hwsd_cli import options
from hwsd_cli.printing import show
from hwsd_resource import locations


@click.command(
    "snapshot", epilog=options.examples("hwsd-build snapshot wordnet.zip --out snapshot")
)
@click.argument("source", type=options.PATH, metavar="WORDNET")
@click.option(
    "--out",
    type=options.PATH,
    default=locations.SNAPSHOT,
    metavar="DIR",
    help="Default: the package's own snapshot folder.",
)
@options.force
def command(source: Path, out: Path, force: bool) -> None:
    """Regenerate the bundled WordNet from 3.0's dict folder, or NLTK's wordnet.zip."""
    from hwsd_builders.wordnets.snapshot import write_snapshot

    show(write_snapshot(source, out, force))
