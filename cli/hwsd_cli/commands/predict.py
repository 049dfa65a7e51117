from argparse import ArgumentParser, Namespace
from pathlib import Path

from hwsd_cli import common, corpora
from hwsd_resource import InputError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("system", type=Path, metavar="DIR", help="a folder that `train` wrote")
    parser.add_argument("corpus", metavar="CORPUS", help=corpora.CORPUS_HELP)
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help="the key file")
    parser.add_argument(
        "--within", type=Path, metavar="DIR", help="choose senses within this hd system's homonyms"
    )
    parser.add_argument(
        "--model", metavar="DIR", help="where the system's encoder is, if it has moved"
    )
    common.add_device(parser)
    corpora.add_sources(parser)


def run(arguments: Namespace) -> None:
    device = common.check_device(arguments)
    from hwsd_evaluation.encoded import encode
    from hwsd_evaluation.key_files import write_keys
    from hwsd_evaluation.raganato import DATA, GOLD, SENSES
    from hwsd_evaluation.saved_systems import load_system
    from hwsd_resource.vector_cache import VectorCache

    if arguments.out.name.endswith((DATA, GOLD, SENSES)) and arguments.out.exists():
        raise InputError(f"{arguments.out} is part of a corpus; choose another --out")
    library = corpora.open_library(arguments)
    folders = [arguments.within, arguments.system] if arguments.within else [arguments.system]
    systems = [load_system(f, library.lexicon, device, arguments.model) for f in folders]
    if arguments.within and [classifier.task.system for classifier, _ in systems] != ["hd", "wsd"]:
        raise InputError("--within takes an hd system, and restricts a wsd system")
    corpus = library.corpus(arguments.corpus, need_gold=False)
    answers: dict[str, str] = {}
    for classifier, encoder in systems:
        data = encode(VectorCache(encoder), corpus, classifier.task.candidates)
        answers = classifier.predict(corpus.instances, data, within=answers)
    write_keys({name: [answer] for name, answer in answers.items()}, arguments.out)
    print(f"Wrote {len(answers):,} answers to {arguments.out}")
