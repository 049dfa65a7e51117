"""Compact sheets for model annotators: the task, then entries in numbered sections."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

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
