"""From the judgements of new senses to the table that an inventory carries for its editions."""

from collections.abc import Iterable
from statistics import fmean, mode
from typing import Any, NamedTuple

import pandas as pd
import pyarrow as pa

from hwsd_builders.annotations.editions import JUDGEMENT, SAME_WORD_AS
from hwsd_builders.annotations.folder import Annotations
from hwsd_builders.editions.words import Decision, decide_words, word_votes
from hwsd_builders.families.agreement import FamilyAgreement, measure_family_agreement
from hwsd_builders.ids.additions import assign_added_ids
from hwsd_builders.ids.kinds import FAMILIES, HOMONYMS
from hwsd_builders.ids.ledger import Ledger
from hwsd_resource._io.faults import Faults
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.additions import ADDITIONS
from hwsd_resource.store.frames import is_among, records

_MOST_PERCENT = 99  # that new words can take from a lemma's old ones
_OLD_COLUMNS = ["sense_key", "lemma", "entry", "homonym_id", "family_id", "pronunciation"]

Sense = dict[str, Any]


class Additions(NamedTuple):
    """The new senses with their ids, and how far their annotators agree."""

    table: pa.Table
    agreement: FamilyAgreement


def add_senses(senses: pd.DataFrame, annotations: Annotations, ledger: Ledger) -> Additions:
    """Place the new senses among WordNet 3.0's, which have their ids. The ledger is updated."""
    old = old_senses(senses, annotations)
    word_column = FAMILIES.column if annotations.has_families else HOMONYMS.column
    old_words = dict(records(old, "sense_key", word_column))
    votes = word_votes(old_words, annotations)
    decisions = decide_words(old_words, votes, annotations, ledger)

    version = annotations.metadata.version
    homonym_in = {(w, e): id for w, e, id in records(old, word_column, "entry", "homonym_id")}
    clusters = {
        key: homonym_in.get((word, Entry.of_key(key)), f"%{word}")
        for key, (word, _) in decisions.items()
    }
    homonyms = assign_added_ids(ledger, HOMONYMS, old, clusters, version)
    families = {}
    if annotations.has_families:
        words = {key: decision.word for key, decision in decisions.items()}
        families = assign_added_ids(ledger, FAMILIES, old, words, version)

    added = [
        {
            "sense_key": key,
            "lemma": Entry.of_key(key).lemma,
            "pos": Entry.of_key(key).pos.value,
            "ili": ili or None,
            "homonym_id": homonyms[key],
            "family_id": families.get(key),
            "provenance": decisions[key].provenance,
        }
        for key, ili in records(annotations.new_senses, "sense_key", "ili")
        if key in decisions
    ]
    _Describer(old, annotations, votes, decisions).describe(added)
    return Additions(pa.Table.from_pylist(added, ADDITIONS), measure_family_agreement(votes))


def old_senses(senses: pd.DataFrame, annotations: Annotations) -> pd.DataFrame:
    """WordNet 3.0's senses of the lemmas that have new ones."""
    lemmas = {Entry.of_key(key).lemma for key in annotations.new_senses["sense_key"].tolist()}
    return senses[is_among(senses["lemma"], lemmas)].reindex(columns=_OLD_COLUMNS)


