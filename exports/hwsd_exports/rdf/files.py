"""Write the RDF as Turtle or N-Triples, and read it back."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyoxigraph
from zlib_ng import gzip_ng

from hwsd_exports.rdf.description import description, prologue
from hwsd_exports.rdf.model import blocks, older_ili_links
from hwsd_exports.rdf.terms import ntriples, turtle
from hwsd_exports.rdf.vocabulary import PREFIXES
from hwsd_exports.text import gzipped, write_column
from hwsd_exports.view import View


def write_turtle(view: View, path: Path) -> None:
    """Write the inventory as gzipped Turtle."""
    with gzipped(path) as file:
        file.write((prologue(view) + description(view)).encode())
        for block in blocks(view):
            write_column(file, turtle(block))


def write_ntriples(view: View, path: Path, with_older_ilis: bool = False) -> None:
    """Write it as gzipped N-Triples, with links to the ILI's older namespace too if asked."""
    head = pyoxigraph.parse(prologue(view) + description(view), pyoxigraph.RdfFormat.TURTLE)
    with gzipped(path) as file:
        pyoxigraph.serialize(head, file, pyoxigraph.RdfFormat.N_TRIPLES)
        for block in blocks(view):
            write_column(file, ntriples(block))
        if with_older_ilis:
            write_column(file, ntriples(older_ili_links(view)))


def read_pairs(inventory: pa.Table, path: Path) -> Iterator[tuple[str, ...]]:
    """Each sense key in a written file of either syntax, with its homonym's id."""
    syntax = pyoxigraph.RdfFormat.from_extension(Path(path.stem).suffix.removeprefix("."))
    identifier = pyoxigraph.NamedNode(PREFIXES["dct"] + "identifier")
    has_sense = pyoxigraph.NamedNode(PREFIXES["ontolex"] + "sense")
    names, links = {}, []
    quad: Any
    with gzip_ng.open(path) as file:
        for quad in pyoxigraph.parse(file, syntax):
            predicate = quad.predicate
            if predicate == identifier:
                names[quad.subject] = quad.object.value
            elif predicate == has_sense:
                links.append((quad.object, quad.subject))
    return ((names[sense], names[entry]) for sense, entry in links)
