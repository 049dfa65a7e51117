"""The probe and the classifier beside the paper's procedures, on samples, from an empty cache."""

import random
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import nn

from benchmarks.harness import SEED, Row, Timing
from hwsd_evaluation.corpora.catalogue import Catalogue
from hwsd_evaluation.corpora.corpus import Corpus, Instance, Sentence, gold_homonyms, gold_senses
from hwsd_evaluation.experiments.probe import nearest, probed_entries
from hwsd_evaluation.scoring.scores import accuracy
from hwsd_evaluation.systems import classifier
from hwsd_evaluation.systems.choices import Choices
from hwsd_evaluation.systems.encoded import Metric, encode
from hwsd_evaluation.systems.vector_cache import VectorCache
from hwsd_evaluation.training.classifier import EPOCHS, fit_classifier
from hwsd_resource.enums import Level
from hwsd_resource.store.traversal import synset_ids
from hwsd_resource.tagging.encoder import Encoder
from hwsd_resource.text.passages import Passage

PROBE_MODEL = "bert"
PROBE_ENTRIES = 3
CLASSIFIER_MODEL = "google-bert/bert-base-cased"
CLASSIFIER_SENTENCES = 128


def run(data: Path) -> Iterator[Row]:
    catalogue = Catalogue.open(data=data / "corpora")
    yield _probe(catalogue)
    yield _classifier(catalogue)


def _warm(model: str, precision: str | None) -> Encoder:
    encoder = Encoder(model, "cpu", precision)
    encoder.encode([Passage(("Warm", "up"), (0,))])
    return encoder


def _layers(encoder: Encoder, sentences: list[Sentence]) -> tuple[torch.Tensor, list[list[int]]]:
    """The last four layers of every token, and where each sentence's targets are."""
    inputs = encoder.tokenizer(
        [list(s.words) for s in sentences],
        is_split_into_words=True,
        padding=True,
        return_tensors="pt",
    )
    with torch.no_grad():
        layers = encoder.model(**inputs, output_hidden_states=True).hidden_states[-4:]
    places = [
        [inputs.word_to_tokens(line, i.position).start for i in sentence.instances]
        for line, sentence in enumerate(sentences)
    ]
    return torch.stack(layers, 2), places


def _probe(catalogue: Catalogue) -> Row:
    """The paper's script runs one fp32 forward pass for each pair of test and training instance.

    Whole entries are drawn, by way of test instances, so that they weigh as in the full probe.
    """
    lexicon, train, test = catalogue.lexicon, catalogue.corpus("train"), catalogue.corpus("test")
    probed = probed_entries(train, lexicon)
    drawn = random.Random(SEED).sample(
        [i for i in test.instances if i.entry in probed], PROBE_ENTRIES
    )
    entries = {instance.entry for instance in drawn}

    cache = VectorCache(_warm(PROBE_MODEL, None))
    start = time.perf_counter()
    cache.fill([*train.of_entries(entries).passages, *test.of_entries(entries).passages])
    found = nearest(
        encode(cache, train, entries, 1), encode(cache, test, entries, 1), lexicon, Metric.COSINE
    )
    ours = Timing(time.perf_counter() - start)

    # Each distinct pass is run once, and its time counted as often as the script repeats it.
    encoder = _warm(PROBE_MODEL, "fp32")
    passes = {}
    for sentence in (*train.of_entries(entries).sentences, *test.of_entries(entries).sentences):
        start = time.perf_counter()
        layers, (places,) = _layers(encoder, [sentence])
        seconds = time.perf_counter() - start
        passes |= {
            i.id: (layers[0, p, -1], seconds)
            for i, p in zip(sentence.instances, places, strict=True)
        }
    theirs, same = 0.0, 0
    for prediction in found:
        others = [i for i in train.instances if i.entry == prediction.instance.entry]
        vector, seconds = passes[prediction.instance.id]
        theirs += seconds + sum(passes[other.id][1] for other in others)
        best = max(
            others, key=lambda other: torch.cosine_similarity(vector, passes[other.id][0], 0).item()
        )
        same += gold_homonyms(best, lexicon)[0] == prediction.homonym
    note = f"same answer on {same} of {len(found)}; their repeated passes are counted, not rerun"
    return Row(
        f"Probe, bert-large, {len(entries)} entries",
        ours,
        "the paper's procedure",
        Timing(theirs),
        note,
    )


def _classifier(catalogue: Catalogue) -> Row:
    lexicon = catalogue.lexicon
    sentences = random.Random(SEED).sample(
        catalogue.corpus("semcor").sentences, CLASSIFIER_SENTENCES + 60
    )
    train, dev = Corpus("train", sentences[60:]), Corpus("dev", sentences[:60])
    task, cache = Choices(Level.SENSE, lexicon), VectorCache(_warm(CLASSIFIER_MODEL, None))
    start = time.perf_counter()
    data, held_out = (encode(cache, corpus, task.candidates) for corpus in (train, dev))
    _, accuracies = fit_classifier(task, data, held_out, torch.device("cpu"))
    ours = Timing(time.perf_counter() - start)
    theirs, best = _papers_training(task, train, dev)
    note = f"dev accuracy {max(accuracies):.1f} against {best:.1f}"
    name = f"WSD classifier, bert-base, {CLASSIFIER_SENTENCES} sentences"
    return Row(name, ours, "the paper's procedure", theirs, note)


def _papers_training(task: Choices, train: Corpus, dev: Corpus) -> tuple[Timing, float]:
    """Table 11: the encoder runs in every epoch, and every token is scored against every synset."""
    encoder = _warm(CLASSIFIER_MODEL, "fp32")
    table = task.lexicon.table
    synset_of = dict(
        zip(table["sense_key"].to_pylist(), synset_ids(table).to_pylist(), strict=True)
    )
    row_of = {synset: row for row, synset in enumerate(sorted(set(synset_of.values())))}
    inputs = int(np.prod(encoder.shape))
    network = nn.Sequential(
        *(nn.BatchNorm1d(inputs), nn.Linear(inputs, classifier.HIDDEN), nn.SiLU()),
        *(nn.Dropout(classifier.DROPOUT), nn.Linear(classifier.HIDDEN, len(row_of))),
    )
    optimiser = torch.optim.RAdam(network.parameters(), 1e-4)

    def batches(corpus: Corpus) -> Iterator[tuple[list[Instance], torch.Tensor]]:
        for first in range(0, len(corpus.sentences), 8):
            batch = Corpus("", corpus.sentences[first : first + 8])
            layers, places = _layers(encoder, batch.sentences)
            rows = [
                line * layers.shape[1] + place for line, own in enumerate(places) for place in own
            ]
            yield batch.instances, network(layers.flatten(2).flatten(0, 1))[rows]

    start, best = time.perf_counter(), 0.0
    for _ in range(EPOCHS):
        network.train()
        for step, (instances, logits) in enumerate(batches(train), 1):
            gold = [row_of[synset_of[gold_senses(i, task.lexicon)[0]]] for i in instances]
            nn.functional.cross_entropy(logits, torch.tensor(gold)).backward()
            if step % 2 == 0:
                optimiser.step()
                optimiser.zero_grad()
        network.eval()
        with torch.no_grad():
            right = [
                task.candidates[i.entry][line[[row_of[o] for o in task.outputs(i.entry)]].argmax()]
                in i.gold
                for instances, logits in batches(dev)
                for i, line in zip(instances, logits, strict=True)
                if i.entry in task.candidates
            ]
        best = max(best, accuracy(right) or 0)
    return Timing(time.perf_counter() - start), best
