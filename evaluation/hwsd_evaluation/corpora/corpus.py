"""A sense-tagged corpus, whatever format it came in."""

from collections import Counter
from collections.abc import Container, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from hwsd_resource.enums import Pos
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.text.passages import Passage

UNIVERSAL_TAGS = {Pos.NOUN: "NOUN", Pos.VERB: "VERB", Pos.ADJECTIVE: "ADJ", Pos.ADVERB: "ADV"}


class Instance(NamedTuple):
    """One tagged word, at a position in its sentence."""

    id: str
    position: int
    entry: Entry
    gold: tuple[str, ...]  # sense keys, as the corpus writes them; any one is right
    edited_homonyms: tuple[str, ...] = ()  # where a user's gold overrules the senses' homonyms


class Sentence(NamedTuple):
    """Words, each with a lemma and a universal tag, and the instances among them."""

    id: str
    words: tuple[str, ...]
    lemmas: tuple[str, ...]
    tags: tuple[str, ...]
    instances: tuple[Instance, ...]

    @property
    def passage(self) -> Passage:
        """The words and the instances' positions, as an encoder takes them."""
        return Passage(self.words, tuple(instance.position for instance in self.instances))


class Corpus(NamedTuple):
    """The sentences of a corpus that hold an instance."""

    name: str
    sentences: list[Sentence]

    @property
    def instances(self) -> list[Instance]:
        """Every instance, in the order of the text."""
        return [instance for sentence in self.sentences for instance in sentence.instances]

    @property
    def passages(self) -> list[Passage]:
        """Each sentence's passage."""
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


@dataclass(frozen=True)
class Counts:
    """A corpus's size: the columns of the paper's Tables 3, 4 and 10."""

    instances: int
    sense_ambiguous: int  # FGA
    homonym_ambiguous: int  # HA
    sentences: int
    lemmas: int
    entries: int

    def as_json(self) -> dict[str, int]:
        """The figures under the keys of --json."""
        return {
            "instances": self.instances,
            "fine_ambiguous": self.sense_ambiguous,
            "homonym_ambiguous": self.homonym_ambiguous,
            "sentences": self.sentences,
            "lemmas": self.lemmas,
            "entries": self.entries,
        }


def counts(corpus: Corpus, lexicon: HomonymLexicon) -> Counts:
    """Count a corpus's instances, by how ambiguous the inventory makes them."""
    uses = Counter(instance.entry for instance in corpus.instances)
    return Counts(
        instances=uses.total(),
        sense_ambiguous=sum(uses[e] for e in uses if len(lexicon.keys_by_entry[e]) > 1),
        homonym_ambiguous=sum(uses[e] for e in uses if e in lexicon.homonymous),
        sentences=len(corpus.sentences),
        lemmas=len({entry.lemma for entry in uses}),
        entries=len(uses),
    )


def joined(name: str, corpora: Iterable[Corpus]) -> Corpus:
    """One corpus of all these corpora's sentences, in order."""
    return Corpus(name, [sentence for corpus in corpora for sentence in corpus.sentences])


def gold_senses(instance: Instance, lexicon: HomonymLexicon) -> list[str]:
    """An instance's right senses, by the inventory's own keys."""
    return [lexicon.key(key) for key in instance.gold]


def gold_homonyms(instance: Instance, lexicon: HomonymLexicon) -> list[str]:
    """The ids of an instance's right homonyms."""
    of_senses = (lexicon.homonym_by_key[lexicon.key(key)] for key in instance.gold)
    return list(dict.fromkeys(instance.edited_homonyms or of_senses))
