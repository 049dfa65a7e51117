"""Annotation sheets: what to ask about which entries, as rows."""

import codecs
import io
import random
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from hwsd_builders.annotations.folder import Annotations
from hwsd_resource._io.atomic import replacing
from hwsd_resource._io.faults import Faults
from hwsd_resource._io.spreadsheets import format_rows, read_text
from hwsd_resource.enums import POS_NAMES
from hwsd_resource.errors import InputError
from hwsd_resource.identifiers.entries import Entry, normal_lemma
from hwsd_resource.store.lexicon import Lexicon
from hwsd_resource.store.traversal import rows

# The columns to fill in, by the file that the sheet will become.
ANSWERS = {
    "votes": ("headword",),
    "corrections": ("headword", "author", "reason"),
    "u2": ("group", "kind", "label"),
}
_WIDTHS = {"sense_key": 28, "definition": 60, "examples": 44, "headwords": 40, "reason": 40}


def find_entries(text: str, lexicon: Lexicon) -> list[str]:
    """The entry ``bank.n``, or all entries of the word ``bank``."""
    name = normal_lemma(text)
    candidates = [name, *(f"{name}.{pos}" for pos in POS_NAMES)]
    if found := [entry for entry in candidates if entry in lexicon.keys_by_entry]:
        return found
    raise InputError(f"WordNet 3.0 has no entry {text!r}; write one as bank.n, or a word as bank")


def read_entry_list(path: Path, lexicon: Lexicon) -> list[str]:
    """One entry or word to a line; further columns, a header and lines starting # are skipped."""
    entries: list[str] = []
    faults = Faults()
    for number, line in enumerate(read_text(path).splitlines(), 1):
        name = re.split("[\t,;]", line.strip())[0].strip('" ')
        is_header = name.lower() == "entry" and not entries
        if name and not name.startswith("#") and not is_header:
            try:
                entries += find_entries(name, lexicon)
            except InputError as error:
                faults.add(f"{path}:{number}", error)
    faults.raise_any()
    if not entries:
        raise InputError(f"{path} lists no entry; write one to a line, such as bank.n")
    return entries


def share_out(
    entries: Iterable[str], annotators: Sequence[str], overlap: float, seed: int
) -> dict[str, list[str]]:
    """Everyone gets a shared sample, and an even part of the rest."""
    shuffled = sorted(set(entries))
    random.Random(seed).shuffle(shuffled)
    cut = round(overlap * len(shuffled))
    return {
        name: sorted(shuffled[:cut] + shuffled[cut + turn :: len(annotators)])
        for turn, name in enumerate(sorted(annotators))
    }


def sheet_rows(
    keys: Iterable[str], lexicon: Lexicon, annotations: Annotations, answers: str, with_votes: bool
) -> list[list[str]]:
    """Each filled cell starts so that no spreadsheet takes it for a formula, number or date."""
    headwords: dict[str, list[str]] = {}
    for entry, name, kind, label in annotations.dictionary[
        ["entry", "headword", "kind", "label"]
    ].values:
        headwords.setdefault(entry, []).append(f"[{name}] {label}" + (f" ({kind})" if kind else ""))
    votes: dict[str, list[str]] = {}
    for key, annotator, name in annotations.votes[["sense_key", "annotator", "headword"]].values:
        votes.setdefault(key, []).append(f"[{name}] {annotator}")

    chosen = lexicon.table.filter(pc.is_in(lexicon.table["sense_key"], pa.array(keys, pa.string())))
    header = ["sense_key", "entry", "definition", "examples", "headwords"]
    sheet = [[*header, *["votes"] * with_votes, *ANSWERS[answers]]]
    columns = ["sense_key", "sense_number", "spellings", "synonyms", "definition", "examples"]
    for key, number, spellings, synonyms, definition, examples in rows(chosen, columns):
        sheet.append(
            [
                key,
                Entry.of_key(key),
                f"({number}) {', '.join(spellings + synonyms)}: {definition}",
                " ".join(f'"{example}"' for example in examples),
                "  ".join(headwords.get(Entry.of_key(key), [])),
                *["  ".join(votes.get(key, []))] * with_votes,
                *[""] * len(ANSWERS[answers]),
            ]
        )
    return sheet


def write_sheet(sheet: list[list[str]], path: Path) -> None:
    with replacing(path) as draft:
        if path.suffix.lower() == ".xlsx":
            draft.write_bytes(_workbook(sheet))
        else:
            delimiter = "," if path.suffix.lower() == ".csv" else "\t"
            data = format_rows(sheet, delimiter)
            draft.write_bytes(data if data.isascii() else codecs.BOM_UTF8 + data)  # for Excel


def _workbook(sheet: list[list[str]]) -> bytes:
    import xlsxwriter

    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        page = book.add_worksheet("senses")
        text = {"num_format": "@", "text_wrap": True, "valign": "top"}
        plain, shaded = book.add_format(text), book.add_format({**text, "bg_color": "#EEF2F6"})
        style = book.add_format({**text, "bold": True, "bottom": 1})
        for column, name in enumerate(sheet[0]):
            page.set_column(column, column, _WIDTHS.get(name, 14), plain)
        page.freeze_panes(1, 0)
        for line, cells in enumerate(sheet):
            if line and cells[1] != sheet[line - 1][1]:
                style = shaded if style is plain else plain
            for column, cell in enumerate(cells):
                if cell:
                    page.write_string(line, column, cell, style)
                else:
                    page.write_blank(line, column, None, style)
    return buffer.getvalue()
