"""Fit the tagger's network on a frozen encoder's vectors, and calibrate it on dev data."""

import torch
from torch import Tensor, nn
from tqdm import trange

from hwsd_evaluation.systems.vector_cache import VectorCache
from hwsd_evaluation.training.tagger_calibration import best_temperature
from hwsd_evaluation.training.tagger_data import Material
from hwsd_evaluation.training.tagger_likeness import DROPOUT, fit_likeness
from hwsd_evaluation.training.tagger_tensors import EncodedMaterial
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.tagging.encoder import Encoder
from hwsd_resource.tagging.fitted import FittedTagger, fingerprint
from hwsd_resource.tagging.network import DIMENSIONS, TAGS, Network

TAG_EPOCHS = 3
TAG_BATCH_WORDS = 256
PRIOR_SHARE = 0.4  # of the fitted weight of sense counts: on dev, it helps rare homonyms at no cost


def encode_material(material: Material, cache: VectorCache) -> EncodedMaterial:
    """The material with its vectors, on the device of the cache's encoder."""
    passages, device = material.passages, cache.encoder.device
    places = [(passage.words, head) for passage in passages for head in passage.targets]
    row_of = {place: row for row, place in enumerate(places)}
    tags = [TAGS.index(material.tags[words][head]) for words, head in places]
    return EncodedMaterial(
        material=material,
        vectors=torch.as_tensor(cache.vectors(passages), device=device),
        tags=torch.tensor(tags, dtype=torch.int64, device=device),
        use_rows=[row_of[use.words, use.head] for use in material.uses],
    )


def fit(
    train: EncodedMaterial,
    dev: EncodedMaterial,
    lexicon: HomonymLexicon,
    encoder: Encoder,
    seed: int = 0,
) -> FittedTagger:
    """A tagger for the encoder that encoded both materials, on their device."""
    torch.manual_seed(seed)
    network = Network(train.vectors[0].numel()).to(train.device)
    _start_from_principal_axes(network, train.vectors_of(range(len(train.use_rows))))
    _fit_parts_of_speech(network, train)
    fit_likeness(network, train, lexicon, seed)
    network.requires_grad_(False)
    network.count_weight.mul_(PRIOR_SHARE)

    key_by_use = {index: use.key for index, use in enumerate(train.material.uses) if use.key}
    points = network.project(network.standardise(train.vectors_of(list(key_by_use))))
    fitted = FittedTagger(
        model=encoder.name,
        revision=encoder.version,
        fingerprint=fingerprint(encoder),
        network=network,
        keys=list(key_by_use.values()),
        references=train.references(points, train.uses(list(key_by_use))),
    )
    network.temperature = best_temperature(fitted, dev, lexicon)
    return fitted


@torch.no_grad()
def _start_from_principal_axes(network: Network, vectors: Tensor) -> None:
    """Before any fitting, the projection is onto these axes, partly whitened."""
    features = vectors.flatten(1).float()
    network.mean, network.spread = features.mean(0), features.std(0) + 1e-3
    rank = min(DIMENSIONS, *(size // 2 for size in features.shape))  # less for a tiny encoder
    _, spreads, axes = torch.pca_lowrank(network.standardise(vectors), rank, niter=3)
    whitening = (spreads[-1] / spreads).sqrt()
    network.projection.weight.zero_()
    network.projection.weight[:rank] = (axes * whitening).T
    nn.init.zeros_(network.stranger.weight)
    nn.init.constant_(network.stranger.bias, 0.3)


def _fit_parts_of_speech(network: Network, train: EncodedMaterial) -> None:
    steps = max(1, len(train.tags) // TAG_BATCH_WORDS)
    optimiser = torch.optim.AdamW(network.tagger.parameters(), 1e-3, weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, TAG_EPOCHS * steps)
    for _ in trange(TAG_EPOCHS, desc="Fitting parts of speech", unit="epoch"):
        for batch in torch.randperm(len(train.tags), device=train.device).tensor_split(steps):
            features = nn.functional.dropout(network.standardise(train.vectors[batch]), DROPOUT)
            nn.functional.cross_entropy(network.tagger(features), train.tags[batch]).backward()
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
