"""Homonyms with their senses inside, one homonym to a line, and the file's JSON Schema."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path

import orjson
import pyarrow as pa

from hwsd_exports.json_text import JSON_TYPES, json_lists, json_objects, json_values
from hwsd_exports.readback import Placement, ReadBack
from hwsd_exports.text import bytes_of, concat
from hwsd_exports.view import View
from hwsd_resource._io.versions import Document
from hwsd_resource.store.columns import COLUMNS, Column, Scope, Type

_METADATA_SCHEMA = Path(__file__).with_name("metadata.schema.json")
_FIRST_IN_A_HOMONYM = ("homonym_id", "lemma", "form")
_OF_A_SENSE = (Scope.SENSE, Scope.SYNSET)  # columns of any wider scope go in the homonym


def write(view: View, path: Path) -> None:
    """Write the inventory's metadata and homonyms."""
    with path.open("wb") as file:
        file.write(b'{"metadata":%b,"homonyms":[' % orjson.dumps(asdict(view.metadata)))
        for number, part in enumerate(view.parts()):
            senses = json_objects(_fields(part.senses, _sense_columns(view.columns)))
            fields = _fields(part.homonyms, _homonym_columns(view.columns))
            homonyms = json_objects({**fields, "senses": json_lists(part.grouped(senses))})
            lines = bytes_of(concat(",\n", homonyms))
            file.write(lines if number else lines[1:])  # no comma before the first
        file.write(b"\n]}\n")


def _read(inventory: pa.Table, path: Path) -> Iterator[Placement]:
    attributes = {name: COLUMNS[name].attribute for name in Placement._field_defaults}
    for homonym in orjson.loads(path.read_bytes())["homonyms"]:
        optional = {name: homonym.get(attribute) for name, attribute in attributes.items()}
        for sense in homonym["senses"]:
            yield Placement(sense["key"], homonym["id"], **optional)


READ_BACK = ReadBack(_read)


def write_schema(view: View, path: Path) -> None:
    """Write the JSON Schema, which is the same for every inventory."""
    path.write_bytes(orjson.dumps(schema(), option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE))


def schema() -> Document:
    """The JSON Schema of the file, which follows from the declared columns."""
    homonym = _record_schema(_homonym_columns(COLUMNS.values()))
    sense = _record_schema(_sense_columns(COLUMNS.values()))
    senses = {"type": "array", "minItems": 1, "items": sense}
    homonym["properties"]["senses"] = senses
    homonym["required"].append("senses")
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A homonym inventory of WordNet",
        "type": "object",
        "required": ["metadata", "homonyms"],
        "additionalProperties": False,
        "properties": {
            "metadata": orjson.loads(_METADATA_SCHEMA.read_bytes()),
            "homonyms": {"type": "array", "items": homonym},
        },
    }


def _in_records(columns: Iterable[Column]) -> list[Column]:
    """Older columns first, so that a new one moves no field."""
    return sorted((each for each in columns if each.in_records), key=lambda column: column.since)


def _homonym_columns(columns: Iterable[Column]) -> list[Column]:
    by_name = {each.name: each for each in _in_records(columns) if each.scope not in _OF_A_SENSE}
    first = [by_name.pop(name) for name in _FIRST_IN_A_HOMONYM]
    return [*first, *by_name.values()]


def _sense_columns(columns: Iterable[Column]) -> list[Column]:
    return [column for column in _in_records(columns) if column.scope in _OF_A_SENSE]


def _fields(records: pa.RecordBatch, columns: list[Column]) -> dict[str, pa.Array]:
    return {column.attribute: json_values(records[column.name]) for column in columns}


def _record_schema(columns: list[Column]) -> Document:
    """An optional column is not required, since older releases lack it."""
    return {
        "type": "object",
        "required": [column.attribute for column in columns if not column.nullable],
        "additionalProperties": False,
        "properties": {column.attribute: _value_schema(column) for column in columns},
    }


def _value_schema(column: Column) -> Document:
    value = dict(JSON_TYPES[column.type])
    if column.values:
        value["enum"] = list(column.values)
    elif column.pattern:
        value["pattern"] = column.pattern
    elif column.type is Type.TEXT and not column.from_wordnet:
        value["minLength"] = 1
    if column.minimum is not None:
        value["minimum"] = column.minimum
    if column.nullable:
        value = {"anyOf": [value, {"type": "null"}]}
    return {"description": column.meaning, **value}
