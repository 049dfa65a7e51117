"""What the commands that read corpora share."""

from __future__ import annotations

import gc
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hwsd_cli import common
from hwsd_resource._io.display import markdown_table

if TYPE_CHECKING:
    from hwsd_evaluation.corpora.catalogue import Catalogue

_CORPUS_COLUMNS = ["sense_key", "lemma", "pos", "homonym_id", "aliases", "ili", "examples"]
LEVELS = ("sense", "homonym")
CORPUS_HELP = (
    "semcor, examples, semeval2007, ALL, ALL_NEW, train, dev, test, or the path of SemCor or of "
    "a corpus in Raganato's format"
)


def add_sources(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--data", type=Path, metavar="DIR", help="a folder of the corpora, in place of downloads"
    )
    common.add_inventory(parser)


def open_catalogue(
    arguments: Namespace, seed: int | None = None, glosses: bool = True
) -> Catalogue:
    from hwsd_evaluation.corpora.catalogue import Catalogue
    from hwsd_resource.store.lexicon import HomonymLexicon

    table = common.load_inventory(arguments.inventory, None if glosses else _CORPUS_COLUMNS)
    return Catalogue(HomonymLexicon(table), arguments.data, seed)


def remap(catalogue: Catalogue, names: list[str], out: Path) -> list[dict[str, Any]]:
    from hwsd_evaluation.corpora.corpus import counts
    from hwsd_evaluation.corpora.remap import write_remapped
    from hwsd_resource._io.collector import without_collector

    figures: list[dict[str, Any]] = []
    with without_collector():
        for corpus in map(catalogue.corpus, names):
            write_remapped(corpus, catalogue.lexicon, out)
            figures.append({"corpus": corpus.name, **counts(corpus, catalogue.lexicon)})
        gc.freeze()  # or the collector would scan the whole corpus, now and again at exit
    return figures


def print_counts(figures: list[dict[str, Any]]) -> None:
    header = ("Corpus", "Instances", "FGA", "HA", "Sentences", "Lemmas", "Entries")
    print(markdown_table(header, [list(row.values()) for row in figures]))
