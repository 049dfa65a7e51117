"""The stages that look at a whole lemma, with its homonyms in all parts of speech."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from hwsd_resource.identifiers.ids import HomonymId
from labelling.sheets import Sense, gloss
from labelling.stages import Stage

Groups = dict[str, list[Sense]]


def grouped(senses: Iterable[Sense], column: str) -> Groups:
    """Senses by their value in a column, in the order of their first appearance."""
    groups: Groups = {}
    for sense in senses:
        groups.setdefault(sense[column], []).append(sense)
    return groups


def homonym_code(sense: Sense) -> str:
    """What a sheet calls the homonym of a sense: n2 for bank.n.h.02."""
    return f"{sense['pos']}{HomonymId(sense['homonym_id']).number}"


def glosses(senses: Sequence[Sense], synonyms: int = 2) -> str:
    """The senses' definitions on one line."""
    return " / ".join(gloss(sense, synonyms, 0) for sense in senses)


def require_each_once(given: Iterable[str], codes: Collection[str]) -> None:
    """Raise unless an answer has exactly these codes."""
    if sorted(given) != sorted(codes):
        raise ValueError(f"give each of {' '.join(codes)} exactly once")


class LemmaStage(Stage):
    """A stage whose items are lemmas."""

    @cached_property
    def lemmas(self) -> Groups:
        """Each lemma's senses."""
        return grouped((sense for senses in self.entries.values() for sense in senses), "lemma")

    def homonyms(self, lemma: str) -> Groups:
        """A lemma's senses, by their homonym's code."""
        groups = grouped(self.lemmas[lemma], "homonym_id").values()
        return {homonym_code(senses[0]): senses for senses in groups}

    def families(self, lemma: str) -> Groups:
        """A lemma's senses, by their family's code."""
        groups = grouped(self.lemmas[lemma], "family_id").values()
        return {f"f{number}": senses for number, senses in enumerate(groups, 1)}
