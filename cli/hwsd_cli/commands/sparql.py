"""``hwsd sparql``."""

import sys
from pathlib import Path

import click

from hwsd_cli import options
from hwsd_cli.printing import progress
from hwsd_exports.rdf.vocabulary import example_queries


@click.command(
    "sparql",
    epilog=options.examples(
        *(f"hwsd sparql {name}" for name in example_queries()),
        """hwsd sparql 'SELECT ?label { ?h wn:index "mole" ; rdfs:label ?label }' --format tsv""",
    ),
)
@click.argument("query")
@click.option(
    "--format",
    "style",
    type=click.Choice(["table", "tsv", "csv", "json", "xml"]),
    default="table",
    help="A table to read, or a standard SPARQL results format. Graphs print as Turtle.",
)
@click.option("--allow-network", is_flag=True, help="Let SERVICE query other endpoints.")
@options.inventory
@options.as_json
def command(
    query: str, style: str, allow_network: bool, inventory: Path | None, as_json: bool
) -> None:
    """Query the inventory's RDF.

    QUERY is a query's text, its file, - for standard input, or the name of an example.
    """
    from hwsd_exports.rdf.query import run_query

    answer = run_query(query, inventory, allow_network, progress)
    answer.write(sys.stdout.buffer, "json" if as_json else style)
