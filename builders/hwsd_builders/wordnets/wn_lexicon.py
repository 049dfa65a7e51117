"""Take WordNet 3.0 from a lexicon of the ``wn`` library, in place of the snapshot."""

import re
from collections import Counter
from typing import Any

import pyarrow as pa

from hwsd_builders.wordnets.snapshot import expand, load_snapshot, stored_table
from hwsd_resource._io.collector import without_collector
from hwsd_resource.errors import InputError, NotFoundError
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.identifiers.foreign import key_of
from hwsd_resource.identifiers.sense_keys import normal_key
from hwsd_resource.store.traversal import rows


@without_collector()
def load_lexicon(specifier: str) -> pa.Table:
    try:
        import wn
    except ImportError:
        raise InputError("--wordnet needs the wn library: pip install wn") from None
    try:
        wordnet = wn.Wordnet(specifier, expand="")
    except wn.Error as error:
        raise InputError(f"{error}; add the lexicon first, with wn.download or wn.add") from error

    senses: dict[str, dict[str, Any]] = {}
    key_by_id = {}
    for synset in wordnet.synsets():
        members = synset.senses()
        offset = re.search(r"\d{8}", synset.id)
        shared = {
            "type": synset.pos,
            "offset": int(offset[0]) if offset else -1,
            "ili": synset.ili,
            "definition": synset.definition(),
            "examples": synset.examples(),
            "forms": [str(member.word().lemma()) for member in members],
            "instance": bool(synset.get_related("instance_hypernym")),
        }
        for member in members:
            try:
                key = key_by_id[member.id] = normal_key(key_of(member))
            except NotFoundError as error:
                raise InputError(f"{specifier} cannot stand for WordNet 3.0: {error}") from error
            senses.setdefault(key, {**shared, "sense_key": key, "count": sum(member.counts())})

    # wn gives no sense numbers, but lists a word's senses in their order.
    for entry, count in Counter(map(Entry.of_key, senses)).items():
        lemma, pos = entry.lemma, entry.pos
        if count > 1:
            found = [s for p in (pos, "s") for s in wordnet.senses(lemma.replace("_", " "), p)]
            keys = dict.fromkeys(key_by_id[sense.id] for sense in found)
            own = (key for key in keys if Entry.of_key(key) == entry)
            for number, key in enumerate(own, 1):
                senses[key]["sense_number"] = number

    aliases = dict(rows(load_snapshot(), ["sense_key", "aliases"]))  # WN-LMF has no lexical ids
    listed = [{"sense_number": 1, **s, "aliases": aliases.get(key)} for key, s in senses.items()]
    return expand(stored_table(listed, specifier))
