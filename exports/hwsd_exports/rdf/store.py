"""An Oxigraph store of an inventory's RDF, loaded once and kept in the user's cache."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path

import pyoxigraph
from zlib_ng import gzip_ng

from hwsd_resource import __version__
from hwsd_resource._io.cache import cached_folder
from hwsd_resource.errors import InputError
from hwsd_resource.inventory import parquet_path
from hwsd_resource.store.index import stamp_of


def open_store(
    inventory: str | os.PathLike[str] | None, announce: Callable[[str], None]
) -> pyoxigraph.Store:
    parquet = parquet_path(inventory)

    def load(folder: Path) -> None:
        from hwsd_exports.rdf.files import write_ntriples
        from hwsd_exports.view import View
        from hwsd_resource.store.parquet import read_inventory

        view = View(read_inventory(parquet))
        announce("Loading the store; later queries reuse it.")
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            write_ntriples(view, Path(scratch, "all.nt.gz"))
            store = pyoxigraph.Store(folder)
            with gzip_ng.open(Path(scratch, "all.nt.gz")) as file:
                store.bulk_load(file, pyoxigraph.RdfFormat.N_TRIPLES, lenient=True)
        store.flush()

    name = f"store-{stamp_of(parquet)}-{__version__}-{pyoxigraph.__version__}"
    folder = cached_folder(name, load)
    try:
        return pyoxigraph.Store.read_only(str(folder))
    except (OSError, RuntimeError) as error:
        raise InputError(f"the cached store is damaged ({error}); delete {folder}") from error
