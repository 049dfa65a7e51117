"""Fit the tagger's network on a frozen encoder's vectors, and calibrate it on dev data."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import torch
from torch import Tensor, nn
from tqdm import trange

from hwsd_evaluation.systems.vector_cache import VectorCache
from hwsd_evaluation.training.tagger_data import Material, Use
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.tagging.encoder import Encoder
from hwsd_resource.tagging.fitted import FittedTagger, fingerprint
from hwsd_resource.tagging.network import CORPUS, DIMENSIONS, GLOSS, Network, References
from hwsd_resource.text.spotting import CAPITALISED, UNKNOWN

EPOCHS = 4
TAG_EPOCHS = 3
BATCH_USES = 400
DROPOUT = 0.2
LEARNING_RATE = 6e-4
PRIOR_SHARE = 0.4  # of the fitted weight of sense counts: on dev, it helps rare homonyms at no cost
WRITTEN_WEIGHT = 0.5
CASELESS_SHARE = 0.25  # of words shown without their case, as in lower-cased text
STRANGER_WEIGHT = 0.1  # of a name whose own homonym is hidden, so that it should match nothing


class Data(NamedTuple):
    material: Material
    vectors: Tensor  # of every tagged word
    tags: Tensor
    rows: Tensor  # of the uses, in vectors


def encode_material(material: Material, cache: VectorCache) -> Data:
    passages = material.passages
    places = [(passage.words, head) for passage in passages for head in passage.targets]
    row_of = {place: row for row, place in enumerate(places)}
    return Data(
        material,
        torch.as_tensor(cache.vectors(passages), device=cache.encoder.device),
        torch.tensor([material.tags[words][head] for words, head in places]),
        torch.tensor([row_of[use.words, use.head] for use in material.uses]),
    )


def fit(
    data: Data, dev: Data, lexicon: HomonymLexicon, encoder: Encoder, seed: int = 0
) -> FittedTagger:
    torch.manual_seed(seed)
    with data.vectors.device:
        network = Network(data.vectors[0].numel())
        _start_from_principal_axes(network, data.vectors[data.rows])
        _fit_tags(network, data)
        _fit_likeness(network, data, lexicon, random.Random(seed))
        network.requires_grad_(False)
        network.count_weight.mul_(PRIOR_SHARE)
        known = [row for row, use in enumerate(data.material.uses) if use.key]
        uses = [data.material.uses[row] for row in known]
        points = network.project(network.standardise(data.vectors[data.rows[known]]))
        references = _references(points, uses, data.material)
        _calibrate(network, references, uses, dev, lexicon)
    keys = [use.key or "" for use in uses]
    return FittedTagger(
        encoder.name, encoder.version, fingerprint(encoder), network, keys, references
    )


def _start_from_principal_axes(network: Network, vectors: Tensor) -> None:
    features = vectors.flatten(1).float()
    network.mean, network.spread = features.mean(0), features.std(0) + 1e-3
    rank = min(DIMENSIONS, *(size // 2 for size in features.shape))  # less for a tiny encoder
    _, spreads, axes = torch.pca_lowrank(network.standardise(vectors), rank, niter=3)
    network.projection.weight.data.zero_()[:rank] = (axes * (spreads[-1] / spreads).sqrt()).T
    nn.init.zeros_(network.stranger.weight)
    nn.init.constant_(network.stranger.bias, 0.3)


def _fit_tags(network: Network, data: Data) -> None:
    steps = max(1, len(data.tags) // 256)
    optimiser = torch.optim.AdamW(network.tagger.parameters(), 1e-3, weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, TAG_EPOCHS * steps)
    tags = data.tags.to(data.vectors.device)
    for _ in trange(TAG_EPOCHS, desc="Fitting parts of speech", unit="epoch"):
        for batch in torch.randperm(len(tags)).tensor_split(steps):
            features = nn.functional.dropout(network.standardise(data.vectors[batch]), DROPOUT)
            nn.functional.cross_entropy(network.tagger(features), tags[batch]).backward()
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()


def _references(points: Tensor, uses: Sequence[Use], material: Material) -> References:
    siblings = Counter(use.key for use in uses)
    columns = [
        (
            use.source,
            material.cases.get(use.key or "", UNKNOWN),
            siblings[use.key],
            material.counts[use.key or ""],
        )
        for use in uses
    ]
    return References(points, *torch.tensor(columns).T)


def _same(values: Sequence[object], others: Sequence[object] | None = None) -> Tensor:
    others = values if others is None else others
    number = {value: index for index, value in enumerate({*values, *others})}
    first, second = (torch.tensor([number[v] for v in side]) for side in (values, others))
    return first[:, None] == second


def _batches(data: Data, lexicon: HomonymLexicon, draw: random.Random) -> Iterator[list[int]]:
    uses = data.material.uses
    entries = [
        list(rows)
        for entry, rows in groupby(range(len(uses)), lambda row: uses[row].entry)
        if entry in lexicon.homonymous
    ]
    batch: list[int] = []
    for rows in draw.sample(entries, len(entries)):
        batch += rows
        if len(batch) >= BATCH_USES:
            yield batch
            batch = []
    if batch:
        yield batch


def _fit_likeness(
    network: Network, data: Data, lexicon: HomonymLexicon, draw: random.Random
) -> None:
    """Each use is classified by the entry's other uses, less those from its own document."""
    matrices = [network.projection.weight, network.stranger.weight]
    scalars = [p for n, p in network.named_parameters() if "." not in n or n == "stranger.bias"]
    optimiser = torch.optim.Adam(
        [{"params": matrices, "lr": LEARNING_RATE}, {"params": scalars, "lr": 0.02}]
    )
    epochs = [list(_batches(data, lexicon, draw)) for _ in range(EPOCHS)]
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, sum(map(len, epochs)))
    for epoch in trange(EPOCHS, desc="Fitting likeness", unit="epoch"):
        for batch in epochs[epoch]:
            features = network.standardise(data.vectors[data.rows[batch]])
            points = network.project(nn.functional.dropout(features, DROPOUT))
            uses = [data.material.uses[row] for row in batch]
            _loss(network, points, uses, data.material, lexicon).backward()
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()


