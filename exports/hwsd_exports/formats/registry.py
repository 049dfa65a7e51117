"""The files of a release. A new format is one module and one line here."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from hwsd_exports.browser import page as browser
from hwsd_exports.formats import card, cluster2fine, datapackage, lmf, nested_json, tsv
from hwsd_exports.rdf import files as rdf
from hwsd_exports.rdf.vocabulary import ONTOLOGY, SHAPES, example_queries
from hwsd_exports.readback import ReadBack
from hwsd_exports.view import View
from hwsd_resource.store.parquet import write_inventory


class Format(NamedTuple):
    """One export: what it holds, and how it is written to a path and read back."""

    content: str
    write: Callable[[View, Path], None]
    read_back: ReadBack | None = None
    folder: str = ""  # of the release, if it fills one


def _copy_of(source: Path) -> Callable[[View, Path], None]:
    def write(view: View, path: Path) -> None:
        shutil.copyfile(source, path)

    return write


def _write_queries(view: View, path: Path) -> None:
    path.mkdir()
    for source in example_queries().values():
        shutil.copyfile(source, path / source.name)


def _write_card(view: View, path: Path) -> None:
    card.write_card(view, path, {name: format.content for name, format in FORMATS.items()})


FORMATS = {
    "inventory.parquet": Format(
        "The canonical table, one row per sense",
        lambda view, path: write_inventory(view.table, path),
    ),
    "inventory.nt.gz": Format("OntoLex-Lemon RDF as N-Triples", rdf.write_ntriples, rdf.READ_BACK),
    "inventory.html": Format(
        "A page for looking words up, with its data in browser/",
        browser.write,
        browser.READ_BACK,
        browser.FOLDER,
    ),
    "inventory.ttl.gz": Format("The same RDF as Turtle", rdf.write_turtle, rdf.READ_BACK),
    "inventory.json": Format(
        "Homonyms with their senses inside", nested_json.write, nested_json.READ_BACK
    ),
    "inventory.xml.gz": Format("A WN-LMF 1.4 lexicon, for wn.add", lmf.write, lmf.READ_BACK),
    "inventory.tsv": Format("The table as text", tsv.write, tsv.READ_BACK),
    "inventory.cluster2fine_map.json": Format(
        "Each homonym's synsets, in the published resource's shape",
        cluster2fine.write,
        cluster2fine.READ_BACK,
    ),
    "inventory.schema.json": Format("The JSON Schema of inventory.json", nested_json.write_schema),
    "datapackage.json": Format("A Frictionless description of the TSV", datapackage.write),
    "ontology.ttl": Format("The RDF terms that are our own", _copy_of(ONTOLOGY)),
    "shapes.ttl": Format("SHACL shapes that the RDF meets", _copy_of(SHAPES)),
    "queries": Format("Example SPARQL queries", _write_queries, folder="queries"),
    "statistics.json": Format("Counts and agreement, beside the paper's", card.write_statistics),
    "LICENSE.txt": Format("The licence, the credit and WordNet's notices", card.write_licence),
    "README.md": Format("This dataset card", _write_card),
}
