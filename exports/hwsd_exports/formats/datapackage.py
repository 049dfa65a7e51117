"""A Frictionless Data Package for the TSV."""

import json
from pathlib import Path
from typing import Any

from hwsd_exports.formats import tsv
from hwsd_exports.view import View
from hwsd_resource.enums import POS_NAMES, Kind, Provenance
from hwsd_resource.store.columns import COLUMNS

_VALUES = {"pos": list(POS_NAMES), "kind": list(Kind), "provenance": list(Provenance)}
_NOTES = {"examples": ", as a JSON array", "votes": ", as annotator:headword, joined by ;"}


def write(view: View, path: Path) -> None:
    package = {
        "$schema": "https://datapackage.org/profiles/2.0/datapackage.json",
        "name": view.metadata.name.lower(),
        "title": view.title,
        "description": view.description,
        "version": view.metadata.version,
        "licenses": [{"name": view.metadata.licence, "path": view.licence_url}],
        "sources": [{"title": "WordNet 3.0", "path": "https://wordnet.princeton.edu/"}],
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
                    "fields": [_field(name) for name in tsv.COLUMNS],
                    "primaryKey": ["sense_key"],
                    "missingValues": [""],
                },
            }
        ],
    }
    path.write_bytes(json.dumps(package, indent=2).encode() + b"\n")


def _field(name: str) -> dict[str, Any]:
    meaning = COLUMNS[name].meaning
    kind = "integer" if COLUMNS[name].type.name == "INTEGER" else "string"
    constraints: dict[str, Any] = {"required": not COLUMNS[name].nullable and name != "votes"}
    if name in _VALUES:
        constraints["enum"] = _VALUES[name]
    return {
        "name": name,
        "type": "array" if name == "examples" else kind,
        "description": meaning + _NOTES.get(name, ""),
        "constraints": constraints,
    }
