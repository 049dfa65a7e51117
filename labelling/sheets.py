"""Compact sheets for model annotators: the task, then entries in numbered sections."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from hwsd_resource.enums import Kind
from hwsd_resource.identifiers.entries import Entry

Sense = dict[str, Any]
Entries = dict[str, list[Sense]]

TASKS = Path(__file__).with_name("tasks")
SECTION_ENTRIES = 50
PAGE_CHARACTERS = 85_000


def by_entry(senses: Sequence[Sense]) -> Entries:
    """An inventory's rows, by their entry."""
    groups = groupby(senses, key=lambda sense: Entry.of(sense["lemma"], sense["pos"]))
    return {name: list(group) for name, group in groups}


def gloss(sense: Sense, synonyms: int, examples: int) -> str:
    """A sense's spelling if it has capitals, so many synonyms, its definition, so many examples."""
    parts = []
    if any(spelling != spelling.lower() for spelling in sense["spellings"]):
        parts.append("{" + ", ".join(sense["spellings"]) + "}")
    if sense["synonyms"][:synonyms]:
        parts.append("[" + ", ".join(sense["synonyms"][:synonyms]) + "]")
    parts.append(sense["definition"])
    parts.extend(f'"{example}"' for example in sense["examples"][:examples])
    return " ".join(parts)


def describe(sense: Sense, synonyms: int, examples: int) -> str:
    """A sense's number and its ``gloss``."""
    return f"{sense['sense_number']} {gloss(sense, synonyms, examples)}"


def sense_lines(senses: Sequence[Sense], marked: Sequence[str] = ()) -> str:
    """A line for each sense, with a star on those whose keys are ``marked``."""
    return "".join(
        f"\n {'*' if sense['sense_key'] in marked else ' '}{describe(sense, 3, 1)}"
        for sense in senses
    )


def lemma_of(entry: str) -> str:
    """The lemma of an entry's name."""
    return Entry(entry).lemma


def shuffled(
    names: Sequence[str], seed: int | str, unit: Callable[[str], str] = lemma_of
) -> list[str]:
    """Another order, so that two passes do not tire in the same places. A unit stays together."""
    units = sorted(set(map(unit, names)))
    random.Random(seed).shuffle(units)
    rank = {name: place for place, name in enumerate(units)}
    return sorted(names, key=lambda name: rank[unit(name)])


def answer_lines(text: str) -> Iterator[tuple[str, list[str]]]:
    """Each line's entry, and its parts between bars."""
    for line in map(str.strip, text.splitlines()):
        if line and not line.startswith("#"):
            name, _, rest = line.partition(" ")
            yield name, [part.strip() for part in rest.split("|")]


def senses_numbered(senses: Sequence[Sense], groups: Sequence[str]) -> list[list[Sense]]:
    """The senses of each group of numbers, which must cover ``senses`` exactly."""
    by_number = {str(sense["sense_number"]): sense for sense in senses}
    numbers = [group.split() for group in groups]
    if not all(numbers) or sorted(n for group in numbers for n in group) != sorted(by_number):
        raise ValueError(f"give each of the senses {' '.join(by_number)} exactly once")
    return [[by_number[number] for number in group] for group in numbers]


def kind_of(letter: str) -> Kind:
    """The kind that an answer gives by its first letter."""
    for kind in Kind:
        if kind[0] == letter:
            return kind
    raise ValueError(f"{letter!r} is no kind; use w, n or a")


def kind_and_label(text: str) -> list[str]:
    """From an answer's part such as ``w river bank``."""
    letter, _, label = text.strip().partition(" ")
    if not label:
        raise ValueError(f"{text!r} needs a kind (w, n or a) and a label")
    return [kind_of(letter), label.strip()]


def write_batches(
    work: Path, name: str, tasks: Sequence[str], blocks: dict[str, str], size: int
) -> None:
    """Write a folder ``name-NN`` for every ``size`` blocks."""
    names = list(blocks)
    for number, start in enumerate(range(0, len(names), size), 1):
        batch = {entry: blocks[entry] for entry in names[start : start + size]}
        write_sheet(work / f"{name}-{number:02d}", tasks, batch)


def sections(items: Sequence[str]) -> list[Sequence[str]]:
    """The items under each heading of a sheet."""
    return [items[i : i + SECTION_ENTRIES] for i in range(0, len(items), SECTION_ENTRIES)]


def write_sheet(folder: Path, tasks: Sequence[str], blocks: dict[str, str]) -> None:
    """Write the pages of one batch, and the list of its entries for checking the answer."""
    pages = ["\n".join((TASKS / f"{task}.md").read_text("utf-8") for task in tasks)]
    for number, names in enumerate(sections(list(blocks)), 1):
        section = f"\n## {number}\n" + "".join(f"{blocks[name]}\n" for name in names)
        if len(pages[-1]) + len(section) > PAGE_CHARACTERS:
            pages.append("")
        pages[-1] += section
    folder.mkdir(parents=True, exist_ok=True)
    for number, page in enumerate(pages, 1):
        footer = f"\nEnd of page {number} of {len(pages)}.\n"
        (folder / f"sheet-{number}.txt").write_text(page + footer, "utf-8")
    (folder / "entries").write_text("\n".join(blocks), "utf-8")
