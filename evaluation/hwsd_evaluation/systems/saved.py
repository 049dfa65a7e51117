"""A trained system as a folder: ``system.json`` and ``weights.safetensors``.

A gloss classifier's folder is a Hugging Face model too, with the fine-tuned encoder, and has the
dev curve of its training in ``curve.tsv``.
"""

import math
import shutil
from dataclasses import asdict
from functools import partial
from pathlib import Path

import pandas as pd
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import nn

from hwsd_evaluation.systems.card import CARD, Card, not_whole, read_card
from hwsd_evaluation.systems.choices import Choices
from hwsd_evaluation.systems.classifier import Classifier, FrozenSystem
from hwsd_evaluation.systems.gloss_system import GlossSystem
from hwsd_evaluation.systems.methods import Method
from hwsd_evaluation.systems.records import ClassifierRecord, GlossRecord
from hwsd_resource._io.atomic import check_replaceable, replacing_folder
from hwsd_resource.errors import InputError
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.tagging.encoder import Encoder

_WEIGHTS, _CURVE = "weights.safetensors", "curve.tsv"

System = FrozenSystem | GlossSystem


def check_destination(out: Path, force: bool) -> None:
    """Raise unless a system may be saved here. Even an earlier system takes ``force`` to replace.

    That one may have taken hours, and no rerun with other settings would bring it back.
    """
    check_replaceable(out)
    if not force and out.exists() and any(out.iterdir()):
        raise InputError(f"{out} is not empty; name a new folder, or add --force")


def save_system(
    system: System,
    method: Method,
    record: ClassifierRecord | GlossRecord,
    out: Path,
    force: bool = False,
) -> None:
    """Write the folder whole or not at all. Files in it that no system has are kept."""
    with replacing_folder(out, partial(check_destination, force=force)) as draft:
        outputs: tuple[str, ...]
        if isinstance(system, GlossSystem):
            choices, outputs = system.choices, ()
            _save_encoder(system, draft, out)
        else:
            choices, outputs = system.classifier.choices, tuple(system.classifier.outputs)
        encoder, inventory = system.encoder, choices.lexicon.identity
        card = Card(method, system.level, encoder.name, encoder.version, inventory, record, outputs)
        (draft / CARD).write_bytes(card.as_bytes())
        weights = {name: w.cpu() for name, w in _own_layers(system).state_dict().items()}
        (draft / _WEIGHTS).write_bytes(save(weights))
        if isinstance(record, GlossRecord):
            curve = pd.DataFrame(map(asdict, record.curve))
            curve.to_csv(draft / _CURVE, sep="\t", index=False, lineterminator="\n")
        if out.exists():
            _copy_other_files(out, draft)


def load_system(
    folder: Path, lexicon: HomonymLexicon, device: str | None = None, model: str | None = None
) -> System:
    """The system in a folder. ``model`` says where a frozen encoder is now, if it has moved."""
    card = read_card(folder, lexicon)
    choices = Choices(card.level, lexicon)
    system: System
    if card.system.reads_glosses:
        system = GlossSystem.on(Encoder(folder, device), choices)
    else:
        encoder = Encoder(model or card.model, device, revision=card.model_version)
        if not model and encoder.version != card.model_version:
            raise InputError(f"{encoder.name} has changed since {folder} was trained on it")
        classifier = Classifier(choices, card.outputs, math.prod(encoder.shape), encoder.device)
        system = FrozenSystem(classifier, encoder)
    try:
        _own_layers(system).load_state_dict(load_file(folder / _WEIGHTS))
    except (OSError, RuntimeError, SafetensorError) as error:
        raise not_whole(folder, error) from error
    return system


def _own_layers(system: System) -> nn.Module:
    """What a system adds to its encoder."""
    return system.network.head if isinstance(system, GlossSystem) else system.classifier.network


def _save_encoder(system: GlossSystem, draft: Path, out: Path) -> None:
    try:
        system.network.body.save_pretrained(draft)
        system.pairs.tokenizer.save_pretrained(draft)
    except Exception as error:  # these libraries have their own errors for a full disk
        raise OSError(f"cannot write {out}: {error}") from error


def _copy_other_files(previous: Path, draft: Path) -> None:
    replaced = {_CURVE, *(path.name for path in draft.iterdir())}

    def skipped(folder: str, _names: list[str]) -> set[str]:
        return replaced if Path(folder) == previous else set()

    shutil.copytree(previous, draft, symlinks=True, ignore=skipped, dirs_exist_ok=True)
