"""The lookup index: a read-only hash table from lemma to homonyms, derived from the Parquet.

Layout: a header, the hash table's slots, then lines. A slot holds the offset of a line
``lemma TAB json``, whose senses hold the offsets of their synsets' JSON lines. Reading takes no lock
and moves no file position, so threads and forked children share one mapping.
"""

import json
import mmap
import os
import struct
import zlib
from collections.abc import Iterator
from itertools import count
from typing import Any

from hwsd_resource import locations

MAGIC = b"hwsdidx1"
HEADER = struct.Struct("<8s16sQ")  # magic, the Parquet's stamp, the index's own length
SLOTS = 2**18  # for WordNet's 147,306 lemmas
LINES_START = HEADER.size + 4 * SLOTS
METADATA_ENTRY = " metadata"  # no lemma holds a space
_SLOT = struct.Struct("<I")
_decode = json.JSONDecoder().raw_decode


def slots_for(name: bytes) -> Iterator[int]:
    """The slots that may hold a name, in the order to try them."""
    return (position % SLOTS for position in count(zlib.crc32(name)))


def stamp_of(parquet: str) -> str:
    """The file's CRC-32 and length. Every process pays for this, so it is not SHA-256."""
    checksum = length = 0
    with open(parquet, "rb", buffering=0) as file:
        while chunk := file.read(2**18):
            checksum = zlib.crc32(chunk, checksum)
            length += len(chunk)
    return f"{checksum:08x}{length % 2**32:08x}"


class Index:
    def __init__(self, data: bytes | mmap.mmap) -> None:
        self._data = data

    def get(self, lemma: str) -> Any:
        """The decoded record of a lemma, or an empty list."""
        name = lemma.encode("utf-8", "backslashreplace") + b"\t"
        for slot in slots_for(name):
            (start,) = _SLOT.unpack_from(self._data, HEADER.size + 4 * slot)
            if not start:
                break
            if self._data[start : start + len(name)] == name:
                return self.at(start + len(name))
        return []

    def at(self, offset: int) -> Any:
        return _decode(self._data[offset : self._data.find(b"\n", offset)].decode())[0]

    def lemmas(self) -> Iterator[str]:
        import re

        pattern = re.compile(rb"\n([^\t\n ]+)\t")
        return map(bytes.decode, pattern.findall(self._data, LINES_START))


def open_index(parquet: str, stamp: str) -> Index:
    """The index of exactly this Parquet file: the packaged one, a cached one or a new one."""
    if index := _mapped(locations.INDEX, stamp):
        return index
    cached = os.path.join(locations.cache_folder(), f"{stamp}.index")
    if index := _mapped(cached, stamp):
        return index

    from contextlib import suppress

    from hwsd_resource.files import replacing
    from hwsd_resource.index_writer import index_bytes

    data = index_bytes(parquet)
    with suppress(OSError), replacing(cached) as draft:  # without a cache it lives in memory
        draft.write_bytes(data)
    return _mapped(cached, stamp) or Index(data)


def _mapped(path: str, stamp: str) -> Index | None:
    try:
        with open(path, "rb") as file:
            whole = HEADER.pack(MAGIC, stamp.encode(), os.fstat(file.fileno()).st_size)
            if file.read(HEADER.size) != whole:
                return None
            return Index(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    except OSError:
        return None
