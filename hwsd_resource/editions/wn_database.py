"""Read a lexicon from the database of the ``wn`` library, whose objects take ten times as long."""

import sqlite3
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hwsd_resource.editions.sources import WnLexicon
from hwsd_resource.editions.stored import STORED_SCHEMA
from hwsd_resource.editions.wn_connection import reading_wn
from hwsd_resource.errors import InputError
from hwsd_resource.identifiers.editions import Edition
from hwsd_resource.identifiers.sense_keys import KEY_PATTERN, normal_key

# As in wn, a name without a version means the version that was added last.
_LEXICON = """
    SELECT rowid, id, version FROM lexicons WHERE id = ?1 OR id || ':' || version GLOB ?1
    ORDER BY rowid DESC"""
_SENSES = """
    SELECT senses.rowid AS row, senses.id, synset_rowid AS synset, entry_rank, synset_rank, form,
        json_extract(CAST(senses.metadata AS TEXT), '$.identifier') AS identifier
    FROM senses JOIN forms ON forms.entry_rowid = senses.entry_rowid AND forms.rank = 0
    WHERE senses.lexicon_rowid = ?"""
_SYNSETS = """
    SELECT synsets.rowid AS row, synsets.id, pos AS type, ilis.id AS ili
    FROM synsets LEFT JOIN ilis ON ilis.rowid = ili_rowid WHERE lexicon_rowid = ?"""
_DEFINITIONS = "SELECT synset_rowid AS synset, definition FROM definitions WHERE lexicon_rowid = ?"
_EXAMPLES = "SELECT synset_rowid AS synset, example FROM synset_examples WHERE lexicon_rowid = ?"
_COUNTS = (
    "SELECT sense_rowid AS sense, sum(count) AS n FROM counts WHERE lexicon_rowid = ? GROUP BY 1"
)
_INSTANCES = """
    SELECT source_rowid AS synset FROM synset_relations WHERE lexicon_rowid = ?
    AND type_rowid = (SELECT rowid FROM relation_types WHERE type = 'instance_hypernym')"""
_TEXT_COLUMNS = ("id", "form", "identifier", "type", "ili", "definition", "example")
_ESCAPED_TAIL = r"__(?P<type>[1-5])\.(?P<file>\d\d)\.(?P<id>\d\d)\.(?P<head>.*)\.(?P<head_id>\d*)$"


def read_lexicon(source: WnLexicon) -> tuple[Edition, pa.Table]:
    """A lexicon's edition, and its senses with the columns that the snapshot stores."""
    specifier = source.specifier
    with reading_wn(source.database) as connection:
        found = connection.execute(_LEXICON, [specifier]).fetchone()
        if found is None:
            raise source.not_installed()
        lexicon, id, version = found
        senses, synsets, definitions, examples, counts, instances = (
            _table(connection.execute(sql, [lexicon]))
            for sql in (_SENSES, _SYNSETS, _DEFINITIONS, _EXAMPLES, _COUNTS, _INSTANCES)
        )
    if not len(senses):
        raise InputError(f"{specifier} has no senses of its own; name a whole wordnet")
    members = senses.sort_by([("synset_rank", "ascending"), ("row", "ascending")])
    own = synsets["row"]
    synsets = pa.table(
        {
            "offset": _offsets(synsets["id"], specifier),
            "ili": synsets["ili"],
            "type": synsets["type"],
            "definition": _firsts(definitions["definition"], definitions["synset"], own, ""),
            "examples": _lists(examples["example"], examples["synset"], own),
            "forms": _lists(members["form"], members["synset"], own),
            "instance": pc.is_in(own, instances["synset"]),
        }
    )
    senses = _numbered(senses.append_column("sense_key", _keys(senses, specifier)))
    of_synsets = synsets.take(pc.index_in(senses["synset"], own))
    columns = {
        **dict(zip(of_synsets.column_names, of_synsets.columns, strict=True)),
        "sense_key": senses["sense_key"],
        "sense_number": senses["sense_number"],
        "count": _firsts(counts["n"], counts["sense"], senses["row"], 0),
        "aliases": pa.repeat(pa.scalar([], pa.list_(pa.string())), len(senses)),
    }
    stored = pa.table(columns).select(STORED_SCHEMA.names).cast(STORED_SCHEMA)
    return Edition.of_lexicon(id, version), stored


