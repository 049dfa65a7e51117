"""A sense as every reader of a wordnet gives it, and as the snapshot stores it."""

import hashlib
from typing import TypedDict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hwsd_resource.enums import POS_NAMES
from hwsd_resource.store.columns import COLUMNS
from hwsd_resource.store.parquet import SCHEMA

WORDNET_INPUT = "wordnet"  # its hash's name among an inventory's inputs
WORDNET_COLUMNS = tuple(name for name, column in COLUMNS.items() if column.from_wordnet)
_DERIVED = ("lemma", "pos", "synset", "spellings", "synonyms")
STORED_SCHEMA = pa.schema(
    [
        *(SCHEMA.field(name) for name in WORDNET_COLUMNS if name not in _DERIVED),
        ("type", pa.string()),
        ("forms", SCHEMA.field("spellings").type),
        ("instance", pa.bool_()),
    ]
)


class StoredSense(TypedDict):
    """One row of the snapshot. Its other columns are derived from these."""

    sense_key: str
    sense_number: int
    offset: int
    ili: str | None
    definition: str | None
    examples: list[str]
    count: int
    aliases: list[str]
    type: str  # the part of speech, with s for a satellite
    forms: list[str]  # all of the synset's lemmas
    instance: bool


def expand(stored: pa.Table) -> pa.Table:
    """WORDNET_COLUMNS and ``instance``, ordered by lemma, part of speech and sense number."""
    pos = pc.replace_substring(stored["type"], "s", "a")
    table = (
        stored.append_column(
            "lemma", pc.list_element(pc.split_pattern(stored["sense_key"], "%"), 0)
        )
        .append_column("pos", pos)
        .append_column("pos_order", pc.index_in(pos, pa.array(POS_NAMES)))
        .sort_by([(name, "ascending") for name in ("lemma", "pos_order", "sense_number")])
        .combine_chunks()
    )
    forms = table["forms"].chunk(0)
    lemmas = pc.replace_substring(pc.utf8_lower(forms.flatten()), " ", "_")
    own = pc.equal(lemmas, table["lemma"].take(forms.value_parent_indices())).to_numpy()
    for name, chosen in (("spellings", own), ("synonyms", ~own)):
        offsets = np.concatenate([[0], chosen.cumsum()])[forms.offsets.to_numpy()]
        lists = pa.ListArray.from_arrays(offsets, forms.flatten().filter(chosen))
        table = table.append_column(name, lists)

    # A synset is named after the sense of its first lemma.
    heads = table.filter(own[forms.offsets.to_numpy()[:-1]])
    ranks = pc.utf8_lpad(heads["sense_number"].cast(pa.string()), 2, "0")
    names = pc.binary_join_element_wise(heads["lemma"], heads["type"], ranks, ".")
    table = table.append_column(
        "synset", names.take(pc.index_in(_synset_numbers(table), _synset_numbers(heads)))
    )
    return table.select([*WORDNET_COLUMNS, "instance"]).combine_chunks()


def _synset_numbers(table: pa.Table) -> pa.ChunkedArray:
    """Each row's part of speech and offset as one number, which is quicker to match than text."""
    offsets = table["offset"].cast(pa.int64())
    return pc.add(pc.multiply(offsets, len(POS_NAMES)), table["pos_order"])


def wordnet_hash(wordnet: pa.Table) -> str:
    """Of the content, so that it does not depend on how a file was compressed."""
    digest = hashlib.sha256()
    for column in wordnet.columns:
        text = pc.binary_join(column, "\t") if pa.types.is_list(column.type) else column
        lines = text.cast(pa.string()).fill_null("").combine_chunks()
        whole = pc.binary_join(pa.ListArray.from_arrays([0, len(lines)], lines), "\n")
        digest.update(whole[0].as_buffer())
    return digest.hexdigest()
