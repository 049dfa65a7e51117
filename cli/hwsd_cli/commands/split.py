from argparse import ArgumentParser, Namespace
from pathlib import Path

from hwsd_cli import common, corpora


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--out", type=Path, default=Path("split"), metavar="DIR", help="default: split"
    )
    parser.add_argument("--seed", type=int, help="draw a new split, in place of the frozen one")
    corpora.add_sources(parser)
    common.add_json(parser)


def run(arguments: Namespace) -> None:
    from hwsd_evaluation.corpora.split import as_tsv
    from hwsd_resource._io.atomic import replacing

    catalogue = corpora.open_catalogue(arguments, arguments.seed, glosses=False)
    figures = corpora.remap(catalogue, ["train", "dev", "test"], arguments.out)
    with replacing(arguments.out / "split.tsv") as draft:
        draft.write_bytes(as_tsv(catalogue.parts))
    if arguments.json:
        common.print_json({part["corpus"]: part for part in figures})
    else:
        corpora.print_counts(figures)
