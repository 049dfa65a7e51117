"""The numbered checks of an inventory against an earlier one, E111 and E112."""

from collections.abc import Iterator, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from hwsd_builders.annotations.settings import TERMS
from hwsd_builders.audit.partitions import regroupings
from hwsd_builders.ids.kinds import ID_KINDS, IdKind
from hwsd_resource._io.faults import Fault
from hwsd_resource.editions.stored import WORDNET_INPUT
from hwsd_resource.store.additions import additions_of
from hwsd_resource.store.columns import COLUMNS, Scope
from hwsd_resource.store.parquet import metadata_of


def check_stability(
    previous: pa.Table, table: pa.Table, kinds: Sequence[IdKind] = ID_KINDS
) -> Iterator[Fault]:
    """A fault for each id that has a second meaning, and for a version with second contents."""
    before, after = metadata_of(previous), metadata_of(table)
    if before.name != after.name:
        yield "E111", f"the previous inventory is {before.name}, not {after.name}"
        return
    for name, record in sorted(before.retired.items()):
        if name not in after.retired:
            yield "E111", f"{name} was retired, and the ledger no longer says so"
        elif after.retired[name]["successors"] != record["successors"]:
            yield "E111", f"{name} was retired, and now has other successors"
    for kind in kinds:
        for old, new, kept in regroupings(previous, table, kind):
            for name in sorted(old):
                if name in new and kept.get(name) != new[name]:
                    yield "E111", f"{name} now names another {kind.noun}, or was split or merged"
                elif name not in new and name not in after.retired:
                    yield "E111", f"{name} is gone without being retired"
    yield from check_version(previous, table)


def check_version(previous: pa.Table, table: pa.Table) -> Iterator[Fault]:
    """A fault if two inventories have one name and version, but not the same contents."""
    before, after = metadata_of(previous), metadata_of(table)
    if (before.name, before.version) != (after.name, after.version):
        return
    columns = list(COLUMNS.values())
    if before.inputs.get(WORDNET_INPUT) != after.inputs.get(WORDNET_INPUT):
        # Another copy of WordNet words some glosses differently, and so the labels made of them.
        columns = [column for column in columns if not column.from_wordnet]
        if before.inputs | {WORDNET_INPUT: ""} == after.inputs | {WORDNET_INPUT: ""}:
            columns = [c for c in columns if c.scope != Scope.HOMONYM or c.name == "homonym_id"]
    differing = []
    if before.edition != after.edition:  # they share only the ids of the senses that both have
        columns = [COLUMNS[kind.column] for kind in ID_KINDS]
        previous = previous.filter(pc.is_in(previous["sense_key"], table["sense_key"]))
        table = table.filter(pc.is_in(table["sense_key"], previous["sense_key"]))
    elif not additions_of(previous).equals(additions_of(table)):
        differing.append("the senses of later editions")
    if not previous["sense_key"].equals(table["sense_key"]):
        previous, table = previous.sort_by("sense_key"), table.sort_by("sense_key")
    differing += [c.name for c in columns if not previous[c.name].equals(table[c.name])]
    differing += [
        name for name in (*TERMS, "retired") if getattr(before, name) != getattr(after, name)
    ]
    if differing:
        release = f"{after.name} {after.version}"
        yield "E112", f"both inventories are {release}, but they differ in {', '.join(differing)}"
