"""The columns of Tables 2 and 3 in Wahle et al. (2021), with homonym accuracy beside them."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from hwsd_evaluation.corpora.catalogue import Catalogue
from hwsd_evaluation.corpora.corpus import Corpus
from hwsd_evaluation.experiments import paper
from hwsd_evaluation.scoring.scores import (
    PARTS,
    first_senses,
    homonym_counts,
    most_frequent_homonym,
    score,
    score_parts,
)
from hwsd_evaluation.systems.gloss_system import GlossSystem
from hwsd_evaluation.systems.saved import load_system

_COLUMNS = (*PARTS.values(), "All")
_FIELDS = ("system", "model", "level", "instances", *_COLUMNS, "all_homonyms", "test_homonyms")


def trained_scores(
    folders: Sequence[Path], catalogue: Catalogue, test: Corpus, device: str
) -> Iterator[dict[str, Any]]:
    """A row for each trained system, for the two baselines, and for the paper's BERT systems."""
    lexicon, everything = catalogue.lexicon, catalogue.corpus("ALL")
    ambiguous = {
        "all_homonyms": everything.narrowed(lexicon.homonymous),
        "test_homonyms": test.narrowed(lexicon.homonymous),
    }

    def by_sense(given: Mapping[str, str]) -> dict[str, float]:
        answers = {name: [answer] for name, answer in given.items()}
        parts = score_parts(everything.instances, answers, lexicon)
        parts["All"] = score(everything.instances, answers, lexicon)
        return {name: scores["fine"]["f1"] for name, scores in parts.items()}

    def by_homonym(corpus: Corpus, given: Mapping[str, str]) -> Any:
        answers = {name: [answer] for name, answer in given.items()}
        return score(corpus.instances, answers, lexicon)["ambiguous"]["f1"]

    empty = dict.fromkeys(_FIELDS)
    for folder in folders:
        system, card = load_system(folder, lexicon, device)
        row = {name: card[name] for name in ("system", "model")}
        row |= {"level": system.level, "instances": card["training"]["instances"]}
        if system.level == "sense":
            row |= by_sense(system.predict(everything))
        if isinstance(system, GlossSystem):
            system.level = "homonym"
        yield empty | row | {f: by_homonym(c, system.predict(c)) for f, c in ambiguous.items()}

    first = {name: keys[0] for name, keys in first_senses(everything.instances, lexicon).items()}
    yield empty | {"system": "first sense"} | by_sense(first)
    seen = homonym_counts(catalogue.training([test]).instances, lexicon)
    yield empty | {
        "system": "most frequent homonym",
        **{
            field: by_homonym(
                corpus,
                {i.id: most_frequent_homonym(i.entry, seen, lexicon) for i in corpus.instances},
            )
            for field, corpus in ambiguous.items()
        },
    }
    for name, figures in paper.GLOSS_CLASSIFIERS.items():
        theirs = {"system": f"{name}, as published", "model": "BERT-base", "level": "sense"}
        yield empty | theirs | dict(zip(_COLUMNS, figures, strict=True))
