"""The lookup index: a read-only hash table from lemma to homonyms, derived from the Parquet.

Layout: a header, the hash table's slots, then records. A slot holds the offset of
``lemma TAB record``, whose senses hold the offsets of their synsets' records. Records are
marshalled, which is several times as fast as JSON and needs no import. Reading takes no lock and
moves no file position, so threads and forked children share one open file.
"""

import marshal
import os
import struct
import zlib
from collections.abc import Callable
from functools import partial
from typing import Any

from hwsd_resource import locations
from hwsd_resource.errors import InputError

MARSHAL_VERSION = 4
MAGIC = b"hwsdidx2"
HEADER = struct.Struct("<8s16sQ")  # magic, the Parquet's stamp, the index's own length
SLOTS = 2**18  # for WordNet's 147,306 lemmas
TABLE = struct.Struct(f"<{SLOTS}I")
RECORDS_START = HEADER.size + TABLE.size
METADATA_ENTRY = " metadata"  # no lemma holds a space
_USUAL_LENGTH = 440  # Python allocates up to 512 bytes fastest


def first_slot(name: bytes) -> int:
    """If it is another name's, the following slots are tried."""
    return zlib.crc32(name) % SLOTS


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
        """The record of a lemma, or an empty tuple."""
        name = lemma.encode("utf-8", "backslashreplace") + b"\t"
        slot = first_slot(name)
        while start := int.from_bytes(self._read(4, HEADER.size + 4 * slot), "little"):
            if self._read(len(name), start) == name:
                return self.at(start + len(name))
            slot = (slot + 1) % SLOTS
        return ()

    def at(self, offset: int, length: int = _USUAL_LENGTH) -> Any:
        chunk = self._read(length, offset)
        try:
            return marshal.loads(chunk)
        except EOFError:
            if len(chunk) < length:
                raise InputError("the lookup index was cut short in use; start again") from None
        return self.at(offset, 8 * length)

    def lemmas(self) -> list[str]:
        data = self._read(HEADER.unpack(self._read(HEADER.size, 0))[2], 0)
        starts = filter(None, TABLE.unpack_from(data, HEADER.size))
        names = (data[start : data.index(b"\t", start)].decode() for start in sorted(starts))
        return [name for name in names if name != METADATA_ENTRY]


class _FileIndex(Index):
    """Read with pread, since each touch of a mapped file can add 2 MB to the resident size."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = os.dup(descriptor)
        super().__init__(partial(os.pread, self._descriptor))

    def __del__(self, close: Callable[[int], None] = os.close) -> None:
        close(self._descriptor)


def _in_memory(data: Any) -> Index:
    return Index(lambda length, offset: data[offset : offset + length])


def open_index(parquet: str, stamp: str) -> Index:
    """The index of exactly this Parquet file: the packaged one, a cached one or a new one."""
    if index := _stored(locations.INDEX, stamp):
        return index
    cached = os.path.join(locations.cache_folder(), f"{stamp}.{MAGIC.decode()}.index")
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
                return _FileIndex(file.fileno())
            import mmap  # Windows

            return _in_memory(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    except OSError:
        return None
