"""The tables of choices about single senses: votes, and groups for U2."""

from pathlib import Path

import pandas as pd

from hwsd_builders.annotations.cells import NONE, description, normal_id
from hwsd_builders.annotations.dictionary import Headwords
from hwsd_builders.annotations.files import Files
from hwsd_builders.annotations.reader import TableReader, as_frame
from hwsd_resource._io.spreadsheets import Row
from hwsd_resource.errors import InputError


def read_votes(reader: TableReader, files: Files, headwords: Headwords) -> pd.DataFrame:
    """The columns sense_key, annotator, entry, headword, and its number, which is 0 for none."""

    def parse(row: Row) -> Row | None:
        sense = reader.sense(row)
        return with_headword(sense, row["headword"], headwords) if row["headword"] else None

    rows = [
        {**row, "annotator": annotator}
        for annotator, paths in files.items()
        for row in reader.read(paths, parse, ["sense_key", "headword"])
    ]
    rows = reader.unique(rows, ["sense_key", "annotator"], ["headword"])
    numbers = [headwords[row["entry"]].get(row["headword"], 0) for row in rows]
    frame = as_frame(rows, ["sense_key", "annotator", "entry", "headword"])
    return frame.assign(number=pd.Series(numbers, dtype=int))


def read_u2(reader: TableReader, paths: list[Path]) -> pd.DataFrame:
    """The columns sense_key, entry, group, kind and label."""

    def parse(row: Row) -> Row | None:
        sense = reader.sense(row)
        if row["group"]:
            return {**sense, "group": normal_id(row["group"]), **description(row)}
        if row["kind"] or row["label"]:
            raise InputError("this row has a kind or a label but no group")
        return None

    rows = reader.read(paths, parse, ["sense_key", "group"], ["kind", "label"])
    rows = reader.unique(rows, ["sense_key"], ["group", "kind", "label"])
    for name in ("kind", "label"):
        reader.unique([row for row in rows if row[name]], ["entry", "group"], [name])
    return as_frame(rows, ["sense_key", "entry", "group", "kind", "label"])


def with_headword(sense: Row, written: str, headwords: Headwords) -> Row:
    """A sense's row with the headword that was written for it, which its entry must have."""
    known = headwords.get(sense["entry"])
    if not known:
        raise InputError(f"{sense['entry']} is not in the dictionary; add its headwords there")
    headword = written if written in known else normal_id(written)
    if headword not in known and headword != NONE:
        raise InputError(
            f"unknown headword {written!r} for {sense['entry']}; use {', '.join(known)} or {NONE}"
        )
    return {**sense, "headword": headword}
