"""Write a stage's sheets, or check one batch's answer and add it to the annotations."""

import argparse
import sys
from pathlib import Path

from filelock import FileLock

from hwsd_builders.wordnets.snapshot import load_snapshot
from hwsd_resource import locations
from hwsd_resource._io.spreadsheets import format_rows, read_rows
from hwsd_resource.identifiers.entries import Entry
from labelling.linking import Link, LinkDisputed
from labelling.sentences import MoreSentences, Sentences
from labelling.sheets import answer_lines, by_entry, sections
from labelling.stages import Annotate, Dictionary, Group, Rows, Screen, Stage

STAGES = {
    "screen": Screen,
    "dictionary": Dictionary,
    "annotate": Annotate,
    "group": Group,
    "sentences": Sentences,
    "more-sentences": MoreSentences,
    "link": Link,
    "link-disputed": LinkDisputed,
}


def check_answer(stage: Stage, names: list[str], text: str) -> tuple[Rows, list[str]]:
    """The rows for every entry of a batch, and the answer's faults."""
    faults = []
    if stage.sparse:
        headings = (f"## {number}" for number in range(1, len(sections(names)) + 1))
        lines = set(map(str.strip, text.splitlines()))
        faults += [f"the heading {line!r} is missing" for line in headings if line not in lines]
    answers: dict[str, list[str]] = {}
    for name, parts in answer_lines(text):
        if name not in names or answers.setdefault(name, parts) != parts:
            faults.append(f"{name}: not on the sheet, or answered twice")
    rows = []
    for name in names:
        try:
            answered = name in answers
            rows += stage.rows(name, answers[name]) if answered else stage.rows_if_unanswered(name)
        except ValueError as error:
            faults.append(f"{name}: {error}")
    return rows, faults


def add_to_record(stage: Stage, path: Path, rows: Rows) -> None:
    """Replace the rows of the batch's entries, and keep the file in WordNet's order."""
    order = {name: rank for rank, name in enumerate(stage.entries)}

    def rank(row: list[str]) -> int:
        return order[Entry.of_key(row[0]) if "%" in row[0] else f"{row[0]}.{row[1]}"]

    if path.exists():
        answered = set(map(rank, rows))
        old = ([row[name] for name in stage.columns] for row in read_rows(path, stage.columns))
        rows = rows + [row for row in old if rank(row) not in answered]
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(format_rows([[stage.notice], stage.columns, *sorted(rows, key=rank)]))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m labelling", description=__doc__)
    parser.add_argument("stage", choices=STAGES)
    parser.add_argument("work", type=Path, help="a scratch folder, with a folder per batch")
    parser.add_argument("--accept", metavar="BATCH", help="read WORK/BATCH/answer.txt")
    parser.add_argument("--annotations", type=Path, default=Path(locations.ANNOTATIONS))
    parser.add_argument("--wordnet", type=Path, help="Princeton's files, for derivation pointers")
    arguments = parser.parse_args()
    entries = by_entry(load_snapshot().to_pylist())
    stage = STAGES[arguments.stage](entries, arguments.annotations, arguments.wordnet)
    if not arguments.accept:
        stage.write_sheets(arguments.work)
        return

    batch = arguments.work / arguments.accept
    names = (batch / "entries").read_text("utf-8").splitlines()
    rows, faults = check_answer(stage, names, (batch / "answer.txt").read_text("utf-8"))
    if faults:
        sys.exit("\n".join(faults))
    with FileLock(arguments.work / "record.lock"):
        add_to_record(stage, stage.record_of(arguments.accept), rows)
    print(f"accepted {len(names)} entries")


if __name__ == "__main__":
    main()
