"""From a word's vector to its part of speech, entry and homonym. It knows nothing of spans."""

from collections.abc import Collection, Sequence
from threading import Lock
from typing import NamedTuple

import torch
from torch import Tensor

from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.tagging.encoder import Encoder, Vectors
from hwsd_resource.tagging.fitted import FittedTagger
from hwsd_resource.tagging.given_names import GivenNames
from hwsd_resource.tagging.network import TAGS
from hwsd_resource.tagging.references import ReferenceIndex
from hwsd_resource.text.letter_case import case_of
from hwsd_resource.text.passages import Passage
from hwsd_resource.text.spotting import EntriesByPos
from hwsd_resource.text.words import head_of, resplit


class Target(NamedTuple):
    """A word of a sentence, and what it could be."""

    words: Sequence[str]
    first: int  # where the word, or the first of several, is
    entries: EntriesByPos
    other_tags: Collection[str] = ()  # the further TAGS that it could have


class KnownToken(NamedTuple):
    """One of someone else's tokens, whose entry is given."""

    tokens: Sequence[str]
    position: int
    entry: Entry


class Prediction(NamedTuple):
    """A word's entry, and the probability of each of that entry's homonyms, by id."""

    entry: Entry
    probabilities: dict[str, float]
    confidence: float  # that the part of speech, the entry and the likeliest homonym are all right

    @property
    def homonym(self) -> str:
        """The likeliest homonym's id."""
        return max(self.probabilities, key=self.probabilities.__getitem__)


class Scorer:
    """Predicts homonyms with a fitted tagger. Only the encoder runs on its device."""

    def __init__(self, fitted: FittedTagger, lexicon: HomonymLexicon, encoder: Encoder) -> None:
        self.lexicon, self.encoder = lexicon, encoder
        self._network = fitted.network.cpu().requires_grad_(False)
        self.references = ReferenceIndex(fitted, lexicon, encoder)
        self._given_names = GivenNames(lexicon)
        self._lock = Lock()

    def predict(
        self, passages: Sequence[Passage], targets: Sequence[Target]
    ) -> list[Prediction | None]:
        """For each of the passages' targets; None for another part of speech or a rival entry."""
        with self._lock:  # a tokenizer may not be used from two threads at once
            return self._predict(self.encoder.encode(passages), targets) if targets else []

    def predict_tokens(self, known: Sequence[KnownToken]) -> list[Prediction]:
        """One prediction for each token. Their entries must be homonymous."""
        passages, targets = [], []
        for token in known:
            words, places_by_token = resplit(token.tokens)
            places, pos = places_by_token[token.position], token.entry.pos
            passages.append(Passage(words, (head_of(words, places, pos),)))
            targets.append(Target(words, places.start, {pos: (token.entry,)}))
        return [prediction for prediction in self.predict(passages, targets) if prediction]

    @torch.inference_mode()
    def _predict(self, vectors: Vectors, targets: Sequence[Target]) -> list[Prediction | None]:
        features = self._network.standardise(torch.as_tensor(vectors))
        tag_probabilities = self._network.tagger(features).softmax(1).tolist()
        points = self._network.project(features)

        # Words that choose among the same entries are scored together.
        pos_chances: dict[tuple[Entry, ...], dict[int, float]] = {}
        for row, target in enumerate(targets):
            by_tag = dict(zip(TAGS, tag_probabilities[row], strict=True))
            if choice := _choose_part_of_speech(target, by_tag):
                entries, chance = choice
                pos_chances.setdefault(entries, {})[row] = chance

        predictions: list[Prediction | None] = [None] * len(targets)
        for entries, chance_by_row in pos_chances.items():
            rows = list(chance_by_row)
            chosen = self._choose_homonyms(entries, [targets[row] for row in rows], points[rows])
            for row, prediction in zip(rows, chosen, strict=True):
                if prediction.entry in self.lexicon.homonymous:
                    confidence = chance_by_row[row] * prediction.confidence
                    predictions[row] = prediction._replace(confidence=confidence)
        return predictions

    def _choose_homonyms(
        self, entries: tuple[Entry, ...], targets: list[Target], points: Tensor
    ) -> list[Prediction]:
        """Each target's likeliest entry of these, taking their part of speech as certain."""
        cases = torch.tensor([case_of(target.words, target.first) for target in targets])
        logits = {entry: self._homonym_logits(entry, points, cases) for entry in entries}
        strangeness = self._network.strangeness(points, cases)
        self._add_given_names(targets, logits, strangeness)

        # A stranger competes with the entries, so it lowers confidence, but it is never the answer.
        entry_logits = [logits[entry].logsumexp(1) for entry in entries]
        entry_chances = torch.stack([*entry_logits, strangeness], 1).softmax(1)[:, :-1]
        best_chances, best_entries = entry_chances.max(1)
        calibrated = {
            entry: (homonym_logits / self._network.temperature).softmax(1).tolist()
            for entry, homonym_logits in logits.items()
        }
        predictions = []
        for row, chance in enumerate(best_chances.tolist()):
            entry = entries[int(best_entries[row])]
            by_id = dict(zip(self.lexicon.homonyms(entry), calibrated[entry][row], strict=True))
            predictions.append(Prediction(entry, by_id, chance * max(by_id.values())))
        return predictions

    def _homonym_logits(self, entry: Entry, points: Tensor, cases: Tensor) -> Tensor:
        """A row for each word, and a column for each of the entry's homonyms."""
        known = self.references.of(entry)
        likeness = self._network.likeness(points, cases, known.references)
        return (likeness[:, None] + known.membership).logsumexp(2)

    def _add_given_names(
        self, targets: list[Target], logits: dict[Entry, Tensor], strangeness: Tensor
    ) -> None:
        for row, target in enumerate(targets):
            for entry, homonym_logits in logits.items():
                if evidence := self._given_names.evidence(entry, target.words, target.first):
                    homonym_logits[row] += torch.tensor(evidence.for_homonyms)
                    strangeness[row] += evidence.for_stranger


def _choose_part_of_speech(
    target: Target, by_tag: dict[str, float]
) -> tuple[tuple[Entry, ...], float] | None:
    """The entries of the likeliest part of speech, and its chance; None if that one has none."""
    pos = max(target.entries, key=by_tag.__getitem__)
    possible = [by_tag[tag] for tag in {*target.entries, *target.other_tags}]
    if len(possible) == 1:
        return target.entries[pos], 1.0
    if by_tag[pos] < max(possible):
        return None
    return target.entries[pos], by_tag[pos] / sum(possible)
