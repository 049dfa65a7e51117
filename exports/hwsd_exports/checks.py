"""The numbered checks of a release folder. Each yields a code and a message per fault.

docs/commands.md lists the codes.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import jsonschema
import jsonschema_rs
import orjson
import pyarrow as pa

from hwsd_exports.formats import datapackage, nested_json
from hwsd_exports.formats.registry import FORMATS
from hwsd_exports.manifest import CHECKSUMS, files_in, read_checksums
from hwsd_exports.readback import Placement
from hwsd_resource._io.atomic import sha256_of
from hwsd_resource._io.collector import without_collector
from hwsd_resource._io.faults import Fault
from hwsd_resource.store.traversal import rows

# Where in a document it breaks its schema, and how.
_Violations = Iterator[tuple[Iterable[str | int], str]]


def check_files(folder: Path) -> Iterator[Fault]:
    """The faults of a release's files against its checksums: E201 to E203."""
    listed, present = read_checksums(folder), files_in(folder)
    for name in sorted({*listed, *FORMATS, CHECKSUMS}):
        if not (folder / name).exists():
            yield "E201", f"{name} is missing"
    for name in present if listed else ():
        if name not in listed:
            yield "E203", f"{name} is not listed in {CHECKSUMS}"
        elif sha256_of(folder / name) != listed[name]:
            yield "E202", f"{name} does not match its checksum"


def check_contents(table: pa.Table, folder: Path) -> Iterator[Fault]:
    """The faults of a release's exports against their schemas and its table: E204 to E206."""
    with without_collector():
        yield from _check_schema("E204", folder / "inventory.json", _inventory_violations)
        yield from _check_same_map(table, folder)
        yield from _check_schema("E206", folder / "datapackage.json", _package_violations)


def _check_schema(
    code: str, path: Path, violations_of: Callable[[Any], _Violations]
) -> Iterator[Fault]:
    if not path.exists():
        return
    try:
        document = orjson.loads(path.read_bytes())
    except orjson.JSONDecodeError as error:
        yield code, f"{path.name} is not JSON: {error}"
        return
    for place, message in violations_of(document):
        yield code, f"{path.name} at /{'/'.join(map(str, place))}: {message[:200]}"


def _inventory_violations(document: Any) -> _Violations:
    """This file is too large for jsonschema, which is written in Python."""
    errors = jsonschema_rs.validator_for(nested_json.schema()).iter_errors(document)
    return ((error.instance_path, error.message) for error in errors)


def _package_violations(document: Any) -> _Violations:
    validator = jsonschema.Draft202012Validator(orjson.loads(datapackage.SCHEMA.read_bytes()))
    return ((error.absolute_path, error.message) for error in validator.iter_errors(document))


def _check_same_map(table: pa.Table, folder: Path) -> Iterator[Fault]:
    for name, format in FORMATS.items():
        if format.read_back is None or not (folder / name).exists():
            continue
        try:
            found = Counter(format.read_back.read(table, folder / name))
        except Exception as error:  # each parser has its own ways to fail on a damaged file
            yield "E205", f"{name} cannot be read: {error!r:.200}"
            continue
        written = rows(format.read_back.as_written(table), Placement._fields)
        expected = Counter(map(Placement._make, written))
        if found.items() != expected.items():
            yield "E205", f"{name} differs on {_differences(found, expected)}"


def _differences(found: Counter[Placement], expected: Counter[Placement]) -> str:
    """How many senses differ, the first of them, and in which columns it does."""
    differing = {placement for placement, _count in found.items() ^ expected.items()}
    keys = {placement.sense_key for placement in differing}
    first = min(keys, key=str)
    versions = [placement for placement in differing if placement.sense_key == first]
    names = [name for name in Placement._fields if len({getattr(v, name) for v in versions}) > 1]
    return f"{len(keys):,} senses, first {first}" + (f" in {', '.join(names)}" if names else "")
