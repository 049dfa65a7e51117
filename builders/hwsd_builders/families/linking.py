"""Decide each homonym's family: by the vote, then by the corrections."""

from collections.abc import Iterator

import pandas as pd

from hwsd_builders.annotations.cells import NONE
from hwsd_builders.annotations.editions import SAME_WORD_AS
from hwsd_builders.annotations.folder import Annotations
from hwsd_builders.annotations.layout import FAMILIES
from hwsd_builders.families.homonyms import Homonyms, by_key
from hwsd_builders.families.votes import labelled_lemmas
from hwsd_builders.pipeline import majority_vote
from hwsd_resource._io.faults import Faults
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.frames import overwrite, records

Families = dict[str, list[str]]  # each homonym's family, as a list that its members share


def link_families(
    senses: pd.DataFrame,
    homonyms: Homonyms,
    votes: pd.DataFrame,
    annotations: Annotations,
    complete: bool = True,
) -> pd.DataFrame:
    """Add ``family``, which names each sense's family within its lemma, from comparable votes.

    Unless the annotations must be ``complete``, a homonym that needs a vote stands alone.
    """
    if complete:
        check_linked(homonyms, annotations)
    families = {homonym: [homonym] for homonym in homonyms.entry}
    for homonym, first in _links(homonyms, votes, annotations):
        _join(families, homonyms, homonym, first)
    apply_family_corrections(families, homonyms, annotations.word_corrections)
    named = {key: min(families[homonym]) for key, homonym in homonyms.of_sense.items()}
    changes = pd.DataFrame({"sense_key": list(named), "family": list(named.values())}, dtype=str)
    return overwrite(senses.assign(family="lemma"), changes)


def _links(
    homonyms: Homonyms, votes: pd.DataFrame, annotations: Annotations
) -> Iterator[tuple[str, str]]:
    """Pairs of homonyms that are one word. A lemma that nobody labelled is one family, as in U1."""
    decided = majority_vote(votes)
    yield from sorted(records(decided, "sense_key", "headword"))
    labelled = labelled_lemmas(annotations)
    for lemma, (first, *others) in homonyms.by_lemma.items():
        if lemma not in labelled:
            yield from ((other, first) for other in others)


def _join(families: Families, homonyms: Homonyms, homonym: str, other: str) -> bool:
    """Join two homonyms' families, unless two homonyms of one part of speech would then meet."""
    members = list(dict.fromkeys(families[homonym] + families[other]))
    if len({homonyms.entry[member] for member in members}) < len(members):
        return False
    families.update(dict.fromkeys(members, members))
    return True


def apply_family_corrections(
    families: Families, homonyms: Homonyms, corrections: pd.DataFrame
) -> None:
    """A corrected homonym leaves its family, for that of the sense it names, or for none."""
    rows = corrections[corrections["column"] == SAME_WORD_AS]
    moves = [
        (homonyms.of_sense[key], value, where)
        for key, value, where in records(rows, "sense_key", "value", "where")
        if key in homonyms.of_sense  # or else it is its lemma's only homonym, and alone already
    ]
    for homonym, _, _ in moves:
        families[homonym].remove(homonym)
        families[homonym] = [homonym]
    faults = Faults()
    for homonym, key, where in moves:
        if key != NONE and not _join(families, homonyms, homonym, homonyms.of_sense[key]):
            faults.add(where, f"the family of {key} already has a homonym of that part of speech")
    for homonym, key, where in moves:
        if key == NONE and len(families[homonym]) > 1:
            others = {value for other, value, _ in moves if other == homonym} - {NONE}
            if others:
                faults.add(where, f"another correction joins this homonym to {min(others)}")
    faults.raise_any()


def unlinked(homonyms: Homonyms, annotations: Annotations) -> Iterator[str]:
    """The homonyms that need a family vote, and have none."""
    labelled = labelled_lemmas(annotations)
    votes = by_key(annotations.family_votes, "annotator", "family").values()
    voted = {homonym for said in votes for homonym in homonyms.values(said)}
    voted_entries = {homonyms.entry[homonym] for homonym in voted}
    for lemma, members in homonyms.by_lemma.items():
        entries = {homonyms.entry[member] for member in members}
        if len(entries) > 1 and (lemma in labelled or len(entries) < len(members)):
            # A homonym that was split off a labelled one stands alone.
            yield from (member for member in members if homonyms.entry[member] not in voted_entries)


def check_linked(homonyms: Homonyms, annotations: Annotations) -> None:
    """Refuse to guess which of an entry's homonyms goes with another part of speech."""
    faults = Faults()
    for homonym in unlinked(homonyms, annotations):
        faults.add(
            FAMILIES,
            f"nobody gave {homonym} a family; "
            f"`hwsd-build sheet {Entry.of_key(homonym).lemma} --families` asks for it",
        )
    faults.raise_any()
