"""From a word's vector to its part of speech, entry and homonym."""

from collections.abc import Sequence
from threading import Lock
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import torch
from torch import Tensor

from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.store.traversal import rows
from hwsd_resource.tagging.encoder import Encoder, Vectors
from hwsd_resource.tagging.fitted import FittedTagger, gloss_passage, sense_case
from hwsd_resource.tagging.given_names import GivenNames
from hwsd_resource.tagging.network import CORPUS, GLOSS, TAGS, References
from hwsd_resource.text.passages import Passage, locate
from hwsd_resource.text.spotting import case_of, head_of, resplit


class Question(NamedTuple):
    words: Sequence[str]
    first: int  # where the word, or the first of several, is
    entries: dict[str, tuple[str, ...]]  # by part of speech
    tags: str = ""  # the other TAGS that the word could have


class Verdict(NamedTuple):
    entry: str
    probabilities: list[float]  # of the entry's homonyms, in the lexicon's order
    confidence: float


class _Entry(NamedTuple):
    references: References
    homonyms: Tensor  # homonym by reference: 0 where it is the reference's, and -inf elsewhere


class Scorer:
    def __init__(self, knowledge: FittedTagger, lexicon: HomonymLexicon, encoder: Encoder) -> None:
        self.lexicon, self.encoder = lexicon, encoder
        self.network = knowledge.network.cpu().requires_grad_(False)
        self._references = References(*(column.cpu() for column in knowledge.references))
        self._rows: dict[str, list[int]] = {}
        for row, key in enumerate(knowledge.keys):
            self._rows.setdefault(key, []).append(row)
        self.known_entries = set(map(Entry.of_key, self._rows)) & lexicon.keys_by_entry.keys()
        self._entries: dict[str, _Entry] = {}
        self._given_names = GivenNames(lexicon)
        self._lock = Lock()

    def judge(
        self, passages: Sequence[Passage], questions: Sequence[Question]
    ) -> list[Verdict | None]:
        """For each target; None if it is another part of speech, or a form of a rival entry."""
        with self._lock:  # a tokenizer may not be used from two threads at once
            return self._verdicts(self.encoder.encode(passages), questions) if questions else []

    @torch.inference_mode()
    def _verdicts(self, vectors: Vectors, questions: Sequence[Question]) -> list[Verdict | None]:
        features = self.network.standardise(torch.as_tensor(vectors))
        tags = self.network.tagger(features).softmax(1).tolist()
        chances = [1.0] * len(questions)
        asking: dict[tuple[str, ...], list[int]] = {}
        for row, (question, shares) in enumerate(zip(questions, tags, strict=True)):
            pos = max(question.entries, key=lambda pos: shares[TAGS.index(pos)])
            possible = [shares[TAGS.index(tag)] for tag in {*question.entries, *question.tags}]
            if len(possible) > 1:
                share = shares[TAGS.index(pos)]
                chances[row] = share / sum(possible) if share == max(possible) else 0.0
            if chances[row]:
                asking.setdefault(question.entries[pos], []).append(row)

        points = self.network.project(features)
        cases = torch.tensor([case_of(q.words, q.first) for q in questions], dtype=torch.long)
        strangeness = self.network.strangeness(points, cases)
        verdicts: list[Verdict | None] = [None] * len(questions)
        for entries, lines in asking.items():
            logits = [self._logits(entry, points[lines], cases[lines]) for entry in entries]
            for line, row in enumerate(lines):
                words, first = questions[row][:2]
                for entry, each in zip(entries, logits, strict=True):
                    if first and (
                        more := self._given_names.evidence(entry, words[first - 1], words[first])
                    ):
                        each[line] += torch.tensor(more[0])
                        strangeness[row] += more[1]
            totals = torch.stack([*(each.logsumexp(1) for each in logits), strangeness[lines]], 1)
            shares = totals.softmax(1).tolist()
            within = [(each / self.network.temperature).softmax(1).tolist() for each in logits]
            for line, row in enumerate(lines):
                best = int(np.argmax(shares[line][:-1]))
                if entries[best] in self.lexicon.homonymous:
                    probabilities = within[best][line]
                    confidence = chances[row] * shares[line][best] * max(probabilities)
                    verdicts[row] = Verdict(entries[best], probabilities, confidence)
        return verdicts

    def judge_tokens(self, targets: Sequence[tuple[Sequence[str], int, str]]) -> list[Verdict]:
        """For tokens, the index of one, and the homonymous entry that it is known to be."""
        passages, questions = [], []
        for tokens, position, entry in targets:
            words, places = resplit(tokens)
            passages.append(Passage(words, (head_of(words, places[position], entry[-1]),)))
            questions.append(Question(words, places[position][0], {entry[-1]: (entry,)}))
        return list(filter(None, self.judge(passages, questions)))

    def _logits(self, entry: str, points: Tensor, cases: Tensor) -> Tensor:
        if entry not in self._entries:
            self._entries[entry] = self._gather(entry)
        references, homonyms = self._entries[entry]
        return (self.network.likeness(points, cases, references)[:, None] + homonyms).logsumexp(2)

    def _gather(self, entry: str) -> _Entry:
        senses = self.lexicon.keys_by_entry[entry]
        keys = [key for key in senses for _ in self._rows.get(key, ())]
        chosen = [row for key in senses for row in self._rows.get(key, ())]
        references = References(*(column[chosen] for column in self._references))
        if entry in self.lexicon.homonymous and (
            missing := [k for k in senses if k not in self._rows]
        ):
            more_keys, more = self._from_wordnet(missing)
            keys += more_keys
            references = References(*map(torch.cat, zip(references, more, strict=True)))
        owners = [self.lexicon.homonym_by_key[key] for key in keys]
        owned = torch.tensor(
            [[owner == name for owner in owners] for name in self.lexicon.homonyms(entry)]
        )
        return _Entry(references, owned.float().log())

    def _from_wordnet(self, senses: list[str]) -> tuple[list[str], References]:
        """References for senses that only another inventory needs, from glosses and examples."""
        table = self.lexicon.table.filter(
            pc.is_in(self.lexicon.table["sense_key"], pa.array(senses))
        )
        names = [
            "sense_key",
            "lemma",
            "examples",
            "count",
            "spellings",
            "synonyms",
            "definition",
            "pos",
        ]
        keys, passages, columns = [], [], []
        for key, lemma, examples, count, *gloss in rows(table, names):
            uses = [(GLOSS, gloss_passage(*gloss))]
            for found in filter(
                None, (locate(example, [lemma], gloss[-1]) for example in examples)
            ):
                words, places = resplit(found.words)
                uses.append(
                    (CORPUS, Passage(words, (head_of(words, places[found.position], gloss[-1]),)))
                )
            for source, passage in uses:
                keys.append(key)
                passages.append(passage)
                columns.append((source, sense_case(gloss[0]), len(uses), count))
        features = self.network.standardise(torch.as_tensor(self.encoder.encode(passages)))
        return keys, References(self.network.project(features), *torch.tensor(columns).T)
