"""``dictionary.tsv``: the headwords of each entry."""

import re
from pathlib import Path

import pandas as pd

from hwsd_builders.annotations.cells import NONE, description, normal_id
from hwsd_builders.annotations.reader import TableReader, as_frame
from hwsd_resource._io.spreadsheets import Row
from hwsd_resource.errors import InputError
from hwsd_resource.store.frames import records

Headwords = dict[str, dict[str, int]]  # by entry, each headword's number


def read_dictionary(reader: TableReader, paths: list[Path]) -> pd.DataFrame:
    """The columns entry, headword, kind, label, and the headword's number in its entry."""

    def parse(row: Row) -> Row:
        headword = normal_id(row["headword"])
        if headword in ("", NONE):
            raise InputError("give the headword a number or a name other than none")
        entry = reader.lexicon.entry(row["lemma"], row["pos"])
        return {"entry": entry, "headword": headword, **description(row)}

    rows = reader.read(paths, parse, ["lemma", "pos", "headword"], ["kind", "label"])
    rows = reader.unique(rows, ["entry", "headword"], ["kind", "label"])
    rows.sort(key=lambda row: (row["entry"], _natural_order(row["headword"])))
    labelled: dict[tuple[str, str], Row] = {}
    for row in rows:
        first = labelled.setdefault((row["entry"], row["label"].lower()), row)
        if row["label"] and first is not row:
            reader.faults.add(row["where"], f"same label as {first['where']}; tell them apart")
    frame = as_frame(rows, ["entry", "headword", "kind", "label"])
    return frame.assign(number=frame.groupby("entry").cumcount() + 1)


def headwords_of(dictionary: pd.DataFrame) -> Headwords:
    """The dictionary's table, arranged for looking up one entry."""
    headwords: Headwords = {}
    for entry, headword, number in records(dictionary, "entry", "headword", "number"):
        headwords.setdefault(entry, {})[headword] = number
    return headwords


def _natural_order(text: str) -> list[tuple[int, str]]:
    """Sorts 2 before 10."""
    return [(len(part) if part.isdecimal() else 0, part) for part in re.split(r"(\d+)", text)]
