"""What annotators wrote about homonyms and families: kinds, labels and pronunciations."""

from collections.abc import Mapping

import pandas as pd

from hwsd_builders.annotations.editions import SAME_WORD_AS
from hwsd_builders.annotations.folder import Annotations
from hwsd_builders.annotations.layout import FAMILIES
from hwsd_builders.families.homonyms import Homonyms, by_key
from hwsd_resource._io.faults import Faults
from hwsd_resource.store.frames import is_among, overwrite, records

_OF_FAMILIES = (SAME_WORD_AS, "family_label", "percent")


def apply_descriptions(senses: pd.DataFrame, annotations: Annotations) -> pd.DataFrame:
    """Fill kind, label, pronunciation and family_label, where a table or a correction gives one.

    A correction comes first, then the dictionary, then the descriptions.
    """
    described, corrected = annotations.descriptions, annotations.word_corrections
    if "family" not in senses:
        _refuse_family_rows(annotations)
    homonyms = Homonyms(senses, [*described["sense_key"], *corrected["sense_key"]])
    tables = by_key(described, "column", "value")
    written = {
        name: {homonym: values[0] for homonym, values in homonyms.values(said).items()}
        for name, said in tables.items()
    }
    known = senses[is_among(senses["sense_key"], homonyms.entry)]
    for name in ("kind", "label"):
        in_dictionary = known[known[name].fillna("") != ""]
        values = written.get(name, {}) | dict(records(in_dictionary, "sense_key", name))
        senses = _filled(senses, homonyms, name, values | corrections(corrected, homonyms, name))

    sounds = written.get("pronunciation", {}) | corrections(corrected, homonyms, "pronunciation")
    senses = _filled(senses, homonyms, "pronunciation", _of_heteronyms(sounds, homonyms))
    if "family" in senses:
        family_of = dict(zip(known["sense_key"], records(known, "lemma", "family"), strict=True))
        labels = written.get("family_label", {})
        by_family = {family_of[h]: labels[h] for h in reversed(homonyms.entry) if h in labels}
        for homonym, label in corrections(corrected, homonyms, "family_label").items():
            by_family[family_of[homonym]] = label
        values = {h: by_family[family] for h, family in family_of.items() if family in by_family}
        senses = _filled(senses, homonyms, "family_label", values)
    return senses


def corrections(table: pd.DataFrame, homonyms: Homonyms, column: str) -> dict[str, str]:
    """The corrected values of one column, by homonym. Two for one homonym are a fault."""
    found: dict[str, str] = {}
    faults = Faults()
    rows = table[table["column"] == column]
    for key, value, where in records(rows, "sense_key", "value", "where"):
        if (other := found.setdefault(homonyms.of_sense[key], value)) != value:
            faults.add(where, f"another correction gives this homonym the {column} {other!r}")
    faults.raise_any()
    return found


def _filled(
    senses: pd.DataFrame, homonyms: Homonyms, column: str, values: Mapping[str, str]
) -> pd.DataFrame:
    rows = [(key, values[h]) for key, h in homonyms.of_sense.items() if h in values]
    return overwrite(senses, pd.DataFrame(rows, columns=["sense_key", column], dtype=str))


def _of_heteronyms(sounds: Mapping[str, str], homonyms: Homonyms) -> dict[str, str]:
    """A lemma whose homonyms all sound alike, as they may after a merge, is no heteronym."""
    found: dict[str, str] = {}
    faults = Faults()
    for lemma, members in homonyms.by_lemma.items():
        given = {member: sounds[member] for member in members if member in sounds}
        if given and (lacking := [member for member in members if member not in given]):
            faults.add(lemma, f"some homonyms have a pronunciation; give {lacking[0]} one too")
        elif len(set(given.values())) > 1:
            found |= given
    faults.raise_any()
    return found


def _refuse_family_rows(annotations: Annotations) -> None:
    faults = Faults()
    for table in (annotations.descriptions, annotations.word_corrections):
        for column, where in records(table[table["column"].isin(_OF_FAMILIES)], "column", "where"):
            faults.add(where, f"{column} is about a family, and {FAMILIES}/ has no votes")
    for (where,) in records(annotations.shares.head(1), "where"):
        faults.add(where, f"shares are of families, and {FAMILIES}/ has no votes")
    faults.raise_any()
