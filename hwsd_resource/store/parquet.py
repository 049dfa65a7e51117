"""The canonical Parquet file: how it is read, upgraded and written."""

import hashlib
import json
import os
from dataclasses import asdict

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from hwsd_resource._io.faults import check_size
from hwsd_resource._io.versions import Document
from hwsd_resource.errors import InputError
from hwsd_resource.store.columns import COLUMNS, Type
from hwsd_resource.store.metadata import INVENTORY_FORMAT, Metadata

METADATA_KEY = b"hwsd"
ADDITIONS_KEY = b"hwsd.editions"
MAX_ROWS = 2_000_000
MAX_BYTES = 2**30
COMPACT_PARQUET = {
    "compression": "zstd",
    "row_group_size": MAX_ROWS,
    "max_rows_per_page": MAX_ROWS,
    "data_page_size": 2**26,
    "dictionary_pagesize_limit": 2**26,
    "write_page_checksum": True,
}

_VOTE = pa.struct([("annotator", pa.string()), ("headword", pa.string())])
_ARROW_TYPES = {
    Type.TEXT: pa.string(),
    Type.INTEGER: pa.int32(),
    Type.NUMBER: pa.float64(),
    Type.TEXTS: pa.list_(pa.field("element", pa.string())),
    Type.VOTES: pa.list_(pa.field("element", _VOTE)),
}
SCHEMA = pa.schema([(name, _ARROW_TYPES[column.type]) for name, column in COLUMNS.items()])


def with_metadata(table: pa.Table, metadata: Metadata) -> pa.Table:
    """A table as an inventory: in the schema's order and types, with null optional columns."""
    return _conformed(table, SCHEMA.names, metadata)


def _conformed(table: pa.Table, names: list[str], metadata: Metadata) -> pa.Table:
    for name in names:
        if name not in table.column_names and COLUMNS[name].nullable:
            table = table.append_column(name, pa.nulls(len(table)))
    encoded = json.dumps(asdict(metadata), sort_keys=True)
    typed = table.select(names).cast(pa.schema(map(SCHEMA.field, names)))
    kept = {
        key: value for key, value in (table.schema.metadata or {}).items() if key == ADDITIONS_KEY
    }
    return typed.replace_schema_metadata({METADATA_KEY: encoded, **kept})


def metadata_of(table: pa.Table) -> Metadata:
    """What an inventory's table says about itself, upgraded to the current format."""
    return Metadata(**INVENTORY_FORMAT.upgraded(_stored_metadata(table.schema), "it"))


def _stored_metadata(schema: pa.Schema) -> Document:
    stored = (schema.metadata or {}).get(METADATA_KEY)
    if stored is None:
        raise InputError("it is a Parquet file without an inventory's metadata")
    return dict(json.loads(stored))


def read_inventory(path: str | os.PathLike[str], columns: list[str] | None = None) -> pa.Table:
    """An inventory's table, which carries its metadata. Columns newer than the file are null."""
    try:
        with pq.ParquetFile(path, page_checksum_verification=True) as file:
            stored = file.schema_arrow
            version = INVENTORY_FORMAT.version_of(_stored_metadata(stored), "it")
            if file.metadata.num_rows > MAX_ROWS:
                raise InputError(f"it is over the limit of {MAX_ROWS:,} rows")
            expected = [name for name, column in COLUMNS.items() if column.since <= version]
            if missing := [name for name in expected if name not in stored.names]:
                raise InputError(f"it lacks the columns {', '.join(missing)}")
            names = SCHEMA.names if columns is None else columns
            # With no column at all, the table would lose its number of rows.
            table = read_bounded(file, [name for name in names if name in expected] or ["pos"])
        table = table.replace_schema_metadata(stored.metadata)
        return _conformed(table, names, metadata_of(stored.empty_table())).combine_chunks()
    except (pa.ArrowException, OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"cannot read {os.fspath(path)} as an inventory: {error}") from error


def read_bounded(file: pq.ParquetFile, names: list[str]) -> pa.Table:
    """Read within a limit. A text stored once can fill every row, so its size shows only then."""
    groups = map(file.metadata.row_group, range(file.num_row_groups))
    check_size(sum(group.total_byte_size for group in groups), MAX_BYTES, "it", "an inventory")
    batches, size = [], 0
    for batch in file.iter_batches(4096, columns=names):
        batches.append(batch)
        size += batch.get_total_buffer_size()
        check_size(size, MAX_BYTES, "it", "an inventory")
    return pa.Table.from_batches(batches, pa.schema(map(file.schema_arrow.field, names)))


def write_inventory(table: pa.Table, path: str | os.PathLike[str]) -> None:
    """Write an inventory's table. The same table gives the same bytes."""
    # Text that recurs far apart goes in a dictionary; sorted text is stored by its differences.
    recurring = ["pos", "kind", "label", "definition", "examples.list.element", "provenance"]
    recurring += ["share"]
    ordered = ["sense_key", "lemma", "homonym_id", "family_id", "form", "spellings.list.element"]
    pq.write_table(
        table,
        path,
        use_dictionary=recurring,
        column_encoding=dict.fromkeys(ordered, "DELTA_BYTE_ARRAY"),
        compression_level=9,
        **COMPACT_PARQUET,
    )


def partition_hash(table: pa.Table) -> str:
    """Identifies the map from senses to homonym ids, whatever the labels and the row order."""
    pairs = pc.binary_join_element_wise(table["sense_key"], table["homonym_id"], "\t")
    return hashlib.sha256("\n".join(sorted(pairs.to_pylist())).encode()).hexdigest()[:16]
