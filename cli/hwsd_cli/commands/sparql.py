import csv
import os
import sys
from argparse import ArgumentParser, Namespace
from importlib.resources import files
from typing import Any

from hwsd_cli import common
from hwsd_resource import InputError
from hwsd_resource._io.display import markdown_table, sheet_text

_EXAMPLES = {
    file.name.removesuffix(".rq"): file
    for file in (files("hwsd_exports") / "assets" / "queries").iterdir()
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "query",
        metavar="QUERY",
        help="the query's text, its file, - for standard input, or an example: "
        + ", ".join(sorted(_EXAMPLES)),
    )
    parser.add_argument(
        "--format",
        choices=("table", "tsv", "csv", "json", "xml"),
        default="table",
        help="a table to read, or a standard SPARQL results format; graphs print as Turtle",
    )
    common.add_inventory(parser)
    common.add_json(parser)


def run(arguments: Namespace) -> None:
    import pyoxigraph

    from hwsd_exports.rdf.queries import run_query
    from hwsd_exports.rdf.store import open_store
    from hwsd_exports.rdf.vocabulary import PREFIXES

    query = _query_text(arguments.query)
    run_query(pyoxigraph.Store(), query)  # a typing mistake should not wait for the store to load
    results = run_query(open_store(arguments.inventory, common.progress), query)
    style = "json" if arguments.json else arguments.format
    if isinstance(results, pyoxigraph.QueryTriples):
        syntax = pyoxigraph.RdfFormat.JSON_LD if style == "json" else pyoxigraph.RdfFormat.TURTLE
        pyoxigraph.serialize(results, sys.stdout.buffer, syntax, prefixes=PREFIXES)
    elif style == "csv" and isinstance(results, pyoxigraph.QuerySolutions):
        writer = csv.writer(sys.stdout)
        writer.writerow(variable.value for variable in results.variables)
        writer.writerows(map(_csv_cell, solution) for solution in results)
    elif style != "table":
        results.serialize(sys.stdout.buffer, pyoxigraph.QueryResultsFormat.from_extension(style))
    elif isinstance(results, pyoxigraph.QueryBoolean):
        print(str(bool(results)).lower())
    else:
        rows = ([getattr(term, "value", term) for term in solution] for solution in results)
        print(markdown_table([variable.value for variable in results.variables], rows))


def _csv_cell(term: Any) -> str:
    """As the standard's CSV has it, but a spreadsheet takes no text for a formula."""
    import pyoxigraph

    if isinstance(term, pyoxigraph.Literal):
        is_text = term.datatype.value.lower().endswith("string")
        return sheet_text(term.value) if is_text else term.value
    return term.value if isinstance(term, pyoxigraph.NamedNode) else str(term or "")


def _query_text(argument: str) -> str:
    from hwsd_exports.rdf.queries import MAX_BYTES
    from hwsd_resource._io.decoding import decode
    from hwsd_resource._io.faults import check_size

    if argument == "-" or os.path.isfile(argument):
        name = "standard input" if argument == "-" else argument
        with sys.stdin.buffer if argument == "-" else open(argument, "rb") as file:
            data = file.read(MAX_BYTES + 1)
        check_size(len(data), MAX_BYTES, name, "a query")
        return decode(data, name)
    if argument in _EXAMPLES:
        return _EXAMPLES[argument].read_text("utf-8")
    if not any(mark in argument for mark in " \n{<"):
        raise InputError(
            f"{argument} is no file, query or example ({', '.join(sorted(_EXAMPLES))})"
        )
    return argument
