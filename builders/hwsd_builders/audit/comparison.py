"""Compare two groupings of senses, entry by entry, on the senses that both cover."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from hwsd_builders.annotations.cells import normal_id
from hwsd_builders.audit.partitions import Partition, groups_of, partition_of, shared_senses
from hwsd_builders.ids.kinds import HOMONYMS, IdKind
from hwsd_builders.wordnets.snapshot import load_snapshot
from hwsd_resource._io.collector import without_collector
from hwsd_resource._io.display import markdown_table
from hwsd_resource._io.faults import Faults
from hwsd_resource._io.reports import Report
from hwsd_resource._io.spreadsheets import read_rows
from hwsd_resource.enums import POS_NAMES
from hwsd_resource.errors import InputError
from hwsd_resource.identifiers.editions import WORDNET_30
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.inventory import parquet_path
from hwsd_resource.store.lexicon import Lexicon
from hwsd_resource.store.parquet import metadata_of, read_inventory
from hwsd_resource.store.traversal import rows

_LOWER_CASE, _CAPITALISED, _ALL = "lower-case", "capitalised", "all"
Groups = list[list[int | str]]

_HEADER = (
    *("Case", "PoS", "Entries", "Identical"),
    *("A splits", "B too", "Identically", "A leaves whole", "B splits"),
)


@dataclass
class Tally:
    """Counts of the entries of one case and part of speech, by what A and B do with them."""

    case: str
    pos: str
    entries: int = 0
    identical: int = 0
    a_splits: int = 0
    both_split: int = 0
    identical_where_a_splits: int = 0
    a_whole: int = 0
    only_b_splits: int = 0

    def count(self, a_splits: bool, b_splits: bool, identical: bool) -> None:
        """Add one entry."""
        self.entries += 1
        self.identical += identical
        if a_splits:
            self.a_splits += 1
            self.both_split += b_splits
            self.identical_where_a_splits += identical
        else:
            self.a_whole += 1
            self.only_b_splits += b_splits

    def cells(self) -> tuple[object, ...]:
        """Its row of the printed table."""
        return (
            self.case,
            POS_NAMES.get(self.pos, _ALL),
            self.entries,
            _share(self.identical, self.entries),
            self.a_splits,
            _share(self.both_split, self.a_splits),
            _share(self.identical_where_a_splits, self.a_splits),
            self.a_whole,
            _share(self.only_b_splits, self.a_whole),
        )


@dataclass(frozen=True)
class Difference:
    """An entry that A and B group differently, with each one's groups of sense numbers.

    For families, the entry is a lemma, and each number follows its part of speech: v2.
    """

    entry: str
    case: str
    a: Groups
    b: Groups

    def __str__(self) -> str:
        return f"{self.entry}   A: {_format_groups(self.a)}   B: {_format_groups(self.b)}"


@dataclass(frozen=True)
class Comparison(Report):
    """How two groupings differ. A summary has no ``differences``."""

    a: str
    b: str
    senses: int
    entries: int
    classes: list[Tally]
    differences: list[Difference] | None

    def as_json(self) -> Any:
        """The counts, and the differences if they are listed."""
        fields = asdict(self).items()
        return {
            name: value for name, value in fields if name not in ("a", "b") and value is not None
        }

    def __str__(self) -> str:
        lines = [
            f"A: {self.a}\nB: {self.b}",
            f"Both cover {self.senses:,} senses of {self.entries:,} entries.",
            "The table counts the entries with several such senses.\n",
            markdown_table(_HEADER, (tally.cells() for tally in self.classes)),
        ]
        if self.differences is not None:
            lines.append(f"\nEntries that differ, by sense number: {len(self.differences):,}")
            lines += map(str, self.differences)
        return "\n".join(lines)


@without_collector()
def compare(
    a: Path, b: Path | None = None, summary: bool = False, kind: IdKind = HOMONYMS
) -> Comparison:
    """Compare two inventories or tables, of which B is by default the bundled one.

    Only the groups of one ``kind`` matter, not their ids.
    """
    wordnet = _edition_of(b) or _edition_of(a) or load_snapshot()
    first, second = read_partition(a, wordnet, kind), read_partition(b, wordnet, kind)
    capitalised = _capitalised_scopes(wordnet, kind)
    numbers = dict(rows(wordnet, ["sense_key", "sense_number"]))
    tallies = {
        (case, pos): Tally(case, pos)
        for case in (_LOWER_CASE, _CAPITALISED)
        for pos in (*POS_NAMES, _ALL)
    }

    def numbered_groups(keys: list[str], partition: Partition) -> Groups:
        groups = sorted(
            sorted((Entry.of_key(key).pos, numbers.get(key, 0)) for key in group)
            for group in groups_of(keys, partition).values()
        )
        return [[n if kind is HOMONYMS else f"{pos}{n}" for pos, n in group] for group in groups]

    differences = []
    shared = shared_senses(first, second, kind)
    for entry in sorted(entry for entry, keys in shared.items() if len(keys) > 1):
        in_a, in_b = numbered_groups(shared[entry], first), numbered_groups(shared[entry], second)
        case = _CAPITALISED if entry in capitalised else _LOWER_CASE
        for pos in (Entry(entry).pos, _ALL) if kind is HOMONYMS else (_ALL,):
            tallies[case, pos].count(len(in_a) > 1, len(in_b) > 1, in_a == in_b)
        if in_a != in_b:
            differences.append(Difference(entry, case, in_a, in_b))
    return Comparison(
        a=str(a),
        b=str(b or "the bundled inventory"),
        senses=sum(map(len, shared.values())),
        entries=len(shared),
        classes=[tally for tally in tallies.values() if tally.entries],
        differences=None if summary else differences,
    )


def read_partition(path: Path | None, wordnet: pa.Table, kind: IdKind = HOMONYMS) -> Partition:
    """From an inventory, by default the bundled one, or a table of sense_key and the id column."""
    columns = ["sense_key", kind.column]
    if path is None or _is_inventory(path):
        if found := partition_of(read_inventory(parquet_path(path), columns), kind):
            return found
        raise InputError(f"{path} puts no sense in a {kind.noun}")
    if path.suffix.lower() in (".pkl", ".pickle"):
        raise InputError(f"{path} is a pickle; run `hwsd-build import` on it first")
    partition: Partition = {}
    lexicon, faults = Lexicon(wordnet), Faults()
    for row in read_rows(path, columns):
        try:
            key, name = lexicon.key(row["sense_key"]), normal_id(row[kind.column])
            if not name:
                raise InputError(f"{key} has no {kind.column}")
            if partition.setdefault(key, name) != name:
                raise InputError(f"{key} is in both {partition[key]} and {name}; keep one")
        except InputError as error:
            faults.add(row["where"], error)
    faults.raise_any()
    if not partition:
        raise InputError(f"{path} has no rows under its header")
    return partition


def _is_inventory(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() == ".parquet"


def _edition_of(path: Path | None) -> pa.Table | None:
    """The senses of an inventory that is laid over a later edition, whose keys a table may use."""
    if path is None or not _is_inventory(path):
        return None
    is_later = metadata_of(read_inventory(parquet_path(path), [])).edition != str(WORDNET_30)
    return read_inventory(parquet_path(path)) if is_later else None


def _capitalised_scopes(wordnet: pa.Table, kind: IdKind) -> set[str]:
    written = pc.binary_join(wordnet["spellings"], " ")
    keys = wordnet["sense_key"].filter(pc.not_equal(written, pc.utf8_lower(written)))
    return set(map(kind.scope_of_key, keys.to_pylist()))


def _share(part: int, whole: int) -> str | None:
    return f"{part:,} ({part / whole:.1%})" if whole else None


def _format_groups(groups: Groups) -> str:
    return " | ".join(" ".join(map(str, group)) for group in groups)
