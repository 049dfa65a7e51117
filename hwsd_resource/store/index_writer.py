"""Derive the lookup index from a Parquet file, for the package build and for ``Inventory``."""

import marshal
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import asdict
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hwsd_resource._io.atomic import replacing
from hwsd_resource._io.collector import without_collector
from hwsd_resource.store.columns import Scope, columns_of
from hwsd_resource.store.index import (
    HOMONYM_COLUMNS,
    LIST_TYPE,
    PAGE_SIZE,
    SENSE_COLUMNS,
    index_name,
    stamp_of,
)
from hwsd_resource.store.parquet import metadata_of, read_inventory
from hwsd_resource.store.traversal import in_homonym_order, rows, synset_ids

_MARSHAL_VERSION = 2  # the last that writes equal values as equal bytes
_COLUMNS = (*HOMONYM_COLUMNS, *SENSE_COLUMNS)
_OF_SYNSETS = [column.name for column in _COLUMNS if column.scope == Scope.SYNSET]
_OF_SENSES = [column.name for column in _COLUMNS if column.scope != Scope.SYNSET]
_OF_FAMILIES = [column.name for column in columns_of(Scope.FAMILY)]


@without_collector()
def index_bytes(parquet: str) -> bytes:
    """The content of the index file for an inventory's Parquet file."""
    name = index_name(stamp_of(parquet))
    columns = [*_OF_SENSES, *_OF_SYNSETS, *_OF_FAMILIES, "aliases", "synonyms"]
    table = in_homonym_order(read_inventory(parquet, columns))
    table, synsets = _with_synset_rows(table)
    about = {"name": name, "metadata": asdict(metadata_of(table))}
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"PRAGMA page_size = {PAGE_SIZE}")
        _create(database, "about", _about(about), "topic")
        _create(database, "synsets", synsets, "offset, pos")
        _create(database, "senses", _senses(table, synsets), "lemma, place")
        _create(database, "families", _families(table), "lemma, family_id")
        _create(database, "aliases", _aliases(table), "alias")
        database.commit()
        database.execute("VACUUM")
        return database.serialize()


def cached_index_bytes(parquet: str, cached: str) -> bytes:
    """As ``index_bytes``, also written to the path ``cached`` if that can be done."""
    data = index_bytes(parquet)
    with suppress(OSError), replacing(cached) as draft:
        draft.write_bytes(data)
    return data


def _about(topics: dict[str, Any]) -> pa.Table:
    values = [marshal.dumps(value, _MARSHAL_VERSION) for value in topics.values()]
    return pa.table({"topic": list(topics), "value": values})


def _with_synset_rows(table: pa.Table) -> tuple[pa.Table, pa.Table]:
    """The senses, each with its synset's row, and the synsets, each with its likeliest label."""
    by_sense_number = table.sort_by("sense_number")
    ids = synset_ids(by_sense_number)
    distinct = pc.unique(ids).sort()
    firsts = by_sense_number.take(pc.index_in(distinct, ids))
    table = table.append_column("synset_row", pc.index_in(synset_ids(table), distinct))
    synsets = firsts.select([*_OF_SYNSETS, "pos"]).append_column("usual_label", firsts["label"])
    return table, synsets.append_column("other_lemmas", _other_lemmas(table))


def _other_lemmas(table: pa.Table) -> pa.ChunkedArray:
    """Each synset's lemmas in WordNet's order, less the first, which its name holds."""
    named_after = pc.replace_substring_regex(table["synset"], r"\.[^.]*\.[^.]*$", "")
    senses = table.select(["synset_row", "lemma", "synonyms"]).append_column(
        "is_later", pc.not_equal(table["lemma"], named_after)
    )
    senses = senses.sort_by([("synset_row", "ascending"), ("is_later", "ascending")])
    firsts = senses.take(pc.index_in(pc.unique(senses["synset_row"]), senses["synset_row"]))
    synonyms = pc.binary_join(firsts["synonyms"], "\t").fill_null("")
    lemmas = pc.replace_substring(pc.replace_substring(synonyms, " ", "_"), "\t", " ")
    # A part of WordNet, as tests and small inventories have, can lack a synset's first lemma.
    with_own = pc.binary_join_element_wise(firsts["lemma"], lemmas, " ")
    return pc.utf8_lower(pc.if_else(firsts["is_later"], with_own, lemmas))


def _senses(table: pa.Table, synsets: pa.Table) -> pa.Table:
    """``place`` orders a lemma's rows. A label that is its synset's usual one is left out."""
    positions = pa.array(np.arange(len(table)))
    places = pc.subtract(positions, pc.index_in(table["lemma"], table["lemma"]))
    is_usual = pc.equal(table["label"], synsets["usual_label"].take(table["synset_row"]))
    senses = table.select([*_OF_SENSES, "offset"]).drop_columns("label")
    senses = senses.append_column("label", pc.if_else(is_usual, None, table["label"]))
    return senses.append_column("place", places)


def _families(table: pa.Table) -> pa.Table:
    """Only those with siblings: a lemma's one family has all its use, and needs no label."""
    counts = table.group_by("lemma").aggregate([("family_id", "count_distinct")])
    several = counts["lemma"].filter(pc.greater(counts["family_id_count_distinct"], 1))
    return table.select(["lemma", "family_id", *_OF_FAMILIES]).filter(
        pc.is_in(table["lemma"], several)
    )


def _aliases(table: pa.Table) -> pa.Table:
    owners = table["sense_key"].take(pc.list_parent_indices(table["aliases"]))
    return pa.table({"alias": pc.list_flatten(table["aliases"]), "sense_key": owners})


def _create(database: sqlite3.Connection, name: str, table: pa.Table, key: str) -> None:
    """Copy an Arrow table into a SQLite table that is ordered by its key."""
    declarations = []
    for place, field in enumerate(table.schema):
        if pa.types.is_list(field.type):
            table = table.set_column(place, field.name, _marshalled(table[place].to_pylist()))
        declarations.append(f'"{field.name}" {LIST_TYPE * pa.types.is_list(field.type)}')
    database.execute(
        f"CREATE TABLE {name} ({', '.join(declarations)}, PRIMARY KEY ({key})) WITHOUT ROWID"
    )
    slots = ", ".join("?" * table.num_columns)
    # Of the rows that share a key, as a family's senses do, the first is kept.
    database.executemany(
        f"INSERT OR IGNORE INTO {name} VALUES ({slots})", rows(table, table.column_names)
    )


def _marshalled(lists: Iterable[list[str] | None]) -> pa.Array:
    return pa.array([marshal.dumps(tuple(items or ()), _MARSHAL_VERSION) for items in lists])
