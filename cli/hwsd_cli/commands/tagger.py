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

    from hwsd_evaluation.experiments.tagger import materials
    from hwsd_evaluation.systems.vector_cache import VectorCache
    from hwsd_evaluation.training.tagger import encode_material, fit
    from hwsd_resource.tagging.encoder import Encoder
    from hwsd_resource.tagging.fitted import DEFAULT_MODEL, DEFAULT_REVISION

    if not arguments.out and (arguments.model or arguments.inventory):
        raise InputError("with --model or --inventory, name the new tagger's file with --out")
    out = arguments.out or Path(locations.TAGGER)
    if out.suffix != ".safetensors":
        raise InputError(f"{out} must end in .safetensors")
    revision = None if arguments.model else DEFAULT_REVISION
    cache = VectorCache(Encoder(arguments.model or DEFAULT_MODEL, device, revision=revision))
    catalogue = corpora.open_catalogue(arguments)
    train, dev = materials(catalogue, [])
    cache.fill([*train.passages, *dev.passages])
    if PartialState().is_main_process:
        data, held_out = (encode_material(material, cache) for material in (train, dev))
        knowledge = fit(data, held_out, catalogue.lexicon, cache.encoder)
        knowledge.save(out)
        print(f"Wrote {out}, with references for {len(set(knowledge.keys)):,} senses")
