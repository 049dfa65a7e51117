"""Link each lemma's homonyms across parts of speech: two blind passes, and a third on disputes."""

from functools import cached_property
from pathlib import Path

from hwsd_resource._io.spreadsheets import read_rows
from hwsd_resource.editions.princeton import FILE_SUFFIXES, Database
from hwsd_resource.enums import Pos
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.identifiers.synsets import SynsetId
from labelling.lemmas import LemmaStage, glosses, grouped, require_each_once
from labelling.sheets import shuffled, write_batches
from labelling.stages import Rows

PASSES = ("model-a", "model-b")
FLAG, SOUNDS_DIFFER = "!", "~"
_DERIVATION_POINTERS = ("+", "\\", "<")


class Link(LemmaStage):
    """Two independent passes over every lemma that has several parts of speech."""

    columns = ("sense_key", "family", "note")
    sparse = True

    @cached_property
    def _pointers(self) -> dict[SynsetId, set[SynsetId]]:
        pointers: dict[SynsetId, set[SynsetId]] = {}
        for pos, suffix in FILE_SUFFIXES.items():
            for line in Database(self.sources.wordnet).lines(f"data.{suffix}"):
                fields = line.partition(" | ")[0].split()
                targets = pointers.setdefault(SynsetId(Pos(pos), int(fields[0])), set())
                start = 5 + 2 * int(fields[3], 16)  # after the words, and the pointers' count
                for at in range(start, start + 4 * int(fields[start - 1]), 4):
                    symbol, offset, target_pos, _ = fields[at : at + 4]
                    if symbol in _DERIVATION_POINTERS:
                        targets.add(SynsetId(Pos.parse(target_pos), int(offset)))
        return pointers

    def derived(self, lemma: str) -> set[tuple[str, ...]]:
        """The pairs of a lemma's homonyms that WordNet joins by a derivation pointer."""
        homonyms = self.homonyms(lemma)
        code_of = {
            SynsetId(Pos(sense["pos"]), sense["offset"]): code
            for code, senses in homonyms.items()
            for sense in senses
        }
        return {
            tuple(sorted((code, code_of[target])))
            for synset, code in code_of.items()
            for target in self._pointers[synset]
            if target in code_of and target.pos != synset.pos
        }

    def block(self, lemma: str) -> str:
        """A lemma's homonyms with their definitions, and the pairs that WordNet derives."""
        homonyms, derived = self.homonyms(lemma), sorted(map("-".join, self.derived(lemma)))
        heading = f"{lemma}  derived: {' '.join(derived)}" if derived else lemma
        return "\n".join([heading, *(f" {code} {glosses(s)}" for code, s in homonyms.items())])

    def write_sheets(self, work: Path) -> None:
        lemmas = [name for name, senses in self.lemmas.items() if len(grouped(senses, "pos")) > 1]
        for seed, name in enumerate(PASSES):
            blocks = {lemma: self.block(lemma) for lemma in shuffled(lemmas, seed, str)}
            write_batches(work, name, ["link"], blocks, 620)

    def record(self) -> Path:
        return self.annotations / "families" / f"{self.labeller}.tsv"

    def parse_families(self, lemma: str, parts: list[str]) -> list[list[str]]:
        """Each family's homonym codes, in the order of their first. No parts mean one family."""
        homonyms = list(self.homonyms(lemma))
        families = [part.split() for part in parts] or [homonyms]
        require_each_once((code for family in families for code in family), homonyms)
        if any(len({code[0] for code in family}) < len(family) for family in families):
            raise ValueError("two homonyms of one part of speech cannot be in one family")
        return sorted(families, key=lambda family: min(map(homonyms.index, family)))

    def rows(self, name: str, parts: list[str]) -> Rows:
        homonyms = self.homonyms(name)
        notes = [part for part in parts if part.startswith((FLAG, SOUNDS_DIFFER))]
        families = self.parse_families(name, [part for part in parts if part not in notes])
        first, *others = (
            [homonyms[code][0]["sense_key"], str(number)]
            for number, family in enumerate(families, 1)
            for code in family
        )
        note = " | ".join(f"note {text}" for text in notes)
        return [[*first, note], *([*row, ""] for row in others)]

    def rows_if_unanswered(self, name: str) -> Rows:
        return self.rows(name, [])


class LinkDisputed(Link):
    """The third pass is as blind as the others. It sees the lemmas on which they differ."""

    def write_sheets(self, work: Path) -> None:
        first, second = (
            {
                row["sense_key"]: row["family"]
                for row in read_rows(self.record().with_stem(name), self.columns)
            }
            for name in PASSES
        )
        disputed = {Entry.of_key(key).lemma for key in first if first[key] != second[key]}
        blocks = {lemma: self.block(lemma) for lemma in sorted(disputed)}
        write_batches(work, "model-c", ["link"], blocks, 200)


def marked_lemmas(annotations: Path, mark: str) -> set[str]:
    """The lemmas that any linking pass gave a note with this mark."""
    return {
        Entry.of_key(row["sense_key"]).lemma
        for path in (annotations / "families").glob("*.tsv")
        for row in read_rows(path, Link.columns)
        if f"note {mark}" in row["note"]
    }
