from argparse import ArgumentParser, Namespace
from pathlib import Path

from hwsd_resource import locations


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "source",
        type=Path,
        metavar="WORDNET",
        help="WordNet 3.0's dict folder, or NLTK's wordnet.zip",
    )
    parser.add_argument(
        "--out",
        type=Path,
        default=Path(locations.SNAPSHOT),
        metavar="DIR",
        help="default: the package's own snapshot folder",
    )


def run(arguments: Namespace) -> None:
    from hwsd_builders.wordnets.snapshot import write_snapshot

    table = write_snapshot(arguments.source, arguments.out)
    print(f"Wrote {len(table):,} senses to {arguments.out}")
