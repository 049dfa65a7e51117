"""Train LMGC, or LMGC-M, whose first steps also learn to fill in masked context."""

import hashlib
import random
from pathlib import Path
from typing import Any, NamedTuple

import torch
from accelerate import Accelerator
from accelerate.utils import gather_object
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from hwsd_evaluation.corpora.corpus import Corpus
from hwsd_evaluation.systems.gloss_network import focal_loss
from hwsd_evaluation.systems.gloss_pairs import Example
from hwsd_evaluation.systems.gloss_system import GlossSystem
from hwsd_evaluation.training.fine_tuning import DevScore, Job, Settings, fine_tune
from hwsd_resource.errors import InputError
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.tagging.encoder import Encoder

MASKED_SHARE = {"lmgc": 0.0, "lmgc-m": 0.5}  # of the steps


class Plan(NamedTuple):
    method: str
    level: str
    corpus: Corpus
    dev: Corpus
    settings: Settings
    max_per_word: int | None = None  # instances of one entry
    max_wrong: int | None = None  # wrong candidates that are scored for one instance


def train(
    plan: Plan,
    encoder: Encoder,
    lexicon: HomonymLexicon,
    accelerator: Accelerator,
    checkpoints: Path,
) -> tuple[GlossSystem, dict[str, Any]]:
    """The system of the epoch with the lowest dev loss, and a record of the training."""
    method, level, corpus, dev, settings, max_per_word, max_wrong = plan
    torch.manual_seed(settings.seed)
    system = GlossSystem(encoder, lexicon, level, language_model=bool(MASKED_SHARE[method]))
    usable = _varied(corpus, system.ambiguous(corpus), max_per_word, settings.seed)
    examples = system.pairs.examples(corpus, {usable[i] for i in settings.sample(len(usable))})
    held_out = system.pairs.examples(dev, set(system.ambiguous(dev)))
    if not examples or not held_out:
        lacking = (dev if examples else corpus).name
        raise InputError(f"{lacking} has no instance with several {level}s to choose among")

    def collate(indexes: list[int], done: float) -> dict[str, Any]:
        chosen = [examples[index] for index in indexes]
        chosen, gold = _with_fewer_rivals(chosen, system.gold(chosen), max_wrong)
        inputs = system.pairs.inputs(chosen)
        batch = {"candidates": system.candidates(chosen), "gold": gold}
        if done < MASKED_SHARE[method]:
            tokens = inputs["input_ids"]
            inputs["input_ids"], hidden = system.pairs.mask(chosen, tokens)
            batch |= {"hidden": hidden, "words": tokens[hidden]}
        return {"inputs": inputs, **batch}

    def dev_score() -> DevScore:
        share = held_out[accelerator.process_index :: accelerator.num_processes]
        loss = wrong = 0.0
        for batch, scores in system.scored(share):
            gold = system.gold(batch)
            loss += focal_loss(scores, gold).sum().item()
            wrong += (~gold.gather(1, scores.argmax(1, keepdim=True))).sum().item()
        loss, wrong = map(sum, zip(*gather_object([(loss, wrong)]), strict=True))
        return DevScore(loss / len(held_out), round(100 - 100 * wrong / len(dev.instances), 2))

    data = hashlib.sha256(repr([example[:4] for example in examples + held_out]).encode())
    identity = {
        "system": method,
        "level": level,
        "model": encoder.version,
        "inventory": lexicon.identity["partition"],
        "corpora": data.hexdigest(),
        "max_wrong": max_wrong,
    }
    lengths, sizes = [e.length for e in examples], [len(e.glosses) for e in examples]
    if max_wrong:
        sizes = [min(len(e.glosses), int(system.gold([e]).sum()) + max_wrong) for e in examples]
    job = Job(system.network, lengths, sizes, collate, identity, dev_score, MASKED_SHARE[method])
    record = fine_tune(job, settings, accelerator, checkpoints, f"Training {method}")
    record |= {"train": corpus.name, "instances": len(examples)}
    record |= {"dev": dev.name, "dev_instances": len(held_out)}
    record |= {"max_per_word": max_per_word, "max_wrong": max_wrong}
    return system, {**record, **vars(settings), "precision": encoder.precision}


def _varied(corpus: Corpus, ids: list[str], max_per_word: int | None, seed: int) -> list[str]:
    """A seeded sample of each entry's instances, which keeps the shares of its senses."""
    if max_per_word is None:
        return ids
    entry_of = {instance.id: instance.entry for instance in corpus.instances}
    by_entry: dict[str, list[str]] = {}
    for id in random.Random(seed).sample(ids, len(ids)):
        by_entry.setdefault(entry_of[id], []).append(id)
    return sorted(id for group in by_entry.values() for id in group[:max_per_word])


def _with_fewer_rivals(
    examples: list[Example], gold: Tensor, max_wrong: int | None
) -> tuple[list[Example], Tensor]:
    """Each example with its right candidates and a new draw of wrong ones, and which are right."""
    if max_wrong is None:
        return examples, gold
    narrowed, lines = [], []
    for example, line in zip(examples, gold, strict=True):
        right = line.tolist()
        wrong = [
            place for place in torch.randperm(len(example.glosses)).tolist() if not right[place]
        ]
        kept = [place for place in range(len(example.glosses)) if place not in wrong[max_wrong:]]
        narrowed.append(example._replace(glosses=[example.glosses[place] for place in kept]))
        lines.append(line[kept])
    return narrowed, pad_sequence(lines, batch_first=True)
