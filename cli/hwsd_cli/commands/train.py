from argparse import ArgumentParser, Namespace
from pathlib import Path

from hwsd_cli import common, corpora
from hwsd_resource import InputError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "system", choices=("wsd", "hd"), help="the paper's classifier of senses, or of homonyms"
    )
    parser.add_argument("--model", default="bert", metavar="NAME", help=common.MODEL_HELP)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="a new folder")
    parser.add_argument("--train", default="train", metavar="CORPUS", help="default: our split's")
    parser.add_argument("--dev", default="dev", metavar="CORPUS", help="default: our split's")
    parser.add_argument(
        "--test", metavar="CORPUS", help="also keep this corpus's text out of training"
    )
    parser.add_argument("--epochs", type=int, default=10, help="default: 10")
    parser.add_argument("--seed", type=int, default=0, help="default: 0")
    common.add_device(parser)
    corpora.add_sources(parser)
    common.add_json(parser)


def run(arguments: Namespace) -> None:
    device = common.check_device(arguments)
    from accelerate import PartialState

    from hwsd_evaluation.classifier import Task, train
    from hwsd_evaluation.corpus import joined
    from hwsd_evaluation.encoded import encode
    from hwsd_evaluation.saved_systems import save_system
    from hwsd_evaluation.split import without_leaks
    from hwsd_resource.encoder import Encoder
    from hwsd_resource.files import check_replaceable, require_empty
    from hwsd_resource.vector_cache import VectorCache

    if arguments.epochs < 1:
        raise InputError("--epochs must be at least 1")
    check_replaceable(arguments.out)
    require_empty(arguments.out)
    library = corpora.open_library(arguments)
    task, cache = (
        Task(arguments.system, library.lexicon),
        VectorCache(Encoder(arguments.model, device)),
    )
    whole, dev = library.corpus(arguments.train), library.corpus(arguments.dev)
    tests = [library.corpus(arguments.test, need_gold=False)] if arguments.test else []
    corpus = without_leaks(whole, [dev, *tests])
    if dropped := len(whole.sentences) - len(corpus.sentences):
        common.progress(f"Left out {dropped:,} training sentences that the dev or test text has.")

    cache.fill(joined("needed", [corpus, dev]).of_entries(task.candidates).passages)
    if not PartialState().is_main_process:
        return
    cache.encoder.unload()
    data, held_out = (encode(cache, part, task.candidates) for part in (corpus, dev))
    classifier, record = train(
        task, data, held_out, cache.encoder.device, arguments.epochs, arguments.seed
    )
    record |= {"train": whole.name, "dev": dev.name, "seed": arguments.seed}
    save_system(classifier, cache.encoder, record, arguments.out)
    if arguments.json:
        common.print_json(record)
    else:
        best = max(record["dev_accuracy"])
        print(f"Wrote {arguments.out}: {best:.2f}% right on the ambiguous dev instances.")
