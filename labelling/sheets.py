"""Compact sheets for model annotators: the task, then entries in numbered sections."""

import random
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from hwsd_resource.enums import Kind

Sense = dict[str, Any]
Entries = dict[str, list[Sense]]

TASKS = Path(__file__).with_name("tasks")
SECTION_ENTRIES = 50
PAGE_CHARACTERS = 85_000


def by_entry(senses: Sequence[Sense]) -> Entries:
    groups = groupby(senses, key=lambda sense: f"{sense['lemma']}.{sense['pos']}")
    return {name: list(group) for name, group in groups}


def describe(sense: Sense, synonyms: int, examples: int) -> str:
    parts = [str(sense["sense_number"])]
    if any(spelling != spelling.lower() for spelling in sense["spellings"]):
        parts.append("{" + ", ".join(sense["spellings"]) + "}")
    if sense["synonyms"]:
        parts.append("[" + ", ".join(sense["synonyms"][:synonyms]) + "]")
    parts.append(sense["definition"])
    parts.extend(f'"{example}"' for example in sense["examples"][:examples])
    return " ".join(parts)


def sense_lines(senses: Sequence[Sense], marked: Sequence[str] = ()) -> str:
    return "".join(
        f"\n {'*' if sense['sense_key'] in marked else ' '}{describe(sense, 3, 1)}"
        for sense in senses
    )


def shuffled(names: Sequence[str], seed: int) -> list[str]:
    """Another order, so that two passes do not tire in the same places. A lemma stays together."""
    lemmas = sorted({name[:-2] for name in names})
    random.Random(seed).shuffle(lemmas)
    rank = {lemma: i for i, lemma in enumerate(lemmas)}
    return sorted(names, key=lambda name: rank[name[:-2]])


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


def kind_and_label(text: str) -> list[str]:
    letter, _, label = text.strip().partition(" ")
    kinds = {kind[0]: kind for kind in list(Kind)}
    if letter not in kinds or not label:
        raise ValueError(f"{text!r} needs a kind (w, n or a) and a label")
    return [kinds[letter], label.strip()]


def write_batches(
    work: Path, name: str, tasks: Sequence[str], blocks: dict[str, str], size: int
) -> None:
    names = list(blocks)
    for number, start in enumerate(range(0, len(names), size), 1):
        batch = {entry: blocks[entry] for entry in names[start : start + size]}
        write_sheet(work / f"{name}-{number:02d}", tasks, batch)


def sections(items: Sequence[str]) -> list[Sequence[str]]:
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
