"""The bundled WordNet 3.0 snapshot: one row per sense, and the irregular inflections."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from hwsd_resource import locations
from hwsd_resource._io.outputs import Outputs
from hwsd_resource._io.reports import Report
from hwsd_resource.editions import princeton
from hwsd_resource.editions.stored import STORED_SCHEMA, WORDNET_COLUMNS, StoredSense, expand
from hwsd_resource.errors import InputError
from hwsd_resource.store.parquet import COMPACT_PARQUET, read_inventory

SENSES = Path(locations.SNAPSHOT, "senses.parquet")
# Of every sense key with its offset in Princeton's release.
PRINCETON_FINGERPRINT = "a96d47681aa1b056aa765c2d5c37a75219a5b01580950b4d16bc47196e37b0b8"


@dataclass(frozen=True)
class WrittenSnapshot(Report):
    """A snapshot's folder and size."""

    folder: Path
    senses: int

    def __str__(self) -> str:
        return f"Wrote {self.senses:,} senses to {self.folder}"


def load_snapshot() -> pa.Table:
    """The bundled WordNet 3.0, as ``expand`` gives it.

    A wheel saves 5 MB by leaving out the snapshot, since its inventory has the same columns.
    """
    if SENSES.exists():
        return expand(pq.ParquetFile(SENSES).read())
    senses = read_inventory(locations.INVENTORY, list(WORDNET_COLUMNS)).replace_schema_metadata()
    return senses.append_column("instance", pq.ParquetFile(locations.INSTANCES).read()["instance"])


def stored_table(senses: list[StoredSense], source: object) -> pa.Table:
    """Senses in synset order, if they are exactly those of Princeton's WordNet 3.0."""
    lines = sorted(f"{sense['sense_key']} {sense['offset']}" for sense in senses)
    if hashlib.sha256("\n".join(lines).encode()).hexdigest() != PRINCETON_FINGERPRINT:
        raise InputError(
            f"{source} does not have the sense keys and offsets of Princeton's WordNet 3.0 "
            "(Debian's wordnet-base, for one, has other offsets); use Princeton's or NLTK's copy"
        )
    table = pa.Table.from_pylist(senses, STORED_SCHEMA)
    files = pc.index_in(
        pc.replace_substring(table["type"], "s", "a"), pa.array(princeton.FILE_SUFFIXES)
    )
    order = [(name, "ascending") for name in ("file", "offset", "sense_key")]
    return table.append_column("file", files).sort_by(order).drop_columns("file")


def write_snapshot(source: Path, folder: Path, force: bool = False) -> WrittenSnapshot:
    """Write the snapshot of Princeton's files, in a folder or a zip, into ``folder``."""
    database = princeton.Database(source)
    with database.naming_faults():
        senses = princeton.read_senses(database)
        exceptions = princeton.read_exceptions(database)
    table = stored_table(senses, source)
    parquet = pa.BufferOutputStream()
    pq.write_table(table, parquet, use_dictionary=False, compression_level=19, **COMPACT_PARQUET)
    contents = {
        folder / SENSES.name: parquet.getvalue().to_pybytes(),
        folder / "exceptions.tsv": "".join("\t".join(row) + "\n" for row in exceptions).encode(),
    }
    # Files that are already right, as the package's own are, need no --force.
    stale = [path for path in contents if not _holds(path, contents[path], table)]
    outputs = Outputs("hwsd-build snapshot", force)
    outputs.check(*stale)
    for path in stale:
        with outputs.writing(path) as draft:
            draft.write_bytes(contents[path])
    return WrittenSnapshot(folder, len(table))


def _holds(path: Path, content: bytes, table: pa.Table) -> bool:
    """Whether a file has this content, or this table as another version of pyarrow wrote it."""
    try:
        return path.is_file() and (
            path.read_bytes() == content or pq.read_table(path).equals(table)
        )
    except pa.ArrowException:
        return False
