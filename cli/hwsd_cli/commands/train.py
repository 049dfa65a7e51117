from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hwsd_cli import common, corpora, training
from hwsd_resource import InputError

if TYPE_CHECKING:
    from hwsd_evaluation.corpora.catalogue import Catalogue
    from hwsd_evaluation.corpora.corpus import Corpus

GLOSS_MODEL = "google-bert/bert-base-uncased"
_FEW_DEV_INSTANCES = 50


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "system",
        choices=("wsd", "hd", "lmgc", "lmgc-m"),
        help="a classifier of senses (wsd) or homonyms (hd) on a frozen encoder, or a gloss "
        "classifier, which fine-tunes it",
    )
    parser.add_argument(
        "--model", metavar="NAME", help=f"{common.MODEL_HELP}; lmgc's default is {GLOSS_MODEL}"
    )
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="a new folder")
    parser.add_argument(
        "--level", choices=corpora.LEVELS, help="what lmgc learns to tell apart (default: sense)"
    )
    parser.add_argument(
        "--train", metavar="CORPUS", help="default: our split's, or for lmgc its part of SemCor"
    )
    parser.add_argument(
        "--dev", metavar="CORPUS", help="default: our split's, or for lmgc semeval2007"
    )
    parser.add_argument(
        "--test", metavar="CORPUS", help="also keep this corpus's text out of training"
    )
    parser.add_argument(
        "--max-per-word", type=training.count, metavar="N", help="instances of one entry"
    )
    parser.add_argument(
        "--max-wrong", type=training.count, metavar="N", help="wrong candidates of one instance"
    )
    training.add_settings(parser, "10, or 3 for lmgc")
    common.add_device(parser)
    corpora.add_sources(parser)
    common.add_json(parser)


def run(arguments: Namespace) -> None:
    from hwsd_resource._io.atomic import check_replaceable, require_empty

    frozen = arguments.system in ("wsd", "hd")
    if frozen and (arguments.level or arguments.learning_rate or arguments.max_instances):
        raise InputError("--level, --learning-rate and --max-instances are for lmgc and lmgc-m")
    check_replaceable(arguments.out)
    require_empty(arguments.out)
    device = common.check_device(arguments)
    outcome = (_train_frozen if frozen else _train_gloss)(arguments, device)
    if outcome is None:  # a helper process
        return
    record, summary = outcome
    if arguments.json:
        common.print_json(record)
    else:
        print(f"Wrote {arguments.out}: {summary}.")


def _train_frozen(arguments: Namespace, device: str) -> tuple[dict[str, Any], str] | None:
    from accelerate import PartialState

    from hwsd_evaluation.corpora.corpus import joined
    from hwsd_evaluation.systems.classifier import EPOCHS, Task, train
    from hwsd_evaluation.systems.encoded import encode
    from hwsd_evaluation.systems.saved import FrozenSystem, save_system
    from hwsd_evaluation.systems.vector_cache import VectorCache
    from hwsd_resource.tagging.encoder import Encoder

    catalogue = corpora.open_catalogue(arguments)
    task = Task(arguments.system, catalogue.lexicon)
    encoder = Encoder(arguments.model or "bert", device)
    cache = VectorCache(encoder)
    dev = catalogue.corpus(arguments.dev or "dev")
    corpus = _without_leaks(
        catalogue.corpus(arguments.train or "train"), [dev], catalogue, arguments
    )
    cache.fill(joined("needed", [corpus, dev]).of_entries(task.candidates).passages)
    if not PartialState().is_main_process:
        return None
    encoder.unload()
    data, held_out = (encode(cache, part, task.candidates) for part in (corpus, dev))
    epochs = arguments.epochs or EPOCHS
    classifier, record = train(task, data, held_out, encoder.device, epochs, arguments.seed)
    record |= {"train": corpus.name, "dev": dev.name, "seed": arguments.seed}
    system = FrozenSystem(classifier, encoder)
    save_system(system, arguments.system, catalogue.lexicon, record, arguments.out)
    return record, f"{max(record['dev_accuracy']):.2f}% right on the ambiguous dev instances"


def _train_gloss(arguments: Namespace, device: str) -> tuple[dict[str, Any], str] | None:
    from hwsd_evaluation.systems.gloss_network import check_model
    from hwsd_evaluation.systems.saved import save_system
    from hwsd_evaluation.training.fine_tuning import accelerator_for, workplace
    from hwsd_evaluation.training.gloss import MASKED_SHARE, Plan, train
    from hwsd_resource.tagging.encoder import Encoder

    method, out = arguments.system, arguments.out.resolve()
    encoder = Encoder(arguments.model or GLOSS_MODEL, device)
    check_model(encoder, language_model=bool(MASKED_SHARE[method]))
    accelerator = accelerator_for(encoder)
    catalogue = corpora.open_catalogue(arguments)
    dev = catalogue.corpus(arguments.dev or "semeval2007")
    ours = [] if arguments.train else [catalogue.corpus("dev"), catalogue.corpus("test")]
    whole = catalogue.corpus(arguments.train or "semcor")
    corpus = _without_leaks(whole, [dev, *ours], catalogue, arguments)
    settings, caps = training.settings_of(arguments), (arguments.max_per_word, arguments.max_wrong)
    plan = Plan(method, arguments.level or "sense", corpus, dev, settings, *caps)
    homonymous = sum(instance.entry in catalogue.lexicon.homonymous for instance in dev.instances)
    if plan.level == "homonym" and 0 < homonymous < _FEW_DEV_INSTANCES and not arguments.dev:
        common.progress(f"{dev.name} has only {homonymous} HA instances; --dev dev has many more.")

    checkpoints = out.with_name(f"{out.name}.unfinished")
    with workplace(checkpoints, accelerator):
        system, record = train(plan, encoder, catalogue.lexicon, accelerator, checkpoints)
        if not accelerator.is_main_process:
            return None
        save_system(system, method, catalogue.lexicon, record, out)
    best = record["best_epoch"]
    return record, f"epoch {best}, with a dev loss of {record['dev_loss'][best - 1]:.4f}"


def _without_leaks(
    whole: Corpus, held_out: list[Corpus], catalogue: Catalogue, arguments: Namespace
) -> Corpus:
    from hwsd_evaluation.corpora.split import without_leaks

    tests = [catalogue.corpus(arguments.test, need_gold=False)] if arguments.test else []
    corpus = without_leaks(whole, [*held_out, *tests])
    if dropped := len(whole.sentences) - len(corpus.sentences):
        common.progress(f"Left out {dropped:,} training sentences that the dev or test text has.")
    return corpus
