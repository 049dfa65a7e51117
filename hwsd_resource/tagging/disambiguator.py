"""The public tagger."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from threading import Lock

from hwsd_resource import locations
from hwsd_resource.encoder import Encoder
from hwsd_resource.errors import InputError
from hwsd_resource.inventory import Inventory
from hwsd_resource.lexicon import HomonymLexicon
from hwsd_resource.morphology import likely_lemmas
from hwsd_resource.names import POS_NAMES
from hwsd_resource.passages import Passage
from hwsd_resource.records import Candidates, Occurrence, Occurrences
from hwsd_resource.schema import read_inventory
from hwsd_resource.tables import without_collector
from hwsd_resource.tagging.judge import Judge, Question, Verdict
from hwsd_resource.tagging.knowledge import Knowledge
from hwsd_resource.tagging.spotting import Span, Spotter, case_of, sentences

BATCH_WORDS = 16_384  # read ahead, so that sentences of like length can be encoded together
BATCH_TEXTS = 1024


class Disambiguator:
    """Finds the homonymous words of a text, and tells which homonym each one is.

    ``model`` is a copy of the default encoder, or a file that `hwsd-build tagger` fitted for
    another. ``device`` is by default a GPU if there is one. Threads may share one instance.
    """

    @without_collector()
    def __init__(
        self,
        model: str | os.PathLike[str] | None = None,
        device: str | None = None,
        inventory: Inventory | str | os.PathLike[str] | None = None,
    ) -> None:
        self._arguments = model, device, inventory
        is_fitted = model is not None and os.path.isfile(model)
        knowledge = Knowledge.load(os.fspath(model or "") if is_fitted else locations.TAGGER)
        source = knowledge.model if is_fitted or model is None else model
        encoder = Encoder(source, device, revision=knowledge.revision)
        knowledge.require_encoder(encoder)
        inventory = inventory if isinstance(inventory, Inventory) else Inventory(inventory)
        self._start(
            Judge(knowledge, HomonymLexicon(read_inventory(inventory.path)), encoder), inventory
        )

    @classmethod
    def from_judge(cls, judge: Judge, inventory: Inventory) -> "Disambiguator":
        tagger = cls.__new__(cls)
        tagger._start(judge, inventory)
        return tagger

    def _start(self, judge: Judge, inventory: Inventory) -> None:
        self._judge, self._lexicon = judge, judge.lexicon
        self._spotter = Spotter(judge.lexicon.homonymous, judge.known_entries)
        self._homonym = lru_cache(maxsize=None)(inventory.get_homonym)
        self._possible_tags = lru_cache(maxsize=2**16)(self._tags_of)
        self._lock = Lock()  # a fast tokenizer may not be used from two threads at once

    def __reduce__(self) -> tuple[type["Disambiguator"], tuple[object, ...]]:
        return Disambiguator, self._arguments

    def tag(self, text: str) -> list[Occurrence]:
        """The homonymous words of a text, in order."""
        return next(self.pipe([text]))

    def pipe(self, texts: Iterable[str]) -> Iterator[list[Occurrence]]:
        """``tag`` for each text, in order. It reads a bounded amount ahead, and is faster."""
        if isinstance(texts, str):
            raise InputError("pipe takes several texts; for one, use tag")
        finished: list[Occurrences] = []
        pending: list[tuple[str, Span, Occurrences]] = []
        words = 0
        for text in texts:
            if not isinstance(text, str):
                raise InputError(f"expected a text, not {text!r:.80}")
            found = Occurrences()
            for span in sentences(text):
                pending.append((text, span, found))
                words += len(span.words)
                if words >= BATCH_WORDS:
                    self._tag_sentences(pending)
                    yield from finished
                    finished, pending, words = [], [], 0
            finished.append(found)
            if len(finished) >= BATCH_TEXTS:
                self._tag_sentences(pending)
                yield from finished
                finished, pending, words = [], [], 0
        self._tag_sentences(pending)
        yield from finished

    def tag_tokens(self, tokens: Sequence[str], target: int, lemma: str, pos: str) -> Occurrence:
        """The homonym of ``tokens[target]``. The span indexes the tokens joined by spaces."""
        if isinstance(tokens, str) or not 0 <= target < len(tokens):
            raise InputError("tag_tokens takes a list of tokens, and the index of one of them")
        entry = self._lexicon.entry(lemma, pos)
        verdict = Verdict(entry, [1.0], 1.0)
        if entry in self._lexicon.homonymous:
            with self._lock:
                (verdict,) = self._judge.judge_tokens([(tokens, target, entry)])
        start = sum(len(token) + 1 for token in tokens[:target])
        return self._occurrence(start, tokens[target], verdict)

    def _tags_of(self, words: tuple[str, ...]) -> str:
        """The parts of speech that WordNet allows a word, and x, for a function word."""
        entries = self._lexicon.keys_by_entry
        if len(words) > 1:
            lemmas = {joint.join(words).lower() for joint in "_-"}
            allowed = [p for p in POS_NAMES if any(f"{lemma}.{p}" in entries for lemma in lemmas)]
        else:
            allowed = [
                p
                for p in POS_NAMES
                if any(f"{b}.{p}" in entries for b in likely_lemmas(words[0].lower(), p))
            ]
        return "".join(allowed) + "x"

    def _tag_sentences(self, pending: list[tuple[str, Span, Occurrences]]) -> None:
        passages, questions, places = [], [], []
        for text, (words, starts), found in pending:
            spots = list(self._spotter.spots(words))
            if spots:
                passages.append(Passage(words, tuple(spot.head for spot in spots)))
            for first, last, _, entries in spots:
                tags = self._possible_tags(words[first : last + 1])
                questions.append(Question(case_of(words, first), entries, tags))
                places.append(
                    (found, starts[first], text[starts[first] : starts[last] + len(words[last])])
                )
        if not passages:
            return
        with self._lock:
            verdicts = self._judge.judge(self._judge.encoder.encode(passages), questions)
        for (found, start, written), verdict in zip(places, verdicts, strict=True):
            if verdict:
                found.append(self._occurrence(start, written, verdict))

    def _occurrence(self, start: int, written: str, verdict: Verdict) -> Occurrence:
        shares = zip(self._lexicon.homonyms(verdict.entry), verdict.probabilities, strict=True)
        ranked = sorted(shares, key=lambda pair: -pair[1])
        homonym = self._homonym(ranked[0][0])
        return Occurrence(
            start, start + len(written), written, homonym, verdict.confidence, Candidates(ranked)
        )
