"""WordNet's example sentences as a corpus: one instance for each that uses its synset's word."""

from collections import Counter
from typing import NamedTuple

import pyarrow.compute as pc

from hwsd_evaluation.corpora.corpus import UNIVERSAL_TAGS, Corpus, Instance, Sentence
from hwsd_resource.enums import Pos
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.lexicon import Lexicon
from hwsd_resource.store.traversal import rows, synset_ids
from hwsd_resource.text.locating import Located, locate

_NO_ILI = (None, "", "in")  # "in" marks a synset that awaits one


class _Synset(NamedTuple):
    ili: str | None
    pos: Pos
    examples: list[str]
    key_by_lemma: dict[str, str]


def read_examples(lexicon: Lexicon) -> Corpus:
    """A sentence for each example in which one of its synset's lemmas is found, by id."""
    synsets = _synsets_with_examples(lexicon)
    holders = Counter(synset.ili for synset in synsets.values())
    sentences = []
    for synset_id, synset in synsets.items():
        # The frozen split names sentences by ILI, which serves where a synset has its own.
        has_own_ili = synset.ili not in _NO_ILI and holders[synset.ili] == 1
        name = synset.ili if has_own_ili else synset_id
        for number, example in enumerate(synset.examples):
            if found := locate(example, list(synset.key_by_lemma), synset.pos):
                key = synset.key_by_lemma[found.lemma]
                sentences.append(one_instance(f"wn.{name}.e{number}", found, key))
    return Corpus("examples", sorted(sentences, key=lambda sentence: sentence.id))


def _synsets_with_examples(lexicon: Lexicon) -> dict[str, _Synset]:
    senses = lexicon.table.select(["ili", "pos", "offset", "lemma", "sense_key", "examples"])
    senses = senses.filter(pc.greater(pc.list_value_length(senses["examples"]), 0))
    senses = senses.append_column("synset_id", synset_ids(senses))
    synsets: dict[str, _Synset] = {}
    columns = ["synset_id", "ili", "pos", "examples", "lemma", "sense_key"]
    for synset_id, ili, pos, examples, lemma, key in rows(senses, columns):
        synset = synsets.setdefault(synset_id, _Synset(ili, Pos(pos), examples, {}))
        synset.key_by_lemma[lemma] = key
    return synsets


def one_instance(name: str, found: Located, key: str) -> Sentence:
    """The sentence ``name``, whose only instance is a located word, tagged with a sense key."""
    entry = Entry.of_key(key)
    lemmas, tags = [word.lower() for word in found.words], ["X"] * len(found.words)
    lemmas[found.position], tags[found.position] = found.lemma, UNIVERSAL_TAGS[entry.pos]
    instance = Instance(f"{name}.t000", found.position, entry, (key,))
    return Sentence(name, found.words, tuple(lemmas), tuple(tags), (instance,))
