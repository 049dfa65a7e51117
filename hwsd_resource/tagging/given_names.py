"""What the word before a surname says: *George* Bush is in WordNet, and *Lisa* Bush is not."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import pyarrow.compute as pc

from hwsd_resource.enums import Kind
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.store.traversal import rows

EVIDENCE = 4.0  # in logits
_PERSON = "%1:18:"  # in the sense keys of WordNet's file noun.person
# Words that WordNet lacks, and that may open a sentence with a capital.
_OPENER = re.compile(
    "the|this|that|these|those|and|or|if|when|while|because|although|since|unless|until|whether|"
    "for|from|to|with|without|against|among|during|into|upon|what|which|where|why|how|did|does|"
    "had|has|is|was|were|would|could|should|mr|mrs|ms|dr|his|her|their|our|my|your"
)


class Evidence(NamedTuple):
    """What to add to the logit of each homonym, and to that of someone whom WordNet lacks."""

    for_homonyms: list[float]
    for_stranger: float


class GivenNames:
    """The other names of the people in an inventory's homonymous entries."""

    def __init__(self, lexicon: HomonymLexicon) -> None:
        table = lexicon.table
        self._lexicon = lexicon
        self._spellings = set(pc.list_flatten(table["spellings"]).to_pylist())
        self._names_by_homonym: dict[Entry, dict[str, set[str]]] = {}
        is_person = pc.match_substring(table["sense_key"], _PERSON)
        people = table.filter(pc.and_(is_person, pc.equal(table["kind"], Kind.NAME.value)))
        for key, homonym, synonyms in rows(people, ["sense_key", "homonym_id", "synonyms"]):
            if (entry := Entry.of_key(key)) in lexicon.homonymous:
                names = self._names_by_homonym.setdefault(entry, {}).setdefault(homonym, set())
                names.update(" ".join(synonyms).lower().split())

    def evidence(self, entry: Entry, words: Sequence[str], place: int) -> Evidence | None:
        """What the word before ``place`` says of the entry there; None if it says nothing."""
        if place == 0 or (names := self._names_by_homonym.get(entry)) is None:
            return None
        before = words[place - 1].lower()
        if _OPENER.fullmatch(before) or len(before) < 3:
            return None
        homonyms = self._lexicon.homonyms(entry)
        bonuses = [EVIDENCE * (before in names.get(homonym, ())) for homonym in homonyms]
        if any(bonuses):
            return Evidence(bonuses, 0.0)
        is_full_name = words[place - 1].istitle() and words[place].istitle()
        if is_full_name and before not in self._spellings:
            return Evidence(bonuses, EVIDENCE)
        return None
