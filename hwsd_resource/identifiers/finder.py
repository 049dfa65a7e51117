"""Find the synset or the sense that an id means in one inventory, and never a near one."""

from collections.abc import Iterator
from typing import Any, Protocol

from hwsd_resource.enums import Pos
from hwsd_resource.errors import NotFoundError
from hwsd_resource.identifiers.editions import WORDNET_30, Edition
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.identifiers.foreign import synset_text
from hwsd_resource.identifiers.ili_map import ili_map
from hwsd_resource.identifiers.sense_ids import keys_in, senses_in
from hwsd_resource.identifiers.synsets import (
    ByIli,
    ByName,
    ByOffset,
    Reference,
    Synset,
    SynsetId,
    numbering_of,
    parse_synset,
)

_FORMS = "n09213565, 09213565-n, oewn-09236472-n, i85041 or bank.n.01"


class Synsets(Protocol):
    """An inventory's synsets, in its lookup index or in its table."""

    def synset(self, id: SynsetId) -> Synset | None:
        """The synset at this offset."""

    def id_with_ili(self, ili: str) -> SynsetId | None:
        """The synset that has this ILI. The search may be slow."""

    def id_of_sense(self, entry: Entry, number: int) -> SynsetId | None:
        """The synset of the entry's sense with this number."""

    def keys_in(self, id: SynsetId, lemma: str) -> list[str]:
        """The keys of the lemma's senses in this synset. OEWN can have one for each spelling."""


class Finder:
    """Reads ids against the synsets of an inventory that has this name and edition."""

    def __init__(self, synsets: Synsets, name: str, edition: Edition) -> None:
        self._synsets, self._edition = synsets, edition
        lexicon = edition.lexicon.partition(":")[0]
        self._numbering = numbering_of(lexicon)
        self._own_lexicons = {"", "wn", edition.lexicon_of(name.lower()), lexicon}
        self._name = name.lower()

    def synset(self, given: Any) -> Synset:
        """The synset of an id in any form, or of another library's object."""
        text = given if isinstance(given, str) else synset_text(given)
        reference = parse_synset(text)
        if reference and (found := self.find(reference)):
            return found
        raise NotFoundError(f"unknown synset {text!r}: {self._why_not(reference)}")

    def find(self, reference: Reference) -> Synset | None:
        """None if the inventory lacks the synset."""
        if isinstance(reference, ByOffset):
            return self._by_offset(reference)
        if isinstance(reference, ByIli):
            return self._by_ili(reference.ili)
        found = self._by_sense(reference)
        # NLTK numbers adjectives otherwise, so for those only a synset's own name is safe.
        is_safe = reference.entry.pos != Pos.ADJECTIVE or (found and found.name == str(reference))
        return found if is_safe else None

    def keys(self, sense_id: str) -> Iterator[str]:
        """The sense keys that one of wn's sense ids can stand for, which may all be unknown."""
        yield from keys_in(sense_id)
        for lemma, reference in senses_in(sense_id):
            if synset := self._by_offset(reference):
                yield from self._synsets.keys_in(synset.id, lemma)

    def _by_offset(self, reference: ByOffset) -> Synset | None:
        if reference.lexicon in self._own_lexicons:
            return self._synsets.synset(reference.id)
        is_ours = reference.lexicon == self._name  # the lexicon of its release for 3.0
        numbering = WORDNET_30 if is_ours else numbering_of(reference.lexicon)
        if numbering is None:
            return None
        if numbering == self._numbering:
            return self._synsets.synset(reference.id)
        ili = ili_map(numbering).ili(reference.id)
        return self._by_ili(ili) if ili else None

    def _by_ili(self, ili: str) -> Synset | None:
        """Where the map puts it, unless the edition has moved the ILI. One may have lost it."""
        mapped = self._at(self._numbering and ili_map(self._numbering).synset(ili))
        if mapped and mapped.ili == ili:
            return mapped
        moved = self._at(self._synsets.id_with_ili(ili))
        return moved or (mapped if mapped and mapped.ili is None else None)

    def _by_sense(self, name: ByName) -> Synset | None:
        return self._at(self._synsets.id_of_sense(name.entry, name.number))

    def _at(self, id: SynsetId | None) -> Synset | None:
        return self._synsets.synset(id) if id else None

    def _why_not(self, reference: Reference | None) -> str:
        lacks = f"{self._edition} does not have it"
        if reference is None:
            return f"write one as {_FORMS}"
        if isinstance(reference, ByName) and (other := self._by_sense(reference)):
            return (
                f"sense {reference.number} of that adjective is in {other.name} here; NLTK names "
                "adjectives otherwise, so give its Synset or its offset"
            )
        if not isinstance(reference, ByOffset):
            return lacks
        if reference.lexicon not in self._own_lexicons:
            if numbering_of(reference.lexicon):
                return lacks
            for lemma, synset in senses_in(f"{reference.lexicon}-{reference.id}"):
                if found := self._by_offset(synset):
                    if lemma in found.lemmas:
                        return "that is a sense, which homonym_of takes"
                    return f"it has the shape of a sense's id, but {found.name} has no {lemma!r}"
            return f"the offsets of {reference.lexicon!r} are not known; write one as {_FORMS}"
        for lexicon in ("omw-en", "oewn"):
            numbering = numbering_of(lexicon)
            if numbering and numbering != self._numbering and ili_map(numbering).ili(reference.id):
                return f"{lacks}; if that is {numbering}'s offset, write {lexicon}-{reference.id}"
        return lacks
