"""``hwsd-build release``."""

from pathlib import Path

import click

from hwsd_cli import options
from hwsd_cli.printing import show


@click.command(
    "release",
    epilog=options.examples(
        "hwsd-build release",
        "hwsd-build release --wordnet oewn:2025+ --out oewn-release",
        "hwsd-build release --annotations mine --trial",
        "hwsd-build release --inventory paper.parquet --out paper-release",
    ),
)
@options.annotations
@click.option("--inventory", type=options.PATH, help="Export this inventory, and build none.")
@click.option(
    "--out", type=options.PATH, metavar="DIR", help="Default: release, or trial with --trial."
)
@options.wordnet
@click.option("--locked", is_flag=True, help="Stop if the ledger of ids would have to change.")
@click.option(
    "--trial", is_flag=True, help="Try the annotations out: record no id and use up no version."
)
@options.force
@options.as_json
def command(
    annotations: Path,
    inventory: Path | None,
    out: Path | None,
    wordnet: str | None,
    locked: bool,
    trial: bool,
    force: bool,
    as_json: bool,
) -> None:
    """Build the inventory, and write it in every format."""
    from hwsd_cli.releasing import release_annotations, release_inventory

    out = out or Path("trial" if trial else "release")
    if inventory is None:
        show(release_annotations(annotations, out, wordnet, locked, trial, force), as_json)
        return
    source = click.get_current_context().get_parameter_source("annotations")
    if trial or source is not click.core.ParameterSource.DEFAULT:
        raise click.UsageError("--annotations and --trial apply to a build, not to --inventory")
    show(release_inventory(inventory, out, force, wordnet), as_json)
