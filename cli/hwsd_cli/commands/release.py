from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from hwsd_cli import common
from hwsd_resource import InputError

if TYPE_CHECKING:
    from hwsd_builders.build import Build


def add_arguments(parser: ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    common.add_annotations(source)
    source.add_argument(
        "--inventory", type=Path, metavar="PATH", help="export this inventory, and build none"
    )
    parser.add_argument(
        "--out", type=Path, default=Path("release"), metavar="DIR", help="default: release"
    )
    parser.add_argument(
        "--wordnet", metavar="LEXICON", help="take WordNet from this wn lexicon, such as omw-en:2.0"
    )
    parser.add_argument(
        "--locked", action="store_true", help="stop if the ledger of ids would have to change"
    )
    common.add_json(parser)


def run(arguments: Namespace) -> None:
    from hwsd_builders.annotations.folder import LEDGER
    from hwsd_exports.release import check_destination, write_release
    from hwsd_exports.statistics import as_markdown
    from hwsd_exports.view import View
    from hwsd_resource._io.atomic import replacing

    check_destination(arguments.out)
    build = _imported(arguments) if arguments.inventory else _built(arguments)
    ledger = arguments.annotations / LEDGER
    if build.new_ledger and arguments.locked:
        raise InputError(f"{ledger} is out of date; build once without --locked, and commit it")

    def record_ids() -> None:
        if build.new_ledger:
            with replacing(ledger) as draft:
                draft.write_bytes(build.new_ledger)
            common.progress(f"Updated {ledger}; keep it with the annotations.")

    view = View(build.table)
    common.progress(f"Writing {arguments.out}")
    write_release(view, arguments.out, before_swap=record_ids)
    if arguments.json:
        common.print_json(view.statistics)
    else:
        print(
            f"Wrote {view.metadata.name} {view.metadata.version} ({view.metadata.labelling}) ",
            end="",
        )
        print(f"to {arguments.out}.\n\n{as_markdown(view.statistics)}")


def _built(arguments: Namespace) -> "Build":
    from hwsd_builders.build import build_inventory
    from hwsd_builders.wordnets.snapshot import load_snapshot
    from hwsd_builders.wordnets.wn_lexicon import load_lexicon

    common.progress(f"Building from {arguments.annotations}")
    wordnet = load_lexicon(arguments.wordnet) if arguments.wordnet else load_snapshot()
    return build_inventory(arguments.annotations, wordnet)


def _imported(arguments: Namespace) -> "Build":
    from hwsd_builders.audit.checks import check_inventory
    from hwsd_builders.build import Build
    from hwsd_builders.wordnets.snapshot import load_snapshot

    if arguments.wordnet:
        raise InputError("--wordnet applies to a build from annotations, not to --inventory")
    table = common.load_inventory(arguments.inventory)
    for code, message in check_inventory(table, load_snapshot()):
        raise InputError(
            f"{arguments.inventory}: {code} {message}; `hwsd-build validate` lists all"
        )
    return Build(table, None)
