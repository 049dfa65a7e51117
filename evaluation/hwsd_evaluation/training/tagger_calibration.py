"""Choose the temperature that makes the tagger's probabilities honest."""

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from hwsd_evaluation.training.tagger_likeness import IMPOSSIBLE
from hwsd_evaluation.training.tagger_tensors import EncodedMaterial
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.tagging.fitted import FittedTagger

_COLDEST, _HOTTEST, _STEPS = 0.3, 3.0, 55


def best_temperature(fitted: FittedTagger, dev: EncodedMaterial, lexicon: HomonymLexicon) -> Tensor:
    """The one under which dev's answers are likeliest; 1 if dev has no homonymous word."""
    gold_by_use = {
        index: lexicon.homonym_by_key[use.key]
        for index, use in enumerate(dev.material.uses)
        if use.key and use.entry in lexicon.homonymous
    }
    if not gold_by_use:
        return torch.ones((), device=dev.device)
    logits = _logits_with_gold_first(fitted, dev, gold_by_use, lexicon)
    temperatures = torch.linspace(_COLDEST, _HOTTEST, _STEPS, device=dev.device)
    log_probabilities = (logits / temperatures[:, None, None]).log_softmax(2)
    return temperatures[log_probabilities[:, :, 0].sum(1).argmax()]


def _logits_with_gold_first(
    fitted: FittedTagger, dev: EncodedMaterial, gold_by_use: dict[int, str], lexicon: HomonymLexicon
) -> Tensor:
    """A row for each use, and a column for each homonym of its entry."""
    network, uses = fitted.network, dev.uses(list(gold_by_use))
    points = network.project(network.standardise(dev.vectors_of(list(gold_by_use))))
    likeness = network.likeness(points, dev.integers([use.case for use in uses]), fitted.references)
    columns_of: dict[str, list[int]] = {}
    for column, key in enumerate(fitted.keys):
        columns_of.setdefault(lexicon.homonym_by_key[key], []).append(column)
    rows = []
    for row, use, gold in zip(likeness, uses, gold_by_use.values(), strict=True):
        homonyms = [gold, *(other for other in lexicon.homonyms(use.entry) if other != gold)]
        rows.append(torch.stack([row[dev.integers(columns_of[h])].logsumexp(0) for h in homonyms]))
    return pad_sequence(rows, batch_first=True, padding_value=IMPOSSIBLE)
