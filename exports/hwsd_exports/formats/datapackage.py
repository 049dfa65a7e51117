"""A Frictionless Data Package for the TSV."""

import json
from pathlib import Path

from hwsd_exports.formats import tsv
from hwsd_exports.json_text import JSON_TYPES
from hwsd_exports.view import View
from hwsd_resource._io.versions import Document
from hwsd_resource.store.columns import Column, Type

SCHEMA = Path(__file__).with_name("datapackage.schema.json")
_NOTES = {Type.TEXTS: ", as a JSON array", Type.VOTES: ", as annotator:headword, joined by ;"}


def write(view: View, path: Path) -> None:
    """Write the package's descriptor, with a field for each of the TSV's columns."""
    package = {
        "$schema": "https://datapackage.org/profiles/2.0/datapackage.json",
        "name": view.metadata.name.lower(),
        "title": view.title,
        "description": view.description,
        "version": view.metadata.version,
        "licenses": [{"name": view.metadata.licence, "path": view.licence_url}],
        "sources": [{"title": str(view.edition), "path": view.source.home}],
        "resources": [
            {
                "name": "senses",
                "type": "table",
                "path": "inventory.tsv",
                "format": "csv",
                "mediatype": "text/tab-separated-values",
                "encoding": "utf-8",
                "dialect": {"delimiter": "\t", "quoteChar": '"', "doubleQuote": True},
                "schema": {
                    "fields": [_field(column) for column in tsv.columns(view)],
                    "primaryKey": ["sense_key"],
                    "missingValues": [""],
                },
            }
        ],
    }
    path.write_bytes(json.dumps(package, indent=2).encode() + b"\n")


def _field(column: Column) -> Document:
    may_be_empty = column.nullable or column.type is Type.VOTES
    constraints: Document = {"required": not may_be_empty}
    if column.values:
        constraints["enum"] = column.values
    return {
        "name": column.name,
        "type": "string" if column.type is Type.VOTES else JSON_TYPES[column.type]["type"],
        "description": column.meaning + _NOTES.get(column.type, ""),
        "constraints": constraints,
    }
