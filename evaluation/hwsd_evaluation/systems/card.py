"""``system.json``: what a trained system's folder says about itself."""

import json
from dataclasses import asdict, dataclass, fields
from functools import partial
from importlib.resources import files
from pathlib import Path

import jsonschema

from hwsd_evaluation.systems.methods import Method
from hwsd_evaluation.systems.records import ClassifierRecord, CurvePoint, GlossRecord
from hwsd_resource._io.decoding import decode
from hwsd_resource._io.versions import Document, StoredFormat
from hwsd_resource.enums import Level
from hwsd_resource.errors import InputError
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.store.traversal import synset_ids

CARD = "system.json"
FORMAT_VERSION = 2
_VERSION_KEY = "format_version"
_SCHEMA = files("hwsd_evaluation.systems") / "system.schema.json"


@dataclass(frozen=True)
class Card:
    """What a system is, and what it was made from."""

    system: Method
    level: Level
    model: str
    model_version: str
    inventory: dict[str, str]  # as ``HomonymLexicon.identity``
    training: ClassifierRecord | GlossRecord
    outputs: tuple[str, ...] = ()  # of a classifier on a frozen encoder

    def as_bytes(self) -> bytes:
        """The contents of the file."""
        return json.dumps({_VERSION_KEY: FORMAT_VERSION, **asdict(self)}).encode()


def read_card(folder: Path, lexicon: HomonymLexicon) -> Card:
    """The card of a system that this or an earlier release trained, and that suits the lexicon."""
    path = folder / CARD
    stored = StoredFormat(FORMAT_VERSION, _VERSION_KEY, {1: partial(_ilis_to_synsets, lexicon)})
    try:
        document = json.loads(decode(path.read_bytes(), path))
    except (OSError, ValueError) as error:
        raise not_whole(folder, error) from error
    if isinstance(document, dict):
        stored.version_of(document, path)  # first, since a newer format has another schema
    try:
        jsonschema.validate(document, json.loads(_SCHEMA.read_bytes()))
    except jsonschema.ValidationError as error:
        raise not_whole(folder, f"in {CARD} at {error.json_path}, {error.message:.200}") from None
    card = _card_of(stored.upgraded(document, path))
    _require_inventory(card, lexicon, folder)
    return card


def not_whole(folder: Path, reason: object) -> InputError:
    """The error for a folder that lacks a file of a trained system, or has a damaged one."""
    return InputError(f"{folder} is not a whole folder of `hwsd-build train`: {reason}")


def _require_inventory(card: Card, lexicon: HomonymLexicon, folder: Path) -> None:
    """Any version of the system's inventory will do, since ids mean the same in all of them."""
    theirs, ours = card.inventory, lexicon.identity
    if theirs["name"] != ours["name"]:
        raise InputError(
            f"{folder} was made with another inventory ({theirs['name']}, not {ours['name']}); "
            "name that one with --inventory, or train it again"
        )
    # One version has one partition, so two of them are namesakes, whose ids are unrelated.
    if card.system is Method.HD and theirs["version"] == ours["version"]:
        lexicon.require_partition(theirs["partition"], folder)


def _ilis_to_synsets(lexicon: HomonymLexicon, document: Document) -> Document:
    """Format 1 named a wsd system's outputs by ILI, which in WordNet 3.0 is one to a synset."""
    if document["system"] != Method.WSD:
        return document
    ilis, synsets = lexicon.table["ili"].to_pylist(), synset_ids(lexicon.table).to_pylist()
    synset_of = dict(zip(ilis, synsets, strict=True))
    return {**document, "outputs": [synset_of.get(ili, ili) for ili in document["outputs"]]}


def _card_of(document: Document) -> Card:
    method, training = Method(document["system"]), document["training"]
    record: ClassifierRecord | GlossRecord
    if method.reads_glosses:
        curve = tuple(_record_of(CurvePoint, point) for point in training.get("curve", ()))
        level, record = document["level"], _record_of(GlossRecord, {**training, "curve": curve})
    else:
        level, record = method.default_level, _record_of(ClassifierRecord, training)
    return Card(
        system=method,
        level=Level(level),
        model=document["model"],
        model_version=document["model_version"],
        inventory=document["inventory"],
        training=record,
        outputs=tuple(document.get("outputs", ())),
    )


def _record_of[Record: (ClassifierRecord, GlossRecord, CurvePoint)](
    kind: type[Record], document: Document
) -> Record:
    names = {field.name for field in fields(kind)}
    return kind(**{name: value for name, value in document.items() if name in names})
