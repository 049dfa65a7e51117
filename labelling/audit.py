"""Find faults inside a part of speech: one pass proposes regroupings, and another confirms them."""

import random
import re
from collections.abc import Iterable
from functools import cached_property
from itertools import chain
from pathlib import Path
from string import ascii_uppercase

from hwsd_resource._io.spreadsheets import read_rows
from hwsd_resource.enums import Kind, Pos
from hwsd_resource.text.morphology import base_forms
from labelling.cmudict import read_cmudict
from labelling.lemmas import Groups, LemmaStage, grouped, homonym_code, require_each_once
from labelling.linking import FLAG, SOUNDS_DIFFER, Link, marked_lemmas
from labelling.sheets import Sense, gloss, write_batches
from labelling.stages import Rows

UNCHANGED = "unchanged"
# Short, and with no ending that shows a derivative, whose parts of speech are one word.
_PLAIN = re.compile("[a-z]{2,7}(?<!...ing)(?<!...ed)(?<!...ly)(?<!...an)(?<!...ic)(?<!...al)")


def sense_code(sense: Sense) -> str:
    """What a sheet calls a sense: v3 for the verb's third."""
    return f"{sense['pos']}{sense['sense_number']}"


def _written(families: Iterable[Iterable[str]]) -> str:
    return " | ".join(sorted(" ".join(sorted(family)) for family in families))


def _present(stage: LemmaStage, lemma: str) -> str:
    """A lemma's families as the inventory has them, written as an answer would."""
    return _written(map(sense_code, senses) for senses in stage.families(lemma).values())


class Audit(LemmaStage):
    """Flagged lemmas, those with several families, and those whose senses may differ in sound."""

    columns = ("lemma", "proposed", "reason")
    sparse = True

    def write_sheets(self, work: Path) -> None:
        flagged = marked_lemmas(self.annotations, FLAG)
        varying = {
            word for word, sounds in read_cmudict(self.sources.cmudict).items() if sounds[1:]
        }
        varying |= marked_lemmas(self.annotations, SOUNDS_DIFFER)
        split, whole, derived = {}, {}, {}
        for lemma, senses in self.lemmas.items():
            families = self.families(lemma)
            only_nouns = set(grouped(senses, "pos")) == {Pos.NOUN}
            if lemma in flagged or (len(families) > 1 and not only_nouns):
                split[lemma] = self._block(lemma)
            elif lemma in varying and len(self.homonyms(lemma)) < len(senses):
                whole[lemma] = self._block(lemma)
            elif self._may_have_two_bases(lemma) and len(self.homonyms(lemma)) < len(senses):
                derived[lemma] = self._block(lemma)
        write_batches(work, "audit-split", ["audit"], split, 220)
        write_batches(work, "audit-varying", ["audit"], whole, 600)
        write_batches(work, "audit-derived", ["audit"], derived, 800)

    def _may_have_two_bases(self, lemma: str) -> bool:
        """An -er word may also be no derivative at all, as a *tower* need not tow."""
        bases = (base for base in base_forms(lemma, Pos.VERB) if base in self.lemmas)
        is_er_word = lemma.isalpha() and lemma.endswith("er")
        return is_er_word or any(len(self.families(base)) > 1 for base in bases)

    def _block(self, lemma: str) -> str:
        lines = [lemma]
        for letter, senses in zip(ascii_uppercase, self.families(lemma).values(), strict=False):
            lines.append(f" {letter}")
            lines += [f"  {sense_code(sense)} {gloss(sense, 2, 0)}" for sense in senses]
        return "\n".join(lines)

    def record(self) -> Path:
        return self.annotations / "screening" / "audit.tsv"

    def rows(self, name: str, parts: list[str]) -> Rows:
        *families, reason = parts
        if not reason.startswith(FLAG):
            raise ValueError(f"end with a part that starts with {FLAG} and gives the reason")
        codes = [family.split() for family in families]
        require_each_once(chain(*codes), list(map(sense_code, self.lemmas[name])))
        if _written(codes) == _present(self, name):
            return [[name, UNCHANGED, ""]]
        return [[name, _written(codes), reason.removeprefix(FLAG).strip()]]

    def rows_if_unanswered(self, name: str) -> Rows:
        return [[name, UNCHANGED, ""]]


