"""An edition: one wordnet that an inventory is laid over."""

from typing import NamedTuple


class Edition(NamedTuple):
    """A wordnet's name and version. It prints as people cite it: ``WordNet 3.0``."""

    project: str
    version: str

    def __str__(self) -> str:
        return f"{self.project} {self.version}"


WORDNET_30 = Edition("WordNet", "3.0")
