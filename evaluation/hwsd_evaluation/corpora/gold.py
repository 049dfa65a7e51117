"""The right answers of a corpus, from its key file."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from hwsd_evaluation.corpora.corpus import Instance
from hwsd_evaluation.corpora.key_files import SENSEVAL_MARKS, KeyLine
from hwsd_resource._io.faults import Faults
from hwsd_resource.errors import InputError
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.lexicon import Lexicon

_shared_entry = cache(Entry)  # a corpus repeats a few thousand entries


class Gold(NamedTuple):
    """Instances with their right answers, which may come without their text."""

    instances: list[Instance]
    unassigned: Sequence[str] = ()  # ids that Senseval's annotators gave only U or P


def gold_of(lines: dict[str, KeyLine], lexicon: Lexicon) -> Gold:
    """The instances of a file of sense keys. Every line must have some, and all must be known."""
    instances, unassigned = [], []
    faults = Faults()
    for id, line in lines.items():
        keys = line.keys
        if not SENSEVAL_MARKS.isdisjoint(keys):
            keys = tuple(key for key in keys if key not in SENSEVAL_MARKS)
        try:
            if line.keys and not keys:
                unassigned.append(id)
            else:
                instances.append(tagged_instance(id, 0, keys, lexicon))
        except InputError as error:
            faults.add(line.where, error)
    faults.raise_any()
    return Gold(instances, unassigned)


def tagged_instance(id: str, position: int, keys: tuple[str, ...], lexicon: Lexicon) -> Instance:
    """An instance of its first key's entry. No key, or an unknown one, is an error."""
    if not keys:
        raise InputError(f"{id} has no gold answer; give it one, or remove the instance")
    first, *_ = map(lexicon.key, keys)
    return Instance(id, position, _shared_entry(Entry.of_key(first)), keys)
