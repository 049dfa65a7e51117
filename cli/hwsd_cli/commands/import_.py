from argparse import ArgumentParser, Namespace
from pathlib import Path

from hwsd_cli import common
from hwsd_resource import InputError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the paper's wn_homonyms.pkl")
    parser.add_argument(
        "--out", type=Path, metavar="FILE.parquet", help="default: FILE's name, in this folder"
    )
    common.add_json(parser)


def run(arguments: Namespace) -> None:
    from hwsd_builders.published import LICENCE, NAME, import_published
    from hwsd_builders.wordnets.snapshot import load_snapshot
    from hwsd_resource._io.atomic import replacing
    from hwsd_resource.store.parquet import metadata_of, read_inventory, write_inventory

    out = arguments.out or Path(f"{arguments.file.stem}.parquet")
    if out.suffix.lower() != ".parquet":
        raise InputError(f"{out} must end in .parquet")
    try:
        replaceable = not out.exists() or metadata_of(read_inventory(out, [])).name == NAME
    except InputError:
        replaceable = False
    if not replaceable:
        raise InputError(f"{out} exists and is not an earlier import; choose another --out")

    imported = import_published(arguments.file, load_snapshot())
    with replacing(out) as draft:
        write_inventory(imported.table, draft)
    counts = {name: value for name, value in imported._asdict().items() if name != "table"}
    if arguments.json:
        common.print_json({"out": str(out), "licence": LICENCE, **counts})
        return
    print(f"Wrote {out}, under {LICENCE} (non-commercial), from {imported.entries:,} entries.")
    print(
        f"{imported.missing_entries:,} entries that the file lacks fall under U1: one homonym each."
    )
    if imported.missing_senses:
        print(f"{imported.missing_senses:,} senses that its entries lack each stand alone (U2).")
