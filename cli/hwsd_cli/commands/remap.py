from argparse import ArgumentParser, Namespace
from pathlib import Path

from hwsd_cli import common, corpora


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", metavar="CORPUS", help=corpora.CORPUS_HELP)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    corpora.add_sources(parser)
    common.add_json(parser)


def run(arguments: Namespace) -> None:
    catalogue = corpora.open_catalogue(arguments, glosses=False)
    figures = corpora.remap(catalogue, [arguments.corpus], arguments.out)
    if arguments.json:
        common.print_json({**figures[0], "inventory": catalogue.lexicon.identity})
    else:
        corpora.print_counts(figures)
