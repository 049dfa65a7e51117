"""From an annotations folder to the canonical table."""

import hashlib
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from hwsd_builders.agreement import summarise
from hwsd_builders.annotations.folder import LEDGER, NONE, read_annotations
from hwsd_builders.describe import describe_homonyms
from hwsd_builders.ids.ledger import assign_ids, read_ledger
from hwsd_builders.pipeline import cluster_senses
from hwsd_builders.wordnets.snapshot import WORDNET_COLUMNS
from hwsd_resource._io.atomic import sha256_of
from hwsd_resource._io.collector import without_collector
from hwsd_resource.store.lexicon import Lexicon
from hwsd_resource.store.metadata import Metadata
from hwsd_resource.store.parquet import SCHEMA, with_metadata


@dataclass(frozen=True)
class Build:
    table: pa.Table
    new_ledger: bytes | None  # what the folder's ledger must now hold, if that has changed


@without_collector()
def build_inventory(folder: Path, wordnet: pa.Table) -> Build:
    lexicon = Lexicon(wordnet)
    annotations = read_annotations(folder, lexicon)
    previous = read_ledger(folder / LEDGER, lexicon)

    senses = cluster_senses(lexicon.senses, annotations)
    senses, ledger = assign_ids(senses, previous, annotations.metadata.version)

    inputs = {path.relative_to(folder).as_posix(): sha256_of(path) for path in annotations.files}
    inputs[LEDGER] = hashlib.sha256(ledger.to_bytes()).hexdigest()
    metadata = replace(
        annotations.metadata,
        agreement=summarise(annotations.votes),
        retired=ledger.retired,
        inputs=inputs,
    )
    table = inventory_table(senses, wordnet, metadata, annotations.votes)
    return Build(table, None if ledger == previous else ledger.to_bytes())


def inventory_table(
    senses: pd.DataFrame, wordnet: pa.Table, metadata: Metadata, votes: pd.DataFrame
) -> pa.Table:
    """Join the decisions on each sense, in WordNet's row order, to WordNet's own columns."""
    senses = describe_homonyms(senses, wordnet)
    senses["headword"] = senses["headword"].where(senses["headword"] != NONE)
    columns = {name: wordnet[name] for name in WORDNET_COLUMNS}
    columns["votes"] = _votes_column(votes, wordnet["sense_key"])
    for name in set(SCHEMA.names) - columns.keys():
        values = senses.get(name, [None] * len(senses))
        columns[name] = pa.array(values, from_pandas=True)
    inputs = {**metadata.inputs, "wordnet": _wordnet_hash(wordnet)}
    return with_metadata(pa.table(columns), replace(metadata, inputs=inputs)).combine_chunks()


def _votes_column(votes: pd.DataFrame, keys: pa.ChunkedArray) -> pa.Array:
    by_sense: dict[str, list[tuple[str, str]]] = {}
    for key, annotator, headword in votes[["sense_key", "annotator", "headword"]].to_numpy():
        by_sense.setdefault(key, []).append((annotator, headword))
    return pa.array([by_sense.get(key, []) for key in keys.to_pylist()], SCHEMA.field("votes").type)


def _wordnet_hash(wordnet: pa.Table) -> str:
    """Of the content, so that it does not depend on how a file was compressed."""
    digest = hashlib.sha256()
    for column in wordnet.columns:
        text = pc.binary_join(column, "\t") if pa.types.is_list(column.type) else column
        lines = text.cast(pa.string()).combine_chunks()
        whole = pc.binary_join(pa.ListArray.from_arrays([0, len(lines)], lines), "\n")
        digest.update(whole[0].as_buffer())
    return digest.hexdigest()
