"""The lookup index: a read-only SQLite file that is derived from the Parquet.

Reading it needs no heavy library. It holds the columns that the public records have fields for.
"""

import marshal
import os
import sqlite3
import zlib
from _thread import allocate_lock
from functools import cached_property
from typing import Any

from hwsd_resource import locations
from hwsd_resource.enums import Kind, Pos
from hwsd_resource.errors import InputError
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.identifiers.synsets import Synset, SynsetId
from hwsd_resource.records import Family, Homonym, Sense
from hwsd_resource.store.columns import Column, Scope, columns_of

_new = tuple.__new__  # three times as fast as calling a named tuple's class


def _columns_for(fields: tuple[str, ...], *scopes: Scope) -> list[Column]:
    by_attribute = {column.attribute: column for column in columns_of(*scopes)}
    return [by_attribute[field] for field in fields if field != "senses"]


HOMONYM_COLUMNS = _columns_for(Homonym._fields, Scope.HOMONYM)
SENSE_COLUMNS = _columns_for(Sense._fields, Scope.SENSE, Scope.SYNSET)
PAGE_SIZE = 2048
LIST_TYPE = "hwsd_list"  # a marshalled tuple, which decodes faster than JSON

# Most labels repeat the start of a definition. Stored beside it, they cost the wheel little.
_SELECTED = ", ".join(
    "coalesce(label, usual_label)" if column.name == "label" else f'"{column.name}"'
    for column in (*HOMONYM_COLUMNS, *SENSE_COLUMNS)
)
_HOMONYMS = (
    f"SELECT {_SELECTED} FROM senses JOIN synsets USING (offset, pos) "
    "WHERE {} ORDER BY lemma, place"
)
_OF_LEMMA = _HOMONYMS.format("lemma = ?")
_OF_ENTRY = _HOMONYMS.format("lemma = ? AND pos = ?")
_WITH_ID = _HOMONYMS.format("lemma = ? AND homonym_id = ?")
_ID_OF_KEY = "SELECT homonym_id FROM senses WHERE lemma = ?1 AND sense_key = ?2"
_HOLDING_KEY = _HOMONYMS.format(f"lemma = ?1 AND homonym_id = ({_ID_OF_KEY})")
_KEYS_IN = "SELECT sense_key FROM senses WHERE lemma = ? AND pos = ? AND offset = ?"
_SYNSET = "SELECT synset, ili, other_lemmas FROM synsets WHERE pos = ? AND offset = ?"
_OF_SENSE = "SELECT offset FROM senses WHERE lemma = ? AND pos = ? AND sense_number = ?"
_WITH_SIBLINGS = "SELECT lemma FROM senses GROUP BY lemma HAVING min(homonym_id) < max(homonym_id)"
_HOMONYM_WIDTH = len(HOMONYM_COLUMNS)
_SENSES_FIELD = Homonym._fields.index("senses")
# So that an index of other columns is stale.
_LAYOUT = f"{zlib.crc32((_HOLDING_KEY + _SYNSET).encode()):08x}"

sqlite3.register_converter(LIST_TYPE, marshal.loads)

# Threads share a connection, one at a time, and a fork waits until none is using it.
_lock = allocate_lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


def stamp_of(parquet: str) -> str:
    """The file's CRC-32 and length. Every process pays for this, so it is not SHA-256."""
    checksum = length = 0
    with open(parquet, "rb", buffering=0) as file:
        while chunk := file.read(2**18):
            checksum = zlib.crc32(chunk, checksum)
            length += len(chunk)
    return f"{checksum:08x}{length % 2**32:08x}"


def index_name(stamp: str) -> str:
    """What identifies the index of the Parquet file with this stamp."""
    return f"{stamp}-{_LAYOUT}"


