"""Find and judge the homonymous words of running text."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from hwsd_resource.enums import POS_NAMES
from hwsd_resource.errors import InputError
from hwsd_resource.tagging.scorer import Question, Scorer, Verdict
from hwsd_resource.text.morphology import likely_lemmas
from hwsd_resource.text.passages import Passage
from hwsd_resource.text.spotting import Span, Spotter, sentences

BATCH_WORDS = 16_384  # read ahead, so that sentences of like length can be encoded together
BATCH_TEXTS = 1024


class Finding(NamedTuple):
    start: int
    text: str
    verdict: Verdict


class Reader:
    def __init__(self, judge: Scorer) -> None:
        self._judge = judge
        self._spotter = Spotter(judge.lexicon.homonymous, judge.known_entries)
        self._possible_tags = lru_cache(maxsize=2**16)(self._tags_of)

    def read(self, texts: Iterable[str]) -> Iterator[list[Finding]]:
        finished: list[list[Finding]] = []
        pending: list[tuple[str, Span, list[Finding]]] = []
        words = 0
        for text in texts:
            if not isinstance(text, str):
                raise InputError(f"expected a text, not {text!r:.80}")
            found: list[Finding] = []
            for span in sentences(text):
                pending.append((text, span, found))
                words += len(span.words)
                if words >= BATCH_WORDS:
                    yield from self._flush(pending, finished)
                    words = 0
            finished.append(found)
            if len(finished) >= BATCH_TEXTS:
                yield from self._flush(pending, finished)
                words = 0
        yield from self._flush(pending, finished)

    def _flush(
        self, pending: list[tuple[str, Span, list[Finding]]], finished: list[list[Finding]]
    ) -> Iterator[list[Finding]]:
        """Judge the pending sentences, and hand over the texts that have no more."""
        passages, questions, places = [], [], []
        for text, (words, starts), found in pending:
            if spots := list(self._spotter.spots(words)):
                passages.append(Passage(words, tuple(spot.head for spot in spots)))
            for first, last, _, entries in spots:
                tags = self._possible_tags(words[first : last + 1])
                questions.append(Question(words, first, entries, tags))
                written = text[starts[first] : starts[last] + len(words[last])]
                places.append((found, starts[first], written))
        verdicts = self._judge.judge(passages, questions)
        for (found, start, written), verdict in zip(places, verdicts, strict=True):
            if verdict:
                found.append(Finding(start, written, verdict))
        yield from finished
        pending.clear()
        finished.clear()

    def _tags_of(self, words: tuple[str, ...]) -> str:
        """The parts of speech that WordNet allows a word, and x, for a function word."""
        entries = self._judge.lexicon.keys_by_entry
        spellings = {joint.join(word for word in words if word != "-").lower() for joint in "_-"}
        allowed = (
            pos
            for pos in POS_NAMES
            if any(
                f"{lemma}.{pos}" in entries for s in spellings for lemma in likely_lemmas(s, pos)
            )
        )
        return "".join(allowed) + "x"
