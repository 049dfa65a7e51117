"""The known uses of each entry, grouped into the homonyms of whichever inventory is in use."""

from typing import NamedTuple

import torch
from torch import Tensor

from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.tagging.encoder import Encoder
from hwsd_resource.tagging.fitted import FittedTagger
from hwsd_resource.tagging.glosses import glosses_in, senses_table
from hwsd_resource.tagging.network import References, Source


class EntryReferences(NamedTuple):
    """An entry's references. ``membership`` has a row for each homonym, in the lexicon's order."""

    references: References
    membership: Tensor  # to add to logits: 0 for the homonym's own references, and -inf for others


class ReferenceIndex:
    """A fitted tagger's references by entry, on the CPU. ``entries`` are those that have any."""

    def __init__(self, fitted: FittedTagger, lexicon: HomonymLexicon, encoder: Encoder) -> None:
        self._network, self._lexicon, self._encoder = fitted.network, lexicon, encoder
        self._references = References(*(column.cpu() for column in fitted.references))
        self._rows_by_key: dict[str, list[int]] = {}
        for row, key in enumerate(fitted.keys):
            self._rows_by_key.setdefault(key, []).append(row)
        self.entries = set(map(Entry.of_key, self._rows_by_key)) & lexicon.keys_by_entry.keys()
        self._gathered: dict[Entry, EntryReferences] = {}

    def of(self, entry: Entry) -> EntryReferences:
        """An entry's references. Each sense of a homonymous entry has at least one."""
        if entry not in self._gathered:
            self._gathered[entry] = self._gather(entry)
        return self._gathered[entry]

    def _gather(self, entry: Entry) -> EntryReferences:
        keys, rows, missing = [], [], []
        for key in self._lexicon.keys_by_entry[entry]:
            if key in self._rows_by_key:
                rows += self._rows_by_key[key]
                keys += [key] * len(self._rows_by_key[key])
            else:
                missing.append(key)
        references = self._references.select(rows)
        if missing and entry in self._lexicon.homonymous:
            more_keys, more = self._from_wordnet(missing)
            keys += more_keys
            references = references.extended(more)
        owners = [self._lexicon.homonym_by_key[key] for key in keys]
        owned = [
            [owner == homonym for owner in owners] for homonym in self._lexicon.homonyms(entry)
        ]
        return EntryReferences(references, torch.tensor(owned).float().log())

    def _from_wordnet(self, missing: list[str]) -> tuple[list[str], References]:
        """References for senses that only another inventory needs, and the sense key of each."""
        senses = senses_table(self._lexicon, missing)
        keys, passages, traits = [], [], []
        for gloss, count in zip(glosses_in(senses), senses["count"].to_pylist(), strict=True):
            uses = [(Source.GLOSS, gloss.definition_passage())]
            uses += [(Source.CORPUS, passage) for passage in gloss.example_passages()]
            for source, passage in uses:
                keys.append(gloss.sense_key)
                passages.append(passage)
                traits.append((source, gloss.case, len(uses), count))
        vectors = torch.as_tensor(self._encoder.encode(passages))
        points = self._network.project(self._network.standardise(vectors))
        sources, cases, siblings, counts = torch.tensor(traits).T
        return keys, References(points, sources, cases, siblings, counts)
