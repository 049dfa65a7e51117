from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from hwsd_cli import common, corpora, training
from hwsd_resource import InputError
from hwsd_resource.inventory import parquet_path

STEPS = ("corpora", "systems", "probe", "classifiers", "trained", "tagger", "cohesion")
QUICK_MODEL = "sentence-transformers/all-MiniLM-L6-v2"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "path", nargs="?", type=Path, metavar="PATH", help="the same as --inventory"
    )
    parser.add_argument(
        "--previous", type=Path, metavar="PATH", help="also check that this release's ids are kept"
    )
    corpora.add_sources(parser)
    common.add_json(parser)
    experiments = parser.add_argument_group("the paper's experiments, which --gpu or --cpu runs")
    common.add_device(experiments)
    experiments.add_argument(
        "--model", action="append", metavar="NAME", help=f"repeatable; {common.MODEL_HELP}"
    )
    experiments.add_argument(
        "--only",
        action="append",
        choices=STEPS,
        metavar="STEP",
        help=f"repeatable: {', '.join(STEPS)}",
    )
    experiments.add_argument(
        "--system",
        action="append",
        type=Path,
        metavar="DIR",
        help="repeatable: a folder that `train` wrote, for the step `trained`",
    )
    experiments.add_argument("--test", metavar="CORPUS", help="test on this, not on our split")
    experiments.add_argument("--quick", action="store_true", help="a small model, trained briefly")
    experiments.add_argument(
        "--seed", type=training.seed, default=0, help="of the training (default: 0)"
    )
    experiments.add_argument(
        "--out", type=Path, default=Path("validation"), metavar="DIR", help="default: validation"
    )


def run(arguments: Namespace) -> int:
    if arguments.device:
        common.check_device(arguments)
    elif arguments.model or arguments.only or arguments.test or arguments.quick or arguments.system:
        raise InputError("the experiments need --gpu or --cpu")
    path = arguments.inventory = arguments.path or arguments.inventory
    faults = [
        {"code": code, "message": message}
        for code, message in _data_faults(path, arguments.previous)
    ]
    if arguments.device and not faults:
        return _experiments(arguments)
    if arguments.json:
        common.print_json({"valid": not faults, "faults": faults})
    else:
        for fault in faults:
            print(fault["code"], fault["message"])
        verdict = f"{len(faults) or 'no'} fault{'s' * (len(faults) != 1)}"
        print(f"{path or 'The bundled inventory'}: {verdict}")
    return int(bool(faults))


def _experiments(arguments: Namespace) -> int:
    from hwsd_evaluation.experiments.report import as_markdown, write_report
    from hwsd_evaluation.experiments.suite import Suite

    arguments.out.mkdir(parents=True, exist_ok=True)  # fail now, not after the work
    models = arguments.model or [QUICK_MODEL if arguments.quick else "bert"]
    catalogue = corpora.open_catalogue(arguments)
    systems, quick = arguments.system or [], arguments.quick
    suite = Suite(
        catalogue, models, arguments.device, arguments.test, arguments.seed, quick, systems
    )
    wanted = set(arguments.only or set(STEPS) - {"trained", "tagger" if quick else ""})
    wanted |= {"trained"} if systems else set()
    report = suite.run([step for step in STEPS if step in wanted], common.progress)
    if report is None:
        return 0
    valid = all(threshold["passed"] is not False for threshold in report["thresholds"])
    report = {"valid": valid, "faults": [], **report}
    write_report(report, arguments.out)
    if arguments.json:
        common.print_json(report)
    else:
        print(as_markdown(report))
    common.progress(f"Wrote {arguments.out / 'report.html'}")
    return int(not valid)


def _data_faults(path: Path | None, previous: Path | None) -> Iterator[tuple[str, str]]:
    from hwsd_builders.audit.checks import check_inventory, check_stability
    from hwsd_builders.wordnets.snapshot import load_snapshot
    from hwsd_exports.checks import check_contents, check_files
    from hwsd_exports.release import CHECKSUMS

    release = path if path and path.is_dir() else None
    if not (release and (release / CHECKSUMS).exists()):
        parquet_path(path)  # a wrong path is a mistake, not a fault of the data
    older = common.load_inventory(previous) if previous else None
    if release:
        yield from check_files(release)
    try:
        table = common.load_inventory(path)
    except InputError as error:
        yield "E100", str(error)
        return
    yield from check_inventory(table, load_snapshot())
    if older is not None:
        yield from check_stability(older, table)
    if release:
        common.progress("Reading every export back")
        yield from check_contents(table, release)
