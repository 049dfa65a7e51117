"""A trained classifier as a folder: ``system.json`` and ``weights.safetensors``."""

import json
from pathlib import Path
from typing import Any

from safetensors import SafetensorError
from safetensors.torch import load_file, save

from hwsd_evaluation.classifier import Classifier, Task
from hwsd_resource.encoder import Encoder
from hwsd_resource.errors import InputError
from hwsd_resource.files import replacing_folder, require_empty
from hwsd_resource.lexicon import HomonymLexicon

FORMAT_VERSION = 1
_CARD, _WEIGHTS = "system.json", "weights.safetensors"


def save_system(
    classifier: Classifier, encoder: Encoder, record: dict[str, Any], out: Path
) -> None:
    card = {
        "format_version": FORMAT_VERSION,
        "system": classifier.task.system,
        "model": encoder.name,
        "model_version": encoder.version,
        "inventory": classifier.task.lexicon.identity,
        "training": record,
        "outputs": classifier.outputs,
    }
    with replacing_folder(out, require_empty) as draft:
        (draft / _CARD).write_text(json.dumps(card), "utf-8")
        (draft / _WEIGHTS).write_bytes(save(classifier.network.state_dict()))


def load_system(
    folder: Path, lexicon: HomonymLexicon, device: str | None, model: str | None = None
) -> tuple[Classifier, Encoder]:
    """``model`` says where the encoder is now, if it has moved."""
    try:
        card = json.loads((folder / _CARD).read_bytes())
        if card["format_version"] > FORMAT_VERSION:
            raise InputError(f"{folder} has a newer format; upgrade hwsd-resource")
        lexicon.require_partition(card["inventory"]["partition"], folder)
        encoder = Encoder(model or card["model"], device, revision=card["model_version"])
        if not model and encoder.version != card["model_version"]:
            raise InputError(f"{encoder.name} has changed since {folder} was trained on it")
        inputs = encoder.shape[0] * encoder.shape[1]
        task = Task(card["system"], lexicon)
        classifier = Classifier(task, card["outputs"], inputs, encoder.device)
        classifier.network.load_state_dict(load_file(folder / _WEIGHTS))
    except InputError:
        raise
    except (OSError, ValueError, KeyError, RuntimeError, SafetensorError) as error:
        raise InputError(
            f"{folder} is not a whole folder of `hwsd-build train`: {error}"
        ) from error
    return classifier, encoder
