"""Teach the tagger's network which uses of a word are alike.

Each use is classified by the entry's other uses, less those from its own document.
"""

import random
from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby

import torch
from torch import Tensor, nn
from tqdm import tqdm

from hwsd_evaluation.training.tagger_data import Use
from hwsd_evaluation.training.tagger_tensors import EncodedMaterial
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.tagging.network import Network, Source
from hwsd_resource.text.letter_case import Case

EPOCHS = 4
BATCH_USES = 400
DROPOUT = 0.2
MATRIX_LEARNING_RATE = 6e-4
BIAS_LEARNING_RATE = 0.02
WRITTEN_WEIGHT = 0.5
CASELESS_SHARE = 0.25  # of words shown without their case, as in lower-cased text
STRANGER_WEIGHT = 0.1  # of a name whose own homonym is hidden, so that it should match nothing
IMPOSSIBLE = -1e4  # a logit; -inf would make gradients NaN


def fit_likeness(
    network: Network, train: EncodedMaterial, lexicon: HomonymLexicon, seed: int
) -> None:
    """Fit, in place, every part of the network but its tagger and its temperature."""
    matrices = [network.projection.weight, network.stranger.weight]
    biases = [*network.parameters(recurse=False), network.stranger.bias]
    optimiser = torch.optim.Adam(
        [
            {"params": matrices, "lr": MATRIX_LEARNING_RATE},
            {"params": biases, "lr": BIAS_LEARNING_RATE},
        ]
    )
    draw = random.Random(seed)
    batches = [b for _ in range(EPOCHS) for b in _batches(train.material.uses, lexicon, draw)]
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, len(batches))
    for batch in tqdm(batches, desc="Fitting likeness", unit="batch"):
        _loss(network, train, batch, lexicon).backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()


def _batches(uses: list[Use], lexicon: HomonymLexicon, draw: random.Random) -> Iterator[list[int]]:
    """One epoch's batches of indexes into ``uses``. An entry's uses stay together."""
    by_entry = groupby(range(len(uses)), lambda index: uses[index].entry)
    groups = [list(indexes) for entry, indexes in by_entry if entry in lexicon.homonymous]
    batch: list[int] = []
    for group in draw.sample(groups, len(groups)):
        batch += group
        if len(batch) >= BATCH_USES:
            yield batch
            batch = []
    if batch:
        yield batch


def _loss(
    network: Network, train: EncodedMaterial, batch: list[int], lexicon: HomonymLexicon
) -> Tensor:
    """Every square table here has a row for each use as a word, and a column as a reference."""
    uses, device = train.uses(batch), train.device
    features = network.standardise(train.vectors_of(batch))
    points = network.project(nn.functional.dropout(features, DROPOUT))
    references = train.references(points, uses)
    cases = train.integers([use.case for use in uses])
    is_caseless = torch.rand(len(uses), device=device) < CASELESS_SHARE
    shown_cases = cases.masked_fill(is_caseless, Case.UNKNOWN)

    has_sense = torch.tensor([use.key is not None for use in uses], device=device)
    from_corpus = references.source == Source.CORPUS
    same_sense = _same([use.key for use in uses], device)
    same_homonym = _same([lexicon.homonym_by_key.get(use.key or "") for use in uses], device)
    same_entry = _same([use.entry for use in uses], device)
    same_document = _same([use.document for use in uses], device)
    visible = same_entry & ~same_document & has_sense

    # A corpus use must not count itself, and written sentences follow no frequencies at all.
    fair_counts = (references.uses - same_sense.long()).clamp(0) * from_corpus[:, None]
    logits = network.likeness(points, shown_cases, references)
    logits = logits + network.count_weight * (fair_counts.log1p() - references.uses.log1p())
    stranger = network.strangeness(points, shown_cases)

    answer = torch.where(has_sense, _total(logits, visible & same_homonym), stranger)
    answer_loss = torch.logaddexp(_total(logits, visible), stranger) - answer
    is_name = has_sense & (cases == Case.CAPITALISED) & (references.case == Case.CAPITALISED)
    stranger_loss = torch.logaddexp(_total(logits, visible & ~same_homonym), stranger) - stranger

    # A definition serves as a reference, but is not a word to classify.
    weights = torch.where(from_corpus, 1.0, WRITTEN_WEIGHT) * (references.source != Source.GLOSS)
    losses = weights * answer_loss + STRANGER_WEIGHT * weights * is_name * stranger_loss
    return losses.sum() / BATCH_USES


def _total(logits: Tensor, chosen: Tensor) -> Tensor:
    """For each word, the logit of its chosen references together."""
    return logits.masked_fill(~chosen, IMPOSSIBLE).logsumexp(1)


def _same(values: Sequence[Hashable], device: torch.device) -> Tensor:
    """A square table of which values are equal."""
    number_of = {value: number for number, value in enumerate(values)}
    numbers = torch.tensor([number_of[value] for value in values], device=device)
    return numbers[:, None] == numbers
