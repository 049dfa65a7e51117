"""The numbered checks of an inventory. Each yields a code and a message per fault.

Most follow from the columns' declarations. docs/commands.md lists the codes.
"""

from collections.abc import Iterator

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from hwsd_builders.audit.family_checks import check_families
from hwsd_builders.ids.kinds import ID_KINDS
from hwsd_resource._io.faults import Fault
from hwsd_resource.identifiers.editions import WORDNET_30
from hwsd_resource.inventory import live_successors
from hwsd_resource.store.additions import additions_of
from hwsd_resource.store.columns import COLUMNS, Column, Scope, Type, columns_of
from hwsd_resource.store.frames import records
from hwsd_resource.store.parquet import metadata_of
from hwsd_resource.store.traversal import rows, synset_ids

# The columns that every copy of a wordnet agrees on.
_IDENTITY = ["lemma", "pos", "sense_number", "synset", "offset", "ili"]
_ID_COLUMNS = [kind.column for kind in ID_KINDS]


def check_inventory(table: pa.Table, wordnet: pa.Table) -> Iterator[Fault]:
    """The faults of an inventory that is laid over a wordnet."""
    yield from _check_senses(table, wordnet)
    for column in COLUMNS.values():
        yield from _check_values(table, column)
    yield from _check_id_scopes(table)
    for scope in Scope:
        yield from _check_one_value(table, scope)
    yield from _check_labels(table)
    yield from check_families(table)
    yield from _check_retired(table)


def _check_senses(table: pa.Table, wordnet: pa.Table) -> Iterator[Fault]:
    edition = metadata_of(table).edition
    ours, theirs = (each.select(["sense_key", *_IDENTITY]).to_pandas() for each in (table, wordnet))
    both = ours.merge(theirs, "outer", "sense_key", suffixes=("", "_wordnet"), indicator=True)
    for key in both.loc[both["_merge"] == "right_only", "sense_key"]:
        yield "E101", f"{key} is in no homonym"
    for key in ours.loc[ours.duplicated("sense_key"), "sense_key"].unique():
        yield "E102", f"{key} has several rows"
    for key in both.loc[both["_merge"] == "left_only", "sense_key"]:
        yield "E103", f"{key} is not a sense of {edition}"
    known = both[both["_merge"] == "both"]
    for name in _IDENTITY:
        both_null = known[name].isna() & known[f"{name}_wordnet"].isna()
        for key in known.loc[(known[name] != known[f"{name}_wordnet"]) & ~both_null, "sense_key"]:
            yield "E104", f"the {name} of {key} is not WordNet's"


def _check_values(table: pa.Table, column: Column) -> Iterator[Fault]:
    """Whether a column holds what its declaration allows."""
    values = table[column.name]
    missing = values.is_null()
    if column.type is Type.TEXT:
        missing = pc.or_kleene(missing, pc.equal(values, ""))
    if not column.nullable:
        for key in table["sense_key"].filter(missing).to_pylist():
            yield "E105", f"{key} has no {column.name}"
    if column.name in ("sense_key", *_IDENTITY):
        return  # these must be the wordnet's own, which is stricter

    rules = []
    if column.values:
        rules.append(("unknown", pc.is_in(values, pa.array(column.values))))
    if column.pattern:
        rules.append(("malformed", pc.match_substring_regex(values, column.pattern)))
    if column.minimum is not None:
        rules.append(("impossible", pc.greater_equal(values, column.minimum)))
    code = "E106" if column.name in _ID_COLUMNS else "E108"
    pairs = ["sense_key", column.name]
    for adjective, obeys in rules:
        breaking = table.select(pairs).filter(pc.invert(pc.or_(obeys, missing)))
        for key, value in rows(breaking, pairs):
            yield code, f"{key} has the {adjective} {column.name} {value!r}"


def _check_id_scopes(table: pa.Table) -> Iterator[Fault]:
    entries = pc.binary_join_element_wise(table["lemma"], table["pos"], ".")
    table = table.append_column("entry", entries)
    for kind in ID_KINDS:
        ids = table[kind.column]
        scopes = pc.list_element(
            pc.split_pattern(ids, kind.type.MARK, max_splits=1, reverse=True), 0
        )
        well_formed = pc.match_substring_regex(ids, kind.type.pattern())
        foreign = pc.and_(well_formed, pc.not_equal(scopes, table[kind.scope_column]))
        for key, name in rows(table.filter(foreign), ["sense_key", kind.column]):
            yield "E106", f"{key} is in {name}, which is not an id of its {kind.scope_column}"


def _check_one_value(table: pa.Table, scope: Scope) -> Iterator[Fault]:
    """Whether all rows of one synset, homonym or family say the same about it."""
    if scope is Scope.SENSE:
        return
    owners = synset_ids(table) if scope is Scope.SYNSET else table[f"{scope}_id"]
    for column in columns_of(scope):
        if column.name in _IDENTITY or column.name == f"{scope}_id":
            continue
        values = table[column.name]
        texts = pc.binary_join(values, "\t") if column.type is Type.TEXTS else values
        pairs = pa.table({"owner": owners, "value": texts})
        counted = pc.CountOptions("all" if column.nullable else "only_valid")
        counts = pairs.group_by("owner").aggregate([("value", "count_distinct", counted)])
        divided = counts["owner"].filter(pc.greater(counts["value_count_distinct"], 1))
        for name in sorted(divided.drop_null().to_pylist()):
            yield "E107", f"the rows of {name} disagree on its {column.name}"


def _check_labels(table: pa.Table) -> Iterator[Fault]:
    senses: pd.DataFrame = table.select(["homonym_id", "lemma", "pos", "label"]).to_pandas()
    homonyms = senses.dropna().drop_duplicates("homonym_id")
    for (name,) in records(homonyms[homonyms.duplicated(["lemma", "pos", "label"])], "homonym_id"):
        yield "E109", f"{name} has the same label as a sibling"


def _check_retired(table: pa.Table) -> Iterator[Fault]:
    metadata = metadata_of(table)
    retired = metadata.retired
    tables = (table, additions_of(table)) if retired else ()
    live = {name for each in tables for column in _ID_COLUMNS for name in each[column].to_pylist()}
    has_every_id = metadata.edition == str(WORDNET_30)  # a later one may lack a successor
    for name in retired:
        successors = live_successors(name, retired)
        if name in live:
            yield "E110", f"{name} is retired but still in use"
        elif not successors or (has_every_id and not live.issuperset(successors)):
            yield "E110", f"{name} is retired, and does not lead to live successors"
