"""Write the RDF as Turtle or N-Triples, and give one word's part of it as a graph."""

from __future__ import annotations

import gzip
import os
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa
import pyarrow.compute as pc
import pyoxigraph

from hwsd_exports.rdf.description import description, prologue
from hwsd_exports.rdf.model import blocks
from hwsd_exports.rdf.terms import ntriples, turtle
from hwsd_exports.rdf.vocabulary import PREFIXES
from hwsd_exports.text import gzipped, write_column
from hwsd_exports.view import View
from hwsd_resource.enums import Pos
from hwsd_resource.identifiers.entries import normal_lemma
from hwsd_resource.inventory import parquet_path
from hwsd_resource.store.index import stamp_of
from hwsd_resource.store.parquet import read_inventory

if TYPE_CHECKING:
    import rdflib


def write_turtle(view: View, path: Path) -> None:
    with gzipped(path) as file:
        file.write((prologue(view) + description(view)).encode())
        for block in blocks(view):
            write_column(file, turtle(block))


def write_ntriples(view: View, path: Path) -> None:
    head = pyoxigraph.parse(prologue(view) + description(view), pyoxigraph.RdfFormat.TURTLE)
    with gzipped(path) as file:
        pyoxigraph.serialize(head, file, pyoxigraph.RdfFormat.N_TRIPLES)
        for block in blocks(view):
            write_column(file, ntriples(block))


def read_pairs(inventory: pa.Table, path: Path) -> Iterator[tuple[str, ...]]:
    syntax = pyoxigraph.RdfFormat.from_extension(path.suffixes[-2][1:])
    identifier = pyoxigraph.NamedNode(PREFIXES["dct"] + "identifier")
    has_sense = pyoxigraph.NamedNode(PREFIXES["ontolex"] + "sense")
    names, links = {}, []
    quad: Any
    with gzip.open(path) as file:
        for quad in pyoxigraph.parse(file, syntax):  # type: ignore[arg-type]
            predicate = quad.predicate
            if predicate == identifier:
                names[quad.subject] = quad.object.value
            elif predicate == has_sense:
                links.append((quad.object, quad.subject))
    return ((names[sense], names[entry]) for sense, entry in links)


def word_graph(word: str, pos: str | None, path: str | os.PathLike[str] | None) -> rdflib.Graph:
    import rdflib

    parquet = parquet_path(path)
    table = _table(parquet, stamp_of(parquet))
    wanted = pc.equal(table["lemma"], normal_lemma(word))
    if pos is not None:
        wanted = pc.and_(wanted, pc.equal(table["pos"], Pos.parse(pos)))
    senses = table.filter(wanted)
    graph = rdflib.Graph()
    if len(senses):
        view = View(senses)
        statements = (text for block in blocks(view) for text in turtle(block).to_pylist())
        graph.parse(data=prologue(view) + "".join(statements), format="turtle")
    return graph


@lru_cache(maxsize=1)
def _table(parquet: str, stamp: str) -> pa.Table:
    return read_inventory(parquet)
