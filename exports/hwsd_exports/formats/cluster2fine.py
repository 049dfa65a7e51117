"""The published resource's shape: ``{id: [[synset name, definition], ...]}``.

The paper's ids are spelled like ours, but hold other synsets. Ours are therefore written as
``NAME:ID``, so that the paper's data finds no key here rather than a wrong one. An inventory that
was imported from the paper's resource keeps the paper's ids, which are right for that data.
"""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import orjson
import pyarrow as pa
import pyarrow.compute as pc

from hwsd_exports.json_text import json_lists, json_tuples, json_values
from hwsd_exports.readback import Placement, ReadBack, with_columns
from hwsd_exports.text import bytes_of, concat, run_offsets
from hwsd_exports.view import View
from hwsd_resource.store.parquet import metadata_of
from hwsd_resource.store.traversal import rows


def write(view: View, path: Path) -> None:
    """Write each homonym's synsets, in the table's order."""
    senses = view.table.select(["homonym_id", "synset", "definition"])
    senses = senses.append_column("key", _keys(view.table))
    homonym_numbers = senses["homonym_id"].combine_chunks().dictionary_encode().indices
    (senses,) = senses.take(pc.sort_indices(homonym_numbers)).combine_chunks().to_batches()
    offsets = run_offsets(senses["homonym_id"])
    synsets = json_tuples(json_values(senses[name]) for name in ("synset", "definition"))
    clusters = json_lists(pa.ListArray.from_arrays(offsets, synsets))
    keys = senses["key"].take(offsets[:-1])
    # The paper gives one id to all the entries that have the same set of synsets.
    _, firsts = np.unique(keys.dictionary_encode().indices.to_numpy(), return_index=True)
    members = concat(",", json_values(keys), ":", clusters).take(firsts)
    with path.open("wb") as file:
        file.writelines([b"{", bytes_of(members)[1:], b"}\n"])


def _read(inventory: pa.Table, path: Path) -> Iterator[Placement]:
    """Each sense key that the written file stands for, with its homonym's id."""
    clusters = orjson.loads(path.read_bytes())
    keys = _keys(inventory).to_pylist()
    ids = inventory["homonym_id"].to_pylist()
    if clusters.keys() == set(ids) and clusters.keys() != set(keys):
        keys = ids  # as the releases of version 0.1 have them
    homonyms = defaultdict(set)
    sense_keys = defaultdict(list)  # two spellings in one synset can be two senses
    senses = rows(inventory, ["homonym_id", "synset", "sense_key"])
    for key, (homonym_id, synset, sense_key) in zip(keys, senses, strict=True):
        homonyms[key].add(homonym_id)
        sense_keys[homonym_id, synset].append(sense_key)
    for key, synsets in clusters.items():
        for homonym_id in homonyms.get(key, [key]):
            for synset, _definition in synsets:
                left = sense_keys[homonym_id, synset]
                yield Placement(left.pop() if left else synset, homonym_id)


def _as_written(table: pa.Table) -> pa.Table:
    """The shape has no place for families or pronunciations."""
    return with_columns(table, **dict.fromkeys(Placement._field_defaults, pa.nulls(len(table))))


READ_BACK = ReadBack(_read, _as_written)


def _keys(table: pa.Table) -> pa.Array:
    """For each sense, the key under which the file lists its synset."""
    ours = concat(f"{metadata_of(table).name}:", table["homonym_id"].combine_chunks())
    published = table["published_id"].combine_chunks()
    if published.null_count == len(published):
        return ours
    is_ambiguous = pc.is_in(published, pa.array(_ambiguous_ids(table), pa.string()))
    return pc.if_else(is_ambiguous, ours, pc.coalesce(published, ours))


def _ambiguous_ids(table: pa.Table) -> list[str]:
    """The published ids that hold different synsets in different entries, so that none is right."""
    synsets = defaultdict(set)
    for published_id, homonym_id, synset in rows(table, ["published_id", "homonym_id", "synset"]):
        if published_id is not None:
            synsets[published_id, homonym_id].add(synset)
    meanings = defaultdict(set)
    for (published_id, _homonym_id), members in synsets.items():
        meanings[published_id].add(frozenset(members))
    return [published_id for published_id, found in meanings.items() if len(found) > 1]
