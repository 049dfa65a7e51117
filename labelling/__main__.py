"""Write a stage's sheets, or check one batch's answer and add it to the annotations."""

import sys
from pathlib import Path

import click
from filelock import FileLock

from hwsd_cli import options
from hwsd_resource._io.collector import without_collector
from hwsd_resource._io.spreadsheets import format_rows, read_rows
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.inventory import parquet_path
from hwsd_resource.store.parquet import read_inventory
from labelling.audit import Audit, Confirm, Origins, Regroup
from labelling.describing import Describe, Kinds, MissedSounds, Shares, Sounds
from labelling.editions import Editions, EditionsDisputed, EditionsReview
from labelling.linking import Link, LinkDisputed
from labelling.sentences import MoreSentences, Sentences
from labelling.sheets import answer_lines, by_entry, sections
from labelling.stages import Annotate, Dictionary, Group, Rows, Screen, Sources, Stage

STAGES = {
    "screen": Screen,
    "dictionary": Dictionary,
    "annotate": Annotate,
    "group": Group,
    "sentences": Sentences,
    "more-sentences": MoreSentences,
    "link": Link,
    "link-disputed": LinkDisputed,
    "audit": Audit,
    "origins": Origins,
    "regroup": Regroup,
    "confirm": Confirm,
    "kinds": Kinds,
    "describe": Describe,
    "sounds": Sounds,
    "missed-sounds": MissedSounds,
    "shares": Shares,
    "editions": Editions,
    "editions-disputed": EditionsDisputed,
    "editions-review": EditionsReview,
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


def add_to_record(stage: Stage, rows: Rows) -> None:
    """Replace the rows of the batch's items, and keep the file in WordNet's order."""
    order = {name: rank for rank, name in enumerate(stage.entries)}
    order |= {Entry(name).lemma: rank for name, rank in order.items()}

    def rank(row: list[str]) -> int | str:
        if stage.of_other_editions:
            return row[0]
        cells = dict(zip(stage.columns, row, strict=True))
        if "sense_key" in cells:
            return order[Entry.of_key(cells["sense_key"])]
        return order[Entry.of(cells["lemma"], cells["pos"]) if "pos" in cells else cells["lemma"]]

    def item(row: list[str]) -> object:
        return row[0] if stage.columns[1] == "kind" else rank(row)

    path = stage.record()
    if path.exists():
        answered = set(map(item, rows))
        old = ([row[name] for name in stage.columns] for row in read_rows(path, stage.columns))
        rows = rows + [row for row in old if item(row) not in answered]
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(format_rows([[stage.notice], stage.columns, *sorted(rows, key=rank)]))


@click.command()
@click.argument("stage_name", metavar="STAGE", type=click.Choice(list(STAGES)))
@click.argument("work", type=options.PATH)
@click.option("--accept", metavar="BATCH", help="Read WORK/BATCH/answer.txt.")
@click.option("--wordnet", type=options.PATH, help="Princeton's files, for derivation pointers.")
@click.option("--cmudict", type=options.PATH, help="cmudict.dict.xz, for variants.")
@click.option("--edition", "editions", multiple=True, help="A later wordnet; the latest last.")
@options.annotations
@options.inventory_file
def main(
    stage_name: str,
    work: Path,
    accept: str | None,
    wordnet: Path,
    cmudict: Path,
    editions: tuple[str, ...],
    annotations: Path,
    inventory: Path | None,
) -> None:
    """Write a stage's sheets to the scratch folder WORK, or accept one batch's answer."""
    with without_collector():
        entries = by_entry(read_inventory(parquet_path(inventory)).to_pylist())
    labeller = (accept or "").rpartition("-")[0]
    stage = STAGES[stage_name](entries, annotations, Sources(wordnet, cmudict, editions), labeller)
    if not accept:
        stage.write_sheets(work)
        return

    names = (work / accept / "entries").read_text("utf-8").splitlines()
    rows, faults = check_answer(stage, names, (work / accept / "answer.txt").read_text("utf-8"))
    if faults:
        sys.exit("\n".join(faults))
    with FileLock(work / "record.lock"):
        add_to_record(stage, rows)
    print(f"accepted {len(names)} items")


if __name__ == "__main__":
    main(prog_name="python -m labelling")
