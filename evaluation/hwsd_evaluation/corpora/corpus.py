"""A sense-tagged corpus, whatever format it came in."""

from collections import Counter
from collections.abc import Container, Iterable
from typing import NamedTuple

from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.text.passages import Passage

UNIVERSAL_TAGS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}


class Instance(NamedTuple):
    id: str
    position: int
    entry: str
    gold: tuple[str, ...]  # sense keys, as the corpus writes them; any one is right


class Sentence(NamedTuple):
    id: str
    words: tuple[str, ...]
    lemmas: tuple[str, ...]
    tags: tuple[str, ...]
    instances: tuple[Instance, ...]

    @property
    def passage(self) -> Passage:
        return Passage(self.words, tuple(instance.position for instance in self.instances))


class Corpus(NamedTuple):
    name: str
    sentences: list[Sentence]

    @property
    def instances(self) -> list[Instance]:
        return [instance for sentence in self.sentences for instance in sentence.instances]

    @property
    def passages(self) -> list[Passage]:
        return [sentence.passage for sentence in self.sentences]

    def of_entries(self, entries: Container[str]) -> "Corpus":
        """The sentences, whole, that hold an instance of one of these entries."""
        kept = [s for s in self.sentences if any(i.entry in entries for i in s.instances)]
        return Corpus(self.name, kept)

    def narrowed(self, entries: Container[str]) -> "Corpus":
        """The same sentences, with the instances of other entries left untagged."""
        narrowed = [
            s._replace(instances=tuple(i for i in s.instances if i.entry in entries))
            for s in self.of_entries(entries).sentences
        ]
        return Corpus(self.name, narrowed)


def joined(name: str, corpora: Iterable[Corpus]) -> Corpus:
    return Corpus(name, [sentence for corpus in corpora for sentence in corpus.sentences])


def gold_senses(instance: Instance, lexicon: HomonymLexicon) -> list[str]:
    return [lexicon.key(key) for key in instance.gold]


def gold_homonyms(instance: Instance, lexicon: HomonymLexicon) -> list[str]:
    return list(dict.fromkeys(lexicon.homonym_by_key[lexicon.key(key)] for key in instance.gold))


def counts(corpus: Corpus, lexicon: HomonymLexicon) -> dict[str, int]:
    """The columns of the paper's Tables 3, 4 and 10."""
    entries = Counter(instance.entry for instance in corpus.instances)
    return {
        "instances": entries.total(),
        "fine_ambiguous": sum(n for e, n in entries.items() if len(lexicon.keys_by_entry[e]) > 1),
        "homonym_ambiguous": sum(n for e, n in entries.items() if e in lexicon.homonymous),
        "sentences": len(corpus.sentences),
        "lemmas": len({entry[:-2] for entry in entries}),
        "entries": len(entries),
    }
