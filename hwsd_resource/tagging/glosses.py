"""What WordNet itself says of a sense, as passages that use the sense's word."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from hwsd_resource.enums import Pos
from hwsd_resource.store.lexicon import Lexicon
from hwsd_resource.text.letter_case import Case, case_of_spellings
from hwsd_resource.text.locating import locate
from hwsd_resource.text.passages import Passage
from hwsd_resource.text.words import WORD, head_of, resplit

_LEAD_IN = {Pos.VERB: ["to"], Pos.NOUN: ["the"]}
_MAX_SYNONYMS = 3
_MAX_DEFINITION_WORDS = 60


class Gloss(NamedTuple):
    """A sense's row of the inventory. Each field is named after its column."""

    sense_key: str
    lemma: str
    pos: str
    spellings: list[str]
    synonyms: list[str]
    definition: str
    examples: list[str]

    @property
    def case(self) -> Case:
        """How the sense's word is written."""
        return case_of_spellings(self.spellings)

    def definition_passage(self) -> Passage:
        """The definition as a use of its word: "the bank, depository: a financial institution"."""
        lead_in = _LEAD_IN.get(Pos(self.pos), [])
        word = WORD.findall(self.spellings[0])
        synonyms = "".join(f", {synonym}" for synonym in self.synonyms[:_MAX_SYNONYMS])
        rest = WORD.findall(f"{synonyms}: {self.definition}")
        words = (*lead_in, *word, *rest[:_MAX_DEFINITION_WORDS])
        places = range(len(lead_in), len(lead_in) + len(word))
        return Passage(words, (head_of(words, places, self.pos),))

    def example_passages(self) -> Iterator[Passage]:
        """Those of the synset's examples that use this sense's word."""
        for example in self.examples:
            if found := locate(example, [self.lemma], self.pos):
                words, places = resplit(found.words)
                yield Passage(words, (head_of(words, places[found.position], self.pos),))


def senses_table(lexicon: Lexicon, keys: Collection[str]) -> pa.Table:
    """The lexicon's rows for these sense keys."""
    wanted = pa.array(list(keys), pa.string())
    return lexicon.table.filter(pc.is_in(lexicon.table["sense_key"], wanted))


def glosses_in(senses: pa.Table) -> list[Gloss]:
    """The gloss of each row of an inventory's table."""
    return [Gloss(**row) for row in senses.select(list(Gloss._fields)).to_pylist()]
