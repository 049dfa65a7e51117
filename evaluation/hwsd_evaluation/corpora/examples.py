"""WordNet's example sentences as a corpus: one instance for each that uses its synset's word."""

import pyarrow.compute as pc

from hwsd_evaluation.corpora.corpus import UNIVERSAL_TAGS, Corpus, Instance, Sentence
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.lexicon import Lexicon
from hwsd_resource.store.traversal import rows
from hwsd_resource.text.locating import Located, locate


def read_examples(lexicon: Lexicon) -> Corpus:
    table = lexicon.table.select(["ili", "pos", "lemma", "sense_key", "examples"])
    table = table.filter(pc.greater(pc.list_value_length(table["examples"]), 0))
    synsets: dict[str, tuple[str, list[str], dict[str, str]]] = {}
    for ili, pos, lemma, key, examples in rows(table, table.column_names):
        synsets.setdefault(ili, (pos, examples, {}))[2][lemma] = key

    sentences = [
        one_instance(f"wn.{ili}.e{number}", found, keys[found.lemma])
        for ili, (pos, examples, keys) in synsets.items()
        for number, example in enumerate(examples)
        if (found := locate(example, list(keys), pos))
    ]
    return Corpus("examples", sorted(sentences, key=lambda sentence: sentence.id))


def one_instance(name: str, found: Located, key: str) -> Sentence:
    entry = Entry.of_key(key)
    lemmas, tags = [word.lower() for word in found.words], ["X"] * len(found.words)
    lemmas[found.position], tags[found.position] = found.lemma, UNIVERSAL_TAGS[entry[-1]]
    instance = Instance(f"{name}.t000", found.position, entry, (key,))
    return Sentence(name, found.words, tuple(lemmas), tuple(tags), (instance,))