class Origins(Link):
    """The linking passes write only what they split, and so can pass a lemma over.

    This one must name an origin for every plain lemma that has a link which no derivation pointer
    supports, or whose sounds differ.
    """

    columns = Audit.columns
    sparse = False

    def _has_unsupported_link(self, lemma: str) -> bool:
        supported = {code for pair in self.derived(lemma) for code in pair}
        families = (set(map(homonym_code, senses)) for senses in self.families(lemma).values())
        return any(len(codes) > 1 and codes - supported for codes in families)

    def write_sheets(self, work: Path) -> None:
        marked = marked_lemmas(self.annotations, SOUNDS_DIFFER)
        blocks = {
            lemma: self.block(lemma)
            for lemma in self.lemmas
            if lemma in marked or (_PLAIN.fullmatch(lemma) and self._has_unsupported_link(lemma))
        }
        write_batches(work, "origins", ["origins"], blocks, 400)

    def record(self) -> Path:
        return self.annotations / "screening" / "audit-origins.tsv"

    def rows(self, name: str, parts: list[str]) -> Rows:
        origins, _, codes = zip(*(part.rpartition("=") for part in parts), strict=True)
        homonyms = self.homonyms(name)
        proposed = _written(
            [sense_code(sense) for code in family for sense in homonyms[code]]
            for family in self.parse_families(name, list(codes))
        )
        reason = "origins: " + "; ".join(map(str.strip, origins))
        return [[name, UNCHANGED if proposed == _present(self, name) else proposed, reason]]

    def rows_if_unanswered(self, name: str) -> Rows:
        raise ValueError("no line for this lemma")


class Regroup(Audit):
    """A pass that sees the present grouping tends to keep it, so this one divides senses anew.

    It covers lemmas with several common words and a verb, adjective or adverb of several senses.
    """

    sparse = False

    def _words(self, lemma: str) -> Groups:
        families = self.families(lemma).items()
        return {code: senses for code, senses in families if senses[0]["kind"] == Kind.WORD}

    def _asked(self, lemma: str) -> list[Sense]:
        ids = {senses[0]["family_id"] for senses in self._words(lemma).values()}
        return [sense for sense in self.lemmas[lemma] if sense["family_id"] in ids]

    def write_sheets(self, work: Path) -> None:
        blocks = {
            lemma: "\n".join([lemma, *(f" {sense_code(s)} {gloss(s, 2, 1)}" for s in senses)])
            for lemma in self.lemmas
            if len(self._words(lemma)) > 1
            and (senses := self._asked(lemma))
            and any(s["pos"] != Pos.NOUN and s["sense_number"] > 1 for s in senses)
        }
        write_batches(work, "regroup", ["regroup"], blocks, 170)

    def record(self) -> Path:
        return super().record().with_stem("audit-regrouped")

    def rows(self, name: str, parts: list[str]) -> Rows:
        origins, _, codes = zip(*(part.rpartition("=") for part in parts), strict=True)
        others = (s for code, s in self.families(name).items() if code not in self._words(name))
        kept = [" ".join(map(sense_code, senses)) for senses in others]
        reason = f"{FLAG} origins: " + "; ".join(map(str.strip, origins))
        return super().rows(name, [*codes, *kept, reason])

    def rows_if_unanswered(self, name: str) -> Rows:
        raise ValueError("no line for this lemma")


class Confirm(Audit):
    """A fresh pass chooses the present or the proposed grouping, not told which is which."""

    columns = ("lemma", "grouping", "reason")
    sparse = False

    @cached_property
    def _proposals(self) -> dict[str, dict[str, str]]:
        paths = map(super().record().with_stem, ("audit-origins", "audit-regrouped", "audit"))
        rows = [row for path in paths for row in read_rows(path, Audit.columns)]
        return {row["lemma"]: row for row in rows if row["proposed"] != UNCHANGED}

    def _choices(self, lemma: str) -> dict[str, str]:
        both = [_present(self, lemma), self._proposals[lemma]["proposed"]]
        return dict(zip("XY", random.Random(lemma).sample(both, 2), strict=True))

    def write_sheets(self, work: Path) -> None:
        blocks = {
            lemma: "\n".join(
                [
                    lemma,
                    *(f"  {sense_code(s)} {gloss(s, 3, 1)}" for s in self.lemmas[lemma]),
                    *(f" {letter}: {text}" for letter, text in self._choices(lemma).items()),
                ]
            )
            for lemma in self._proposals
        }
        write_batches(work, "confirm", ["confirm"], blocks, 150)

    def record(self) -> Path:
        return self.annotations / "screening" / "audit-confirmed.tsv"

    def rows(self, name: str, parts: list[str]) -> Rows:
        if (chosen := self._choices(name).get(parts[0])) is None:
            raise ValueError("answer X or Y")
        if chosen == _present(self, name):
            return [[name, UNCHANGED, ""]]
        return [[name, chosen, self._proposals[name]["reason"]]]

    def rows_if_unanswered(self, name: str) -> Rows:
        raise ValueError("no line for this lemma")
