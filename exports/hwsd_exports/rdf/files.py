"""Write the RDF as Turtle or N-Triples, and read it back."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyoxigraph
from zlib_ng import gzip_ng

from hwsd_exports.rdf.description import description, prologue
from hwsd_exports.rdf.model import blocks, older_ili_links, with_family_labels
from hwsd_exports.rdf.terms import ntriples, turtle
from hwsd_exports.rdf.vocabulary import PREFIXES
from hwsd_exports.readback import Placement, ReadBack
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


def _read(inventory: pa.Table, path: Path) -> Iterator[Placement]:
    """From a file of either syntax."""
    names: dict[Any, str] = {}
    labels: dict[Any, str] = {}
    shares: dict[Any, str] = {}
    sounds: dict[Any, str] = {}
    forms = {}
    senses: list[tuple[Any, Any]] = []
    described: list[tuple[Any, Any]] = []
    literals: dict[Any, dict[Any, str]] = {
        _node("dct", "identifier"): names,
        _node("rdfs", "label"): labels,
        _node("hwsd", "share"): shares,
        _node("ontolex", "phoneticRep"): sounds,
    }
    links = {_node("ontolex", "sense"): senses, _node("lexicog", "describes"): described}
    has_form = _node("ontolex", "canonicalForm")
    syntax = pyoxigraph.RdfFormat.from_extension(Path(path.stem).suffix.removeprefix("."))
    quad: Any
    with gzip_ng.open(path) as file:
        for quad in pyoxigraph.parse(file, syntax):
            predicate = quad.predicate
            if predicate in literals:
                literals[predicate][quad.subject] = quad.object.value
            elif predicate in links:
                links[predicate].append((quad.subject, quad.object))
            elif predicate == has_form:
                forms[quad.subject] = quad.object
    families = defaultdict(list)
    for family, entry in described:
        families[entry].append(family)
    for entry, sense in senses:
        for family in families.get(entry, [None]):
            yield Placement(
                sense_key=names[sense],
                homonym_id=names[entry],
                family_id=names.get(family),
                family_label=labels.get(family),
                share=float(shares[family]) if family in shares else None,
                pronunciation=sounds.get(forms.get(entry)),
            )


def _node(prefix: str, name: str) -> pyoxigraph.NamedNode:
    return pyoxigraph.NamedNode(PREFIXES[prefix] + name)


READ_BACK = ReadBack(_read, with_family_labels)
