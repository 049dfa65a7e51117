"""Where a user's wordnet is, and whether it has changed. It imports neither wn nor pyarrow."""

import os
import sys
from typing import NamedTuple

from hwsd_resource.errors import InputError

_PRINCETON_FILES = ("data.", "index.sense")
_SQLITE_HEADER = 100  # bytes, with a counter that every write raises


class WnLexicon(NamedTuple):
    """A lexicon as the user named it, such as ``oewn:2025+`` or ``oewn``, and wn's database."""

    specifier: str
    database: str

    def __str__(self) -> str:
        return self.specifier

    def stamp(self) -> str:
        """Changes whenever wn adds or removes any lexicon."""
        try:
            with open(self.database, "rb", buffering=0) as file:
                header = file.read(_SQLITE_HEADER).hex()
        except FileNotFoundError:
            raise self.not_installed() from None
        return header + file_stamps(self.database, f"{self.database}-wal")

    def not_installed(self) -> InputError:
        """The error that says how to install it."""
        return InputError(
            f"wn has no lexicon {self.specifier} in {os.path.dirname(self.database)}; "
            f"install it with `python -m wn download {self.specifier}`"
        )


class PrincetonFiles(NamedTuple):
    """WordNet's ``dict`` files, in a folder or a zip."""

    path: str

    def __str__(self) -> str:
        return self.path

    def stamp(self) -> str:
        """Changes whenever a file that is read does."""
        inside = (
            os.path.join(folder, name)
            for folder, _, names in os.walk(self.path)
            for name in names
            if name.startswith(_PRINCETON_FILES)
        )
        return file_stamps(self.path, *sorted(inside))


Source = WnLexicon | PrincetonFiles


def find_source(wordnet: str | os.PathLike[str]) -> Source:
    """What a user means by ``wordnet``: files if it is a path, and otherwise a lexicon."""
    if not (isinstance(wordnet, str | os.PathLike) and os.fspath(wordnet)):
        raise InputError(f"wordnet takes a lexicon, such as oewn:2025+, or a path: {wordnet!r}")
    text = os.fspath(wordnet)
    path = os.path.abspath(os.path.expanduser(text))
    if ".xml" in os.path.basename(text):
        raise InputError(f"add {text} to wn first, with wn.add, and then name its lexicon")
    if os.path.exists(path):
        return PrincetonFiles(path)
    if not isinstance(wordnet, str) or os.path.dirname(text) or text.endswith(".zip"):
        raise InputError(f"there is no wordnet at {path}; give WordNet's dict folder or its zip")
    return WnLexicon(text, wn_database())


def wn_database() -> str:
    """Where wn looks. A program can have moved that only if it has imported wn."""
    if wn := sys.modules.get("wn"):
        return os.path.abspath(str(wn.config.database_path))
    folder = os.environ.get("WN_DATA_DIR", os.path.expanduser("~/.wn_data"))
    return os.path.abspath(os.path.join(folder, "wn.db"))


def file_stamps(*paths: str) -> str:
    """The sizes and times of those of the files that exist."""
    found = (os.stat(path) for path in paths if os.path.exists(path))
    return " ".join(f"{each.st_size}-{each.st_mtime_ns}-{each.st_ctime_ns}" for each in found)
