"""Stage 1: two independent passes over every polysemous entry."""

import random
from pathlib import Path

from labelling.sheets import Entries, describe, sections, write_sheet

PASSES = ("headwords", "origins")
BATCH_ENTRIES = 1000


def write_sheets(entries: Entries, work: Path) -> None:
    for screening_pass in PASSES:
        names = [name for name, senses in entries.items() if len(senses) > 1]
        if screening_pass == "origins":
            # Other neighbours and page positions, so that the passes do not tire in the same places.
            lemmas = sorted({name[:-2] for name in names})
            random.Random(0).shuffle(lemmas)
            rank = {lemma: i for i, lemma in enumerate(lemmas)}
            names.sort(key=lambda name: rank[name[:-2]])
        for number, start in enumerate(range(0, len(names), BATCH_ENTRIES), 1):
            blocks = {
                name: f"{name}: " + " | ".join(describe(s, 2, 0) for s in entries[name])
                for name in names[start : start + BATCH_ENTRIES]
            }
            folder = work / f"{screening_pass}-{number:02d}"
            write_sheet(folder, [f"screen-{screening_pass}", "screen"], blocks)


def read_answer(
    entries: Entries, names: list[str], lines: list[str]
) -> tuple[list[list[str]], list[str]]:
    """The record of a batch, with a row for every entry, and the answer's faults."""
    faults = [
        f"section heading '## {number}' is missing"
        for number in range(1, len(sections(names)) + 1)
        if f"## {number}" not in lines
    ]
    verdicts = dict.fromkeys(names, "whole")
    for line in lines:
        if line.startswith("#"):
            continue
        name, _, rest = line.partition(" ")
        groups = [group.split() for group in rest.split("|")]
        if name not in verdicts:
            faults.append(f"{line!r}: no such entry on the sheet")
        elif not all(groups) or sorted(n for group in groups for n in group) != sorted(
            str(sense["sense_number"]) for sense in entries[name]
        ):
            faults.append(f"{line!r}: give each of its {len(entries[name])} senses exactly once")
        elif len(groups) > 1:
            verdicts[name] = " | ".join(" ".join(group) for group in groups)
    rows = [[name[:-2], name[-1], verdict] for name, verdict in verdicts.items()]
    return [["lemma", "pos", "groups"], *rows], faults
