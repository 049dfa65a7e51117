"""Open what an earlier release stored, through a chain of upgrades."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from hwsd_resource.errors import InputError

Document = dict[str, Any]


@dataclass(frozen=True)
class StoredFormat:
    """A format whose documents, such as settings or a file's metadata, record its version.

    ``upgrades[n]`` turns a document of version n into one of version n + 1. A version that only
    added something optional needs none.
    """

    version: int
    version_key: str
    upgrades: Mapping[int, Callable[[Document], Document]] = field(default_factory=dict)

    def version_of(self, document: Document, source: object) -> int:
        """The version that a document records. One that this release cannot read is an error."""
        written = str(document.get(self.version_key))
        if not (written.isdecimal() and len(written) < 9 and int(written) > 0):
            raise InputError(f"{source} has no valid {self.version_key}: it is a number from 1")
        if int(written) > self.version:
            raise InputError(
                f"{source} has the newer format version {written}, and this hwsd-resource reads "
                f"up to {self.version}; upgrade the package"
            )
        return int(written)

    def upgraded(self, document: Document, source: object) -> Document:
        """The document as the current version has it. ``source`` names it in an error."""
        for version in range(self.version_of(document, source), self.version):
            if version in self.upgrades:
                document = self.upgrades[version](document)
        return {**document, self.version_key: self.version}
