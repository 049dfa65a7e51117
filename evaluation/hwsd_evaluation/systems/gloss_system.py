"""A gloss classifier's answers, at the level of senses or of homonyms."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import torch
from torch import Tensor
from tqdm import tqdm

from hwsd_evaluation.corpora.corpus import Corpus, gold_homonyms, gold_senses
from hwsd_evaluation.systems.architectures import MAX_TOKENS
from hwsd_evaluation.systems.gloss_network import GlossNetwork
from hwsd_evaluation.systems.gloss_pairs import Example, Pairs
from hwsd_evaluation.training.fine_tuning import BATCH_SEQUENCES, packed
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.tagging.encoder import Encoder


class GlossSystem:
    def __init__(
        self, encoder: Encoder, lexicon: HomonymLexicon, level: str, language_model: bool = False
    ) -> None:
        self.encoder, self.lexicon, self.level = encoder, lexicon, level
        self.pairs = Pairs(encoder, lexicon)
        self.network = GlossNetwork(self.pairs, language_model).to(encoder.device)

    def answers_of(self, entry: str) -> list[str]:
        """What each sense of the entry stands for at this level."""
        keys = self.lexicon.keys_by_entry[entry]
        return keys if self.level == "sense" else [self.lexicon.homonym_by_key[k] for k in keys]

    def ambiguous(self, corpus: Corpus) -> list[str]:
        return [i.id for i in corpus.instances if len(set(self.answers_of(i.entry))) > 1]

    def candidates(self, examples: Sequence[Example]) -> Tensor:
        sizes = torch.tensor([len(example.glosses) for example in examples])
        return torch.arange(int(sizes.max())) < sizes[:, None]

    def gold(self, examples: Sequence[Example]) -> Tensor:
        mask = torch.zeros_like(self.candidates(examples))
        right = gold_senses if self.level == "sense" else gold_homonyms
        for line, (instance, *_) in zip(mask, examples, strict=True):
            gold, answers = right(instance, self.lexicon), self.answers_of(instance.entry)
            line[[place for place, answer in enumerate(answers) if answer in gold]] = True
        return mask

    @torch.no_grad()
    def scored(self, examples: Sequence[Example]) -> Iterator[tuple[list[Example], Tensor]]:
        """Batches of examples, with their candidates' scores."""
        order = sorted(range(len(examples)), key=lambda index: examples[index].length)
        limit = max(BATCH_SEQUENCES, self.encoder.batch_tokens // MAX_TOKENS)
        for indexes in packed(order, [len(example.glosses) for example in examples], limit):
            batch = [examples[index] for index in indexes]
            scores = self.network.infer(self.pairs.inputs(batch), self.encoder)
            yield batch, self.network.by_instance(scores, self.candidates(batch))

    def predict(self, corpus: Corpus, within: Mapping[str, str] | None = None) -> dict[str, str]:
        """An answer for each instance. A homonym's probability is the sum of its senses'.

        ``within`` restricts the senses of each instance id to one homonym.
        """
        answers = {instance.id: self.answers_of(instance.entry)[0] for instance in corpus.instances}
        examples = self.pairs.examples(corpus, set(self.ambiguous(corpus)))
        homonym_of = self.lexicon.homonym_by_key
        with tqdm(desc=f"Answering {corpus.name}", total=len(examples), delay=2) as bar:
            for batch, scores in self.scored(examples):
                for (instance, *_), line in zip(batch, scores.softmax(1).tolist(), strict=True):
                    chances: dict[str, float] = defaultdict(float)
                    for answer, chance in zip(self.answers_of(instance.entry), line, strict=False):
                        if not within or homonym_of[answer] == within[instance.id]:
                            chances[answer] += chance
                    answers[instance.id] = max(chances, key=chances.__getitem__)
                bar.update(len(batch))
        return answers
