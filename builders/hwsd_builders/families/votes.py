"""Family votes in the form of headword votes, so that the same majority and kappa serve both."""

import pandas as pd

from hwsd_builders.annotations.folder import Annotations
from hwsd_builders.families.homonyms import Homonyms, by_key
from hwsd_resource._io.faults import Faults
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.frames import records

_COLUMNS = ["sense_key", "annotator", "entry", "headword", "number", "where"]


def comparable_votes(homonyms: Homonyms, annotations: Annotations) -> pd.DataFrame:
    """Each annotator names families in their own way, so a vote becomes the family's first homonym.

    ``sense_key`` is the homonym voted on, ``entry`` its lemma, ``headword`` that first homonym, and
    ``number`` its rank in the lemma, or 0 if it is the homonym itself. Homonyms of a lemma's first
    part of speech are left out, since each can only be first in its family.
    """
    votes, faults = [], Faults()
    table = annotations.family_votes
    places = by_key(table, "annotator", "where")
    for annotator, said in by_key(table, "annotator", "family").items():
        names, wheres = homonyms.values(said), homonyms.values(places[annotator])
        # A model's pass is a fixed record, so a homonym that was split since is no fault of it.
        is_strict = annotations.metadata.annotators[annotator] == "person"
        for lemma, members in homonyms.by_lemma.items():
            families: dict[str, list[str]] = {}
            for homonym in (member for member in members if member in names):
                entry, where = homonyms.entry[homonym], wheres[homonym][0]
                family = families.setdefault(names[homonym][0], [])
                if any(homonyms.entry[other] == entry for other in family):
                    if is_strict and entry not in homonyms.corrected_entries:
                        faults.add(where, f"two homonyms of {entry} cannot be in one family")
                    family = []
                family.append(homonym)
                if entry != homonyms.entry[members[0]]:
                    number = 0 if family[0] == homonym else members.index(family[0]) + 1
                    votes.append((homonym, annotator, lemma, family[0], number, where))
    faults.raise_any()
    return pd.DataFrame(votes, columns=_COLUMNS).astype({"sense_key": str, "number": int})


def labelled_lemmas(annotations: Annotations) -> set[str]:
    """The lemmas on which anyone voted."""
    return {Entry.of_key(key).lemma for (key,) in records(annotations.family_votes, "sense_key")}
