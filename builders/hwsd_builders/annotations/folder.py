"""Read an annotations folder into tables, and refuse it whole if any row is wrong."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from hwsd_builders.annotations import settings
from hwsd_resource._io.faults import Faults
from hwsd_resource._io.spreadsheets import SUFFIXES, Row, read_rows
from hwsd_resource.enums import Kind
from hwsd_resource.errors import InputError
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.lexicon import Lexicon
from hwsd_resource.store.metadata import Metadata

NONE = "none"
ANNOTATORS = "annotators"
TABLES = ("dictionary", "u2", "corrections")
LEDGER = "ids.tsv"
_OTHER_SPREADSHEETS = (".xls", ".ods", ".numbers", ".xlsm")


@dataclass(frozen=True)
class Annotations:
    """Each table is sorted, and has the file and line of each row in ``where``."""

    metadata: Metadata
    files: list[Path]
    dictionary: pd.DataFrame  # entry, headword, kind, label, number
    votes: pd.DataFrame  # sense_key, annotator, entry, headword, number (0 for none)
    u2: pd.DataFrame  # sense_key, entry, group, kind, label
    corrections: pd.DataFrame  # sense_key, entry, headword, author, reason


def read_annotations(folder: Path, lexicon: Lexicon) -> Annotations:
    metadata = settings.read_settings(folder)
    reader = _Reader(lexicon)
    tables = reader.find_files(folder, TABLES, f"name it after one of {', '.join(TABLES)}")
    sheets = reader.find_files(
        folder / ANNOTATORS,
        list(metadata.annotators),
        f'declare its annotator under [annotators] in {settings.FILE_NAME}, as "person" or "model"',
    )
    if not tables["dictionary"]:
        reader.faults.add(folder / "dictionary.tsv", "the file is missing")
    dictionary = reader.dictionary(tables["dictionary"])
    reader.faults.raise_any()  # a broken dictionary would make every vote look wrong

    votes = reader.votes(sheets)
    u2 = reader.u2(tables["u2"])
    corrections = reader.corrections(tables["corrections"])
    reader.faults.raise_any()
    files = [path for paths in (*tables.values(), *sheets.values()) for path in paths]
    files.append(folder / settings.FILE_NAME)
    return Annotations(metadata, files, dictionary, votes, u2, corrections)


def normal_id(text: str) -> str:
    """A headword's or a group's id. Spreadsheets turn 2 into 2.0 or 2,00."""
    number = re.fullmatch(r"0*([0-9]+)(?:[.,]0+)?", text)
    return number[1] if number else text.lower()


def _natural_order(text: str) -> list[tuple[int, str]]:
    return [(len(part) if part.isdecimal() else 0, part) for part in re.split(r"(\d+)", text)]


def _kind(text: str) -> str:
    if text.lower() not in ("", *list(Kind)):
        raise InputError(f"unknown kind {text!r}; use {', '.join(list(Kind))}")
    return text.lower()


def _label(text: str) -> str:
    label = " ".join(text.split())
    if re.search(r"[\x00-\x1f\x7f-\x9f\ufffe\uffff]", label):
        raise InputError(f"the label {text!r} holds a control character; remove it")
    return label


class _Reader:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.faults = Faults()
        self.numbers: dict[str, dict[str, int]] = {}

    def find_files(self, folder: Path, stems: Sequence[str], fix: str) -> dict[str, list[Path]]:
        """Files by their name up to the first dot: ana.tsv and ana.2.xlsx are both Ana's."""
        found: dict[str, list[Path]] = {stem: [] for stem in stems}
        for path in sorted(folder.glob("*")):
            stem, suffix = path.name.lower().partition(".")[0], path.suffix.lower()
            if path.name.startswith((".", "~$")) or path.name == LEDGER or stem == "readme":
                continue
            if path.is_dir() and folder.name == ANNOTATORS:
                self.faults.add(path, f"folders are not read; move its files up to {folder}")
            elif suffix in _OTHER_SPREADSHEETS:
                self.faults.add(path, "this format is not read; save it as .xlsx, .csv or .tsv")
            elif suffix in SUFFIXES and stem in found:
                found[stem].append(path)
            elif suffix in SUFFIXES:
                self.faults.add(path, f"this file would not be read; {fix}, or move it away")
        return found

    def dictionary(self, paths: list[Path]) -> pd.DataFrame:
        def parse(row: Row) -> Row:
            headword = normal_id(row["headword"])
            if headword in ("", NONE):
                raise InputError("give the headword a number or a name other than none")
            entry = self.lexicon.entry(row["lemma"], row["pos"])
            return {"entry": entry, "headword": headword, **_description(row)}

        rows = self._read(paths, ["lemma", "pos", "headword"], ["kind", "label"], parse)
        rows = self._unique(rows, ["entry", "headword"], ["kind", "label"])
        rows.sort(key=lambda row: (row["entry"], _natural_order(row["headword"])))
        labels: dict[tuple[str, str], Row] = {}
        for row in rows:
            siblings = self.numbers.setdefault(row["entry"], {})
            siblings[row["headword"]] = len(siblings) + 1
            first = labels.setdefault((row["entry"], row["label"].lower()), row)
            if row["label"] and first is not row:
                self.faults.add(row["where"], f"same label as {first['where']}; tell them apart")
        return self._numbered(_frame(rows, ["entry", "headword", "kind", "label"]))

    def votes(self, sheets: dict[str, list[Path]]) -> pd.DataFrame:
        rows = [
            {**row, "annotator": annotator}
            for annotator, paths in sheets.items()
            for row in self._read(paths, ["sense_key", "headword"], [], self._vote)
        ]
        rows = self._unique(rows, ["sense_key", "annotator"], ["headword"])
        return self._numbered(_frame(rows, ["sense_key", "annotator", "entry", "headword"]))

    def u2(self, paths: list[Path]) -> pd.DataFrame:
        def parse(row: Row) -> Row | None:
            sense = self._sense(row)
            group = normal_id(row["group"])
            return {**sense, "group": group, **_description(row)} if group else None

        rows = self._read(paths, ["sense_key", "group"], ["kind", "label"], parse)
        rows = self._unique(rows, ["sense_key"], ["group", "kind", "label"])
        for name in ("kind", "label"):
            self._unique([row for row in rows if row[name]], ["entry", "group"], [name])
        return _frame(rows, ["sense_key", "entry", "group", "kind", "label"])

    def corrections(self, paths: list[Path]) -> pd.DataFrame:
        def parse(row: Row) -> Row | None:
            if not row["headword"] and row["reason"]:
                raise InputError("this correction has a reason but no headword")
            vote = self._vote(row, anywhere=True)
            if vote and not (row["author"] and row["reason"]):
                raise InputError("a correction needs its author and its reason")
            return vote and {**vote, "author": row["author"], "reason": row["reason"]}

        rows = self._read(paths, ["sense_key", "headword", "author", "reason"], [], parse)
        rows = self._unique(rows, ["sense_key"], ["headword"])
        return _frame(rows, ["sense_key", "entry", "headword", "author", "reason"])

    def _sense(self, row: Row) -> Row:
        key = self.lexicon.key(row["sense_key"])
        return {"sense_key": key, "entry": Entry.of_key(key)}

    def _vote(self, row: Row, anywhere: bool = False) -> Row | None:
        """None for a blank. With ``anywhere``, none is allowed outside the dictionary too."""
        sense, headword = self._sense(row), normal_id(row["headword"])
        if not headword:
            return None
        known = self.numbers.get(sense["entry"], {})
        if not known and not (anywhere and headword == NONE):
            raise InputError(f"{sense['entry']} is not in the dictionary; add its headwords there")
        if headword not in (*known, NONE):
            raise InputError(
                f"unknown headword {row['headword']!r} for {sense['entry']}; "
                f"use {', '.join(known)} or {NONE}"
            )
        return {**sense, "headword": headword}

    def _read(
        self,
        paths: list[Path],
        required: list[str],
        optional: list[str],
        parse: Callable[[Row], Row | None],
    ) -> list[Row]:
        parsed = []
        for path in paths:
            try:
                rows = read_rows(path, required, optional)
            except InputError as error:
                self.faults.messages.append(str(error))
                continue
            for row in rows:
                try:
                    if fields := parse(row):
                        parsed.append({**fields, "where": row["where"]})
                except InputError as error:
                    self.faults.add(row["where"], error)
        return parsed

    def _unique(self, rows: list[Row], key: list[str], values: list[str]) -> list[Row]:
        """One row per key, in key order. A repeat is harmless; a conflict is a fault."""
        firsts: dict[tuple[str, ...], Row] = {}
        for row in rows:
            first = firsts.setdefault(tuple(row[name] for name in key), row)
            for name in values:
                if row[name] != first[name]:
                    self.faults.add(
                        row["where"],
                        f"{row[key[0]]} has {name} {row[name]!r} here and {first[name]!r} "
                        f"at {first['where']}; keep one",
                    )
        return [firsts[name] for name in sorted(firsts)]

    def _numbered(self, frame: pd.DataFrame) -> pd.DataFrame:
        pairs = zip(frame["entry"].tolist(), frame["headword"].tolist(), strict=True)
        numbers = [self.numbers[entry].get(headword, 0) for entry, headword in pairs]
        return frame.assign(number=pd.Series(numbers, dtype=int))


def _description(row: Row) -> Row:
    return {"kind": _kind(row["kind"]), "label": _label(row["label"])}


def _frame(rows: list[Row], columns: list[str]) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=[*columns, "where"], dtype=str)
