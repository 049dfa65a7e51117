"""Compact JSON, a column at a time. It makes no Python object per row, and leaves the GIL."""

import json
from collections.abc import Iterable, Mapping

import pyarrow as pa
import pyarrow.compute as pc

from hwsd_exports.text import concat, map_items, replace_all
from hwsd_resource._io.versions import Document
from hwsd_resource.store.columns import Type

_STRING = {"type": "string"}
_VOTE = {"type": "object", "properties": {"annotator": _STRING, "headword": _STRING}}
# Each type of cell in JSON Schema, whose names of types a Data Package uses too.
JSON_TYPES: dict[Type, Document] = {
    Type.TEXT: _STRING,
    Type.INTEGER: {"type": "integer"},
    Type.NUMBER: {"type": "number"},
    Type.TEXTS: {"type": "array", "items": _STRING},
    Type.VOTES: {"type": "array", "items": _VOTE},
}
_ESCAPED = ("\\", '"', *map(chr, range(32)))  # the backslash first, as the others add some
_ESCAPES = {character: json.dumps(character)[1:-1] for character in _ESCAPED}


def json_values(column: pa.Array) -> pa.Array:
    """Each cell as JSON text. Cells are numbers, strings, or lists or structs of such."""
    if pa.types.is_string(column.type):
        texts = concat('"', replace_all(column, _ESCAPES), '"')
    elif pa.types.is_list(column.type):
        texts = json_lists(map_items(column, json_values(column.flatten())))
    elif pa.types.is_struct(column.type):
        fields = zip(column.type.names, column.flatten(), strict=True)
        texts = json_objects({name: json_values(values) for name, values in fields})
    else:
        texts = column.cast(pa.string())
    return texts.fill_null("null") if texts.null_count else texts


def json_lists(lists: pa.Array) -> pa.Array:
    """A JSON array for each list of JSON texts."""
    return concat("[", pc.binary_join(lists, ","), "]")


def json_tuples(columns: Iterable[pa.Array]) -> pa.Array:
    """A JSON array for each row of some columns of JSON texts."""
    parts = [part for column in columns for part in (",", column)]
    return concat("[", *parts[1:], "]")


def json_objects(fields: Mapping[str, pa.Array]) -> pa.Array:
    """A JSON object for each row of some named columns of JSON texts."""
    parts = [part for name, column in fields.items() for part in (",", f'"{name}":', column)]
    return concat("{", *parts[1:], "}")
