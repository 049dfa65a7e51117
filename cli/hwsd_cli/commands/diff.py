from argparse import ArgumentParser, Namespace
from pathlib import Path

from hwsd_cli import common


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("old", type=Path, metavar="OLD", help="a release folder or a Parquet file")
    parser.add_argument("new", type=Path, metavar="NEW", help="the same")
    common.add_json(parser)


def run(arguments: Namespace) -> None:
    from hwsd_builders.audit.diff import as_markdown, diff

    changes = diff(common.load_inventory(arguments.old), common.load_inventory(arguments.new))
    if arguments.json:
        common.print_json(changes)
    else:
        print(as_markdown(changes))
