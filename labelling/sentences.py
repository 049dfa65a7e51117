"""Model-written example sentences for the homonymous entries, from which the tagger learns."""

import re
from functools import cached_property
from math import ceil
from pathlib import Path

from hwsd_resource._io.spreadsheets import read_rows
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.text.locating import locate
from labelling.lemmas import grouped
from labelling.sheets import Sense, describe, write_batches
from labelling.stages import Rows, Stage

# Sentences for a homonym, shared among its senses; each sense gets at least one.
PER_HOMONYM = {"word": 5, "name": 2, "abbreviation": 2}


class Sentences(Stage):
    """The sheets omit WordNet's examples, since some of them are test sentences."""

    columns = ("sense_key", "sentence")
    name = "sentences"
    tasks: tuple[str, ...] = ("sentences",)
    batch_entries = 160
    notice = "# model-written"

    @cached_property
    def _homonyms(self) -> dict[str, list[list[Sense]]]:
        """Those of the entries that have no sentences yet."""
        found = {n: list(grouped(s, "homonym_id").values()) for n, s in self.entries.items()}
        done = {Entry.of_key(row["sense_key"]) for row in read_rows(self.record(), self.columns)}
        return {
            n: homonyms for n, homonyms in found.items() if n not in done and self.covers(homonyms)
        }

    def covers(self, homonyms: list[list[Sense]]) -> bool:
        return len(homonyms) > 1

    def wanted(self, homonym: list[Sense]) -> int:
        return ceil(PER_HOMONYM[homonym[0]["kind"]] / len(homonym))

    def write_sheets(self, work: Path) -> None:
        blocks = {}
        for name, homonyms in self._homonyms.items():
            lines = [name]
            for homonym in homonyms:
                lines.append(f" {homonym[0]['label']}")
                lines += [
                    f"   {describe(sense, 2, 0)}  x{self.wanted(homonym)}" for sense in homonym
                ]
            blocks[name] = "\n".join(lines)
        write_batches(work, self.name, self.tasks, blocks, self.batch_entries)

    def record(self) -> Path:
        return self.annotations.with_name("tagger") / f"{self.name}.tsv"

    def rows(self, name: str, parts: list[str]) -> Rows:
        keys = {str(sense["sense_number"]): sense["sense_key"] for sense in self.entries[name]}
        rows = []
        for number, _, sentence in (part.partition(" ") for part in parts):
            marked = re.fullmatch(r"[^][]*\[([^][]+)\][^][]*", sentence)
            if number not in keys or not marked:
                raise ValueError(f"{sentence!r} needs a sense number, and one word in brackets")
            if not locate(marked[1], [Entry(name).lemma], Entry(name).pos):
                raise ValueError(f"[{marked[1]}] is not a form of the word that WordNet knows")
            rows.append([keys[number], sentence.strip()])
        written = {key for key, _ in rows}
        if lacking := [number for number, key in keys.items() if key not in written]:
            raise ValueError(f"no sentence for sense {', '.join(lacking)}")
        return rows


class MoreSentences(Sentences):
    """Harder sentences for the entries with several common words, which case cannot tell apart."""

    name = "more-sentences"
    tasks = ("sentences", "more-sentences")
    batch_entries = 125

    def covers(self, homonyms: list[list[Sense]]) -> bool:
        return sum(h[0]["kind"] == "word" and h[0]["form"].islower() for h in homonyms) > 1

    def wanted(self, homonym: list[Sense]) -> int:
        return 3
