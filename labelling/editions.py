"""Judge the senses that later editions add: two blind passes, and a third on their differences."""

import re
from functools import cached_property
from pathlib import Path

import wn

from hwsd_builders.annotations import cells
from hwsd_builders.annotations.cells import NONE
from hwsd_builders.wordnets.snapshot import load_snapshot
from hwsd_resource._io.spreadsheets import format_rows, read_rows
from hwsd_resource.editions.matching import match_senses
from hwsd_resource.editions.reading import read_wordnet
from hwsd_resource.editions.sources import find_source
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.identifiers.foreign import key_of
from labelling.audit import Audit, sense_code
from labelling.lemmas import Groups, LemmaStage, grouped
from labelling.linking import PASSES, SOUNDS_DIFFER, marked_lemmas
from labelling.sheets import Sense, gloss, kind_and_label, shuffled, write_batches
from labelling.stages import Rows

_NEW = "new"
_LISTED = ("sense_key", "ili")
_OLD_DEFINITION = 80  # characters
_BATCH = 450  # lemmas


class Editions(LemmaStage):
    """Every new sense whose lemma has another sense, in any edition."""

    columns = ("sense_key", "same_word_as", "kind", "label", "percent", "sounds_like")
    of_other_editions = True

    @cached_property
    def _new_senses(self) -> dict[str, Sense]:
        """As the last edition that has each one words it."""
        known = load_snapshot()
        found: dict[str, Sense] = {}
        for name in self.sources.editions:
            edition = read_wordnet(find_source(name)).senses
            new = edition.filter(match_senses(edition, known).is_null())
            found |= {sense["sense_key"]: sense for sense in new.to_pylist()}
        return found

    @cached_property
    def _listed(self) -> Groups:
        rows = read_rows(self.annotations / "editions.tsv", _LISTED)
        entries = {row["sense_key"]: Entry.of_key(row["sense_key"]) for row in rows}
        senses = ({"sense_key": key, "lemma": e.lemma, "pos": e.pos} for key, e in entries.items())
        return grouped(senses, "lemma")

    @cached_property
    def _heteronyms(self) -> set[str]:
        sounded = {lemma for lemma, senses in self.lemmas.items() if senses[0]["pronunciation"]}
        return sounded or marked_lemmas(self.annotations, SOUNDS_DIFFER)

    def _old(self, lemma: str) -> dict[str, Sense]:
        return {sense_code(sense): sense for sense in self.lemmas.get(lemma, [])}

    def _new(self, lemma: str) -> dict[str, Sense]:
        return {f"x{number}": sense for number, sense in enumerate(self._listed[lemma], 1)}

    def _block(self, lemma: str) -> str:
        lines = [f"{lemma} {SOUNDS_DIFFER}" if lemma in self._heteronyms else lemma]
        for senses in grouped(self._old(lemma).values(), "family_id").values():
            short = ({**s, "definition": s["definition"][:_OLD_DEFINITION]} for s in senses)
            lines.append(" - " + " / ".join(f"{sense_code(s)} {gloss(s, 1, 0)}" for s in short))
        for code, sense in self._new(lemma).items():
            described = gloss(self._new_senses[sense["sense_key"]], 3, 1)
            lines.append(f" {code} ({sense['pos']}) {described}")
        return "\n".join(lines)

    def write_sheets(self, work: Path) -> None:
        listed = ([key, sense["ili"] or ""] for key, sense in sorted(self._new_senses.items()))
        (self.annotations / "editions.tsv").write_bytes(format_rows([_LISTED, *listed]))
        for name in PASSES:
            judged = self._words(name)
            lemmas = [
                lemma
                for lemma, senses in self._listed.items()
                if len(senses) + len(self._old(lemma)) > 1
                and any(sense["sense_key"] not in judged for sense in senses)
            ]
            blocks = {lemma: self._block(lemma) for lemma in shuffled(lemmas, name, str)}
            write_batches(work, f"editions.{name}", ["editions"], blocks, _BATCH)

    def record(self) -> Path:
        return self.annotations / "editions" / f"{self.labeller.removeprefix('editions.')}.tsv"

    def _words(self, labeller: str) -> dict[str, str]:
        """A pass's word for each new sense: a family's id, or the key of its first sense."""
        path = self.record().with_name(f"{labeller}.tsv")
        words: dict[str, str] = {}
        for row in read_rows(path, self.columns) if path.exists() else ():
            key, other = row["sense_key"], row["same_word_as"]
            old = self._old(Entry.of_key(key).lemma).values()
            families = {sense["sense_key"]: sense["family_id"] for sense in old}
            words[key] = families.get(other) or words.get(other, key)
        return words

    def rows(self, name: str, parts: list[str]) -> Rows:
        senses, new = self._old(name), self._new(name)
        if [part.partition(" ")[0] for part in parts] != list(new):
            raise ValueError(f"give a part for each of {' '.join(new)}, in that order")
        word_of = {code: sense["family_id"] for code, sense in senses.items()}
        rows = []
        for part, (code, sense) in zip(parts, new.items(), strict=True):
            text, _, sound = (piece.strip() for piece in part.partition(SOUNDS_DIFFER))
            _, other, *rest = [*text.split(), ""]
            if other != _NEW and other not in senses:
                raise ValueError(f"{code} needs `new`, or the code of an old or an earlier sense")
            percent = cells.percent(rest.pop(0)) if other == _NEW else ""
            if other == _NEW and not float(percent or 0):
                raise ValueError(f"{code} needs a percent above 0")
            word = word_of.get(other, code)
            is_homonym = all(word_of[c] != word or senses[c]["pos"] != sense["pos"] for c in senses)
            description = kind_and_label(" ".join(rest)) if is_homonym else ["", ""]
            asks_sound = is_homonym and name in self._heteronyms
            sounds_like = self._sound(name, code, sound) if asks_sound else ""
            relative = NONE if other == _NEW else senses[other]["sense_key"]
            rows.append([sense["sense_key"], relative, *description, percent, sounds_like])
            senses[code], word_of[code] = sense, word
        return rows

    def _sound(self, lemma: str, code: str, answer: str) -> str:
        if answer in self._old(lemma):
            return str(self._old(lemma)[answer]["sense_key"])
        if answer.startswith("/"):
            return cells.pronunciation(answer)
        raise ValueError(f"end {code} with {SOUNDS_DIFFER} and an old sense's code, or /IPA/")


