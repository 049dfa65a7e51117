"""Find the homonymous words of running text, and give each its prediction and its span."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from hwsd_resource.enums import Pos
from hwsd_resource.errors import InputError
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.tagging.network import FUNCTION_WORD
from hwsd_resource.tagging.scorer import Prediction, Scorer, Target
from hwsd_resource.text.morphology import likely_lemmas
from hwsd_resource.text.passages import Passage
from hwsd_resource.text.sentences import SplitSentence, sentences
from hwsd_resource.text.spotting import Spotter

BATCH_WORDS = 16_384  # read ahead, so that sentences of like length can be encoded together
BATCH_TEXTS = 1024


class Finding(NamedTuple):
    """A word as its text writes it, where it starts, and what it is."""

    start: int
    text: str
    prediction: Prediction


class _Place(NamedTuple):
    start: int
    text: str
    findings: list[Finding]  # of the word's text


@dataclass
class _Batch:
    """What has been read ahead. A long text's sentences are spread over several batches."""

    words: int = 0
    passages: list[Passage] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)
    places: list[_Place] = field(default_factory=list)  # of the targets
    ended_texts: list[list[Finding]] = field(default_factory=list)


class Reader:
    """Takes texts through spotting and a scorer, in batches of bounded size."""

    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer
        self._spotter = Spotter(scorer.lexicon.homonymous, scorer.references.entries)
        self._possible_tags = lru_cache(maxsize=2**16)(self._find_possible_tags)

    def read(self, texts: Iterable[str]) -> Iterator[list[Finding]]:
        """Each text's findings, in order."""
        batch = _Batch()
        for text in texts:
            if not isinstance(text, str):
                raise InputError(f"expected a text, not {text!r:.80}")
            findings: list[Finding] = []
            for sentence in sentences(text):
                self._add(batch, text, sentence, findings)
                if batch.words >= BATCH_WORDS:
                    yield from self._finish(batch)
                    batch = _Batch()
            batch.ended_texts.append(findings)
            if len(batch.ended_texts) >= BATCH_TEXTS:
                yield from self._finish(batch)
                batch = _Batch()
        yield from self._finish(batch)

    def _add(
        self, batch: _Batch, text: str, sentence: SplitSentence, findings: list[Finding]
    ) -> None:
        words = sentence.words
        batch.words += len(words)
        if spots := list(self._spotter.spots(words)):
            batch.passages.append(Passage(words, tuple(spot.head for spot in spots)))
        for spot in spots:
            tags = self._possible_tags(words[spot.first : spot.last + 1])
            batch.targets.append(Target(words, spot.first, spot.entries, tags))
            start = sentence.starts[spot.first]
            end = sentence.starts[spot.last] + len(words[spot.last])
            batch.places.append(_Place(start, text[start:end], findings))

    def _finish(self, batch: _Batch) -> list[list[Finding]]:
        """Annotate the batch's texts with its predictions, and hand over those that have ended."""
        predictions = self._scorer.predict(batch.passages, batch.targets)
        for place, prediction in zip(batch.places, predictions, strict=True):
            if prediction:
                place.findings.append(Finding(place.start, place.text, prediction))
        return batch.ended_texts

    def _find_possible_tags(self, words: tuple[str, ...]) -> set[str]:
        """The parts of speech that WordNet allows these words; any word may be a function word."""
        parts = [word.lower() for word in words if word != "-"]
        allowed = {
            pos
            for pos in Pos
            for spelling in {"_".join(parts), "-".join(parts)}
            for lemma in likely_lemmas(spelling, pos)
            if Entry.of(lemma, pos) in self._scorer.lexicon.keys_by_entry
        }
        return {*allowed, FUNCTION_WORD}
