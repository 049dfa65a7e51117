from argparse import ArgumentParser, Namespace
from pathlib import Path

from hwsd_cli import common, corpora
from hwsd_resource import InputError, locations


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--model", metavar="NAME", help="an encoder (default: the bundled tagger's)"
    )
    parser.add_argument(
        "--out",
        type=Path,
        metavar="FILE",
        help="a .safetensors file (default, with no --model or --inventory: the bundled one)",
    )
    common.add_device(parser)
    corpora.add_sources(parser)


def run(arguments: Namespace) -> None:
    device = common.check_device(arguments)
    from accelerate import PartialState

    from hwsd_evaluation.tagger_scores import materials
    from hwsd_evaluation.tagger_training import encode_material, fit
    from hwsd_resource.encoder import Encoder
    from hwsd_resource.tagging.knowledge import DEFAULT_MODEL, DEFAULT_REVISION
    from hwsd_resource.vector_cache import VectorCache

    if not arguments.out and (arguments.model or arguments.inventory):
        raise InputError("with --model or --inventory, name the new tagger's file with --out")
    out = arguments.out or Path(locations.TAGGER)
    if out.suffix != ".safetensors":
        raise InputError(f"{out} must end in .safetensors")
    revision = None if arguments.model else DEFAULT_REVISION
    cache = VectorCache(Encoder(arguments.model or DEFAULT_MODEL, device, revision=revision))
    library = corpora.open_library(arguments)
    train, dev = materials(library, [])
    cache.fill([*train.passages, *dev.passages])
    if PartialState().is_main_process:
        data, held_out = (encode_material(material, cache) for material in (train, dev))
        knowledge = fit(data, held_out, library.lexicon, cache.encoder)
        knowledge.save(out)
        print(f"Wrote {out}, with references for {len(set(knowledge.keys)):,} senses")
