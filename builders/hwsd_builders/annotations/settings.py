"""``inventory.toml``: what an inventory is called, its licence, and who annotated it."""

import json
import tomllib
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator, ValidationError

from hwsd_builders.annotations.cells import normal_name
from hwsd_builders.annotations.layout import FILE_NAME
from hwsd_resource._io.faults import Faults
from hwsd_resource._io.spreadsheets import read_text
from hwsd_resource._io.versions import Document, StoredFormat
from hwsd_resource.errors import InputError
from hwsd_resource.store.metadata import Metadata

SETTINGS_FORMAT = StoredFormat(2, "format")  # 2 added the tables about families
MAX_BYTES = 2**20
MAX_DOTS = 3000
DEFAULT_BASE_IRI = "https://w3id.org/hwsd-resource/"
TERMS = ("licence", "credit", "base_iri", "annotators")  # the settings that a version fixes

_SCHEMA = json.loads((files("hwsd_builders.annotations") / "settings.schema.json").read_bytes())
_LABELLING = {
    (): "no annotators",
    ("model",): "model-labelled",
    ("person",): "labelled by people",
    ("model", "person"): "partly model-labelled, partly labelled by people",
}


def read_settings(folder: Path) -> Metadata:
    """The metadata that an annotations folder's settings give its inventory."""
    path = folder / FILE_NAME
    defaults = {"format": 1, "base_iri": DEFAULT_BASE_IRI, "annotators": {}}
    settings = SETTINGS_FORMAT.upgraded(defaults | _read_toml(path), path)
    faults = Faults()
    errors = Draft202012Validator(_SCHEMA).iter_errors(settings)
    for message in dict.fromkeys(message for error in errors for message in _explain(error)):
        faults.add(path, message)
    faults.raise_any()

    annotators: dict[str, str] = {}
    for name, kind in sorted(settings.pop("annotators").items()):
        if annotators.setdefault(normal_name(name), kind.lower()) != kind.lower():
            raise InputError(f"{path}: annotator {name} is both a person and a model; keep one")
    del settings["format"]
    labelling = _LABELLING[tuple(sorted(set(annotators.values())))]
    return Metadata(**settings, annotators=annotators, labelling=labelling)


def _read_toml(path: Path) -> Document:
    if not path.is_file():
        raise InputError(f"{path} is missing; `hwsd-build init DIR` starts an annotations folder")
    text = read_text(path, MAX_BYTES, "the settings")
    if text.count(".") > MAX_DOTS:  # tomllib takes quadratic time and memory for a dotted key
        raise InputError(f"{path} is over the limit of {MAX_DOTS:,} dots")
    try:
        settings = tomllib.loads(text)
        if isinstance(settings.get("annotators"), dict):
            settings["annotators"] = dict(_flattened(settings["annotators"]))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path}: {error}") from error
    return settings


def _flattened(table: Document, prefix: str = "") -> Iterator[tuple[str, object]]:
    """TOML reads a name such as j.smith, unless it is quoted, as a table j that holds smith."""
    for name, value in table.items():
        if isinstance(value, dict) and value:
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", value


def _explain(error: ValidationError) -> list[str]:
    """What the user must do about one of the schema's errors."""
    known = _SCHEMA["properties"]
    found: Any = error.instance
    match list(error.path):
        case ["annotators"]:
            return ["annotators must be a table, under a line [annotators]"]
        case ["annotators", name]:
            return [f'annotator {name} must be "person" or "model", not {found!r}']
        case [] if error.validator == "additionalProperties":
            unknown = sorted(set(found) - set(known))
            return [
                f"unknown setting {name}; the settings are {', '.join(known)}" for name in unknown
            ]
        case []:
            wrong = [name for name in _SCHEMA["required"] if name not in found]
        case names:
            wrong = names
    return [f'set {name} = "...", in quotes ({known[name]["description"]})' for name in wrong]
