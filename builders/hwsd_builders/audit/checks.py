"""The numbered checks of an inventory. Each yields a code and a message per fault.

docs/commands.md lists the codes.
"""

from collections.abc import Iterator

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from hwsd_builders.audit.comparison import changed_entries, partition_of
from hwsd_builders.ids.succession import succession
from hwsd_resource._io.faults import Fault
from hwsd_resource.enums import Kind, Provenance
from hwsd_resource.inventory import live_successors
from hwsd_resource.store.columns import COLUMNS
from hwsd_resource.store.parquet import metadata_of

_IDENTITY = ["lemma", "pos", "sense_number", "synset", "offset", "ili"]


def check_inventory(table: pa.Table, wordnet: pa.Table) -> Iterator[Fault]:
    own = ["homonym_id", "form", "label", "kind", "provenance"]
    senses = table.select(["sense_key", *_IDENTITY, *own]).to_pandas()
    yield from _check_senses(senses, wordnet.select(["sense_key", *_IDENTITY]).to_pandas())
    for name in table.column_names:
        missing = table[name].is_null()
        if table[name].type == pa.string():
            missing = pc.or_kleene(missing, pc.equal(table[name], ""))
        if not COLUMNS[name].nullable:
            for key in table["sense_key"].filter(missing).to_pylist():
                yield "E105", f"{key} has no {name}"
    yield from _check_homonyms(senses.dropna())

    retired, live = metadata_of(table).retired, set(senses["homonym_id"].tolist())
    for name in retired:
        successors = live_successors(name, retired)
        if name in live:
            yield "E110", f"{name} is retired but still in use"
        elif not successors or not live.issuperset(successors):
            yield "E110", f"{name} is retired, and does not lead to live successors"


def _check_senses(senses: pd.DataFrame, wordnet: pd.DataFrame) -> Iterator[Fault]:
    both = senses.merge(wordnet, "outer", "sense_key", suffixes=("", "_wordnet"), indicator=True)
    for key in both.loc[both["_merge"] == "right_only", "sense_key"]:
        yield "E101", f"{key} is in no homonym"
    for key in senses.loc[senses.duplicated("sense_key"), "sense_key"].unique():
        yield "E102", f"{key} has several rows"
    for key in both.loc[both["_merge"] == "left_only", "sense_key"]:
        yield "E103", f"{key} is not a WordNet 3.0 sense"
    known = both[both["_merge"] == "both"]
    for name in _IDENTITY:
        for key in known.loc[known[name] != known[f"{name}_wordnet"], "sense_key"]:
            yield "E104", f"the {name} of {key} is not WordNet's"


def _check_homonyms(senses: pd.DataFrame) -> Iterator[Fault]:
    entries = senses["homonym_id"].str.replace(r"\.h\.(0[1-9]|[1-9][0-9]+)$", "#", regex=True)
    foreign = senses[entries != senses["lemma"] + "." + senses["pos"] + "#"]
    for key, name in foreign[["sense_key", "homonym_id"]].to_numpy():
        yield "E106", f"{key} is in {name}, which is not an id of its entry"
    described = senses.drop_duplicates(["homonym_id", "form", "label", "kind"])
    for name in described.loc[described.duplicated("homonym_id"), "homonym_id"].unique():
        yield "E107", f"the rows of {name} disagree on its form, label or kind"
    for column, allowed in (("kind", list(Kind)), ("provenance", list(Provenance))):
        for key, value in senses.loc[~senses[column].isin(allowed), ["sense_key", column]].values:
            yield "E108", f"{key} has the unknown {column} {value!r}"
    homonyms = senses.drop_duplicates("homonym_id")
    for name in homonyms.loc[homonyms.duplicated(["lemma", "pos", "label"]), "homonym_id"]:
        yield "E109", f"{name} has the same label as a sibling"


def check_stability(previous: pa.Table, table: pa.Table) -> Iterator[Fault]:
    before, after = metadata_of(previous), metadata_of(table)
    if before.name != after.name:
        yield "E111", f"the previous inventory is {before.name}, not {after.name}"
        return
    for name in sorted(before.retired.keys() - after.retired.keys()):
        yield "E111", f"{name} was retired, and the ledger no longer says so"
    for _, old, new in changed_entries(partition_of(previous), partition_of(table)):
        kept = succession(old, new.values()).kept
        for name in sorted(old):
            if name in new and kept.get(name) != new[name]:
                yield "E111", f"{name} now names another homonym, or was split or merged"
            elif name not in new and name not in after.retired:
                yield "E111", f"{name} is gone without being retired"
