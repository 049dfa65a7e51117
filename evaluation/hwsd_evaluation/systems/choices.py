"""What a system chooses among, at the level of senses or of homonyms."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from hwsd_evaluation.corpora.corpus import Instance, gold_homonyms, gold_senses
from hwsd_resource.enums import Level
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.store.traversal import synset_ids

Answers = dict[str, str]  # by instance id, a sense key or a homonym id


class Choices:
    """An inventory's possible answers at one level."""

    def __init__(self, level: Level, lexicon: HomonymLexicon) -> None:
        self.level = level
        self.lexicon = lexicon

    @cached_property
    def candidates(self) -> Mapping[Entry, Sequence[str]]:
        """The answers of each entry that has several."""
        if self.level is Level.HOMONYM:
            return self.lexicon.homonymous
        return {entry: keys for entry, keys in self.lexicon.keys_by_entry.items() if len(keys) > 1}

    def answers_by_sense(self, entry: Entry) -> list[str]:
        """The answer that each of an entry's senses stands for: itself, or its homonym."""
        keys = self.lexicon.keys_by_entry[entry]
        if self.level is Level.SENSE:
            return keys
        return [self.lexicon.homonym_by_key[key] for key in keys]

    def outputs(self, entry: Entry) -> list[str]:
        """The names of the outputs that score an entry's candidates. Synonyms share a synset's."""
        if self.level is Level.HOMONYM:
            return list(self.candidates[entry])
        return [self._synset_by_key[key] for key in self.candidates[entry]]

    def gold(self, instance: Instance) -> list[str]:
        """An instance's right answers."""
        find = gold_senses if self.level is Level.SENSE else gold_homonyms
        return find(instance, self.lexicon)

    def first_answers(self, instances: Iterable[Instance]) -> Answers:
        """The first sense's answer to each instance, which is the only one of many."""
        return {instance.id: self.answers_by_sense(instance.entry)[0] for instance in instances}

    def best(self, instance: Instance, scores: Mapping[str, float], within: Answers | None) -> str:
        """The answer with the top score; the earliest of equals.

        ``within`` restricts the senses of each instance id to one homonym.
        """
        homonym_of = self.lexicon.homonym_by_key
        allowed = [key for key in scores if not within or homonym_of[key] == within[instance.id]]
        return max(allowed, key=scores.__getitem__)

    @cached_property
    def _synset_by_key(self) -> dict[str, str]:
        table = self.lexicon.table
        return dict(zip(table["sense_key"].to_pylist(), synset_ids(table).to_pylist(), strict=True))
