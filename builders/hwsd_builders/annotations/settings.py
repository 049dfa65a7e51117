"""``inventory.toml``: what an inventory is called, its licence, and who annotated it."""

import re
import tomllib
from pathlib import Path
from typing import Any

from hwsd_resource._io.spreadsheets import read_text
from hwsd_resource.errors import InputError
from hwsd_resource.store.metadata import Metadata

FILE_NAME = "inventory.toml"
FORMAT_VERSION = 1
MAX_BYTES = 2**20
MAX_DOTS = 3000
DEFAULT_BASE_IRI = "https://w3id.org/hwsd-resource/"

_PATTERNS = {
    "name": (r"[A-Za-z][A-Za-z0-9_-]*", "a letter, then letters, digits, - and _"),
    "version": (r"[A-Za-z0-9][A-Za-z0-9_.+-]*", 'such as "1.2"'),
    "licence": (r"[A-Za-z0-9.+-]+", 'an SPDX id, such as "CC-BY-4.0"'),
    "credit": (r"(?s).+", "whom users must credit"),
    "base_iri": (r"https?://[^\s<>\"{}|\\^`#]+/", "an http(s) address that ends in /"),
}


def read_settings(folder: Path) -> Metadata:
    path = folder / FILE_NAME
    if not path.is_file():
        raise InputError(f"{path} is missing; `hwsd-build init DIR` starts an annotations folder")
    text = read_text(path, MAX_BYTES, "the settings")
    if text.count(".") > MAX_DOTS:  # tomllib takes quadratic time and memory for a dotted key
        raise InputError(f"{path} is over the limit of {MAX_DOTS:,} dots")
    try:
        values: dict[str, Any] = {"base_iri": DEFAULT_BASE_IRI, **tomllib.loads(text)}
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path}: {error}") from error

    if str(values.pop("format", FORMAT_VERSION)) != str(FORMAT_VERSION):
        raise InputError(f"{path}: this hwsd-resource reads format {FORMAT_VERSION}; upgrade it")
    annotators = values.pop("annotators", {})
    if unknown := sorted(values.keys() - _PATTERNS.keys()):
        raise InputError(
            f"{path}: unknown setting {unknown[0]}; the settings are {', '.join(_PATTERNS)}"
        )
    for name, (pattern, hint) in _PATTERNS.items():
        if not (isinstance(values.get(name), str) and re.fullmatch(pattern, values[name])):
            raise InputError(f'{path}: set {name} = "...", in quotes ({hint})')

    if not isinstance(annotators, dict):
        raise InputError(f"{path}: annotators must be a table, under a line [annotators]")
    kinds = {name.lower(): str(kind).lower() for name, kind in sorted(annotators.items())}
    for name, kind in kinds.items():
        if kind not in ("person", "model"):
            raise InputError(f'{path}: annotator {name} must be "person" or "model", not {kind!r}')
    return Metadata(**values, annotators=kinds, labelling=_labelling(set(kinds.values())))


def _labelling(kinds: set[str]) -> str:
    if kinds == {"model", "person"}:
        return "partly model-labelled, partly labelled by people"
    return {"model": "model-labelled", "person": "labelled by people"}.get(
        "".join(kinds), "no annotators"
    )
