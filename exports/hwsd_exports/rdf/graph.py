"""One word's part of the RDF, as an rdflib graph."""

import os
from functools import lru_cache

import pyarrow as pa
import pyarrow.compute as pc
import rdflib

from hwsd_exports.rdf.description import prologue
from hwsd_exports.rdf.model import blocks, with_family_labels
from hwsd_exports.rdf.terms import turtle
from hwsd_exports.view import View
from hwsd_resource.enums import Pos
from hwsd_resource.identifiers.entries import normal_lemma
from hwsd_resource.inventory import parquet_path
from hwsd_resource.store.index import stamp_of
from hwsd_resource.store.parquet import read_inventory


def word_graph(
    word: str, pos: str | None, inventory: str | os.PathLike[str] | None
) -> rdflib.Graph:
    """The triples of a word's families, homonyms, senses and synsets; none for an unknown word."""
    parquet = parquet_path(inventory)
    table = _table(parquet, stamp_of(parquet))
    senses = with_family_labels(table.filter(pc.equal(table["lemma"], normal_lemma(word))))
    if pos is not None:  # only now, since a family's label may come from another part of speech
        senses = senses.filter(pc.equal(senses["pos"], Pos.parse(pos).value))
    graph = rdflib.Graph()
    if len(senses):
        view = View(senses)
        statements = (text for block in blocks(view) for text in turtle(block).to_pylist())
        graph.parse(data=prologue(view) + "".join(statements), format="turtle")
    return graph


@lru_cache(maxsize=1)
def _table(parquet: str, stamp: str) -> pa.Table:
    """The stamp is part of the cache's key, so that a changed file is read again."""
    return read_inventory(parquet)
