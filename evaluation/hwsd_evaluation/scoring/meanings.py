"""Which of the inventory's homonyms a system's answers stand for."""

from collections.abc import Iterable
from functools import cached_property

import pyarrow.compute as pc

from hwsd_evaluation.corpora.homonym_ids import OwnIds, split_name
from hwsd_resource.errors import InputError
from hwsd_resource.identifiers.entries import Entry, normal_lemma
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.store.traversal import rows

Use = tuple[Entry, str]  # an answer, with the entry of the instance that it was given for


class Meanings:
    """The reading of one system's answers: sense keys, the inventory's ids, or published ids.

    An imported inventory has its own ids and its source's, and one spelling can be both, for
    different homonyms. So all of a system's bare ids are read in the way that more of them fit.
    """

    def __init__(self, uses: Iterable[Use], lexicon: HomonymLexicon) -> None:
        self.lexicon = lexicon
        self.own_ids = OwnIds(lexicon)
        self._as_published = bool(self._published) and self._are_published(set(uses))

    def homonyms(self, entry: Entry, answer: str) -> list[str]:
        """The live homonyms meant: none if it is unknown, several if its id has been split."""
        if key := self.lexicon.find_key(answer):
            return [self.lexicon.homonym_by_key[key]]
        if self._as_published and self._may_be_published(entry, answer):
            return self._by_published_id(entry, answer)
        return self._by_own_id(answer)

    @cached_property
    def _published(self) -> dict[Entry, dict[str, str]]:
        """For each imported entry, the inventory's id for each published one."""
        found: dict[Entry, dict[str, str]] = {}
        table = self.lexicon.table
        if "published_id" in table.column_names:
            table = table.select(["lemma", "pos", "published_id", "homonym_id"])
            imported = table.filter(pc.is_valid(table["published_id"]))
            for lemma, pos, published, own in rows(imported, table.column_names):
                found.setdefault(Entry.of(lemma, pos), {})[normal_lemma(published)] = own
        return found

    def _may_be_published(self, entry: Entry, answer: str) -> bool:
        inventory, _ = split_name(answer)
        return entry in self._published and not inventory

    def _by_published_id(self, entry: Entry, answer: str) -> list[str]:
        own = self._published[entry].get(normal_lemma(answer))
        return [own] if own else []

    def _by_own_id(self, answer: str) -> list[str]:
        id = self.own_ids.parse(answer)
        return self.own_ids.live(id) if id else []

    def _are_published(self, uses: set[Use]) -> bool:
        lead_of_published, in_doubt = 0, []
        for entry, answer in uses:
            if self._may_be_published(entry, answer):
                published = self._by_published_id(entry, answer)
                own = [id for id in self._by_own_id(answer) if id in self.lexicon.homonyms(entry)]
                lead_of_published += bool(published) - bool(own)
                if published and own and published != own:
                    in_doubt.append(answer)
        if in_doubt and not lead_of_published:
            raise InputError(
                f"{min(in_doubt)} is one homonym in this inventory and another in its source, and "
                "the other answers do not tell which is meant; give sense keys, or write the "
                f"inventory's own ids as {self.own_ids.name}:ID"
            )
        return lead_of_published > 0
