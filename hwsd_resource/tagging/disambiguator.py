"""The public tagger. Its libraries load when one is made, so that importing it costs nothing."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from hwsd_resource import locations
from hwsd_resource.errors import InputError
from hwsd_resource.inventory import Inventory
from hwsd_resource.records import Candidates, Occurrence, Occurrences

if TYPE_CHECKING:
    from hwsd_resource.tagging.scorer import Verdict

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
        from hwsd_resource.tagging.encoder import Encoder
        from hwsd_resource.tagging.fitted import FittedTagger
        from hwsd_resource.tagging.reader import Reader
        from hwsd_resource.tagging.scorer import Scorer

        is_fitted = model is not None and (
            os.path.isfile(model) or os.fspath(model).endswith(".safetensors")
        )
        knowledge = FittedTagger.load(os.fspath(model or "") if is_fitted else locations.TAGGER)
        source = knowledge.model if is_fitted or model is None else model
        revision = knowledge.revision if source == knowledge.model else None
        encoder = Encoder(source, device, revision=revision)
        knowledge.require_encoder(encoder)
        inventory = inventory if isinstance(inventory, Inventory) else Inventory(inventory)
        self._lexicon = HomonymLexicon(read_inventory(inventory.path))
        self._judge = Scorer(knowledge, self._lexicon, encoder)
        self._reader = Reader(self._judge)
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
            Occurrences(self._occurrence(*finding) for finding in found)
            for found in self._reader.read(texts)
        )

    def tag_tokens(self, tokens: Sequence[str], target: int, lemma: str, pos: str) -> Occurrence:
        """The homonym of ``tokens[target]``. The span indexes the tokens joined by spaces."""
        from hwsd_resource.tagging.scorer import Verdict

        if isinstance(tokens, str) or not 0 <= target < len(tokens):
            raise InputError("tag_tokens takes a list of tokens, and the index of one of them")
        entry = self._lexicon.entry(lemma, pos)
        verdict = Verdict(entry, [1.0], 1.0)
        if entry in self._lexicon.homonymous:
            (verdict,) = self._judge.judge_tokens([(tokens, target, entry)])
        start = sum(len(token) + 1 for token in tokens[:target])
        return self._occurrence(start, tokens[target], verdict)

    def _occurrence(self, start: int, written: str, verdict: Verdict) -> Occurrence:
        shares = zip(self._lexicon.homonyms(verdict.entry), verdict.probabilities, strict=True)
        ranked = sorted(shares, key=lambda pair: -pair[1])
        homonym = self._homonym(ranked[0][0])
        return Occurrence(
            start, start + len(written), written, homonym, verdict.confidence, Candidates(ranked)
        )
