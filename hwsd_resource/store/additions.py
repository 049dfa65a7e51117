"""The judged senses that only later editions have. They travel in an inventory's Parquet file."""

import base64

import pyarrow as pa
import pyarrow.parquet as pq

from hwsd_resource.errors import InputError
from hwsd_resource.store.parquet import ADDITIONS_KEY, SCHEMA, read_bounded

# What decides a sense, and what describes a homonym or a family that WordNet 3.0 lacks.
OF_SENSES = ("homonym_id", "headword", "votes", "provenance", "published_id")
OF_HOMONYMS = ("family_id", "kind", "label", "pronunciation")
OF_FAMILIES = ("family_label", "share")  # a weight, beside the 1 that 3.0's families have together
ADDITIONS = pa.schema(
    map(SCHEMA.field, ("sense_key", "lemma", "pos", "ili", *OF_SENSES, *OF_HOMONYMS, *OF_FAMILIES))
)


def with_additions(inventory: pa.Table, additions: pa.Table) -> pa.Table:
    """The inventory, carrying these senses as a small Parquet file in its metadata."""
    if not len(additions):
        return inventory
    file = pa.BufferOutputStream()
    pq.write_table(
        additions,
        file,
        compression="zstd",
        compression_level=9,
        use_dictionary=False,
        store_schema=False,
    )
    encoded = base64.b64encode(file.getvalue().to_pybytes())
    return inventory.replace_schema_metadata({**inventory.schema.metadata, ADDITIONS_KEY: encoded})


def additions_of(inventory: pa.Table) -> pa.Table:
    """The senses that an inventory carries, which are none if nobody has judged an edition."""
    encoded = inventory.schema.metadata.get(ADDITIONS_KEY)
    if encoded is None:
        return ADDITIONS.empty_table()
    try:
        file = pq.ParquetFile(pa.BufferReader(base64.b64decode(encoded)))
        return read_bounded(file, ADDITIONS.names).cast(ADDITIONS)
    except (pa.ArrowException, OSError, ValueError, KeyError) as error:
        raise InputError(
            f"the inventory's senses of later editions are damaged: {error}"
        ) from error


def known_senses(inventory: pa.Table) -> pa.Table:
    """Its own senses and then those that it carries, with the latter's columns."""
    return pa.concat_tables([inventory.select(ADDITIONS.names), additions_of(inventory)])
