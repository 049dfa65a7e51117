"""The stages that group an entry's senses.

Each writes its sheets, and turns one line of an answer into annotation rows.
"""

from functools import cached_property
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

import pandas as pd

from hwsd_builders.agreement import rank_annotators
from hwsd_builders.annotations.cells import NONE
from hwsd_builders.annotations.folder import read_annotations
from hwsd_builders.pipeline import majority_vote
from hwsd_builders.wordnets.snapshot import load_snapshot
from hwsd_resource._io.spreadsheets import read_rows
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.lexicon import Lexicon
from labelling.sheets import (
    Entries,
    describe,
    kind_and_label,
    sense_lines,
    senses_numbered,
    shuffled,
    write_batches,
)

Rows = list[list[str]]


class Sources(NamedTuple):
    """The outside files that some stages read."""

    wordnet: Path  # Princeton's files, for the derivation pointers
    cmudict: Path
    editions: tuple[str, ...] = ()  # each as --wordnet takes it, the latest last


class Stage:
    """One kind of question. ``labeller`` is a batch's name, less its number."""

    columns: tuple[str, ...]
    notice = "# model-labelled"
    sparse = False  # whether an answer omits items, so that only its headings show the coverage
    of_other_editions = False  # whether its rows are about senses that the inventory lacks

    def __init__(
        self, entries: Entries, annotations: Path, sources: Sources, labeller: str
    ) -> None:
        self.entries = entries
        self.annotations = annotations
        self.sources = sources
        self.labeller = labeller

    def write_sheets(self, work: Path) -> None:
        """Write a folder in ``work`` for each batch."""
        raise NotImplementedError

    def record(self) -> Path:
        """The table that takes the labeller's answers."""
        raise NotImplementedError

    def rows(self, name: str, parts: list[str]) -> Rows:
        """The record's rows for one line of an answer; a ValueError says what is wrong with it."""
        raise NotImplementedError

    def rows_if_unanswered(self, name: str) -> Rows:
        """The record's rows for an item that the answer leaves out."""
        raise ValueError("no line for this item")

    @cached_property
    def _headwords(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        path = self.annotations / "dictionary.tsv"
        for row in read_rows(path, ["lemma", "pos", "kind", "label"]):
            found.setdefault(f"{row['lemma']}.{row['pos']}", []).append(
                f"{row['label']} ({row['kind']})"
            )
        return found


class Screen(Stage):
    """Two independent passes over every polysemous entry."""

    columns = ("lemma", "pos", "groups")
    sparse = True

    def write_sheets(self, work: Path) -> None:
        names = [name for name, senses in self.entries.items() if len(senses) > 1]
        for way, order in (("headwords", names), ("origins", shuffled(names, 0))):
            blocks = {
                name: f"{name}: " + " | ".join(describe(s, 2, 0) for s in self.entries[name])
                for name in order
            }
            write_batches(work, way, [f"screen-{way}", "screen"], blocks, 1000)

    def record(self) -> Path:
        return self.annotations / "screening" / f"{self.labeller}.tsv"

    def rows(self, name: str, parts: list[str]) -> Rows:
        senses_numbered(self.entries[name], parts)
        return [
            [Entry(name).lemma, Entry(name).pos, " | ".join(parts) if len(parts) > 1 else "whole"]
        ]

    def rows_if_unanswered(self, name: str) -> Rows:
        return [[Entry(name).lemma, Entry(name).pos, "whole"]]


class Dictionary(Stage):
    """Headwords for every entry that either pass split."""

    columns = ("lemma", "pos", "headword", "kind", "label")

    def write_sheets(self, work: Path) -> None:
        verdicts: dict[str, list[str]] = {}
        for path in sorted((self.annotations / "screening").glob("*.tsv")):
            for row in read_rows(path, Screen.columns):
                verdicts.setdefault(f"{row['lemma']}.{row['pos']}", []).append(row["groups"])
        blocks = {
            name: f"{name}  (screened as: {';  '.join(verdicts[name])}){sense_lines(senses)}"
            for name, senses in self.entries.items()
            if set(verdicts.get(name, ())) - {"whole"}
        }
        write_batches(work, "dictionary", ["dictionary"], blocks, 350)

    def record(self) -> Path:
        return self.annotations / "dictionary.tsv"

    def rows(self, name: str, parts: list[str]) -> Rows:
        described = [kind_and_label(part) for part in parts]
        if len({label.lower() for _, label in described}) < len(described):
            raise ValueError("two headwords have the same label")
        return [
            [Entry(name).lemma, Entry(name).pos, str(n), *cells]
            for n, cells in enumerate(described, 1)
        ]


class Annotate(Stage):
    """Three annotators, each blind to the others and to the screening."""

    columns = ("sense_key", "headword")

    def write_sheets(self, work: Path) -> None:
        headwords = self._headwords
        for seed, annotator in enumerate(("model-a", "model-b", "model-c"), 1):
            blocks = {
                name: f"{name}  {_lettered(headwords[name])}{sense_lines(self.entries[name])}"
                for name in shuffled(list(headwords), seed)
            }
            write_batches(work, annotator, ["annotate"], blocks, 650)

    def record(self) -> Path:
        return self.annotations / "annotators" / f"{self.labeller}.tsv"

    def rows(self, name: str, parts: list[str]) -> Rows:
        letters = ascii_lowercase[: len(self._headwords[name])]
        numbers = {NONE: NONE} | {letter: str(n) for n, letter in enumerate(letters, 1)}
        chosen, _, groups = zip(*(part.partition(" ") for part in parts), strict=True)
        if not numbers.keys() >= set(chosen):
            raise ValueError(f"start each group with one of {', '.join(numbers)}")
        return [
            [sense["sense_key"], numbers[letter]]
            for letter, senses in zip(
                chosen, senses_numbered(self.entries[name], groups), strict=True
            )
            for sense in senses
        ]


class Group(Stage):
    """The annotator most often with the majority groups and labels the U2 senses."""

    columns = ("sense_key", "group", "kind", "label")

    @cached_property
    def _votes(self) -> pd.DataFrame:
        return read_annotations(self.annotations, Lexicon(load_snapshot())).votes

    @cached_property
    def _u2(self) -> list[str]:
        decided = majority_vote(self._votes)
        return sorted(decided.loc[decided["headword"] == NONE, "sense_key"])

    def write_sheets(self, work: Path) -> None:
        blocks: dict[str, str] = {
            name: f"{name}  {_lettered(self._headwords[name])}"
            + sense_lines(self.entries[name], self._u2)
            for name in map(Entry.of_key, self._u2)
        }
        best = rank_annotators(self._votes)["annotator"].iloc[0]
        write_batches(work, f"u2-{best}", ["group"], blocks, 550)

    def record(self) -> Path:
        return self.annotations / "u2.tsv"

    def rows(self, name: str, parts: list[str]) -> Rows:
        groups, _, descriptions = zip(*(part.partition("=") for part in parts), strict=True)
        marked = [sense for sense in self.entries[name] if sense["sense_key"] in self._u2]
        return [
            [sense["sense_key"], str(number), *kind_and_label(descriptions[number - 1])]
            for number, senses in enumerate(senses_numbered(marked, groups), 1)
            for sense in senses
        ]


def _lettered(labels: list[str]) -> str:
    return " | ".join(f"{ascii_lowercase[i]}) {label}" for i, label in enumerate(labels))
