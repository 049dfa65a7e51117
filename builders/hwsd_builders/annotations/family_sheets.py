"""The sheet that asks for families: one row for each homonym of a lemma."""

from collections.abc import Collection

import pandas as pd

from hwsd_builders.agreement import disputed
from hwsd_builders.annotations.folder import Annotations
from hwsd_builders.families.homonyms import Homonyms, by_key
from hwsd_builders.families.votes import comparable_votes
from hwsd_builders.pipeline import cluster_senses
from hwsd_resource._io.spreadsheets import Row
from hwsd_resource.store.lexicon import Lexicon
from hwsd_resource.store.traversal import rows


class FamilySheets:
    """What an annotations folder, whose homonyms must be decided, can ask about families."""

    def __init__(self, annotations: Annotations, lexicon: Lexicon) -> None:
        self._annotations, self._lexicon = annotations, lexicon
        self._homonyms = Homonyms(cluster_senses(lexicon.senses, annotations))

    def lemmas(self) -> list[str]:
        """The lemmas with several parts of speech."""
        entry_of = self._homonyms.entry
        lemmas = self._homonyms.by_lemma.items()
        return [lemma for lemma, members in lemmas if len({entry_of[h] for h in members}) > 1]

    def disputed(self) -> list[str]:
        """The lemmas that the annotators did not all link alike."""
        votes: pd.DataFrame = comparable_votes(self._homonyms, self._annotations)
        return list(disputed(votes)["entry"].unique())

    def rows(self, lemmas: Collection[str]) -> list[Row]:
        """Each homonym of these lemmas, by its first sense, with all its definitions."""
        definitions: dict[str, list[str]] = {}
        columns = ["sense_key", "lemma", "sense_number", "spellings", "definition"]
        for key, lemma, number, spellings, definition in rows(self._lexicon.table, columns):
            if lemma in lemmas:
                line = f"({number}) {', '.join(spellings)}: {definition}"
                definitions.setdefault(self._homonyms.of_sense[key], []).append(line)
        said = by_key(self._annotations.family_votes, "annotator", "family")
        votes = {annotator: self._homonyms.values(names) for annotator, names in said.items()}
        return [
            {
                "sense_key": homonym,
                "entry": self._homonyms.entry[homonym],
                "definition": "  ".join(lines),
                "votes": "  ".join(
                    f"[{names[homonym][0]}] {annotator}"
                    for annotator, names in votes.items()
                    if homonym in names
                ),
            }
            for homonym, lines in definitions.items()
        ]
