"""The files that make up a corpus in Raganato's format, remapped or not."""

from pathlib import Path
from typing import NamedTuple

from hwsd_resource.errors import InputError

DATA, GOLD = ".data.xml", ".gold.key.txt"
SENSES = ".senses.key.txt"  # a remapped corpus's gold is homonyms, and it keeps the senses here
TABLE = ".parquet"


class CorpusFiles(NamedTuple):
    """A corpus's XML file, and the paths beside it, which need not exist."""

    data: Path

    @classmethod
    def find(cls, path: Path) -> "CorpusFiles":
        """From the XML file, a key file, or a folder that holds one corpus."""
        if path.is_dir():
            found = sorted(path.glob("[!.]*.xml"))
            if len(found) != 1:
                raise InputError(f"{path} holds {len(found)} XML files; name one NAME{DATA}")
            return cls(found[0])
        for suffix in (GOLD, SENSES):
            if path.name.endswith(suffix):
                return cls(path.with_name(path.name.removesuffix(suffix) + DATA))
        return cls(path)

    @property
    def name(self) -> str:
        """The NAME of NAME.data.xml."""
        return self.data.name.removesuffix(".xml").removesuffix(".data")

    @property
    def gold(self) -> Path:
        """The key file of senses, or in a remapped corpus of homonyms."""
        return self.data.with_name(self.name + GOLD)

    @property
    def senses(self) -> Path:
        """A remapped corpus's key file of senses."""
        return self.data.with_name(self.name + SENSES)

    @property
    def table(self) -> Path:
        """A remapped corpus's Parquet file."""
        return self.data.with_name(self.name + TABLE)
