"""Link each lemma's homonyms across parts of speech: two blind passes, and a third on disputes."""

from functools import cached_property
from pathlib import Path

from hwsd_builders.wordnets.princeton import FILE_SUFFIXES, Database
from hwsd_resource import Homonym, get_homonyms
from hwsd_resource._io.spreadsheets import read_rows
from labelling.sheets import Sense, describe, shuffled, write_batches
from labelling.stages import Rows, Stage

PASSES = ("model-a", "model-b")
_DERIVATION_POINTERS = ("+", "\\", "<")


class Link(Stage):
    columns = ("sense_key", "family", "note")
    sparse = True

    @cached_property
    def lemmas(self) -> list[str]:
        parts_of_speech: dict[str, int] = {}
        for name in self.entries:
            parts_of_speech[name[:-2]] = parts_of_speech.get(name[:-2], 0) + 1
        return [lemma for lemma, count in parts_of_speech.items() if count > 1]

    def coded(self, lemma: str) -> dict[str, Homonym]:
        return {f"{h.pos}{int(h.id.rpartition('.')[2])}": h for h in get_homonyms(lemma)}

    def senses(self, homonym: Homonym) -> list[Sense]:
        entry = self.entries[f"{homonym.lemma}.{homonym.pos}"]
        return [entry[sense.number - 1] for sense in homonym.senses]

    @cached_property
    def _pointers(self) -> dict[tuple[str, int], set[tuple[str, int]]]:
        pointers: dict[tuple[str, int], set[tuple[str, int]]] = {}
        for pos, suffix in FILE_SUFFIXES.items():
            for line in Database(self.wordnet).lines(f"data.{suffix}"):
                fields = line.partition(" | ")[0].split()
                start = 5 + 2 * int(fields[3], 16)
                for at in range(start, start + 4 * int(fields[start - 1]), 4):
                    symbol, offset, target_pos, _ = fields[at : at + 4]
                    if symbol in _DERIVATION_POINTERS:
                        target = (target_pos.replace("s", "a"), int(offset))
                        pointers.setdefault((pos, int(fields[0])), set()).add(target)
        return pointers

    def block(self, lemma: str) -> str:
        coded = self.coded(lemma)
        owner = {(h.pos, s.offset): code for code, h in coded.items() for s in h.senses}
        derived = {
            "-".join(sorted((code, owner[target])))
            for synset, code in owner.items()
            for target in self._pointers.get(synset, ())
            if target in owner and target[0] != synset[0]
        }
        lines = [f"{lemma}  derived: {' '.join(sorted(derived))}" if derived else lemma]
        for code, homonym in coded.items():
            glosses = (describe(s, 2, 0).partition(" ")[2] for s in self.senses(homonym))
            lines.append(f" {code} {' / '.join(glosses)}")
        return "\n".join(lines)

    def write_sheets(self, work: Path) -> None:
        order = [f"{lemma}.x" for lemma in self.lemmas]
        for seed, name in enumerate(PASSES):
            blocks = {n[:-2]: self.block(n[:-2]) for n in shuffled(order, seed)}
            write_batches(work, name, ["link"], blocks, 620)

    def record_of(self, batch: str) -> Path:
        return self.annotations / "families" / f"{batch.rpartition('-')[0]}.tsv"

    def rows(self, name: str, parts: list[str]) -> Rows:
        coded = self.coded(name)
        notes = [part for part in parts if part.startswith(("!", "~"))]
        groups = [part.split() for part in parts if part not in notes] or [list(coded)]
        if sorted(code for group in groups for code in group) != sorted(coded):
            raise ValueError(f"give each of {' '.join(coded)} exactly once")
        if any(len({code[0] for code in group}) < len(group) for group in groups):
            raise ValueError("two homonyms of one part of speech cannot be in one family")
        groups.sort(key=lambda group: min(map(list(coded).index, group)))
        rows = [
            [sense.key, str(number), ""]
            for number, group in enumerate(groups, 1)
            for code in group
            for sense in coded[code].senses
        ]
        rows[0][2] = " | ".join(f"note {note}" for note in notes)
        return rows

    def rows_if_unanswered(self, name: str) -> Rows:
        return self.rows(name, [])


class LinkDisputed(Link):
    """The third pass is as blind as the others. It sees the lemmas on which they differ."""

    def write_sheets(self, work: Path) -> None:
        first, second = (
            {
                row["sense_key"]: row["family"]
                for row in read_rows(self.record_of(f"{name}-01"), ["sense_key", "family"])
            }
            for name in PASSES
        )
        disputed = {key.partition("%")[0] for key in first if first[key] != second[key]}
        blocks = {lemma: self.block(lemma) for lemma in sorted(disputed)}
        write_batches(work, "model-c", ["link"], blocks, 200)
