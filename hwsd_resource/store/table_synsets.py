"""An inventory's synsets in its table, for those who have read that and need no lookup index."""

from functools import cached_property

import pyarrow as pa

from hwsd_resource.enums import Pos
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.identifiers.synsets import Synset, SynsetId
from hwsd_resource.store.traversal import rows


class TableSynsets:
    """The ``Synsets`` of a table with one row per sense."""

    def __init__(self, table: pa.Table) -> None:
        self._table = table

    def synset(self, id: SynsetId) -> Synset | None:
        """The synset at this offset."""
        if not (places := self._places.get(id)):
            return None
        name, ili = (self._table[column][places[0]].as_py() for column in ("synset", "ili"))
        lemmas = dict.fromkeys(self._lemmas[place] for place in places)
        return Synset(id, name, ili, tuple(lemmas))

    def id_with_ili(self, ili: str) -> SynsetId | None:
        """The synset that has this ILI."""
        return self._id_at(self._place_by_ili.get(ili))

    def id_of_sense(self, entry: Entry, number: int) -> SynsetId | None:
        """The synset of the entry's sense with this number."""
        return self._id_at(self._place_by_sense.get((entry.lemma, entry.pos, number)))

    def keys_in(self, id: SynsetId, lemma: str) -> list[str]:
        """The keys of the lemma's senses in this synset."""
        places = (place for place in self._places.get(id, ()) if self._lemmas[place] == lemma)
        return [self._table["sense_key"][place].as_py() for place in places]

    def _id_at(self, place: int | None) -> SynsetId | None:
        if place is None:
            return None
        pos, offset = (self._table[column][place].as_py() for column in ("pos", "offset"))
        return SynsetId(Pos(pos), offset)

    @cached_property
    def _lemmas(self) -> list[str]:
        return list(self._table["lemma"].to_pylist())

    @cached_property
    def _places(self) -> dict[tuple[str, int], list[int]]:
        found: dict[tuple[str, int], list[int]] = {}
        for place, id in enumerate(rows(self._table, SynsetId._fields)):
            found.setdefault(id, []).append(place)
        return found

    @cached_property
    def _place_by_ili(self) -> dict[str, int]:
        return {ili: place for place, ili in enumerate(self._table["ili"].to_pylist())}

    @cached_property
    def _place_by_sense(self) -> dict[tuple[str, str, int], int]:
        senses = rows(self._table, ["lemma", "pos", "sense_number"])
        return {sense: place for place, sense in enumerate(senses)}
