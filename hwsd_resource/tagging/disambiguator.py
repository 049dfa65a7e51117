"""The public tagger. Its libraries load when one is made, so that importing it costs nothing."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from operator import itemgetter
from typing import TYPE_CHECKING

from hwsd_resource.errors import InputError
from hwsd_resource.inventory import Inventory
from hwsd_resource.records import Candidates, Occurrence, Occurrences

if TYPE_CHECKING:
    from hwsd_resource.tagging.scorer import Prediction

_Path = str | os.PathLike[str]


class Disambiguator:
    """Finds the homonymous words of a text, and tells which homonym each one is.

    ``model`` is a copy of the default encoder, or a file that `hwsd-build tagger` fitted for
    another. ``device`` is by default a GPU if there is one. Threads may share one instance.
    """

    def __init__(
        self,
        model: _Path | None = None,
        device: str | None = None,
        inventory: Inventory | _Path | None = None,
    ) -> None:
        from hwsd_resource._io.collector import without_collector
        from hwsd_resource.extras import require_models

        require_models()
        self._arguments = model, device, inventory
        with without_collector():
            self._load(model, device, inventory)

    def _load(
        self, model: _Path | None, device: str | None, inventory: Inventory | _Path | None
    ) -> None:
        from hwsd_resource.store.lexicon import HomonymLexicon
        from hwsd_resource.store.parquet import read_inventory
        from hwsd_resource.tagging.fitted import open_tagger
        from hwsd_resource.tagging.reader import Reader
        from hwsd_resource.tagging.scorer import Scorer

        fitted, encoder = open_tagger(model, device)
        inventory = inventory if isinstance(inventory, Inventory) else Inventory(inventory)
        self._lexicon = HomonymLexicon(read_inventory(inventory.path))
        self._scorer = Scorer(fitted, self._lexicon, encoder)
        self._reader = Reader(self._scorer)
        self._homonym = cache(inventory.get_homonym)

    def __reduce__(self) -> tuple[type[Disambiguator], tuple[object, ...]]:
        return Disambiguator, self._arguments

    def tag(self, text: str) -> list[Occurrence]:
        """The homonymous words of a text, in order."""
        return next(self.pipe([text]))

    def pipe(self, texts: Iterable[str]) -> Iterator[list[Occurrence]]:
        """``tag`` for each text, in order. It reads a bounded amount ahead, and is faster."""
        if isinstance(texts, str):
            raise InputError("pipe takes several texts; for one, use tag")
        return (
            Occurrences(self._occurrence(f.start, f.text, f.prediction) for f in found)
            for found in self._reader.read(texts)
        )

    def tag_tokens(self, tokens: Sequence[str], target: int, lemma: str, pos: str) -> Occurrence:
        """The homonym of ``tokens[target]``. The span indexes the tokens joined by spaces."""
        from hwsd_resource.tagging.scorer import KnownToken, Prediction

        if isinstance(tokens, str) or not 0 <= target < len(tokens):
            raise InputError("tag_tokens takes a list of tokens, and the index of one of them")
        entry = self._lexicon.entry(lemma, pos)
        if entry in self._lexicon.homonymous:
            (prediction,) = self._scorer.predict_tokens([KnownToken(tokens, target, entry)])
        else:
            prediction = Prediction(entry, dict.fromkeys(self._lexicon.homonyms(entry), 1.0), 1.0)
        start = sum(len(token) + 1 for token in tokens[:target])
        return self._occurrence(start, tokens[target], prediction)

    def _occurrence(self, start: int, written: str, prediction: Prediction) -> Occurrence:
        """Annotate a span with a prediction."""
        ranked = sorted(prediction.probabilities.items(), key=itemgetter(1), reverse=True)
        return Occurrence(
            start=start,
            end=start + len(written),
            text=written,
            homonym=self._homonym(prediction.homonym),
            confidence=prediction.confidence,
            candidates=Candidates(ranked),
        )
