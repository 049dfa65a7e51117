"""The numbered checks of a release folder. Each yields a code and a message per fault.

docs/commands.md lists the codes.
"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import jsonschema_rs
import orjson
import pyarrow as pa

from hwsd_exports.formats import nested_json
from hwsd_exports.formats.registry import FORMATS
from hwsd_exports.release import CHECKSUMS, files_in, read_checksums
from hwsd_resource._io.atomic import sha256_of
from hwsd_resource._io.collector import without_collector
from hwsd_resource._io.faults import Fault
from hwsd_resource.store.traversal import rows


def check_files(folder: Path) -> Iterator[Fault]:
    listed, present = read_checksums(folder), files_in(folder)
    for name in sorted({*listed, *FORMATS, CHECKSUMS}):
        if not (folder / name).exists():
            yield "E201", f"{name} is missing"
    for name in present if listed else ():
        if name not in listed:
            yield "E203", f"{name} is not listed in {CHECKSUMS}"
        elif sha256_of(folder / name) != listed[name]:
            yield "E202", f"{name} does not match its checksum"


def check_schema(path: Path) -> Iterator[Fault]:
    validator = jsonschema_rs.validator_for(orjson.loads(nested_json.SCHEMA_PATH.read_bytes()))
    try:
        document = orjson.loads(path.read_bytes())
    except orjson.JSONDecodeError as error:
        yield "E204", f"{path.name} is not JSON: {error}"
        return
    for fault in validator.iter_errors(document):
        place = "/".join(map(str, fault.instance_path))
        yield "E204", f"{path.name} at /{place}: {fault.message[:200]}"


def check_contents(table: pa.Table, folder: Path) -> Iterator[Fault]:
    with without_collector():
        if (folder / "inventory.json").exists():
            yield from check_schema(folder / "inventory.json")
        expected = Counter(rows(table, ["sense_key", "homonym_id"]))
        for name, format in FORMATS.items():
            if format.read_pairs is None or not (folder / name).exists():
                continue
            try:
                found = Counter(format.read_pairs(table, folder / name))
            except Exception as error:  # each parser has its own ways to fail on a damaged file
                yield "E205", f"{name} cannot be read: {error!r:.200}"
                continue
            if keys := sorted({key for (key, _), _ in found.items() ^ expected.items()}):
                yield "E205", f"{name} differs on {len(keys):,} senses, first {keys[0]}"
