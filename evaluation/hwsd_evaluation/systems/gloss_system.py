"""A gloss classifier's answers, at the level of senses or of homonyms."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import torch
from torch import Tensor
from tqdm import tqdm

from hwsd_evaluation.corpora.corpus import Corpus
from hwsd_evaluation.systems.batches import Inputs, inference_batches, padded
from hwsd_evaluation.systems.choices import Answers, Choices
from hwsd_evaluation.systems.gloss_network import Cells, GlossNetwork, by_instance
from hwsd_evaluation.systems.gloss_pairs import Example, Pairs
from hwsd_resource.enums import Level
from hwsd_resource.tagging.encoder import Encoder


@dataclass(frozen=True)
class GlossSystem:
    """A network that scores definitions, and the level at which its scores are read."""

    choices: Choices
    pairs: Pairs
    network: GlossNetwork

    @classmethod
    def on(cls, encoder: Encoder, choices: Choices, language_model: bool = False) -> "GlossSystem":
        """A system with the encoder's weights and an untrained head, on the encoder's device."""
        pairs = Pairs(encoder, choices.lexicon)
        return cls(choices, pairs, GlossNetwork(pairs, language_model).to(encoder.device))

    @property
    def encoder(self) -> Encoder:
        """The model that it started from."""
        return self.pairs.encoder

    @property
    def level(self) -> Level:
        """What it answers with."""
        return self.choices.level

    def at(self, level: Level) -> "GlossSystem":
        """The same network, answering at another level."""
        return replace(self, choices=Choices(level, self.choices.lexicon))

    def ambiguous(self, corpus: Corpus) -> list[str]:
        """The ids of the instances that have several answers to choose among."""
        return [i.id for i in corpus.instances if i.entry in self.choices.candidates]

    def right_senses(self, example: Example) -> list[bool]:
        """Whether each sense of an example's entry stands for a right answer."""
        gold = self.choices.gold(example.instance)
        return [answer in gold for answer in self.choices.answers_by_sense(example.instance.entry)]

    def gold(self, examples: Sequence[Example]) -> Tensor:
        """The examples' ``right_senses``, as a padded table."""
        return padded(map(self.right_senses, examples)).bool()

    def scores(self, examples: Sequence[Example], title: str = "Scoring") -> Tensor:
        """The scores of each example's senses, as a padded table on the CPU."""
        lengths, sizes = [e.length for e in examples], [len(e.glosses) for e in examples]
        batches = inference_batches(self.encoder, lengths, sizes)

        def inputs() -> Iterator[Inputs]:
            for batch in tqdm(batches, title, unit="batch", delay=2, leave=False):
                yield self.pairs.inputs([examples[index] for index in batch])

        order = [index for batch in batches for index in batch]
        cells = candidate_cells([examples[index] for index in order])
        table = by_instance(self.network.infer(inputs), cells, torch.Size([len(sizes), max(sizes)]))
        return table[torch.tensor(order, device="cpu").argsort()]

    def predict(self, corpus: Corpus, within: Answers | None = None) -> Answers:
        """An answer for each instance. A homonym's probability is the sum of its senses'.

        ``within`` restricts the senses of each instance id to one homonym.
        """
        answers = self.choices.first_answers(corpus.instances)
        examples = self.pairs.examples(corpus, set(self.ambiguous(corpus)))
        if not examples:
            return answers
        table = self.scores(examples, f"Answering {corpus.name}").softmax(dim=1)
        for example, line in zip(examples, table, strict=True):
            instance = example.instance
            chances: dict[str, float] = defaultdict(float)
            by_sense = self.choices.answers_by_sense(instance.entry)
            for answer, chance in zip(by_sense, line.tolist(), strict=False):
                chances[answer] += chance
            answers[instance.id] = self.choices.best(instance, chances, within)
        return answers


def candidate_cells(examples: Sequence[Example]) -> Cells:
    """Where the examples' pairs belong in a table that has a line for each example."""
    return padded([1] * len(example.glosses) for example in examples).nonzero(as_tuple=True)
