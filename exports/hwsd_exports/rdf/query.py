"""Find a user's SPARQL query, and run it on an inventory."""

import os
import sys
from collections.abc import Callable

from hwsd_exports.rdf.answers import Answer
from hwsd_exports.rdf.store import GRAPH, open_store
from hwsd_exports.rdf.syntax import needs_of
from hwsd_exports.rdf.vocabulary import PREFIXES, example_queries
from hwsd_resource._io.decoding import decode
from hwsd_resource._io.faults import check_size
from hwsd_resource.errors import InputError

MAX_BYTES = 16 * 2**20


def run_query(
    source: str,
    inventory: str | os.PathLike[str] | None = None,
    allow_network: bool = False,
    announce: Callable[[str], None] = lambda message: None,
) -> Answer:
    """Answer a query, given as its text, its file, ``-`` for standard input, or an example's name.

    The inventory is both the default graph and ``<urn:hwsd>``, and the usual prefixes need no
    declaration. SERVICE is refused without ``allow_network``. ``announce`` is told of a long wait.
    """
    query = _query_text(source)
    needs = needs_of(query)
    if needs.service and not allow_network:
        raise InputError(
            "the query's SERVICE would use the network; to let it, add --allow-network"
        )
    named = needs.dataset or needs.graph
    store = open_store(inventory, named, announce)
    try:
        if named and not needs.dataset:  # this argument would override the query's own FROM
            return Answer(store.query(query, prefixes=PREFIXES, default_graph=GRAPH))
        return Answer(store.query(query, prefixes=PREFIXES))
    except (SyntaxError, RuntimeError) as error:
        raise InputError(f"cannot run the query: {error!s:.200}") from error


def _query_text(source: str) -> str:
    if source == "-" or (os.path.exists(source) and not os.path.isdir(source)):
        name = "standard input" if source == "-" else source
        with sys.stdin.buffer if source == "-" else open(source, "rb") as file:
            data = file.read(MAX_BYTES + 1)
        check_size(len(data), MAX_BYTES, name, "a query")
        return decode(data, name)
    examples = example_queries()
    if source in examples:
        return examples[source].read_text("utf-8")
    if not any(mark in source for mark in " \n{<"):
        raise InputError(f"{source} is no file, query or example ({', '.join(examples)})")
    return source
