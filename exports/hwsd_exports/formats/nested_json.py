"""Homonyms with their senses inside, one homonym to a line, and the file's JSON Schema."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import orjson
import pyarrow as pa

from hwsd_exports.text import ASSETS
from hwsd_exports.view import View

SCHEMA_PATH = ASSETS / "inventory.schema.json"
_SENSE_FIELDS = {
    "key": "sense_key",
    "number": "sense_number",
    **{n: n for n in ("synset", "offset", "ili", "definition", "examples", "count", "provenance")},
}


def write(view: View, path: Path) -> None:
    with path.open("wb") as file:
        file.write(b'{"metadata":%b,"homonyms":[' % orjson.dumps(asdict(view.metadata)))
        separator = b"\n"
        for part in view.parts():
            columns = [part.senses[name] for name in _SENSE_FIELDS.values()]
            senses = part.grouped(pa.StructArray.from_arrays(columns, list(_SENSE_FIELDS)))
            homonyms = part.homonyms.rename_columns({"homonym_id": "id"})
            records = homonyms.append_column("senses", senses).to_pylist()
            file.write(separator + b",\n".join(map(orjson.dumps, records)))
            separator = b",\n"
        file.write(b"\n]}\n")


def read_pairs(inventory: pa.Table, path: Path) -> Iterator[tuple[str, ...]]:
    for homonym in orjson.loads(path.read_bytes())["homonyms"]:
        for sense in homonym["senses"]:
            yield sense["key"], homonym["id"]
