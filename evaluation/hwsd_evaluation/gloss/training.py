"""Train LMGC, or LMGC-M, whose first steps also learn to fill in masked context."""

import hashlib
from pathlib import Path
from typing import Any, NamedTuple

import torch
from accelerate import Accelerator
from accelerate.utils import gather_object

from hwsd_evaluation.corpus import Corpus
from hwsd_evaluation.fine_tuning import Job, Settings, fine_tune
from hwsd_evaluation.gloss.network import focal_loss
from hwsd_evaluation.gloss.system import GlossSystem
from hwsd_resource.encoder import Encoder
from hwsd_resource.errors import InputError
from hwsd_resource.lexicon import HomonymLexicon

MASKED_SHARE = {"lmgc": 0.0, "lmgc-m": 0.5}  # of the steps


class Plan(NamedTuple):
    method: str
    level: str
    corpus: Corpus
    dev: Corpus
    settings: Settings


def train(
    plan: Plan,
    encoder: Encoder,
    lexicon: HomonymLexicon,
    accelerator: Accelerator,
    checkpoints: Path,
) -> tuple[GlossSystem, dict[str, Any]]:
    """The system of the epoch with the lowest dev loss, and a record of the training."""
    method, level, corpus, dev, settings = plan
    torch.manual_seed(settings.seed)
    system = GlossSystem(encoder, lexicon, level, language_model=bool(MASKED_SHARE[method]))
    usable = system.ambiguous(corpus)
    examples = system.pairs.examples(corpus, {usable[i] for i in settings.sample(len(usable))})
    held_out = system.pairs.examples(dev, set(system.ambiguous(dev)))
    if not examples or not held_out:
        lacking = (dev if examples else corpus).name
        raise InputError(f"{lacking} has no instance with several {level}s to choose among")

    def collate(indexes: list[int], done: float) -> dict[str, Any]:
        chosen = [examples[index] for index in indexes]
        inputs = system.pairs.inputs(chosen)
        batch = {"candidates": system.candidates(chosen), "gold": system.gold(chosen)}
        if done < MASKED_SHARE[method]:
            tokens = inputs["input_ids"]
            inputs["input_ids"], hidden = system.pairs.mask(chosen, tokens)
            batch |= {"hidden": hidden, "words": tokens[hidden]}
        return {"inputs": inputs, **batch}

    def dev_loss() -> float:
        share = held_out[accelerator.process_index :: accelerator.num_processes]
        losses = (focal_loss(scores, system.gold(batch)) for batch, scores in system.scored(share))
        total: float = sum(gather_object([sum(loss.sum().item() for loss in losses)]))
        return total / len(held_out)

    data = hashlib.sha256(repr([example[:4] for example in examples + held_out]).encode())
    identity = {
        "system": method,
        "level": level,
        "model": encoder.version,
        "inventory": lexicon.identity["partition"],
        "corpora": data.hexdigest(),
    }
    lengths, sizes = [e.length for e in examples], [len(e.glosses) for e in examples]
    job = Job(system.network, lengths, sizes, collate, identity, dev_loss, MASKED_SHARE[method])
    record = fine_tune(job, settings, accelerator, checkpoints, f"Training {method}")
    record |= {"train": corpus.name, "instances": len(examples)}
    record |= {"dev": dev.name, "dev_instances": len(held_out)}
    return system, {**record, **vars(settings), "precision": encoder.precision}
