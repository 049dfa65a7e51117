"""``hwsd-build compare``."""

from pathlib import Path

import click

from hwsd_cli import options
from hwsd_cli.printing import show


@click.command(
    "compare",
    epilog=options.examples(
        "hwsd-build compare paper.parquet", "hwsd-build compare groups.tsv next --summary"
    ),
)
@click.argument("a", type=options.PATH)
@click.argument("b", type=options.PATH, required=False)
@click.option("--summary", is_flag=True, help="Do not list the differing entries.")
@click.option("--families", is_flag=True, help="Compare families, in the column family_id.")
@options.inventory
@options.as_json
def command(
    a: Path, b: Path | None, summary: bool, families: bool, inventory: Path | None, as_json: bool
) -> None:
    """Compare two groupings of senses.

    A is the reference, and B is by default --inventory. Each is an inventory, or a table with the
    columns sense_key and homonym_id.
    """
    from hwsd_builders.audit.comparison import compare
    from hwsd_builders.ids.kinds import FAMILIES, HOMONYMS

    show(compare(a, b or inventory, summary, FAMILIES if families else HOMONYMS), as_json)