class Index:
    """Queries on one open index. Their arguments are already in normal form."""

    def __init__(self, address: str) -> None:
        self._database = sqlite3.connect(
            address, uri=True, check_same_thread=False, detect_types=sqlite3.PARSE_DECLTYPES
        )

    def __del__(self) -> None:
        if hasattr(self, "_database"):
            self._database.close()

    @classmethod
    def in_memory(cls, data: bytes) -> "Index":
        """The index whose file would hold these bytes."""
        index = cls(":memory:")
        index._database.deserialize(data)
        return index

    def about(self, topic: str) -> Any:
        """The index's ``name``, or the inventory's ``metadata``."""
        ((value,),) = self._query("SELECT value FROM about WHERE topic = ?", topic)
        return marshal.loads(value)

    def lemmas(self, with_several_homonyms: bool = False) -> list[str]:
        """Every lemma, or those with several homonyms, sorted."""
        sql = _WITH_SIBLINGS if with_several_homonyms else "SELECT DISTINCT lemma FROM senses"
        return [lemma for (lemma,) in self._query(f"{sql} ORDER BY lemma")]

    def families(self, lemma: str) -> list[Family]:
        """A lemma's families, in the order of their ids."""
        members: dict[str, list[Homonym]] = {}
        for homonym in self.homonyms(lemma, None):
            if homonym.family:
                members.setdefault(homonym.family, []).append(homonym)
        if len(members) < 2:
            return [_family(id, homonyms, None, 1.0) for id, homonyms in members.items()]
        described = self._query(
            "SELECT family_id, family_label, share FROM families WHERE lemma = ? ORDER BY 1", lemma
        )
        return [_family(id, members[id], label, share) for id, label, share in described]

    def homonyms(self, lemma: str, pos: str | None) -> list[Homonym]:
        """A lemma's homonyms, in one part of speech or in all."""
        rows = self._query(_OF_LEMMA, lemma) if pos is None else self._query(_OF_ENTRY, lemma, pos)
        return _homonyms(rows)

    def with_id(self, lemma: str, id: str) -> list[Homonym]:
        """The homonym of a lemma that has this id, if there is one."""
        return _homonyms(self._query(_WITH_ID, lemma, id))

    def holding(self, lemma: str, key: str) -> list[Homonym]:
        """The homonym of a lemma that holds this sense key or alias, if there is one."""
        if rows := self._query(_HOLDING_KEY, lemma, key):
            return _homonyms(rows)
        own_keys = self._query("SELECT sense_key FROM aliases WHERE alias = ?", key)
        return [homonym for (own,) in own_keys for homonym in self.holding(lemma, own)]

    def holding_synset(self, synset: Synset) -> list[Homonym]:
        """The homonym of each of a synset's lemmas."""
        pos, offset = synset.id.pos.value, synset.id.offset
        found = []
        for lemma in synset.lemmas:
            for homonym in self.homonyms(lemma, pos):
                if offset in [sense.offset for sense in homonym.senses]:
                    found.append(homonym)
        return found

    def synset(self, id: SynsetId) -> Synset | None:
        """The synset at this offset. Its name holds its first lemma."""
        for name, ili, others in self._query(_SYNSET, id.pos.value, id.offset):
            lemmas = dict.fromkeys([name.rsplit(".", 2)[0], *others.split()])
            return Synset(id, name, ili, tuple(lemmas))
        return None

    def id_with_ili(self, ili: str) -> SynsetId | None:
        """The synset that has this ILI. The first call reads them all, as none is indexed."""
        return self._id_by_ili.get(ili)

    def id_of_sense(self, entry: Entry, number: int) -> SynsetId | None:
        """The synset of the entry's sense with this number."""
        found = self._query(_OF_SENSE, entry.lemma, entry.pos, number)
        return next((SynsetId(entry.pos, offset) for (offset,) in found), None)

    def keys_in(self, id: SynsetId, lemma: str) -> list[str]:
        """The keys of the lemma's senses in this synset."""
        return [key for (key,) in self._query(_KEYS_IN, lemma, *id)]

    @cached_property
    def _id_by_ili(self) -> dict[str, SynsetId]:
        found = self._query("SELECT ili, pos, offset FROM synsets WHERE ili NOT NULL")
        return {ili: SynsetId(Pos(pos), offset) for ili, pos, offset in found}

    def _query(self, sql: str, *arguments: object) -> list[Any]:
        try:
            with _lock:
                return self._database.execute(sql, arguments).fetchall()
        except UnicodeEncodeError:  # a lone surrogate, which no word has
            return []
        except sqlite3.DatabaseError as error:
            raise InputError(f"the lookup index is damaged ({error}); start again") from error


def _homonyms(rows: list[Any]) -> list[Homonym]:
    """From rows that hold a homonym's fields and then a sense's, in the records' own order."""
    senses: dict[tuple[Any, ...], list[Sense]] = {}
    for row in rows:
        senses.setdefault(row[:_HOMONYM_WIDTH], []).append(_new(Sense, row[_HOMONYM_WIDTH:]))
    return [
        _new(Homonym, (*fields[:_SENSES_FIELD], tuple(members), *fields[_SENSES_FIELD:]))
        for fields, members in senses.items()
    ]


def _family(id: str, homonyms: list[Homonym], label: str | None, share: float | None) -> Family:
    """It is a word if any of its homonyms is, as the *Pacific* and what is *Pacific* are."""
    first = homonyms[0]
    kind = Kind.WORD.value if len({homonym.kind for homonym in homonyms}) > 1 else first.kind
    return Family(id, first.lemma, label or first.label, kind, tuple(homonyms), share)


def open_index(parquet: str, stamp: str) -> Index:
    """The index of exactly this Parquet file: the packaged one, a cached one or a new one."""
    name = index_name(stamp)
    if index := _stored(locations.INDEX, name):
        return index
    cached = os.path.join(locations.cache_folder(), f"{name}.index")
    if index := _stored(cached, name):
        return index

    from hwsd_resource.store.index_writer import cached_index_bytes

    data = cached_index_bytes(parquet, cached)
    return _stored(cached, name) or Index.in_memory(data)


def _stored(path: str, name: str) -> Index | None:
    """None if the file is missing, cut short or another inventory's."""
    escaped = path.translate({ord(sign): f"%{ord(sign):x}" for sign in "%?#/"})
    try:
        index = Index(f"file:{escaped}?mode=ro&immutable=1")
        is_whole = os.path.getsize(path) % PAGE_SIZE == 0  # SQLite misses a cut in the last page
        return index if is_whole and index.about("name") == name else None
    except (OSError, sqlite3.Error, InputError):
        return None
