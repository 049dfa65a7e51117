"""Write a command's output, without replacing a file that is not that command's own.

A hidden file in the same folder records which command wrote each file, and the file's hash.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from hwsd_resource._io.atomic import is_stream, replacing, sha256_of
from hwsd_resource.errors import InputError

RECORD = ".hwsd-written"


@dataclass(frozen=True)
class Outputs:
    """The output files of one command. With ``force``, it may replace any file."""

    command: str
    force: bool = False

    def check(self, *paths: str | os.PathLike[str]) -> None:
        """Raise if any of these files must not be replaced. Call it before the work, too."""
        for path in map(Path, paths):
            if path.is_dir():
                raise InputError(f"{path} is a folder; name a file")
            if file := next((parent for parent in path.parents if parent.is_file()), None):
                raise InputError(f"{file} is a file; name a folder")
            if self.force or is_stream(path) or not path.exists() or not path.stat().st_size:
                continue
            command, *digests = _read_record(path.resolve().parent).get(path.resolve().name, [""])
            if command != self.command:
                reason = f"exists, and `{self.command}` did not write it"
            elif sha256_of(path) not in digests:
                reason = f"has been edited since `{self.command}` wrote it"
            else:
                continue
            raise InputError(f"{path} {reason}; choose another --out, or add --force")

    @contextmanager
    def writing(self, path: str | os.PathLike[str]) -> Iterator[Path]:
        """Yield a draft path, which takes the place of ``path`` if the block succeeds."""
        self.check(path)
        with replacing(path) as draft:
            yield draft
            if not is_stream(path):
                self.check(path)  # the user may have saved it meanwhile
                self._record(Path(path).resolve(), sha256_of(draft))

    def _record(self, target: Path, digest: str) -> None:
        """The file's present hash stays too, since a kill may come before the draft replaces it."""
        present = [sha256_of(target)] if target.exists() and not self.force else []
        with FileLock(target.with_name(".hwsd-record-lock")):
            record = _read_record(target.parent)
            record[target.name] = [self.command, *dict.fromkeys([digest, *present])]
            with replacing(target.with_name(RECORD)) as draft:
                draft.write_text(json.dumps(record, indent=1, sort_keys=True), "utf-8")


def _read_record(folder: Path) -> dict[str, list[str]]:
    """By file name, the command and then the hashes. A lost or damaged record vouches for none."""
    try:
        return {name: [*row] for name, row in json.loads((folder / RECORD).read_bytes()).items()}
    except (OSError, ValueError, TypeError, AttributeError):
        return {}
