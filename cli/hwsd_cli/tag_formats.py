"""The three ways in which `hwsd tag` prints."""

import csv
import json
import os
import re
import sys
from collections.abc import Iterable
from typing import NamedTuple

from hwsd_resource import Occurrence
from hwsd_resource._io.display import sheet_text
from hwsd_resource.tagging.files import TaggedPiece
from hwsd_resource.text.pieces import STANDARD_INPUT, Piece

_DECIMALS = 4
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")  # a terminal acts on it
_BOLD_CYAN, _DIM, _PLAIN = "\x1b[1;36m", "\x1b[2m", "\x1b[0m"


class _Row(NamedTuple):
    id: object
    start: int
    end: int
    text: str
    homonym: str
    label: str
    kind: str
    confidence: float


def _row(piece: Piece, occurrence: Occurrence) -> _Row:
    return _Row(
        id=piece.id,
        start=piece.offset + occurrence.start,
        end=piece.offset + occurrence.end,
        text=occurrence.text,
        homonym=occurrence.homonym.id,
        label=occurrence.homonym.label,
        kind=occurrence.homonym.kind,
        confidence=round(occurrence.confidence, _DECIMALS),
    )


def print_jsonl(tagged: Iterable[TaggedPiece]) -> None:
    """Print one JSON object to a line for each occurrence."""
    for piece, occurrences in tagged:
        for occurrence in occurrences:
            shares = {id: round(share, _DECIMALS) for id, share in occurrence.candidates.items()}
            print(json.dumps({**_row(piece, occurrence)._asdict(), "candidates": shares}))


def print_tsv(tagged: Iterable[TaggedPiece]) -> None:
    """Print a header, and a row for each occurrence that is safe to open in a spreadsheet."""
    writer = csv.writer(sys.stdout, delimiter="\t", lineterminator="\n")
    writer.writerow(_Row._fields)
    for piece, occurrences in tagged:
        writer.writerows(map(_sheet_cell, _row(piece, occurrence)) for occurrence in occurrences)


def _sheet_cell(value: object) -> object:
    return sheet_text(value) if isinstance(value, str) and value != str(STANDARD_INPUT) else value


def print_text(tagged: Iterable[TaggedPiece]) -> None:
    """Print the texts, each from a new line, with a label after each occurrence."""
    coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    is_mid_line = False
    for piece, occurrences in tagged:
        if is_mid_line and piece.offset == 0:
            print()
        print(_labelled(piece.text, occurrences, coloured), end="")
        is_mid_line = bool(piece.text) and not piece.text.endswith("\n")
    if is_mid_line:
        print()


def _labelled(text: str, occurrences: list[Occurrence], coloured: bool) -> str:
    word, note, plain = (_BOLD_CYAN, _DIM, _PLAIN) if coloured else ("", "", "")
    text = _CONTROL_CHARACTER.sub(" ", text)
    parts, done = [], 0
    for found in occurrences:
        if found.start >= done:  # of nested occurrences, the outer one
            parts += [text[done : found.start], word, text[found.start : found.end], plain]
            parts += [note, f"[{found.homonym.label}, {found.confidence:.0%}]", plain]
            done = found.end
    return "".join([*parts, text[done:]])


PRINTERS = {"text": print_text, "jsonl": print_jsonl, "tsv": print_tsv}
