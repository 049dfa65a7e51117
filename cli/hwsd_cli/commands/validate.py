from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from hwsd_cli import common
from hwsd_resource import InputError
from hwsd_resource.inventory import parquet_path


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "path", nargs="?", type=Path, metavar="PATH", help="the same as --inventory"
    )
    common.add_inventory(parser)
    parser.add_argument(
        "--previous", type=Path, metavar="PATH", help="also check that this release's ids are kept"
    )
    common.add_json(parser)


def run(arguments: Namespace) -> int:
    path = arguments.path or arguments.inventory
    faults = list(_data_faults(path, arguments.previous))
    if arguments.json:
        listed = [{"code": code, "message": message} for code, message in faults]
        common.print_json({"valid": not faults, "faults": listed})
    else:
        for code, message in faults:
            print(code, message)
        verdict = f"{len(faults) or 'no'} fault{'s' * (len(faults) != 1)}"
        print(f"{path or 'The bundled inventory'}: {verdict}")
    return int(bool(faults))


def _data_faults(path: Path | None, previous: Path | None) -> Iterator[tuple[str, str]]:
    from hwsd_builders.checks import check_inventory, check_stability
    from hwsd_builders.snapshot import load_snapshot
    from hwsd_exports.checks import check_contents, check_files
    from hwsd_exports.release import CHECKSUMS

    release = path if path and path.is_dir() else None
    if not (release and (release / CHECKSUMS).exists()):
        parquet_path(path)  # a wrong path is a mistake, not a fault of the data
    older = common.load_inventory(previous) if previous else None
    if release:
        yield from check_files(release)
    try:
        table = common.load_inventory(path)
    except InputError as error:
        yield "E100", str(error)
        return
    yield from check_inventory(table, load_snapshot())
    if older is not None:
        yield from check_stability(older, table)
    if release:
        common.progress("Reading every export back")
        yield from check_contents(table, release)
