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

GRAPH = pyoxigraph.NamedNode("urn:hwsd")


def open_store(
    inventory: str | os.PathLike[str] | None, named: bool, announce: Callable[[str], None]
) -> pyoxigraph.Store:
    """A read-only store with an inventory in its default graph, or in ``GRAPH`` if ``named``.

    The two are cached apart, since a named graph has twice the indexes and few queries need one.
    ``announce`` is told when the store must first be loaded.
    """
    parquet = parquet_path(inventory)
    graph = GRAPH if named else pyoxigraph.DefaultGraph()

    def load(folder: Path) -> None:
        # Imported only now, since a store that is already loaded needs no pyarrow.
        from hwsd_exports.rdf.files import write_ntriples
        from hwsd_exports.view import View
        from hwsd_resource.store.parquet import read_inventory

        view = View(read_inventory(parquet))
        announce("Loading the store; later queries reuse it.")
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            triples = Path(scratch, "all.nt.gz")
            write_ntriples(view, triples, with_older_ilis=True)
            store = pyoxigraph.Store(folder)
            with gzip_ng.open(triples) as file:
                store.bulk_load(file, pyoxigraph.RdfFormat.N_TRIPLES, to_graph=graph, lenient=True)
        store.flush()

    kind = "named" if named else "default"
    name = f"store-{kind}-{stamp_of(parquet)}-{__version__}-{pyoxigraph.__version__}"
    folder = cached_folder(name, load)
    try:
        return pyoxigraph.Store.read_only(str(folder))
    except (OSError, RuntimeError) as error:
        raise InputError(f"the cached store is damaged ({error}); delete {folder}") from error
