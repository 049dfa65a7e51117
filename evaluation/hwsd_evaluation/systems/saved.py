"""A trained system as a folder: ``system.json`` and ``weights.safetensors``.

A gloss classifier's folder is a Hugging Face model too, with the fine-tuned encoder.
"""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from safetensors import SafetensorError
from safetensors.torch import load_file, save

from hwsd_evaluation.corpora.corpus import Corpus
from hwsd_evaluation.systems.classifier import Classifier, Task
from hwsd_evaluation.systems.encoded import encode
from hwsd_evaluation.systems.gloss_system import GlossSystem
from hwsd_evaluation.systems.vector_cache import VectorCache
from hwsd_resource._io.atomic import replacing_folder, require_empty
from hwsd_resource.errors import InputError
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.tagging.encoder import Encoder

FORMAT_VERSION = 1
_CARD, _WEIGHTS = "system.json", "weights.safetensors"


class FrozenSystem(NamedTuple):
    classifier: Classifier
    encoder: Encoder

    @property
    def level(self) -> str:
        return "sense" if self.classifier.task.system == "wsd" else "homonym"

    def predict(self, corpus: Corpus, within: Mapping[str, str] | None = None) -> dict[str, str]:
        data = encode(VectorCache(self.encoder), corpus, self.classifier.task.candidates)
        return self.classifier.predict(corpus.instances, data, within)


System = FrozenSystem | GlossSystem


def save_system(
    system: System, method: str, lexicon: HomonymLexicon, record: dict[str, Any], out: Path
) -> None:
    card = {
        "format_version": FORMAT_VERSION,
        "system": method,
        "model": system.encoder.name,
        "model_version": system.encoder.version,
        "inventory": lexicon.identity,
        "training": record,
    }
    with replacing_folder(out, require_empty) as draft:
        if isinstance(system, GlossSystem):
            card["level"], weights = system.level, system.network.head.state_dict()
            try:
                system.network.body.save_pretrained(draft)
                system.pairs.tokenizer.save_pretrained(draft)
            except Exception as error:  # these libraries have their own errors for a full disk
                raise OSError(f"cannot write {out}: {error}") from error
        else:
            card["outputs"] = system.classifier.outputs
            weights = system.classifier.network.state_dict()
        (draft / _CARD).write_text(json.dumps(card), "utf-8")
        (draft / _WEIGHTS).write_bytes(save(weights))


def load_system(
    folder: Path, lexicon: HomonymLexicon, device: str | None, model: str | None = None
) -> tuple[System, dict[str, Any]]:
    """The system and its card. ``model`` says where a frozen encoder is now, if it has moved."""
    try:
        card = json.loads((folder / _CARD).read_bytes())
        if card["format_version"] > FORMAT_VERSION:
            raise InputError(f"{folder} has a newer format; upgrade hwsd-resource")
        lexicon.require_partition(card["inventory"]["partition"], folder)
        weights = load_file(folder / _WEIGHTS)
        if "level" in card:
            system = GlossSystem(Encoder(folder, device), lexicon, card["level"])
            system.network.head.load_state_dict(weights)
            return system, card
        encoder = Encoder(model or card["model"], device, revision=card["model_version"])
        if not model and encoder.version != card["model_version"]:
            raise InputError(f"{encoder.name} has changed since {folder} was trained on it")
        inputs = encoder.shape[0] * encoder.shape[1]
        task = Task(card["system"], lexicon)
        classifier = Classifier(task, card["outputs"], inputs, encoder.device)
        classifier.network.load_state_dict(weights)
    except InputError:
        raise
    except (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError) as error:
        raise InputError(
            f"{folder} is not a whole folder of `hwsd-build train`: {error}"
        ) from error
    return FrozenSystem(classifier, encoder), card
