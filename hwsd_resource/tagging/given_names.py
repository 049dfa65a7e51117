"""What the word before a surname says: *George* Bush is in WordNet, and *Lisa* Bush is not."""

import re

import pyarrow.compute as pc

from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.store.traversal import rows

EVIDENCE = 4.0  # in logits
# Words that WordNet lacks, and that may open a sentence with a capital.
_OPENER = re.compile(
    "the|this|that|these|those|and|or|if|when|while|because|although|since|unless|until|whether|"
    "for|from|to|with|without|against|among|during|into|upon|what|which|where|why|how|did|does|"
    "had|has|is|was|were|would|could|should|mr|mrs|ms|dr|his|her|their|our|my|your"
)


class GivenNames:
    def __init__(self, lexicon: HomonymLexicon) -> None:
        table = lexicon.table
        self._common = set(pc.list_flatten(table["spellings"]).to_pylist())
        self._known: dict[str, dict[str, set[str]]] = {}
        people = table.filter(
            pc.and_(
                pc.match_substring(table["sense_key"], "%1:18:"), pc.equal(table["kind"], "name")
            )
        )
        for key, homonym, synonyms in rows(people, ["sense_key", "homonym_id", "synonyms"]):
            if (entry := Entry.of_key(key)) in lexicon.homonymous:
                words = self._known.setdefault(entry, {}).setdefault(homonym, set())
                words.update(" ".join(synonyms).lower().split())
        self._homonyms = lexicon.homonyms

    def evidence(self, entry: str, before: str, word: str) -> tuple[list[float], float] | None:
        """What to add to each homonym's logit, and to that of someone whom WordNet lacks."""
        if (known := self._known.get(entry)) is None:
            return None
        lower = before.lower()
        if _OPENER.fullmatch(lower) or len(lower) < 3:
            return None
        bonuses = [EVIDENCE * (lower in known.get(name, ())) for name in self._homonyms(entry)]
        if any(bonuses):
            return bonuses, 0.0
        is_given_name = before.istitle() and word.istitle() and lower not in self._common
        return (bonuses, EVIDENCE) if is_given_name else None
