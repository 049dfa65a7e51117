"""Section 4.1 of the paper: take the homonym of the nearest training instance of the entry."""

from collections import Counter
from typing import Any, NamedTuple

from hwsd_evaluation.corpora.corpus import Corpus, Instance, gold_homonyms, gold_senses
from hwsd_evaluation.scoring.scores import accuracy
from hwsd_evaluation.systems.encoded import METRICS, Encoded, distances
from hwsd_resource.store.lexicon import HomonymLexicon

EXAMPLES = 4  # right ones, and as many wrong ones


class Prediction(NamedTuple):
    instance: Instance
    homonym: str
    distance: float
    right: bool


def probed_entries(train: Corpus, lexicon: HomonymLexicon) -> set[str]:
    """The entries of HA_p: each of their homonyms has a training instance."""
    ambiguous = (i for i in train.instances if i.entry in lexicon.homonymous)
    seen = {name for instance in ambiguous for name in gold_homonyms(instance, lexicon)}
    return {entry for entry, names in lexicon.homonymous.items() if seen.issuperset(names)}


def nearest(
    train: Encoded, test: Encoded, lexicon: HomonymLexicon, metric: str
) -> list[Prediction]:
    references = train.rows_by_entry()
    predictions = []
    for entry, rows in test.rows_by_entry().items():
        matrix = distances(test.vectors[rows], train.vectors[references[entry]], metric)
        for row, line in zip(rows, matrix, strict=True):
            instance, neighbour = (
                test.instances[row],
                train.instances[references[entry][line.argmin()]],
            )
            homonym = gold_homonyms(neighbour, lexicon)[0]
            right = homonym in gold_homonyms(instance, lexicon)
            predictions.append(Prediction(instance, homonym, float(line.min()), right))
    return predictions


def most_frequent_sense(train: list[Instance], lexicon: HomonymLexicon) -> dict[str, str]:
    """By entry, the homonym of the sense that training has most often."""
    counts = Counter(key for instance in train for key in gold_senses(instance, lexicon))
    return {
        entry: lexicon.homonym_by_key[max(lexicon.keys_by_entry[entry], key=counts.__getitem__)]
        for entry in {instance.entry for instance in train}
    }


def probe(train: Encoded, test: Encoded, corpus: Corpus, lexicon: HomonymLexicon) -> dict[str, Any]:
    """Table 5's accuracies, and examples as in Table 8."""
    predictions = {metric: nearest(train, test, lexicon, metric) for metric in METRICS}
    usual = most_frequent_sense(train.instances, lexicon)
    sentences = {i.id: sentence for sentence in corpus.sentences for i in sentence.instances}
    examples = []
    for right in (True, False):
        by_entry = {p.instance.entry: p for p in predictions["cosine"] if p.right == right}
        examples += [
            {
                "words": sentences[p.instance.id].words,
                "position": p.instance.position,
                "predicted": p.homonym,
                "gold": gold_homonyms(p.instance, lexicon),
                "cosine": round(p.distance, 4),
                "right": right,
            }
            for p in list(by_entry.values())[:EXAMPLES]
        ]
    return {
        "instances": len(test.instances),
        **{metric: accuracy(p.right for p in found) for metric, found in predictions.items()},
        "most_frequent_sense": accuracy(
            usual[instance.entry] in gold_homonyms(instance, lexicon) for instance in test.instances
        ),
        "examples": examples,
    }
