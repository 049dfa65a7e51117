"""Find the homonym that an annotation means by a sense key, also after corrections moved it."""

from collections.abc import Callable, Hashable, Iterable, Mapping

import pandas as pd

from hwsd_resource.enums import Provenance
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.frames import is_among, records


class Homonyms:
    """The homonyms of the lemmas that have several, or that ``keys`` name.

    They have no ids yet, so each is called by the key of its first sense.
    """

    def __init__(self, senses: pd.DataFrame, keys: Iterable[str] = ()) -> None:
        lemmas, entries, clusters = senses["lemma"], senses["entry"], senses["cluster"]
        differs = (entries != entries.shift()) | (clusters != clusters.shift())
        wanted = lemmas[(lemmas == lemmas.shift()) & differs].tolist()
        wanted += [Entry.of_key(key).lemma for key in keys]
        chosen = senses[is_among(lemmas, wanted)]

        self.of_sense: dict[str, str] = {}
        self.by_lemma: dict[str, list[str]] = {}
        self.entry: dict[str, str] = {}
        self._moved: dict[str, str | None] = {}  # to the homonym that it left, if that remains
        firsts: dict[tuple[str, str], str] = {}
        for key, lemma, entry, cluster in records(chosen, "sense_key", "lemma", "entry", "cluster"):
            self.of_sense[key] = firsts.setdefault((entry, cluster), key)
            if self.of_sense[key] == key:
                self.by_lemma.setdefault(lemma, []).append(key)
                self.entry[key] = entry
        corrected = chosen[chosen["provenance"] == Provenance.CORRECTION]
        for key, entry, cluster in records(corrected, "sense_key", "entry", "voted_cluster"):
            if firsts.get((entry, cluster)) != self.of_sense[key]:
                self._moved[key] = firsts.get((entry, cluster))
        self.corrected_entries = set(corrected["entry"].tolist())

    def values(
        self, said: Mapping[str, str], group: Callable[[str], Hashable] = str
    ) -> dict[str, list[str]]:
        """What one table says by sense key, gathered by homonym, the most telling value first.

        A row on a sense that a correction moved speaks for the homonym that the sense left, unless
        that has a row of its own. For a table about families, ``group`` gives a homonym's family.
        """
        found: dict[str, list[str]] = {}
        for key, value in said.items():
            if key in self.of_sense and key not in self._moved:
                found.setdefault(self.of_sense[key], []).append(value)
        spoken_for = set(map(group, found))
        for key, left in self._moved.items():
            if key in said:
                homonym = left if left and group(left) not in spoken_for else self.of_sense[key]
                found.setdefault(homonym, []).append(said[key])
        return found


def by_key(table: pd.DataFrame, group: str, value: str) -> dict[str, dict[str, str]]:
    """A table's values by one of its columns, such as the annotator, and then by sense key."""
    found: dict[str, dict[str, str]] = {}
    for name, key, cell in records(table, group, "sense_key", value):
        found.setdefault(name, {})[key] = cell
    return found