class _Describer:
    """Gives new homonyms and families what corrections say of them, or else their annotators."""

    def __init__(
        self,
        old: pd.DataFrame,
        annotations: Annotations,
        votes: pd.DataFrame,
        decisions: dict[str, Decision],
    ) -> None:
        self._faults = Faults()
        self._old_ids = {*old["homonym_id"].tolist(), *old["family_id"].tolist()}
        self._old_lemmas = set(old["lemma"].tolist())
        sounded = old.dropna(subset="pronunciation")
        self._sound_of = dict(records(sounded, "sense_key", "pronunciation"))
        self._sounds: dict[str, set[str]] = {}  # of a lemma, and of a family
        for lemma, family, sound in records(sounded, "lemma", "family_id", "pronunciation"):
            self._sounds.setdefault(lemma, set()).add(sound)
            self._sounds.setdefault(family, set()).add(sound)

        chosen = {(k, a): w for k, a, w in records(votes, "sense_key", "annotator", "headword")}
        self._said: dict[str, list[Sense]] = {}
        for key, annotator, *cells in records(
            annotations.edition_votes, "sense_key", "annotator", *JUDGEMENT
        ):
            agrees = chosen[key, annotator] == decisions[key].word
            said = dict(zip(JUDGEMENT, cells, strict=True), annotator=annotator, agrees=agrees)
            self._said.setdefault(key, []).append(said)
        self._corrected = {
            (key, column): (value, where)
            for key, column, value, where in records(
                annotations.edition_corrections, "sense_key", "column", "value", "where"
            )
        }

    def describe(self, added: list[Sense]) -> None:
        """Fill in each sense's other columns."""
        for sense in added:
            sense["votes"] = [
                {"annotator": said["annotator"], "headword": said[SAME_WORD_AS]}
                for said in self._said.get(sense["sense_key"], ())
            ]
        for members in _grouped(added, "homonym_id"):
            cells = {name: self._value(members, "homonym_id", name) for name in ("kind", "label")}
            cells["pronunciation"] = self._pronunciation(members)
            for sense in members:
                sense.update(cells)
        for senses in _grouped(added, "lemma"):
            self._describe_families(_grouped(senses, "family_id"))
        self._faults.raise_any()

    def _describe_families(self, families: list[list[Sense]]) -> None:
        """Those of one lemma. A share is a weight, beside the 1 of the lemma's old families."""
        percents = [self._percent(members) for members in families]
        rest = 100 - min(sum(filter(None, percents)), _MOST_PERCENT)
        if families[0][0]["lemma"] not in self._old_lemmas:
            if percents.count(None) == 1:  # the lemma's first word, which needed no judgement
                percents[percents.index(None)] = rest
            rest = 100
        for members, percent in zip(families, percents, strict=True):
            label = self._correction(members, "family_id", "family_label")
            share = None if percent is None else round(percent / rest, 8)
            for sense in members:
                sense.update(family_label=label, share=share)

    def _percent(self, members: list[Sense]) -> float | None:
        corrected = self._correction(members, "family_id", "percent")
        if members[0]["family_id"] in self._old_ids:
            return None
        figures = [corrected] if corrected else self._cells(members, "percent")
        return fmean(map(float, figures)) if figures else None

    def _pronunciation(self, members: list[Sense]) -> str | None:
        first = members[0]
        corrected = self._correction(members, "homonym_id", "pronunciation")
        if corrected or first["homonym_id"] in self._old_ids or first["lemma"] not in self._sounds:
            return corrected
        if likes := self._cells(members, "sounds_like"):
            return mode(self._sound_of.get(like, like) for like in likes)
        if len(of_family := self._sounds.get(first["family_id"], set())) == 1:
            return min(of_family)
        self._faults.add(
            first["lemma"],
            f"its homonyms differ in sound; give {first['sense_key']} a sounds_like, "
            "or correct its pronunciation",
        )
        return None

    def _value(self, members: list[Sense], id_column: str, name: str) -> str | None:
        corrected, cells = self._correction(members, id_column, name), self._cells(members, name)
        return corrected or (mode(cells) if cells else None)

    def _cells(self, members: list[Sense], name: str) -> list[str]:
        """What the annotators wrote who agree with the decision, or else what any did."""
        rows = [row for sense in members for row in self._said.get(sense["sense_key"], ())]
        filled = [row for row in rows if row[name]]
        return [row[name] for row in [row for row in filled if row["agrees"]] or filled]

    def _correction(self, members: list[Sense], id_column: str, name: str) -> str | None:
        found = [self._corrected.get((sense["sense_key"], name)) for sense in members]
        first = None
        for value, where in filter(None, found):
            first = first or value
            if (id := members[0][id_column]) in self._old_ids:
                self._faults.add(where, f"WordNet 3.0 has {id}; correct its {name} by a key of 3.0")
            elif value != first:
                self._faults.add(where, f"another correction gives {id} the {name} {first!r}")
        return first


def _grouped(senses: Iterable[Sense], column: str) -> list[list[Sense]]:
    groups: dict[str, list[Sense]] = {}
    for sense in senses:
        groups.setdefault(sense[column], []).append(sense)
    return list(groups.values())
