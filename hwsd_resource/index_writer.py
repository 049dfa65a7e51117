"""Derive the lookup index from a Parquet file, for the package build and for ``Inventory``."""

import marshal
from dataclasses import asdict
from itertools import groupby
from operator import itemgetter
from typing import Any

from hwsd_resource import index
from hwsd_resource.errors import InputError
from hwsd_resource.schema import metadata_of, read_inventory
from hwsd_resource.tables import HOMONYM_COLUMNS, homonym_rows, rows, without_collector

_SYNSET = ["ili", "synset", "offset", "definition", "examples", "label"]
_SENSE = ["sense_key", "sense_number", "count", "aliases", "ili"]


@without_collector()
def index_bytes(parquet: str) -> bytes:
    stamp = index.stamp_of(parquet)
    table = read_inventory(parquet, list(dict.fromkeys([*HOMONYM_COLUMNS, *_SYNSET, *_SENSE])))
    data = bytearray(index.RECORDS_START)
    slots = [0] * index.SLOTS
    if len(table["lemma"].unique()) >= 0.9 * index.SLOTS:
        raise InputError(f"{parquet} has far more lemmas than WordNet 3.0")

    def put(lemma: str, record: Any) -> None:
        name = f"{lemma}\t".encode()
        slot = index.first_slot(name)
        while slots[slot]:
            slot = (slot + 1) % index.SLOTS
        slots[slot] = len(data)
        data.extend(name + marshal.dumps(record, index.MARSHAL_VERSION))

    # Most labels repeat the start of a definition. Stored beside it, they cost the wheel little.
    synsets = {}
    by_synset = table.select([*_SYNSET, "sense_number"]).sort_by(
        [("ili", "ascending"), ("sense_number", "ascending")]
    )
    for ili, name, offset, definition, examples, label in rows(by_synset, _SYNSET):
        if ili not in synsets:
            synsets[ili] = (len(data), label)
            synset = (name, offset, ili, definition, tuple(examples), label)
            data.extend(marshal.dumps(synset, index.MARSHAL_VERSION))

    put(index.METADATA_ENTRY, asdict(metadata_of(table)))
    for lemma, homonyms in groupby(homonym_rows(table, _SENSE), itemgetter(1)):
        records = []
        for name, _, form, pos, label, kind, senses in homonyms:
            own_label = None if label == synsets[senses[0][-1]][1] else label
            members = tuple((k, n, c, (*a,), synsets[ili][0]) for k, n, c, a, ili in senses)
            records.append((name, form, pos, own_label, kind, members))
        put(lemma, tuple(records))

    index.HEADER.pack_into(data, 0, index.MAGIC, stamp.encode(), len(data))
    index.TABLE.pack_into(data, index.HEADER.size, *slots)
    return bytes(data)
