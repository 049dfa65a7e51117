"""Where a browser finds an inventory's page."""

import os
from pathlib import Path
from urllib.parse import quote

from hwsd_resource import __version__
from hwsd_resource._io.cache import cached_folder
from hwsd_resource.inventory import parquet_path
from hwsd_resource.store.index import stamp_of

_PAGE = "inventory.html"


def page_address(inventory: str | os.PathLike[str] | None = None, word: str | None = None) -> str:
    """The file:// address of a release's own page, or else of one that is written to the cache."""
    parquet = Path(parquet_path(inventory))
    page = parquet.with_name(_PAGE)
    if parquet.name != "inventory.parquet" or not page.exists():
        name = f"page-{stamp_of(str(parquet))}-{__version__}"
        page = cached_folder(name, lambda folder: _write_page(parquet, folder)) / _PAGE
    return page.resolve().as_uri() + (f"#{quote(word, safe='')}" if word else "")


def _write_page(parquet: Path, folder: Path) -> None:
    # Imported only now, since a page that is already written needs no pyarrow.
    from hwsd_exports.browser import page
    from hwsd_exports.view import View
    from hwsd_resource.store.parquet import read_inventory

    page.write(View(read_inventory(parquet)), folder / _PAGE)