def _table(cursor: sqlite3.Cursor) -> pa.Table:
    names = [name for name, *_ in cursor.description]
    fields = [(name, pa.string() if name in _TEXT_COLUMNS else pa.int64()) for name in names]
    rows: Sequence[Any] = cursor.fetchall()
    return pa.Table.from_struct_array(pa.array(rows, pa.struct(fields)))


def _firsts(values: pa.Array, owners: pa.Array, wanted: pa.Array, default: object) -> pa.Array:
    """For each of ``wanted``, the first value that it owns."""
    return values.take(pc.index_in(wanted, owners)).fill_null(default)


def _lists(values: pa.ChunkedArray, owners: pa.Array, wanted: pa.Array) -> pa.Array:
    """For each of ``wanted``, all the values that it owns, in their order."""
    places = pc.index_in(owners, wanted)
    values, places = values.filter(places.is_valid()), places.drop_null().to_numpy()
    offsets = np.concatenate([[0], np.bincount(places, minlength=len(wanted)).cumsum()])
    in_order = values.take(np.argsort(places, kind="stable")).combine_chunks()
    return pa.ListArray.from_arrays(offsets, in_order)


def _offsets(ids: pa.Array, specifier: str) -> pa.Array:
    offsets = pc.struct_field(pc.extract_regex(ids, r"-(?P<offset>\d{8})-[nvasr]$"), 0)
    _require(offsets.is_valid(), ids, specifier, "holds no offset")
    return offsets.cast(pa.int32())


def _keys(senses: pa.Table, specifier: str) -> pa.Array:
    """OMW's lexicons give each sense's key, and OEWN escapes it into the sense's id.

    The escapes of its lemma change from year to year, so that is taken from the written form.
    """
    lemmas = pc.replace_substring(pc.utf8_lower(senses["form"]), " ", "_")
    tails = pc.extract_regex(senses["id"], _ESCAPED_TAIL).flatten()
    tail = pc.replace_substring(pc.binary_join_element_wise(*tails, ":"), "-sp-", "_")
    keys = pc.coalesce(senses["identifier"], pc.binary_join_element_wise(lemmas, tail, "%"))
    is_key = pc.match_substring_regex(keys, KEY_PATTERN).fill_null(False)
    _require(is_key, senses["id"], specifier, "has no sense key")
    keys = keys.combine_chunks()
    unusual = pc.match_substring_regex(keys, r"[A-Z(\x{2019}]|%3.*[0-9]$")
    normal = pa.array(map(normal_key, keys.filter(unusual).to_pylist()), pa.string())
    return pc.replace_with_mask(keys, unusual, normal)


def _numbered(senses: pa.Table) -> pa.Table:
    """One row for each key, with its rank in its entry.

    wn ranks the senses of each spelling apart, so in a tie the lower-case one comes first.
    """
    keys = senses["sense_key"]
    entries = pc.replace_substring(
        pc.replace_substring_regex(keys, r"(%[1-5]):.*", r"\1"), "%5", "%3"
    )
    senses = senses.append_column("entry", entries).append_column(
        "capitals", pc.not_equal(senses["form"], pc.utf8_lower(senses["form"]))
    )
    senses = senses.sort_by(
        [(name, "ascending") for name in ("entry", "entry_rank", "capitals", "row")]
    )
    senses = senses.take(pc.index_in(pc.unique(senses["sense_key"]), senses["sense_key"]))
    starts = pc.index_in(senses["entry"], senses["entry"]).to_numpy()
    return senses.append_column("sense_number", pa.array(np.arange(len(senses)) - starts + 1))


def _require(holds: pa.Array, ids: pa.Array, specifier: str, fault: str) -> None:
    if not pc.all(holds, min_count=0).as_py():
        raise InputError(
            f"{specifier} is no edition of the English WordNet: "
            f"{ids.filter(pc.invert(holds))[0]} {fault}; use omw-en, omw-en31 or oewn"
        )