class EditionsDisputed(Editions):
    """The third pass is as blind as the others. It sees the lemmas on which they differ."""

    def write_sheets(self, work: Path) -> None:
        first, second, third = map(self._words, (*PASSES, "model-c"))
        keys = (key for key in first.keys() - third if first[key] != second[key])
        lemmas = sorted({Entry.of_key(key).lemma for key in keys})
        blocks = {lemma: self._block(lemma) for lemma in lemmas}
        write_batches(work, "editions.model-c", ["editions"], blocks, _BATCH)


class EditionsReview(Audit):
    """The lemmas in which the last edition makes two entries of what is one homonym here."""

    sparse = False

    def write_sheets(self, work: Path) -> None:
        parts: dict[Entry, list[list[str]]] = {}
        for word in wn.Wordnet(self.sources.editions[-1], expand="").words():
            if re.search(r"-[nvar]-\d$", word.id):
                keys = list(map(key_of, word.senses()))
                parts.setdefault(Entry.of_key(keys[0]), []).append(keys)
        blocks = {}
        for entry, groups in parts.items():
            old = self.entries.get(entry, [])
            theirs = [[sense for sense in old if sense["sense_key"] in keys] for keys in groups]
            homonyms = [id for senses in theirs for id in grouped(senses, "homonym_id")]
            if len(set(homonyms)) < len(homonyms):
                proposal = " | ".join(" ".join(map(sense_code, senses)) for senses in theirs)
                blocks[entry.lemma] = f"{self._block(entry.lemma)}\n OEWN: {proposal}"
        write_batches(work, "editions.review", ["editions-review"], blocks, _BATCH)

    def record(self) -> Path:
        return super().record().with_stem("audit-editions")

    def rows_if_unanswered(self, name: str) -> Rows:
        raise ValueError("no line for this lemma")
