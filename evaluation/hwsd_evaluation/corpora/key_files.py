"""Key files: on each line an instance id, then its answers."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hwsd_evaluation.corpora.xml_files import check_corpus_size
from hwsd_resource._io.decoding import decode
from hwsd_resource._io.faults import Faults
from hwsd_resource.errors import InputError

# A line with a sense key, a homonym id, or a first field that holds a digit, as instance ids do.
_ANSWER = re.compile(r"%[1-5]:|\.[nvar]\.h\.\d|^[^\W\d][^\s,;|=]*\d", re.IGNORECASE)
_SEPARATORS = str.maketrans(',;|"', "    ")


class Answer(NamedTuple):
    keys: tuple[str, ...]
    path: Path
    line: int

    @property
    def where(self) -> str:
        return f"{self.path}:{self.line}"


def read_keys(path: Path) -> dict[str, Answer]:
    """Spaces, tabs, commas and semicolons separate. Titles above the first answer are skipped."""
    check_corpus_size(path.stat().st_size, path)
    lines = decode(path.read_bytes(), path).translate(_SEPARATORS).splitlines()
    first = next((index for index, line in enumerate(lines) if _ANSWER.search(line.strip())), 0)
    answers: dict[str, Answer] = {}
    faults = Faults()

    @cache
    def keys_in(text: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(text.partition("!!")[0].split()))  # !! starts a comment

    for number, line in enumerate(lines[first:], first + 1):
        fields = line.split(None, 1)
        if len(fields) > 1 and not line.lstrip().startswith(("#", "!!")) and keys_in(fields[1]):
            answer = Answer(keys_in(fields[1]), path, number)
            earlier = answers.setdefault(fields[0], answer)
            if earlier is not answer and set(earlier.keys) != set(answer.keys):
                faults.add(answer.where, f"{fields[0]} has other answers at {earlier.where}")
    faults.raise_any()
    if not answers:
        raise InputError(f"{path} has no lines of an instance id and its answers")
    return answers


def format_keys(answers: Iterable[tuple[str, Iterable[str]]]) -> bytes:
    return "".join([f"{name} {' '.join(keys)}\n" for name, keys in answers]).encode()
