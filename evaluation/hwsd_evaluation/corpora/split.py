"""Train, dev and test sentences, with no test text in training."""

import random
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ahocorasick_rs import AhoCorasick, Implementation

from hwsd_evaluation.corpora.corpus import Corpus, Sentence
from hwsd_resource import locations
from hwsd_resource._io.spreadsheets import format_rows
from hwsd_resource.errors import InputError
from hwsd_resource.store.lexicon import HomonymLexicon

SIZES = {"dev": 900, "test": 1800}
FROZEN = Path(locations.DATA, "split.tsv")
# A test text this long is no stock phrase, so a training passage that holds it is a leak too.
DISTINCTIVE_LENGTH = 40
_OPENING = 12  # letters


def draw(pool: Corpus, lexicon: HomonymLexicon, seed: int) -> dict[str, str]:
    """The part of each held-out sentence id, drawn from the sentences with an HA instance."""
    eligible = sorted(sentence.id for sentence in pool.of_entries(lexicon.homonymous).sentences)
    wanted = sum(SIZES.values())
    available = min(wanted, len(eligible))  # with too few, dev and test shrink in proportion
    parts = [part for part, size in SIZES.items() for _ in range(size * available // wanted)]
    if set(parts) != SIZES.keys():
        raise InputError(
            f"only {len(eligible)} sentences have a word that this inventory makes homonymous, "
            "too few to draw a split from; leave out --seed for the frozen one"
        )
    drawn = random.Random(seed).sample(eligible, len(parts))
    return dict(sorted(zip(drawn, parts, strict=True)))


def frozen() -> dict[str, str]:
    """The part of each held-out sentence id in the bundled split, whatever the inventory."""
    lines = FROZEN.read_text("utf-8").splitlines()[1:]
    return dict(line.split("\t") for line in lines)


def as_tsv(parts: dict[str, str]) -> bytes:
    """The content of split.tsv."""
    return format_rows([("sentence_id", "part"), *parts.items()])


def without_leaks(train: Corpus, held_out: Iterable[Corpus]) -> Corpus:
    """Drop each sentence that a held-out passage contains, comparing letters and digits only."""
    texts = [_letters(sentence) for sentence in train.sentences]
    passages = [_letters(sentence) for corpus in held_out for sentence in corpus.sentences]
    leaked = {needle for needle, _ in _occurrences(_maybe_within(texts, passages), passages)}
    distinctive = [passage for passage in passages if len(passage) >= DISTINCTIVE_LENGTH]
    leaked |= {haystack for _, haystack in _occurrences(distinctive, texts)}
    with_texts = zip(train.sentences, texts, strict=True)
    return Corpus(train.name, [sentence for sentence, text in with_texts if text not in leaked])


def _letters(sentence: Sentence) -> str:
    return re.sub(r"-[lr]rb-|[\W_]", "", " ".join(sentence.words).lower())


def _maybe_within(texts: Sequence[str], passages: Sequence[str]) -> list[str]:
    """The texts whose opening a passage has. Searching for a whole corpus is slow to set up."""
    stretches = {passage[at : at + _OPENING] for passage in passages for at in range(len(passage))}
    return [text for text in texts if len(text) < _OPENING or text[:_OPENING] in stretches]


def _occurrences(needles: Sequence[str], haystacks: Sequence[str]) -> Iterator[tuple[str, str]]:
    patterns = list(set(needles) - {""})
    finder = AhoCorasick(patterns, implementation=Implementation.NoncontiguousNFA)
    for haystack in haystacks:
        for index, _, _ in finder.find_matches_as_indexes(haystack, overlapping=True):
            yield patterns[index], haystack
