"""Decide which word each new sense is: by the vote, then by the corrections."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import pandas as pd

from hwsd_builders.annotations.cells import NONE
from hwsd_builders.annotations.editions import SAME_WORD_AS
from hwsd_builders.annotations.folder import Annotations
from hwsd_builders.families.homonyms import by_key
from hwsd_builders.ids.ledger import Ledger
from hwsd_builders.pipeline import majority_vote
from hwsd_resource._io.faults import Faults
from hwsd_resource.enums import Provenance
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.frames import records

_COLUMNS = ["sense_key", "annotator", "entry", "headword", "number", "where"]

# Each sense's word. One of WordNet 3.0 is named by its id, and a new one by its lowest key.
Words = Mapping[str, str]


class Decision(NamedTuple):
    """The word of a new sense, and which step decided it."""

    word: str
    provenance: str


def word_votes(old: Words, annotations: Annotations) -> pd.DataFrame:
    """Annotators name any sense of a word, so a vote becomes the word, as a family vote does.

    ``entry`` is the lemma, and ``number`` the word's rank in it, or 0 for the sense itself.
    """
    table = annotations.edition_votes
    places = by_key(table, "annotator", "where")
    ranks: dict[str, dict[str, int]] = {}
    for key, word in old.items():
        known = ranks.setdefault(Entry.of_key(key).lemma, {})
        known.setdefault(word, len(known) + 1)
    votes = []
    for annotator, links in by_key(table, "annotator", SAME_WORD_AS).items():
        words = _followed(links, old)
        for key in links:
            lemma, word = Entry.of_key(key).lemma, words[key]
            known = ranks.setdefault(lemma, {})
            number = 0 if word == key else known.setdefault(word, len(known) + 1)
            votes.append((key, annotator, lemma, word, number, places[annotator][key]))
    return pd.DataFrame(votes, columns=_COLUMNS).astype({"sense_key": str, "number": int})


def decide_words(
    old: Words, votes: pd.DataFrame, annotations: Annotations, ledger: Ledger
) -> dict[str, Decision]:
    """The new senses that were judged, or that need no judgement, in the order of their keys."""
    decided = majority_vote(votes)
    links = dict(records(decided, "sense_key", "headword"))
    provenance = dict(records(decided, "sense_key", "provenance"))
    table = annotations.edition_corrections
    corrected = dict(records(table[table["column"] == SAME_WORD_AS], "sense_key", "value"))
    named = {*links.values(), *corrected.values()}
    for key in _founders(old, annotations, ledger, named) - links.keys():
        links[key], provenance[key] = NONE, Provenance.U1
    provenance |= dict.fromkeys(corrected, Provenance.CORRECTION)

    # A corrected sense moves alone, so those that stay are first linked to each other.
    old_words = {word: word for word in old.values()}
    voted = _followed(links, old_words)
    leaders: dict[str, str] = {}
    for key in sorted(provenance.keys() - corrected.keys()):
        links[key] = old_words.get(voted[key]) or leaders.setdefault(voted[key], key)
    words = _followed(links | corrected, {**old, **old_words})
    _refuse_unplaced(annotations, old, provenance)
    return {key: Decision(words[key], provenance[key]) for key in sorted(provenance)}


def _followed(links: Mapping[str, str], old: Words) -> dict[str, str]:
    """The word that each sense's chain of links leads to."""
    ends = {}
    for key in links:
        chain = [key]
        while (other := links.get(chain[-1], NONE)) != NONE and other not in chain:
            chain.append(other)
        ends[key] = chain[-1] if other == NONE else min(chain[chain.index(other) :])
    lowest: dict[str, str] = {}
    for key, end in ends.items():
        lowest[end] = min(key, lowest.get(end, end))
    return {key: old.get(end) or lowest[end] for key, end in ends.items()}


def _founders(old: Words, annotations: Annotations, ledger: Ledger, named: set[str]) -> set[str]:
    """The senses that need no vote, since their lemma had no other when they came."""
    keys = annotations.new_senses["sense_key"].tolist()
    scope_of = (lambda key: Entry.of_key(key).lemma) if annotations.has_families else Entry.of_key
    sizes, old_scopes = Counter(map(scope_of, keys)), set(map(scope_of, old))
    with_ids = frozenset().union(*ledger.live.values())
    return {
        key
        for key in keys
        if (scope := scope_of(key)) not in old_scopes
        and (sizes[scope] == 1 or key in with_ids or key in named)
    }


def _refuse_unplaced(annotations: Annotations, old: Words, placed: Mapping[str, str]) -> None:
    faults = Faults()
    table = annotations.edition_corrections
    rows = [
        *records(annotations.edition_votes, SAME_WORD_AS, "where"),
        *records(table[table["column"] == SAME_WORD_AS], "value", "where"),
        *records(table, "sense_key", "where"),
    ]
    for key, where in rows:
        if key != NONE and key not in old and key not in placed:
            faults.add(where, f"nobody has judged {key}; give it a {SAME_WORD_AS} too")
    faults.raise_any()
