from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from hwsd_cli import common
from hwsd_resource import InputError
from hwsd_resource._io.display import markdown_table
from hwsd_resource.enums import POS_NAMES


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "a",
        type=Path,
        metavar="A",
        help="the reference: an inventory, or a table with the columns sense_key and homonym_id",
    )
    parser.add_argument(
        "b", type=Path, nargs="?", metavar="B", help="the same (default: --inventory)"
    )
    parser.add_argument("--summary", action="store_true", help="do not list the differing entries")
    common.add_inventory(parser)
    common.add_json(parser)


def run(arguments: Namespace) -> None:
    from hwsd_builders.audit.comparison import Partition, compare, partition_of, read_partition
    from hwsd_builders.wordnets.snapshot import load_snapshot
    from hwsd_resource._io.collector import without_collector
    from hwsd_resource.store.lexicon import Lexicon

    def load(path: Path | None) -> Partition:
        if path is None or path.is_dir() or path.suffix.lower() == ".parquet":
            return partition_of(common.load_inventory(path))
        if path.suffix.lower() in (".pkl", ".pickle"):
            raise InputError(f"{path} is a pickle; run `hwsd-build import` on it first")
        return read_partition(path, Lexicon(wordnet))

    wordnet, other = load_snapshot(), arguments.b or arguments.inventory
    with without_collector():
        report = compare(load(arguments.a), load(other), wordnet)
    if arguments.summary:
        del report["differences"]
    if arguments.json:
        common.print_json(report)
    else:
        print(f"A: {arguments.a}\nB: {other or 'the bundled inventory'}")
        _print(report)


def _print(report: dict[str, Any]) -> None:
    print(f"Both cover {report['senses']:,} senses of {report['entries']:,} entries.")
    print("The table counts the entries with several such senses.\n")
    header = (
        *("Case", "PoS", "Entries", "Identical"),
        *("A splits", "B too", "Identically", "A leaves whole", "B splits"),
    )
    lines = [
        (
            *(c["case"], POS_NAMES.get(c["pos"], "all"), c["entries"]),
            common.percent(c["identical"], c["entries"]),
            c["a_splits"],
            common.percent(c["both_split"], c["a_splits"]),
            common.percent(c["identical_where_a_splits"], c["a_splits"]),
            c["a_whole"],
            common.percent(c["only_b_splits"], c["a_whole"]),
        )
        for c in report["classes"]
    ]
    print(markdown_table(header, lines))
    if "differences" in report:
        print(f"\nEntries that differ, by sense number: {len(report['differences']):,}")
        for difference in report["differences"]:
            a, b = (" | ".join(" ".join(map(str, g)) for g in difference[side]) for side in "ab")
            print(f"{difference['entry']}   A: {a}   B: {b}")
