"""Annotation sheets: what to ask whom about which entries."""

import random
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from hwsd_builders.agreement import disputed
from hwsd_builders.annotations.cells import normal_name
from hwsd_builders.annotations.corrections import WORD_COLUMNS
from hwsd_builders.annotations.editions import JUDGEMENT
from hwsd_builders.annotations.family_sheets import FamilySheets
from hwsd_builders.annotations.folder import Annotations, read_annotations
from hwsd_builders.annotations.sheet_files import format_sheet
from hwsd_builders.editions.sheets import EditionSheets
from hwsd_builders.pipeline import majority_vote, ungrouped_u2
from hwsd_builders.wordnets.snapshot import load_snapshot
from hwsd_resource._io.atomic import is_stream
from hwsd_resource._io.faults import Faults
from hwsd_resource._io.outputs import Outputs
from hwsd_resource._io.reports import Report
from hwsd_resource._io.spreadsheets import Row, is_header, read_text
from hwsd_resource.editions.reading import read_wordnet
from hwsd_resource.editions.sources import find_source
from hwsd_resource.enums import Pos
from hwsd_resource.errors import InputError
from hwsd_resource.identifiers.entries import Entry, normal_lemma
from hwsd_resource.store.frames import records
from hwsd_resource.store.lexicon import Lexicon
from hwsd_resource.store.traversal import rows

_SUFFIXES = (".tsv", ".csv", ".xlsx")


class Question(Enum):
    """What a sheet asks for. Each value is the columns to fill in."""

    VOTES = ("headword",)
    CORRECTIONS = ("headword", "author", "reason", *WORD_COLUMNS)
    U2 = ("group", "kind", "label")
    FAMILIES = ("family",)
    NEW_SENSES = JUDGEMENT


@dataclass(frozen=True)
class Selection:
    """The entries to ask about: words, a file's list, the disputed ones; by default, all."""

    words: Sequence[str] = ()
    listed_in: Path | None = None
    disputed: bool = False

    @property
    def is_default(self) -> bool:
        """Whether nothing was selected."""
        return not (self.words or self.listed_in or self.disputed)

    def entries(self, annotations: Annotations, lexicon: Lexicon) -> list[Entry]:
        """The selected entries, sorted."""
        entries = self._named(lexicon)
        if self.disputed:
            entries += disputed(annotations.votes)["entry"].tolist()
        if self.is_default:
            entries = annotations.dictionary["entry"].tolist()
        return sorted(set(map(Entry, entries)))

    def lemmas(self, sheets: FamilySheets, lexicon: Lexicon) -> list[str]:
        """Of the lemmas with several parts of speech, the selected ones, sorted."""
        if self.is_default:
            return sheets.lemmas()
        named = {entry.lemma for entry in self._named(lexicon)}
        chosen = named.union(sheets.disputed() if self.disputed else ())
        lemmas = [lemma for lemma in sheets.lemmas() if lemma in chosen]
        if named and not lemmas:
            raise InputError(
                f"{min(named)} has one part of speech, so there is nothing to link; "
                "families are asked about lemmas that have several"
            )
        return lemmas

    def of_edition(self, sheets: EditionSheets) -> list[str]:
        """The selected lemmas, sorted; by default, those with a sense that nobody has judged."""
        if self.is_default:
            return sheets.unjudged()
        chosen = {entry.lemma for entry in self._named(sheets.lexicon)}
        return sorted(chosen.union(sheets.disputed() if self.disputed else ()))

    def _named(self, lexicon: Lexicon) -> list[Entry]:
        entries = [entry for word in self.words for entry in find_entries(word, lexicon)]
        return entries + (read_entry_list(self.listed_in, lexicon) if self.listed_in else [])


@dataclass(frozen=True)
class Split:
    """How to share entries: everyone gets a sample, the ``overlap``, and a part of the rest."""

    annotators: Sequence[str]
    overlap: float = 0.3
    seed: int = 0
    format: str = "tsv"

    def paths(self, folder: Path) -> list[Path]:
        """Each annotator's sheet, in the order of their names."""
        names = sorted({normal_name(name.strip()) for name in self.annotators})
        if not all(re.fullmatch(r"\w[\w.-]*", name) for name in names):
            raise InputError("--split takes names of letters, digits, dots and hyphens: ana,ben")
        return [folder / f"{name}.{self.format}" for name in names]

    def share_out(self, entries: Sequence[str], people: int) -> list[list[str]]:
        """Each person's entries, or lemmas."""
        if not 0 <= self.overlap <= 1:
            raise InputError("--overlap is a share from 0 to 1, such as 0.3")
        shuffled = list(entries)
        random.Random(self.seed).shuffle(shuffled)
        cut = round(self.overlap * len(shuffled))
        return [shuffled[:cut] + shuffled[cut + turn :: people] for turn in range(people)]


@dataclass(frozen=True)
class WrittenSheets(Report):
    """The number of rows in each sheet."""

    senses: dict[Path, int]

    def __str__(self) -> str:
        return "\n".join(f"Wrote {count:,} rows to {path}" for path, count in self.senses.items())


