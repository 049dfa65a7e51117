from argparse import ArgumentParser, Namespace
from pathlib import Path

from hwsd_cli import common, corpora
from hwsd_resource import InputError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("system", type=Path, metavar="DIR", help="a folder that `train` wrote")
    parser.add_argument("corpus", metavar="CORPUS", help=corpora.CORPUS_HELP)
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help="the key file")
    parser.add_argument(
        "--within", type=Path, metavar="DIR", help="choose senses within this system's homonyms"
    )
    parser.add_argument(
        "--level",
        choices=corpora.LEVELS,
        help="what lmgc answers with (default: as it was trained)",
    )
    parser.add_argument(
        "--model", metavar="DIR", help="where a wsd or hd system's encoder is, if it has moved"
    )
    common.add_device(parser)
    corpora.add_sources(parser)


def run(arguments: Namespace) -> None:
    device = common.check_device(arguments)
    from hwsd_evaluation.corpora.key_files import format_keys
    from hwsd_evaluation.corpora.raganato import DATA, GOLD, SENSES
    from hwsd_evaluation.systems.gloss_system import GlossSystem
    from hwsd_evaluation.systems.saved import load_system
    from hwsd_resource._io.atomic import replacing

    if arguments.out.name.endswith((DATA, GOLD, SENSES)) and arguments.out.exists():
        raise InputError(f"{arguments.out} is part of a corpus; choose another --out")
    catalogue = corpora.open_catalogue(arguments)
    folders = [arguments.within, arguments.system] if arguments.within else [arguments.system]
    systems = [load_system(f, catalogue.lexicon, device, arguments.model)[0] for f in folders]
    if arguments.level and isinstance(systems[-1], GlossSystem):
        systems[-1].level = arguments.level
    elif arguments.level not in (None, systems[-1].level):
        raise InputError(f"{arguments.system} answers with {systems[-1].level}s only")
    if arguments.within and [system.level for system in systems] != ["homonym", "sense"]:
        raise InputError("--within takes a system of homonyms, and restricts a system of senses")
    corpus = catalogue.corpus(arguments.corpus, need_gold=False)
    answers: dict[str, str] = {}
    for system in systems:
        answers = system.predict(corpus, within=answers)
    with replacing(arguments.out) as draft:
        draft.write_bytes(format_keys((name, [answer]) for name, answer in answers.items()))
    print(f"Wrote {len(answers):,} answers to {arguments.out}")
