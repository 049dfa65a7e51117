"""An edition: one wordnet that an inventory is laid over."""

from typing import NamedTuple

PRINCETON, OEWN = "WordNet", "Open English WordNet"
_OMW = "omw-en"  # OMW's copies of Princeton's: omw-en is 3.0, and omw-en31 is 3.1


class Edition(NamedTuple):
    """A wordnet's name and version. It prints as people cite it: ``WordNet 3.0``."""

    project: str
    version: str

    def __str__(self) -> str:
        return f"{self.project} {self.version}"

    @classmethod
    def parse(cls, text: str) -> "Edition":
        """The edition that prints as this text."""
        project, _, version = text.rpartition(" ")
        return cls(project, version)

    @classmethod
    def of_lexicon(cls, id: str, version: str) -> "Edition":
        """The edition that a lexicon of the ``wn`` library holds."""
        digits = id.removeprefix(_OMW) or "30"
        if id.startswith(_OMW) and digits.isdecimal():
            return cls(PRINCETON, ".".join(digits))
        return cls(OEWN if id == "oewn" else id, version)

    @property
    def lexicon(self) -> str:
        """What the ``wn`` library calls it, such as ``oewn:2025+``."""
        if self.project == PRINCETON:
            return _OMW if self == WORDNET_30 else _OMW + self.version.replace(".", "")
        return f"{'oewn' if self.project == OEWN else self.project}:{self.version}"

    @property
    def slug(self) -> str:
        """Its name within an IRI or an XML id, such as ``oewn-2025-plus``."""
        project = "oewn" if self.project == OEWN else self.project.lower()
        text = f"{project}-{self.version.replace('+', '-plus')}"
        return "".join(c if c.isascii() and (c.isalnum() or c == ".") else "-" for c in text)

    def lexicon_of(self, inventory: str) -> str:
        """The id of an inventory's own lexicon, which differs so that wn can hold several."""
        return inventory if self == WORDNET_30 else f"{inventory}-{self.slug}"


WORDNET_30 = Edition(PRINCETON, "3.0")
WORDNET_31 = Edition(PRINCETON, "3.1")
