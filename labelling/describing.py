"""Describe homonyms and families: their kinds, labels, sounds and shares."""

import re
from functools import cached_property
from math import isclose
from pathlib import Path
from string import ascii_lowercase

from hwsd_resource._io.spreadsheets import read_rows
from hwsd_resource.enums import Kind, Pos
from labelling.cmudict import Phones, read_cmudict, to_ipa
from labelling.lemmas import (
    Groups,
    LemmaStage,
    glosses,
    grouped,
    homonym_code,
    require_each_once,
)
from labelling.linking import SOUNDS_DIFFER, marked_lemmas
from labelling.sheets import Sense, kind_and_label, kind_of, shuffled, write_batches
from labelling.stages import Dictionary, Rows

_TAXA = re.compile("%1:(05|20):")  # animals and plants, whose capitalised genera are words
# Verbs with these endings and prefixes often sound unlike their nouns and adjectives.
_OFTEN_HETERONYM = re.compile("[a-z]{3,}(ate|ment)|(over|under|inter|mis|out|re|up)[a-z]{4,}")
_SHORT = 4  # letters; a symbol has no more


def _anchor(senses: list[Sense]) -> str:
    """The key that stands for a group: that of a sense which no correction moved, if it has one."""
    return str(min(senses, key=lambda sense: sense["provenance"] == "correction")["sense_key"])


class Kinds(LemmaStage):
    """Every homonym whose spelling or WordNet's marks leave its kind in doubt."""

    columns = ("sense_key", "kind")
    sparse = True

    @cached_property
    def _homonyms(self) -> Groups:
        return grouped((s for senses in self.lemmas.values() for s in senses), "homonym_id")

    @staticmethod
    def _is_in_doubt(sense: Sense) -> bool:
        form = sense["form"]
        is_short = len(form) <= _SHORT or "." in form or "/" in form
        if sense["kind"] != Kind.WORD:
            return bool(is_short and sense["kind"] == Kind.NAME) or form == form.lower()
        is_capitalised = form != form.lower() and not _TAXA.search(sense["sense_key"])
        return is_short or (is_capitalised and sense["pos"] == Pos.NOUN)

    def write_sheets(self, work: Path) -> None:
        blocks = {
            id: f"{id} {first['kind'][0]} {{{first['form']}}} {first['definition'][:70]}"
            for id, (first, *_) in self._homonyms.items()
            if self._is_in_doubt(first) and first["pos"] != Pos.VERB
        }
        write_batches(work, "kinds", ["kinds"], blocks, 2200)

    def record(self) -> Path:
        return self.annotations / "descriptions.kinds.tsv"

    def rows(self, name: str, parts: list[str]) -> Rows:
        senses, kind = self._homonyms[name], kind_of(parts[0])
        return [] if kind == senses[0]["kind"] else [[_anchor(senses), kind]]

    def rows_if_unanswered(self, name: str) -> Rows:
        return []


class Describe(LemmaStage):
    """Where a lemma has several families, a label for whatever has no written one yet."""

    columns = ("sense_key", "kind", "label", "family_label")

    @cached_property
    def _labelled_headwords(self) -> set[tuple[str, str, str]]:
        rows = read_rows(self.annotations / "dictionary.tsv", Dictionary.columns)
        return {(row["lemma"], row["pos"], row["headword"]) for row in rows if row["label"]}

    def _unlabelled(self, lemma: str) -> Groups:
        families = self.families(lemma)
        bare = {
            code: senses
            for code, senses in self.homonyms(lemma).items()
            if (lemma, senses[0]["pos"], senses[0]["headword"]) not in self._labelled_headwords
        }
        if len(families) == 1:
            return {code: senses for code, senses in bare.items() if senses[0]["headword"]}
        joined = {c: s for c, s in families.items() if len(grouped(s, "homonym_id")) > 1}
        return joined | bare

    def write_sheets(self, work: Path) -> None:
        blocks = {}
        for lemma in filter(self._unlabelled, self.lemmas):
            asked, lines = self._unlabelled(lemma), [lemma]
            for family, members in self.families(lemma).items():
                lines.append(f" {family}{' ?' * (family in asked)}")
                for senses in grouped(members, "homonym_id").values():
                    code = homonym_code(senses[0])
                    label = "?" if code in asked else f"({senses[0]['label']})"
                    lines.append(f"  {code} {label} {glosses(senses[:8])}")
            blocks[lemma] = "\n".join(lines)
        write_batches(work, "describe", ["describe"], blocks, 270)

    def record(self) -> Path:
        return self.annotations / "descriptions.tsv"

    def rows(self, name: str, parts: list[str]) -> Rows:
        asked = self._unlabelled(name)
        answers = [part.partition(" ") for part in parts]
        require_each_once((code for code, _, _ in answers), asked)
        homonyms, families = {}, {}
        for code, _, text in answers:
            if code in self.families(name):
                families[_anchor(asked[code])] = text.strip()
            else:
                homonyms[_anchor(asked[code])] = kind_and_label(text)
        return [
            [key, *homonyms.get(key, ["", ""]), families.get(key, "")]
            for key in homonyms | families
        ]


