from argparse import ArgumentParser, Namespace
from pathlib import Path

from hwsd_cli import common


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("word", nargs="?", metavar="WORD", help="start at this word")
    parser.add_argument("--no-open", action="store_true", help="only print the page's address")
    common.add_inventory(parser)


def run(arguments: Namespace) -> None:
    import webbrowser
    from urllib.parse import quote

    from hwsd_resource import __version__
    from hwsd_resource._io.cache import cached_folder
    from hwsd_resource.inventory import parquet_path
    from hwsd_resource.store.index import stamp_of

    def write_page(folder: Path) -> None:
        from hwsd_exports.browser import page as browser
        from hwsd_exports.view import View

        browser.write(View(common.load_inventory(parquet)), folder / page.name)

    parquet = Path(parquet_path(arguments.inventory))
    page = parquet.with_name("inventory.html")
    if parquet.name != "inventory.parquet" or not page.exists():
        page = cached_folder(f"page-{stamp_of(str(parquet))}-{__version__}", write_page) / page.name
    address = page.resolve().as_uri() + (f"#{quote(arguments.word, '')}" if arguments.word else "")
    print(address, flush=True)
    if not arguments.no_open and not webbrowser.open(address):
        common.progress("No browser could be started; open that address yourself.")
