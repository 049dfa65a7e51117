from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from hwsd_cli import common, corpora
from hwsd_resource import InputError
from hwsd_resource._io.display import markdown_table

_LEVELS = {"fine": "senses", "homonym": "homonyms", "ambiguous": "homonyms, HA only"}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("gold", metavar="GOLD", help=f"a key file, or {corpora.CORPUS_HELP}")
    parser.add_argument(
        "predicted", type=Path, metavar="PREDICTED", help="a key file of sense keys or homonym ids"
    )
    corpora.add_sources(parser)
    common.add_json(parser)


def run(arguments: Namespace) -> None:
    from hwsd_resource._io.collector import without_collector

    with without_collector():
        report = _report(arguments)
    (common.print_json if arguments.json else _print)(report)


def _report(arguments: Namespace) -> dict[str, Any]:
    from hwsd_evaluation.corpora.key_files import read_keys
    from hwsd_evaluation.scoring.scores import first_senses, score, score_parts

    answers = {name: answer.keys for name, answer in read_keys(arguments.predicted).items()}
    catalogue = corpora.open_catalogue(arguments, glosses=False)
    instances, lexicon = catalogue.gold(arguments.gold), catalogue.lexicon
    report = score(instances, answers, lexicon)
    if not report["homonym"]["answered"]:
        raise InputError(
            f"{arguments.predicted} answers no instance of {arguments.gold}; its lines should "
            f"look like '{instances[0].id} {instances[0].gold[0]}'"
        )
    baseline = score(instances, first_senses(instances, lexicon), lexicon)
    report["first_sense"] = {level: baseline[level] for level in _LEVELS}
    report["parts"] = score_parts(instances, answers, lexicon)
    return report


def _print(report: dict[str, Any]) -> None:
    fields = ("instances", "answered", "precision", "recall", "f1")
    rows = [
        (
            title,
            *(report[level][field] for field in fields),
            report[level]["interval"] and "{:.2f} to {:.2f}".format(*report[level]["interval"]),
            report["first_sense"][level]["f1"],
        )
        for level, title in _LEVELS.items()
    ]
    header = ("Level", "Instances", "Answered", "P", "R", "F1", "95% interval", "First sense")
    print(markdown_table(header, rows), end="\n\n")
    if report["parts"]:
        parts = {**report["parts"], "All": report}
        rows = [
            (t, *(part[level]["f1"] for part in parts.values())) for level, t in _LEVELS.items()
        ]
        print(markdown_table(("F1", *parts), rows), end="\n\n")
    for field, text in (
        ("unknown_keys", "Answers that the inventory lacks, counted as wrong"),
        ("unknown_ids", "Instance ids that the gold lacks, not scored"),
    ):
        if unknown := report[field]:
            print(f"{text}: {len(unknown):,}, such as {', '.join(unknown[:3])}")
    print(f"Signature: {report['signature']}")
