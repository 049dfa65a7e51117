"""Take WordNet 3.0 from a lexicon of the ``wn`` library, in place of the snapshot."""

import re
from collections import Counter

import pyarrow as pa
import wn

from hwsd_builders.wordnets.snapshot import load_snapshot, stored_table
from hwsd_resource._io.collector import without_collector
from hwsd_resource.editions.stored import StoredSense, expand
from hwsd_resource.errors import InputError, NotFoundError
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.identifiers.foreign import key_of
from hwsd_resource.identifiers.sense_keys import normal_key
from hwsd_resource.store.traversal import rows


@without_collector()
def load_lexicon(specifier: str) -> pa.Table:
    """The table of a lexicon that wn has installed, which must have WordNet 3.0's senses."""
    try:
        wordnet = wn.Wordnet(specifier, expand="")
    except wn.Error as error:
        raise InputError(f"{error}; add the lexicon first, with wn.download or wn.add") from error

    aliases = dict(rows(load_snapshot(), ["sense_key", "aliases"]))  # WN-LMF has no lexical ids
    senses: dict[str, StoredSense] = {}
    key_by_id = {}
    for synset in wordnet.synsets():
        members = synset.senses()
        offset = re.search(r"\d{8}", synset.id)
        ili, definition, examples = synset.ili, synset.definition(), synset.examples()
        forms = [str(member.word().lemma()) for member in members]
        instance = bool(synset.get_related("instance_hypernym"))
        for member in members:
            try:
                key = key_by_id[member.id] = normal_key(key_of(member))
            except NotFoundError as error:
                raise InputError(f"{specifier} cannot stand for WordNet 3.0: {error}") from error
            sense = StoredSense(
                sense_key=key,
                sense_number=1,
                offset=int(offset[0]) if offset else -1,
                ili=ili,
                definition=definition,
                examples=examples,
                count=sum(member.counts()),
                aliases=aliases.get(key, []),
                type=synset.pos,
                forms=forms,
                instance=instance,
            )
            senses.setdefault(key, sense)
    _number_senses(senses, wordnet, key_by_id)
    return expand(stored_table(list(senses.values()), specifier))


def _number_senses(
    senses: dict[str, StoredSense], wordnet: wn.Wordnet, key_by_id: dict[str, str]
) -> None:
    """wn gives no sense numbers, but lists a word's senses in their order."""
    for entry, count in Counter(map(Entry.of_key, senses)).items():
        if count == 1:
            continue
        word = entry.lemma.replace("_", " ")
        found = [*wordnet.senses(word, entry.pos.value), *wordnet.senses(word, "s")]
        keys = dict.fromkeys(key_by_id[sense.id] for sense in found)
        for number, key in enumerate((key for key in keys if Entry.of_key(key) == entry), 1):
            senses[key]["sense_number"] = number
