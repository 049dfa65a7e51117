"""From an annotations folder to the canonical table."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from hwsd_builders.agreement import measure_agreement
from hwsd_builders.annotations.cells import NONE
from hwsd_builders.annotations.folder import Annotations, read_annotations
from hwsd_builders.editions.additions import add_senses
from hwsd_builders.families.agreement import measure_family_agreement
from hwsd_builders.families.descriptions import apply_descriptions
from hwsd_builders.families.homonyms import Homonyms
from hwsd_builders.families.linking import link_families
from hwsd_builders.families.shares import estimate_shares
from hwsd_builders.families.votes import comparable_votes
from hwsd_builders.ids.assignment import assign_ids
from hwsd_builders.ids.ledger import LEDGER, Ledger, read_ledger
from hwsd_builders.pipeline import cluster_senses
from hwsd_resource._io.atomic import sha256_of
from hwsd_resource._io.collector import without_collector
from hwsd_resource.editions.describe import describe_homonyms, label_families
from hwsd_resource.editions.stored import WORDNET_COLUMNS, WORDNET_INPUT, wordnet_hash
from hwsd_resource.store.additions import ADDITIONS, with_additions
from hwsd_resource.store.frames import is_among, positions_in
from hwsd_resource.store.lexicon import Lexicon
from hwsd_resource.store.metadata import Metadata
from hwsd_resource.store.parquet import SCHEMA, with_metadata


@dataclass(frozen=True)
class Build:
    """An inventory's table, with what it was built from. Nothing has been written."""

    table: pa.Table
    annotations: Annotations
    previous_ledger: Ledger | None
    ledger: Ledger

    @property
    def new_ledger(self) -> bytes | None:
        """What the folder's ledger must now hold; None if that has not changed."""
        return None if self.ledger == self.previous_ledger else self.ledger.to_bytes()


@without_collector()
def build_inventory(folder: Path, wordnet: pa.Table) -> Build:
    """Group a wordnet's senses as the annotations in a folder say, and give the groups ids."""
    lexicon = Lexicon(wordnet)
    annotations = read_annotations(folder, lexicon)
    previous = read_ledger(folder / LEDGER, lexicon.senses)

    senses = cluster_senses(lexicon.senses, annotations)
    agreement = asdict(measure_agreement(annotations.votes))
    if annotations.has_families:
        homonyms = Homonyms(senses)
        votes = comparable_votes(homonyms, annotations)
        agreement["families"] = asdict(measure_family_agreement(votes))
        senses = link_families(senses, homonyms, votes, annotations)
        senses = estimate_shares(senses, annotations)
    senses = apply_descriptions(senses, annotations)
    senses, ledger = assign_ids(senses, previous, annotations.metadata.version)
    added = ADDITIONS.empty_table()
    if not annotations.new_senses.empty:
        added, on_editions = add_senses(senses, annotations, ledger)
        agreement["editions"] = asdict(on_editions)
        ledger = ledger.after(previous)

    inputs = {path.relative_to(folder).as_posix(): sha256_of(path) for path in annotations.files}
    metadata = replace(
        annotations.metadata,
        agreement=agreement,
        retired={name: record._asdict() for name, record in ledger.retired.items()},
        inputs=inputs | ledger.as_inputs(),
    )
    table = inventory_table(senses, wordnet, metadata, annotations.votes)
    return Build(with_additions(table, added), annotations, previous, ledger)


def inventory_table(
    senses: pd.DataFrame, wordnet: pa.Table, metadata: Metadata, votes: pd.DataFrame
) -> pa.Table:
    """Join the decisions on each sense, in WordNet's row order, to WordNet's own columns.

    Every declared column that ``senses`` has is taken, and an optional one that it lacks is null.
    """
    senses = describe_homonyms(senses, wordnet)
    if "family_id" in senses:
        senses = label_families(senses)
    senses["headword"] = senses["headword"].where(senses["headword"] != NONE)
    columns = {name: wordnet[name] for name in WORDNET_COLUMNS}
    columns["votes"] = _votes_column(votes, senses["sense_key"])
    for name in SCHEMA.names:
        if name in senses and name not in columns:
            columns[name] = pa.array(senses[name], from_pandas=True)
    inputs = {**metadata.inputs, WORDNET_INPUT: wordnet_hash(wordnet)}
    return with_metadata(pa.table(columns), replace(metadata, inputs=inputs)).combine_chunks()


def _votes_column(votes: pd.DataFrame, keys: "pd.Series[str]") -> pa.Array:
    """The list of each sense's votes."""
    voted = np.flatnonzero(is_among(keys, votes["sense_key"]))
    senses = voted[positions_in(votes["sense_key"], keys.take(voted))]
    in_order = votes[["annotator", "headword"]].take(np.argsort(senses, kind="stable"))
    list_type = SCHEMA.field("votes").type
    cast = pa.Table.from_pandas(in_order, pa.schema(list_type.value_type), preserve_index=False)
    pairs = pa.StructArray.from_arrays(
        [column.combine_chunks() for column in cast.columns], cast.column_names
    )
    offsets = np.concatenate([[0], np.bincount(senses, minlength=len(keys)).cumsum()])
    return pa.ListArray.from_arrays(offsets, pairs, list_type)
