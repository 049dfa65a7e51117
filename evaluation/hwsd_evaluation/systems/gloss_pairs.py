"""A sentence with its target marked, paired with the lemma and each candidate's definition."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import torch
from torch import Tensor

from hwsd_evaluation.corpora.corpus import Corpus, Instance
from hwsd_evaluation.systems.batches import MAX_TOKENS, Inputs, model_inputs
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.store.traversal import rows
from hwsd_resource.tagging.encoder import TREEBANK, Encoder

MARKERS = ("[TGT]", "[/TGT]")
MASK_RATE = 0.15
MAX_TARGET_TOKENS = 48  # WordNet's longest lemma is shorter


class Example(NamedTuple):
    """An instance's sentence and its candidates' definitions, as token ids."""

    instance: Instance
    left: list[int]
    target: list[int]  # with its markers
    right: list[int]
    glosses: list[list[int]]  # in the order of the entry's senses

    @property
    def length(self) -> int:
        """The tokens of its longest pair, without the special ones."""
        context = len(self.left) + len(self.target) + len(self.right)
        return context + max(map(len, self.glosses))


class Pairs:
    """Each sentence and each definition is tokenised once, however many pairs it is in."""

    def __init__(self, encoder: Encoder, lexicon: HomonymLexicon) -> None:
        self.encoder = encoder
        self.lexicon = lexicon
        self.tokenizer = encoder.tokenizer
        self.tokenizer.add_tokens(list(MARKERS), special_tokens=True)
        self.markers = self.tokenizer.convert_tokens_to_ids(list(MARKERS))
        # A pair of one-token texts shows where this architecture puts its special tokens.
        self.frame = self.tokenizer("a", "a").encodings[0]
        self.first, self.second = map(self.frame.sequence_ids.index, (0, 1))

    def examples(self, corpus: Corpus, ids: Container[str]) -> list[Example]:
        """The examples of the instances with these ids, in the corpus's order."""
        sentences = [s for s in corpus.sentences if any(i.id in ids for i in s.instances)]
        if not sentences:
            return []
        glosses = self._glosses({i.entry for i in corpus.instances if i.id in ids})
        texts = [[TREEBANK.get(word, word) for word in s.words] for s in sentences]
        return [
            self._example(instance, encoding.ids, encoding.word_ids, glosses[instance.entry])
            for sentence, encoding in zip(sentences, self._encode(texts), strict=True)
            for instance in sentence.instances
            if instance.id in ids
        ]

    def inputs(self, examples: Sequence[Example]) -> Inputs:
        """The model's inputs, with one line for each pair of each example."""
        ids, types = self.frame.ids, self.frame.type_ids
        tokens, segments = [], []
        for example in examples:
            context = example.left + example.target + example.right
            for gloss in example.glosses:
                tokens.append(self._framed(ids, context, gloss))
                first, second = types[self.first], types[self.second]
                segments.append(self._framed(types, [first] * len(context), [second] * len(gloss)))
        return model_inputs(self.encoder, tokens, segments)

    def mask(self, examples: Sequence[Example], tokens: Tensor) -> tuple[Tensor, Tensor]:
        """The tokens with some context hidden as BERT hides it, and where.

        An instance's candidates share their masks, so that their scores stay comparable.
        """
        shape = (len(examples), tokens.shape[1])
        context = torch.zeros(shape, dtype=torch.bool, device="cpu")
        for line, example in zip(context, examples, strict=True):
            target = self.first + len(example.left)
            after = target + len(example.target)
            line[self.first : target] = line[after : after + len(example.right)] = True
        hidden = context & (torch.rand(shape, device="cpu") < MASK_RATE)
        treatment = torch.rand(shape, device="cpu")  # 80% masked, 10% another word, 10% unchanged
        words = torch.randint(self.tokenizer.vocab_size, shape, device="cpu")
        special = torch.isin(words, torch.tensor(self.tokenizer.all_special_ids, device="cpu"))
        stand_ins = words.masked_fill((treatment < 0.8) | special, self.tokenizer.mask_token_id)
        owners = [line for line, example in enumerate(examples) for _ in example.glosses]
        changed = (hidden & (treatment < 0.9))[owners]
        return torch.where(changed, stand_ins[owners], tokens), hidden[owners]

    def _framed(self, frame: list[int], first: list[int], second: list[int]) -> list[int]:
        middle, end = frame[self.first + 1 : self.second], frame[self.second + 1 :]
        return frame[: self.first] + first + middle + second + end

    def _encode(self, texts: list[list[str]]) -> Any:
        return self.tokenizer(
            texts,
            is_split_into_words=True,
            add_special_tokens=False,
            split_special_tokens=True,  # "[SEP]" in a text is text
            verbose=False,
        ).encodings

    @cached_property
    def _definitions(self) -> dict[str, str]:
        return dict(rows(self.lexicon.table, ["sense_key", "definition"]))

    def _glosses(self, entries: set[Entry]) -> dict[Entry, list[list[int]]]:
        senses = {entry: self.lexicon.keys_by_entry[entry] for entry in entries}
        texts = [
            f"{entry.lemma.replace('_', ' ')}: {self._definitions[key]}".split()
            for entry, keys in senses.items()
            for key in keys
        ]
        encodings = iter(self._encode(texts))
        return {entry: [next(encodings).ids for _ in keys] for entry, keys in senses.items()}

    def _example(
        self, instance: Instance, tokens: list[int], owners: list[int], glosses: list[list[int]]
    ) -> Example:
        """Only the context is ever cut, from its far ends."""
        start, end = bisect_left(owners, instance.position), bisect_right(owners, instance.position)
        target = [self.markers[0], *tokens[start:end][:MAX_TARGET_TOKENS], self.markers[1]]
        fixed = len(self.frame.ids) - 2 + len(target) + max(map(len, glosses))
        room = max(0, MAX_TOKENS - fixed)
        before = min(start, max(room // 2, room - (len(tokens) - end)))
        left, right = tokens[start - before : start], tokens[end : end + room - before]
        return Example(instance, left, target, right, glosses)
