"""A query's answer, and the forms in which it prints."""

import codecs
import csv
from dataclasses import dataclass
from typing import BinaryIO

import pyoxigraph
from pyoxigraph import QueryBoolean, QuerySolutions, QueryTriples, RdfFormat

from hwsd_exports.rdf.vocabulary import PREFIXES
from hwsd_resource._io.display import markdown_table, sheet_text
from hwsd_resource.errors import InputError


@dataclass(frozen=True)
class Answer:
    """The engine's results, which are worked out as they are read, and can be read once."""

    results: QuerySolutions | QueryBoolean | QueryTriples

    def write(self, file: BinaryIO, style: str = "table") -> None:
        """Write it in UTF-8 as a table, tsv, csv, json or xml. A graph is Turtle, or JSON-LD."""
        try:
            self._write(file, style)
        except RuntimeError as error:
            raise InputError(f"cannot run the query: {error}") from error

    def _write(self, file: BinaryIO, style: str) -> None:
        results = self.results
        if isinstance(results, QueryTriples):
            syntax = RdfFormat.JSON_LD if style == "json" else RdfFormat.TURTLE
            pyoxigraph.serialize(results, file, syntax, prefixes=PREFIXES)
        elif style == "csv" and isinstance(results, QuerySolutions):
            # Through no text stream, which on Windows would turn each CR LF into CR CR LF.
            writer = csv.writer(codecs.getwriter("utf-8")(file))
            writer.writerow(variable.value for variable in results.variables)
            writer.writerows(map(_csv_cell, solution) for solution in results)
        elif style != "table":
            results.serialize(file, pyoxigraph.QueryResultsFormat.from_extension(style))
        elif isinstance(results, QueryBoolean):
            file.write(b"true\n" if results else b"false\n")
        else:
            header = [variable.value for variable in results.variables]
            rows = ([getattr(term, "value", term) for term in solution] for solution in results)
            file.write(f"{markdown_table(header, rows)}\n".encode())


def _csv_cell(term: object) -> str:
    """As the standard's CSV has it, but a spreadsheet takes no text for a formula."""
    if isinstance(term, pyoxigraph.Literal):
        is_text = term.datatype.value.lower().endswith("string")
        return sheet_text(term.value) if is_text else term.value
    return term.value if isinstance(term, pyoxigraph.NamedNode) else str(term or "")
