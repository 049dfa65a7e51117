"""The canonical Parquet file: its columns, its metadata, and how it is read and written."""

import hashlib
import json
import os
from dataclasses import asdict, dataclass, field
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from hwsd_resource.errors import InputError
from hwsd_resource.faults import check_size

FORMAT_VERSION = 1
METADATA_KEY = b"hwsd"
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
PROVENANCES = ("vote", "one annotator", "correction", "U1", "U2", "imported")

_TEXTS = pa.list_(pa.field("element", pa.string()))
_VOTE = pa.struct([("annotator", pa.string()), ("headword", pa.string())])

COLUMNS = {
    "sense_key": (pa.string(), "WordNet 3.0 sense key; identifies the row"),
    "lemma": (pa.string(), "lower case, with underscores for spaces"),
    "pos": (pa.string(), "n, v, a or r; satellites count as adjectives"),
    "sense_number": (pa.int32(), "the sense's rank in its entry, from 1"),
    "homonym_id": (pa.string(), "the homonym that holds the sense"),
    "form": (pa.string(), "the homonym as written"),
    "label": (pa.string(), "a few words that tell the homonym from its siblings"),
    "kind": (pa.string(), "word, name or abbreviation"),
    "synset": (pa.string(), "synset name; ranks heads and satellites together, unlike NLTK"),
    "offset": (pa.int32(), "the synset's offset in Princeton's data file"),
    "ili": (pa.string(), "the synset's id in the Collaborative Interlingual Index"),
    "definition": (pa.string(), "the synset's definition"),
    "examples": (_TEXTS, "the synset's examples"),
    "count": (pa.int32(), "how often WordNet's corpora tag the sense"),
    "spellings": (_TEXTS, "how the synset writes this lemma"),
    "synonyms": (_TEXTS, "the synset's other lemmas"),
    "aliases": (_TEXTS, "keys that other tools give a second spelling of this sense"),
    "headword": (pa.string(), "the dictionary headword that the sense went to, if any"),
    "votes": (pa.list_(pa.field("element", _VOTE)), "each annotator's headword, or none"),
    "provenance": (pa.string(), "how the sense got its homonym: " + ", ".join(PROVENANCES)),
    "published_id": (pa.string(), "in an imported inventory, the id in the imported file"),
}
NULLABLE = ("headword", "published_id")
SCHEMA = pa.schema([(name, kind) for name, (kind, _) in COLUMNS.items()])


@dataclass(frozen=True)
class Metadata:
    """What an inventory says about itself."""

    name: str
    version: str
    licence: str
    credit: str
    base_iri: str
    labelling: str
    annotators: dict[str, str] = field(default_factory=dict)
    agreement: dict[str, Any] = field(default_factory=dict)
    retired: dict[str, dict[str, Any]] = field(default_factory=dict)
    inputs: dict[str, str] = field(default_factory=dict)
    format_version: int = FORMAT_VERSION


def with_metadata(table: pa.Table, metadata: Metadata) -> pa.Table:
    encoded = json.dumps(asdict(metadata), sort_keys=True)
    return table.select(SCHEMA.names).cast(SCHEMA).replace_schema_metadata({METADATA_KEY: encoded})


def metadata_of(table: pa.Table | pq.ParquetFile) -> Metadata:
    schema = table.schema if isinstance(table, pa.Table) else table.schema_arrow
    stored = (schema.metadata or {}).get(METADATA_KEY)
    if stored is None:
        raise InputError("it is a Parquet file without an inventory's metadata")
    fields = json.loads(stored)
    if fields["format_version"] > FORMAT_VERSION:
        raise InputError(
            f"it has format version {fields['format_version']}, and this hwsd-resource reads up "
            f"to {FORMAT_VERSION}; upgrade the package"
        )
    return Metadata(**fields)


def read_inventory(path: str | os.PathLike[str], columns: list[str] | None = None) -> pa.Table:
    """An inventory's table, which carries its metadata."""
    try:
        with pq.ParquetFile(path, page_checksum_verification=True) as file:
            metadata_of(file)
            if file.metadata.num_rows > MAX_ROWS:
                raise InputError(f"it is over the limit of {MAX_ROWS:,} rows")
            names = SCHEMA.names if columns is None else columns
            if missing := [name for name in SCHEMA.names if name not in file.schema_arrow.names]:
                raise InputError(f"it lacks the columns {', '.join(missing)}")
            wanted = pa.schema(map(SCHEMA.field, names), file.schema_arrow.metadata)
            return _read_bounded(file, names).cast(wanted).combine_chunks()
    except (pa.ArrowException, OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"cannot read {os.fspath(path)} as an inventory: {error}") from error


def _read_bounded(file: pq.ParquetFile, names: list[str]) -> pa.Table:
    """A text stored once can fill every row, so the size shows only while reading."""
    groups = map(file.metadata.row_group, range(file.num_row_groups))
    check_size(sum(group.total_byte_size for group in groups), MAX_BYTES, "it", "an inventory")
    batches, size = [], 0
    for batch in file.iter_batches(4096, columns=names):
        batches.append(batch)
        size += batch.get_total_buffer_size()
        check_size(size, MAX_BYTES, "it", "an inventory")
    return pa.Table.from_batches(batches, pa.schema(map(file.schema_arrow.field, names)))


def write_inventory(table: pa.Table, path: str | os.PathLike[str]) -> None:
    """Text that recurs far apart goes in a dictionary; sorted text is stored by its differences."""
    recurring = ["pos", "kind", "label", "definition", "examples.list.element", "provenance"]
    ordered = ["sense_key", "lemma", "homonym_id", "form", "spellings.list.element"]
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
