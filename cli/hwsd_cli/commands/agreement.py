from argparse import ArgumentParser, Namespace
from typing import Any

from hwsd_cli import common
from hwsd_resource._io.display import markdown_table
from hwsd_resource.enums import POS_NAMES


def add_arguments(parser: ArgumentParser) -> None:
    common.add_annotations(parser)
    common.add_json(parser)


def run(arguments: Namespace) -> None:
    from hwsd_builders.agreement import disputed, summarise
    from hwsd_builders.annotations.folder import read_annotations
    from hwsd_builders.wordnets.snapshot import load_snapshot
    from hwsd_resource.store.lexicon import Lexicon
    from hwsd_resource.store.traversal import rows

    wordnet = load_snapshot()
    annotations = read_annotations(arguments.annotations, Lexicon(wordnet))
    votes: dict[str, dict[str, str]] = {}
    for key, name, headword in disputed(annotations.votes)[
        ["sense_key", "annotator", "headword"]
    ].values:
        votes.setdefault(key, {})[name] = headword
    report = {
        "labelling": annotations.metadata.labelling,
        **summarise(annotations.votes),
        "disputed": [
            {"sense_key": key, "definition": definition, "votes": votes[key]}
            for key, definition in rows(wordnet, ["sense_key", "definition"])
            if key in votes
        ],
    }
    if arguments.json:
        common.print_json(report)
    else:
        _print(report, annotations.metadata.annotators)


def _print(report: dict[str, Any], kinds: dict[str, str]) -> None:
    scopes = {"all": report["overall"], **{POS_NAMES[p]: k for p, k in report["by_pos"].items()}}
    kappas = [
        (
            name,
            scope["entries"],
            scope["senses"],
            None if scope["kappa"] is None else f"{scope['kappa']:.3f}",
            scope["interval"] and "{:.3f} to {:.3f}".format(*scope["interval"]),
        )
        for name, scope in scopes.items()
    ]
    print(f"Fleiss' kappa on the overlap ({report['labelling']})\n")
    print(markdown_table(("PoS", "Entries", "Senses", "Kappa", "95% interval"), kappas))
    if list(kinds.values()).count("model") > 1:
        print("\nRuns of one model agree far more than people do: this is no measure of quality.")
    annotators = [
        (a["annotator"], kinds[a["annotator"]], a["senses"], a["compared"], a["percent"])
        for a in report["annotators"]
    ]
    header = ("Annotator", "Kind", "Senses", "With a majority", "Agrees with it, %")
    print(f"\n{markdown_table(header, annotators)}\n\nDisputed senses: {len(report['disputed']):,}")
    for sense in report["disputed"]:
        tally = ", ".join(f"{name}: {headword}" for name, headword in sense["votes"].items())
        print(f"{sense['sense_key']}  ({tally})  {sense['definition']}")
