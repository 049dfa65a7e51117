"""Homonym ids as key files hold them: bare or as ``NAME:ID``, and perhaps since retired."""

from hwsd_resource.errors import InputError
from hwsd_resource.identifiers.ids import HomonymId
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.store.parquet import metadata_of


def split_name(text: str) -> tuple[str, HomonymId | None]:
    """The inventory that a text names, or '', and its id; None if it is not shaped like one."""
    name, _, bare = text.rpartition(":")
    return name, HomonymId.parse(bare)


class OwnIds:
    """The ids that an inventory has given out, in any of its versions."""

    def __init__(self, lexicon: HomonymLexicon) -> None:
        metadata = metadata_of(lexicon.table)
        self.name = metadata.name
        self.retired = metadata.retired
        self._lexicon = lexicon

    def parse(self, text: str) -> HomonymId | None:
        """The id in a text, or None. One that names another inventory is an error."""
        name, id = split_name(text)
        if id and name and name.lower() != self.name.lower():
            raise InputError(
                f"{text} is an id of another inventory, {name}, not of {self.name}; "
                "name that one with --inventory"
            )
        return id

    def live(self, id: HomonymId) -> list[str]:
        """The id itself if it is in use, its live successors if it is retired, or else nothing."""
        if id.entry not in self._lexicon.keys_by_entry:
            return []
        reached, waiting = set(), [str(id)]
        while waiting:
            if (name := waiting.pop()) not in reached:
                reached.add(name)
                waiting += self.retired[name]["successors"] if name in self.retired else []
        return [name for name in self._lexicon.homonyms(id.entry) if name in reached]