class Sounds(LemmaStage):
    """Lemmas with several families, several variants in CMUdict, or a linking pass's mark."""

    columns = ("sense_key", "pronunciation", "source")
    sparse = True

    @cached_property
    def _cmudict(self) -> dict[str, list[Phones]]:
        return read_cmudict(self.sources.cmudict)

    def _variants(self, lemma: str) -> dict[str, Phones]:
        return dict(zip(ascii_lowercase, self._cmudict.get(lemma, []), strict=False))

    def write_sheets(self, work: Path) -> None:
        marked = marked_lemmas(self.annotations, SOUNDS_DIFFER)
        likely, possible = {}, {}
        for lemma in self.lemmas:
            homonyms, variants = self.homonyms(lemma), self._variants(lemma)
            if len(homonyms) > 1 and (lemma in marked or len(variants) > 1):
                likely[lemma] = self._block(lemma)
            elif len(self.families(lemma)) > 1:
                possible[lemma] = self._block(lemma)
        write_batches(work, "sounds-likely", ["sounds"], likely, 330)
        write_batches(work, "sounds-possible", ["sounds"], possible, 900)

    def _block(self, lemma: str) -> str:
        variants = (f"{letter}) {' '.join(v)}" for letter, v in self._variants(lemma).items())
        homonyms = (f" {code} {glosses(s[:2], 1)}" for code, s in self.homonyms(lemma).items())
        return "\n".join(["  ".join([lemma, *variants]), *homonyms])

    def record(self) -> Path:
        return self.annotations / "descriptions.sounds.tsv"

    def rows(self, name: str, parts: list[str]) -> Rows:
        homonyms, variants = self.homonyms(name), self._variants(name)
        answers = [part.partition("=") for part in parts]
        require_each_once((code for codes, _, _ in answers for code in codes.split()), homonyms)
        rows = []
        for codes, _, sound in answers:
            phones = variants.get(sound.strip(), tuple(sound.split()))
            source = "CMUdict" if phones in variants.values() else "model"
            senses = (sense for code in codes.split() for sense in homonyms[code])
            rows += [[sense["sense_key"], to_ipa(phones), source] for sense in senses]
        if len({pronunciation for _, pronunciation, _ in rows}) < 2:
            raise ValueError("all its homonyms sound alike, so leave it out")
        return rows

    def rows_if_unanswered(self, name: str) -> Rows:
        return []


class MissedSounds(Sounds):
    """A second look at the likeliest heteronyms that the first pass left out."""

    def write_sheets(self, work: Path) -> None:
        marked = marked_lemmas(self.annotations, SOUNDS_DIFFER)
        blocks = {
            lemma: self._block(lemma)
            for lemma, senses in self.lemmas.items()
            if not senses[0]["pronunciation"]
            and len(parts := grouped(senses, "pos")) > 1
            and (lemma in marked or (Pos.VERB in parts and _OFTEN_HETERONYM.fullmatch(lemma)))
        }
        write_batches(work, "sounds-missed", ["sounds"], blocks, 500)


class Shares(LemmaStage):
    """Three independent passes, each with the lemmas and their families in an order of its own."""

    columns = ("sense_key", "percent")
    notice = "# model-judged"
    passes = ("model-a", "model-b", "model-c")

    def _in_order(self, lemma: str, judge: str) -> list[list[Sense]]:
        families = self.families(lemma)
        return [families[code] for code in shuffled(list(families), f"{lemma} {judge}", str)]

    def write_sheets(self, work: Path) -> None:
        lemmas = [lemma for lemma in self.lemmas if len(self.families(lemma)) > 1]
        for judge in self.passes:
            blocks = {}
            for lemma in shuffled(lemmas, judge, str):
                lines = [
                    f" f{number} ({senses[0]['family_label']}) {self._definitions(senses)}"
                    for number, senses in enumerate(self._in_order(lemma, judge), 1)
                ]
                blocks[lemma] = "\n".join([lemma, *lines])
            write_batches(work, f"shares.{judge}", ["shares"], blocks, 1080)

    @staticmethod
    def _definitions(senses: list[Sense]) -> str:
        homonyms = grouped(senses, "homonym_id").values()
        return " ".join(f"{each[0]['pos']}: {glosses(each[:3], 0)}" for each in homonyms)

    def record(self) -> Path:
        return self.annotations / "shares" / f"{self._judge}.tsv"

    @property
    def _judge(self) -> str:
        return self.labeller.removeprefix("shares.")

    def rows(self, name: str, parts: list[str]) -> Rows:
        families, figures = self._in_order(name, self._judge), list(map(float, parts[0].split()))
        if len(figures) != len(families) or min(figures) <= 0:
            raise ValueError(f"give {len(families)} figures above 0")
        if not isclose(sum(figures), 100, abs_tol=2):
            raise ValueError("the figures must add up to 100")
        return [[_anchor(s), f"{figure:g}"] for s, figure in zip(families, figures, strict=True)]
