"""The lookup index: a read-only hash table from lemma to homonyms, derived from the Parquet.

Layout: a header, the hash table's slots, then lines. A slot holds the offset of a line
``lemma TAB json``, whose senses hold the offsets of their synsets' JSON lines. Reading takes no
lock and moves no file position, so threads and forked children share one open file.
"""

import json
import os
import struct
import zlib
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

from hwsd_resource import locations
from hwsd_resource.errors import InputError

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
    def __init__(self, read: Callable[[int, int], bytes]) -> None:
        self._read = read  # takes a length and an offset

    def get(self, lemma: str) -> Any:
        """The decoded record of a lemma, or an empty list."""
        name = lemma.encode("utf-8", "backslashreplace") + b"\t"
        for slot in slots_for(name):
            (start,) = _SLOT.unpack(self._read(4, HEADER.size + 4 * slot))
            if not start:
                break
            line = self._line(start)
            if line.startswith(name):
                return _decode(line[len(name) :].decode())[0]
        return []

    def at(self, offset: int) -> Any:
        return _decode(self._line(offset).decode())[0]

    def lemmas(self) -> Iterator[str]:
        import re

        length = HEADER.unpack(self._read(HEADER.size, 0))[2]
        lines = self._read(length - LINES_START, LINES_START)
        return map(bytes.decode, re.findall(rb"\n([^\t\n ]+)\t", lines))

    def _line(self, offset: int) -> bytes:
        length = 1024
        while (end := (chunk := self._read(length, offset)).find(b"\n")) < 0:
            if len(chunk) < length:
                raise InputError("the lookup index was cut short while in use; start again")
            length *= 4
        return chunk[:end]


class _OpenFile:
    """Read with pread, since each touch of a mapped file can add 2 MB to the resident size."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = os.dup(descriptor)

    def read(self, length: int, offset: int) -> bytes:
        return os.pread(self._descriptor, length, offset)

    def __del__(self, close: Callable[[int], None] = os.close) -> None:
        close(self._descriptor)


def _in_memory(data: Any) -> Index:
    return Index(lambda length, offset: data[offset : offset + length])


def open_index(parquet: str, stamp: str) -> Index:
    """The index of exactly this Parquet file: the packaged one, a cached one or a new one."""
    if index := _stored(locations.INDEX, stamp):
        return index
    cached = os.path.join(locations.cache_folder(), f"{stamp}.index")
    if index := _stored(cached, stamp):
        return index

    from contextlib import suppress

    from hwsd_resource.files import replacing
    from hwsd_resource.index_writer import index_bytes

    data = index_bytes(parquet)
    with suppress(OSError), replacing(cached) as draft:  # without a cache it lives in memory
        draft.write_bytes(data)
    return _stored(cached, stamp) or _in_memory(data)


def _stored(path: str, stamp: str) -> Index | None:
    try:
        with open(path, "rb") as file:
            whole = HEADER.pack(MAGIC, stamp.encode(), os.fstat(file.fileno()).st_size)
            if file.read(HEADER.size) != whole:
                return None
            if hasattr(os, "pread"):
                return Index(_OpenFile(file.fileno()).read)
            import mmap  # Windows

            return _in_memory(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    except OSError:
        return None