def _loss(
    network: Network, points: Tensor, uses: list[Use], material: Material, lexicon: HomonymLexicon
) -> Tensor:
    references = _references(points, uses, material)
    known = torch.tensor([use.key is not None for use in uses])
    cases = torch.tensor([use.case for use in uses])
    shown = cases.masked_fill(torch.rand(len(uses)) < CASELESS_SHARE, UNKNOWN)
    logits = network.likeness(points, shown, references)

    # A corpus use must not count itself, and written sentences follow no frequencies at all.
    from_corpus = (references.source == CORPUS)[:, None]
    counted = (references.uses - _same([use.key for use in uses]).long()).clamp(0) * from_corpus
    logits = logits + network.count_weight * (counted.log1p() - references.uses.log1p())

    visible = _same([use.entry for use in uses]) & ~_same([use.document for use in uses]) & known
    right = _same([lexicon.homonym_by_key.get(use.key or "") for use in uses]) & visible
    stranger = network.strangeness(points, shown)

    def total(mask: Tensor) -> Tensor:
        return logits.masked_fill(~mask, -1e4).logsumexp(1)

    answer = torch.where(known, total(right), stranger)
    weights = torch.where(from_corpus[:, 0], 1.0, WRITTEN_WEIGHT) * (references.source != GLOSS)
    losses = weights * (torch.logaddexp(total(visible), stranger) - answer)
    is_name = known & (cases == CAPITALISED) & (references.case == CAPITALISED)
    hidden = torch.logaddexp(total(visible & ~right), stranger) - stranger
    return (losses + STRANGER_WEIGHT * weights * is_name * hidden).sum() / BATCH_USES


def _calibrate(
    network: Network, references: References, uses: list[Use], dev: Data, lexicon: HomonymLexicon
) -> None:
    """One temperature on the homonyms' logits, chosen for the likelihood of the dev answers."""
    rows = [
        row
        for row, use in enumerate(dev.material.uses)
        if use.key and use.entry in lexicon.homonymous
    ]
    asked = [dev.material.uses[row] for row in rows]
    points = network.project(network.standardise(dev.vectors[dev.rows[rows]]))
    logits = network.likeness(points, torch.tensor([use.case for use in asked]), references)
    columns: dict[str, list[int]] = {}
    for column, use in enumerate(uses):
        columns.setdefault(lexicon.homonym_by_key[use.key or ""], []).append(column)
    lines = []
    for line, use in zip(logits, asked, strict=True):
        gold = lexicon.homonym_by_key[use.key or ""]
        names = sorted(lexicon.homonymous[use.entry], key=gold.__ne__)
        lines.append(torch.stack([line[columns[name]].logsumexp(0) for name in names]))
    table = nn.utils.rnn.pad_sequence(lines, batch_first=True, padding_value=-1e4)
    temperatures = torch.linspace(0.3, 3, 55)
    likelihoods = (table / temperatures[:, None, None]).log_softmax(2)[:, :, 0].sum(1)
    network.temperature = temperatures[likelihoods.argmax()]