def write_sheets(
    folder: Path,
    out: Path,
    selection: Selection,
    question: Question = Question.VOTES,
    split: Split | None = None,
    force: bool = False,
    wordnet: str | None = None,
) -> WrittenSheets:
    """Write a sheet about an annotations folder to ``out``, or with a ``split`` several into it.

    With a ``wordnet`` it asks about that edition's new senses.
    """
    if not (split or is_stream(out) or out.suffix.lower() in _SUFFIXES):
        raise InputError(f"{out} must end in .tsv, .csv or .xlsx")
    paths = split.paths(out) if split else [out]
    outputs = Outputs("hwsd-build sheet", force)
    outputs.check(*paths)

    items, columns, rows_of = _subject(folder, selection, question, wordnet)
    shares = split.share_out(items, len(paths)) if split else [list(items)]
    if selection.disputed or question is Question.CORRECTIONS:
        columns.append("votes")
    columns += question.value

    counts = {}
    for path, share in zip(paths, shares, strict=True):
        sheet = rows_of(share)
        with outputs.writing(path) as draft:
            draft.write_bytes(format_sheet(columns, sheet, path.suffix.lower()))
        counts[path] = len(sheet)
    return WrittenSheets(counts)


def _subject(
    folder: Path, selection: Selection, question: Question, wordnet: str | None
) -> tuple[Sequence[str], list[str], Callable[[list[str]], list[Row]]]:
    """The entries or lemmas to ask about, the columns that show them, and what makes the rows."""
    lexicon = Lexicon(load_snapshot())
    columns = ["sense_key", "entry", "definition"]
    if wordnet is not None:
        edition = EditionSheets(folder, lexicon.table, read_wordnet(find_source(wordnet)))
        return (
            selection.of_edition(edition),
            [*columns, "examples", "ili", "other_senses"],
            lambda lemmas: edition.rows(lemmas, judged_too=not selection.is_default),
        )
    annotations = read_annotations(folder, lexicon)
    if question is Question.FAMILIES:
        families = FamilySheets(annotations, lexicon)
        return (
            selection.lemmas(families, lexicon),
            columns,
            lambda lemmas: families.rows(set(lemmas)),
        )
    return (
        selection.entries(annotations, lexicon),
        [*columns, "examples", "headwords"],
        lambda entries: sheet_rows(
            _asked_keys(entries, question, lexicon, annotations), lexicon, annotations
        ),
    )


def _asked_keys(
    entries: Iterable[str], question: Question, lexicon: Lexicon, annotations: Annotations
) -> set[str]:
    keys = {key for entry in entries for key in lexicon.keys_by_entry[Entry(entry)]}
    if question is Question.U2:
        keys &= set(ungrouped_u2(majority_vote(annotations.votes), annotations)["sense_key"])
    return keys


def find_entries(text: str, lexicon: Lexicon) -> list[Entry]:
    """The entry ``bank.n``, or all entries of the word ``bank``."""
    candidates = [Entry.parse(text), *(Entry.of(normal_lemma(text), pos) for pos in Pos)]
    if found := [entry for entry in candidates if entry and entry in lexicon.keys_by_entry]:
        return found
    raise InputError(
        f"{lexicon.edition} has no entry {text!r}; write one as bank.n, or a word as bank"
    )


def read_entry_list(path: Path, lexicon: Lexicon) -> list[Entry]:
    """One entry or word to a line; further columns, a header and lines starting # are skipped."""
    entries: list[Entry] = []
    faults = Faults()
    for number, line in enumerate(read_text(path).splitlines(), 1):
        name = re.split("[\t,;]", line.strip())[0].strip('" ')
        if not name or name.startswith("#") or (not entries and is_header([name], ["entry"])):
            continue
        try:
            entries += find_entries(name, lexicon)
        except InputError as error:
            faults.add(f"{path}:{number}", error)
    faults.raise_any()
    if not entries:
        raise InputError(f"{path} lists no entry; write one to a line, such as bank.n")
    return entries


def sheet_rows(keys: Iterable[str], lexicon: Lexicon, annotations: Annotations) -> list[Row]:
    """What a sheet can show about each of these senses, in the wordnet's order.

    Each cell starts so that no spreadsheet takes it for a formula, number or date.
    """
    headwords: dict[str, list[str]] = {}
    described = records(annotations.dictionary, "entry", "headword", "kind", "label")
    for entry, name, kind, label in described:
        headwords.setdefault(entry, []).append(f"[{name}] {label}" + (f" ({kind})" if kind else ""))
    votes: dict[str, list[str]] = {}
    for key, annotator, name in records(annotations.votes, "sense_key", "annotator", "headword"):
        votes.setdefault(key, []).append(f"[{name}] {annotator}")

    wanted = pa.array(list(keys), pa.string())
    chosen = lexicon.table.filter(pc.is_in(lexicon.table["sense_key"], wanted))
    columns = ["sense_key", "sense_number", "spellings", "synonyms", "definition", "examples"]
    return [
        {
            "sense_key": key,
            "entry": Entry.of_key(key),
            "definition": f"({number}) {', '.join(spellings + synonyms)}: {definition}",
            "examples": " ".join(f'"{example}"' for example in examples),
            "headwords": "  ".join(headwords.get(Entry.of_key(key), [])),
            "votes": "  ".join(votes.get(key, [])),
        }
        for key, number, spellings, synonyms, definition, examples in rows(chosen, columns)
    ]
