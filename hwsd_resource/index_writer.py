"""Derive the lookup index from a Parquet file, for the package build and for ``Inventory``."""

import struct
from dataclasses import asdict
from itertools import groupby
from operator import itemgetter

import orjson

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
    data = bytearray(index.LINES_START)
    slots = [0] * index.SLOTS
    if len(table["lemma"].unique()) >= 0.9 * index.SLOTS:
        raise InputError(f"{parquet} has far more lemmas than WordNet 3.0")

    def put(lemma: str, record: object) -> None:
        name = f"{lemma}\t".encode()
        slots[next(slot for slot in index.slots_for(name) if not slots[slot])] = len(data)
        data.extend(name + orjson.dumps(record) + b"\n")

    # Most labels repeat the start of a definition. Stored beside it, they cost the wheel little.
    synsets = {}
    by_synset = table.select([*_SYNSET, "sense_number"]).sort_by(
        [("ili", "ascending"), ("sense_number", "ascending")]
    )
    for synset in rows(by_synset, _SYNSET):
        if synset[0] not in synsets:
            synsets[synset[0]] = (len(data), synset[-1])
            data.extend(orjson.dumps(synset) + b"\n")

    put(index.METADATA_ENTRY, asdict(metadata_of(table)))
    for lemma, homonyms in groupby(homonym_rows(table, _SENSE), itemgetter(1)):
        records = []
        for name, _, form, pos, label, kind, senses in homonyms:
            own_label = None if label == synsets[senses[0][-1]][1] else label
            members = [(*sense[:-1], synsets[sense[-1]][0]) for sense in senses]
            records.append((name, form, pos, own_label, kind, members))
        put(lemma, records)

    index.HEADER.pack_into(data, 0, index.MAGIC, stamp.encode(), len(data))
    struct.pack_into(f"<{index.SLOTS}I", data, index.HEADER.size, *slots)
    return bytes(data)
