"""``hwsd browse``."""

import webbrowser
from pathlib import Path

import click

from hwsd_cli import options
from hwsd_cli.printing import progress


@click.command(
    "browse",
    epilog=options.examples("hwsd browse bank", "hwsd browse --inventory release --no-open"),
)
@click.argument("word", required=False)
@click.option("--no-open", is_flag=True, help="Only print the page's address.")
@options.inventory
def command(word: str | None, no_open: bool, inventory: Path | None) -> None:
    """Open the inventory's page in a browser, at WORD if one is given."""
    from hwsd_exports.browser.address import page_address

    address = page_address(inventory, word)
    print(address, flush=True)
    if not no_open and not webbrowser.open(address):
        progress("No browser could be started; open that address yourself.")
