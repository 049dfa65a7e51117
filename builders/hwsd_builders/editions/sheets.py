"""The sheet that asks about an edition's new senses, with the words that each may belong to."""

from collections.abc import Collection
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from hwsd_builders.build import build_inventory
from hwsd_resource._io.spreadsheets import Row
from hwsd_resource.editions.laying import lay_over
from hwsd_resource.editions.matching import match_senses
from hwsd_resource.editions.reading import Wordnet
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.additions import known_senses
from hwsd_resource.store.lexicon import Lexicon
from hwsd_resource.store.parquet import metadata_of
from hwsd_resource.store.traversal import rows

_ALONE = "(no other sense, so leave this row blank)"


class EditionSheets:
    """What an annotations folder, which must build, can ask about one edition."""

    def __init__(self, folder: Path, snapshot: pa.Table, wordnet: Wordnet) -> None:
        inventory = build_inventory(folder, snapshot).table
        laid = lay_over(inventory, wordnet)
        self.lexicon = Lexicon(laid)
        self._new = laid.filter(match_senses(laid, inventory).is_null())
        self._unknown = self._new.filter(match_senses(self._new, known_senses(inventory)).is_null())
        self._own_senses = pa.concat_tables([inventory, self._new])
        self._agreement = metadata_of(inventory).agreement.get("editions", {})

    def unjudged(self) -> list[str]:
        """The lemmas with a sense that the annotations do not have."""
        return list(pc.unique(self._unknown["lemma"]).to_pylist())

    def disputed(self) -> list[str]:
        """The lemmas whose new senses the annotators did not all place alike."""
        return list(self._agreement.get("disputed", []))

    def rows(self, lemmas: Collection[str], judged_too: bool) -> list[Row]:
        """These lemmas' new senses. Those that need no judgement come last."""
        wanted = pa.array(list(lemmas), pa.string())
        asked, others = (
            table.filter(pc.is_in(table["lemma"], wanted))
            for table in (self._new if judged_too else self._unknown, self._own_senses)
        )
        lines: dict[str, dict[str, str]] = {}
        columns = ["lemma", "sense_key", "homonym_id", "family_id", "definition"]
        unknown = set(self._unknown["sense_key"].to_pylist())
        for lemma, key, homonym, family, definition in rows(others, columns):
            ids = "new" if key in unknown else ", ".join(filter(None, (homonym, family)))
            lines.setdefault(lemma, {})[key] = f"[{key}] ({ids}) {definition}"
        columns = [
            "sense_key",
            "lemma",
            "sense_number",
            "ili",
            "spellings",
            "synonyms",
            "definition",
            "examples",
            "votes",
        ]
        sheet = [
            {
                "sense_key": key,
                "entry": Entry.of_key(key),
                "ili": ili or "",
                "definition": f"({number}) {', '.join(spellings + synonyms)}: {definition}",
                "examples": " ".join(f'"{example}"' for example in examples),
                "other_senses": "  ".join(
                    line for other, line in lines[lemma].items() if other != key
                )
                or _ALONE,
                "votes": "  ".join(f"[{vote['headword']}] {vote['annotator']}" for vote in votes),
            }
            for key, lemma, number, ili, spellings, synonyms, definition, examples, votes in rows(
                asked, columns
            )
        ]
        return sorted(sheet, key=lambda row: row["other_senses"] == _ALONE)
