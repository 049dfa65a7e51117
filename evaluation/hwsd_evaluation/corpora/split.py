"""Train, dev and test sentences, with no test text in training."""

import random
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ahocorasick_rs import AhoCorasick, Implementation

from hwsd_evaluation.corpora.corpus import Corpus, Sentence
from hwsd_resource import locations
from hwsd_resource.store.lexicon import HomonymLexicon

SIZES = {"dev": 900, "test": 1800}
FROZEN = Path(locations.DATA, "split.tsv")
# A test text this long is no stock phrase, so a training passage that holds it is a leak too.
DISTINCTIVE_LENGTH = 40


def draw(pool: Corpus, lexicon: HomonymLexicon, seed: int) -> dict[str, str]:
    """The part of each held-out sentence id, drawn from the sentences with an HA instance."""
    eligible = sorted(sentence.id for sentence in pool.of_entries(lexicon.homonymous).sentences)
    parts = [part for part, size in SIZES.items() for _ in range(size)]
    drawn = random.Random(seed).sample(eligible, min(len(parts), len(eligible)))
    return dict(sorted(zip(drawn, parts, strict=False)))


def frozen() -> dict[str, str]:
    lines = FROZEN.read_text("utf-8").splitlines()[1:]
    return dict(line.split("\t") for line in lines)


def as_tsv(parts: dict[str, str]) -> bytes:
    return "".join(f"{a}\t{b}\n" for a, b in [("sentence_id", "part"), *parts.items()]).encode()


def without_leaks(train: Corpus, held_out: Iterable[Corpus]) -> Corpus:
    """Drop each sentence that a held-out passage contains, comparing letters and digits only."""
    texts = [_letters(sentence) for sentence in train.sentences]
    passages = [_letters(sentence) for corpus in held_out for sentence in corpus.sentences]
    leaked = {needle for needle, _ in _occurrences(texts, passages)}
    distinctive = [passage for passage in passages if len(passage) >= DISTINCTIVE_LENGTH]
    leaked |= {haystack for _, haystack in _occurrences(distinctive, texts)}
    return Corpus(
        train.name, [s for s, t in zip(train.sentences, texts, strict=True) if t not in leaked]
    )


def _letters(sentence: Sentence) -> str:
    return re.sub(r"-[lr]rb-|[\W_]", "", " ".join(sentence.words).lower())


def _occurrences(needles: Sequence[str], haystacks: Sequence[str]) -> Iterator[tuple[str, str]]:
    patterns = list(set(needles) - {""})
    finder = AhoCorasick(patterns, implementation=Implementation.NoncontiguousNFA)
    for haystack in haystacks:
        for index, _, _ in finder.find_matches_as_indexes(haystack, overlapping=True):
            yield patterns[index], haystack
