"""Key files: on each line an instance id, then its answers, which may have weights."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from hwsd_evaluation.corpora.homonym_ids import split_name
from hwsd_evaluation.corpora.xml_files import check_corpus_size
from hwsd_resource._io.decoding import decode
from hwsd_resource._io.faults import Faults
from hwsd_resource.errors import InputError
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.identifiers.sense_ids import keys_in
from hwsd_resource.identifiers.synsets import parse_synset

SENSEVAL_MARKS = frozenset({"U", "P"})  # unassignable, and proper name

_SENSE_KEY = re.compile(r".%[1-5]:")
_NUMBER = re.compile(r"[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?%?|nan|inf)", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r'(?<=[ \t;|/"])(\d+),(\d+)(?![^\s;|"])')
_COMMENT = re.compile(r"!!.*|(?:^|\s)#.*")
_SEPARATORS = str.maketrans(',;|"', "    ")
_SAMPLE_LINES = 200  # that tell a file's layout


class KeyLine(NamedTuple):
    """What a file gives for one instance. ``weights`` is empty if the keys count alike."""

    keys: tuple[str, ...]
    weights: tuple[float, ...]
    path: Path
    number: int

    @property
    def where(self) -> str:
        """The file and line, for a message."""
        return f"{self.path}:{self.number}"

    def rewritten(self, keys: Sequence[str]) -> "KeyLine":
        """With these keys in the places of its own. Two that have become one are joined."""
        if not self.weights:
            return self._replace(keys=tuple(dict.fromkeys(keys)))
        return KeyLine(*_weighted(keys, self.weights), self.path, self.number)

    @property
    def weighted(self) -> dict[str, float]:
        """Each key's weight."""
        return dict(zip(self.keys, self.weights or [1.0] * len(self.keys), strict=True))


def is_sense_key(text: str) -> bool:
    """Whether a text is shaped like a sense key, of whatever wordnet."""
    return bool(_SENSE_KEY.search(text))


def is_wordnet_id(text: str) -> bool:
    """Whether a text is shaped like an id of a synset, or like wn's id of a sense."""
    return not is_sense_key(text) and bool(parse_synset(text) or keys_in(text))


def is_answer(text: str) -> bool:
    """Whether a text is shaped like a sense key, a homonym id, or another id of a wordnet."""
    return is_sense_key(text) or split_name(text)[1] is not None or is_wordnet_id(text)


def read_keys(path: Path) -> dict[str, KeyLine]:
    """Each instance id's line. One that holds only the id has no keys.

    Spaces, tabs, commas and semicolons separate. Comments and the titles above the first answer
    are skipped, and so is the word that Senseval's files have before the id.
    """
    check_corpus_size(path.stat().st_size, path)
    text = decode(path.read_bytes(), path)
    if "," in text:
        text = _DECIMAL_COMMA.sub(r"\1.\2", text)
    lines = text.translate(_SEPARATORS).splitlines()
    has_word_first = _is_senseval(lines)
    answers_in = cache(_answers_in)

    found: dict[str, KeyLine] = {}
    faults = Faults()
    for number, line in _body(lines):
        try:
            id, rest = _first_field(_first_field(line)[1] if has_word_first else line)
            given = KeyLine(*answers_in(rest), path, number)
        except InputError as error:
            faults.add(f"{path}:{number}", error)
            continue
        earlier = found.setdefault(id, given)
        if earlier is not given and earlier.weighted != given.weighted:
            faults.add(given.where, f"{id} has other answers at {earlier.where}")
    faults.raise_any()
    if not any(line.keys for line in found.values()):
        raise InputError(f"{path} has no lines of an instance id and its answers")
    return found


def format_keys(answers: Iterable[tuple[str, Iterable[str]]]) -> bytes:
    """The key file of these instance ids, each with its keys."""
    return "".join([f"{name} {' '.join(keys)}\n" for name, keys in answers]).encode()


def _body(lines: list[str]) -> Iterator[tuple[int, str]]:
    """The numbered lines from the first that is no title, less comments and blank ones."""
    in_titles = True
    for number, line in enumerate(lines, 1):
        if "#" in line or "!!" in line:
            line = _COMMENT.sub("", line)
        if line and not line.isspace():
            in_titles = in_titles and _is_title(line.split())
            if not in_titles:
                yield number, line


def _is_title(fields: list[str]) -> bool:
    """A title has no answer, and does not start with what could be an instance id."""
    first = fields[0]
    has_digit = any(map(str.isdecimal, first))
    is_instance_id = has_digit and (first[0].isalpha() or len(fields) == 1)
    return not (is_instance_id or Entry.parse(first) or any(map(_is_weighted_answer, fields)))


def _is_weighted_answer(field: str) -> bool:
    return is_answer(_split_weight(field)[0])


def _is_senseval(lines: list[str]) -> bool:
    """Whether most lines start with a word or a document, as `cause.v ID KEY` does."""

    def has_id_second(fields: list[str]) -> bool:
        if len(fields) < 3:
            return False
        if _is_weighted_answer(fields[1]):  # instance ids such as bank.n.12 look like synsets
            is_followed_by_key = any(map(is_sense_key, fields[2:]))
            return is_wordnet_id(fields[1]) and (is_followed_by_key or bool(Entry.parse(fields[0])))
        is_id = any(map(str.isdecimal, fields[1])) and not _NUMBER.fullmatch(fields[1])
        is_numbered = fields[1].isdecimal() and fields[0].endswith(("-n", "-v", "-a"))
        follows_word = is_numbered or Entry.parse(fields[0]) is not None
        return follows_word or (is_id and any(map(_is_weighted_answer, fields[2:])))

    rows = (line.split() for _, line in _body(lines))
    sample = list(islice((fields for fields in rows if len(fields) > 1), _SAMPLE_LINES))
    return 2 * sum(map(has_id_second, sample)) > len(sample)


def _first_field(line: str) -> tuple[str, str]:
    """A line's first field, and the rest of it."""
    fields = line.split(None, 1)
    if not fields:
        raise InputError("this line has no instance id after its word")
    return fields[0], "".join(fields[1:])


def _split_weight(field: str) -> tuple[str, float | None]:
    """The two parts of `key/0.97`. A lemma can hold a slash too, as 9/11 does."""
    key, _, weight = field.rpartition("/")
    return (key, _number(weight)) if key and _NUMBER.fullmatch(weight) else (field, None)


def _number(text: str) -> float:
    return float(text.removesuffix("%"))


def _answers_in(text: str) -> tuple[tuple[str, ...], tuple[float, ...]]:
    """The keys and the weights in what follows an instance id."""
    fields = text.split()
    named = [_split_weight(field) for field in fields if not _NUMBER.fullmatch(field)]
    keys = [key for key, _ in named]
    if not keys:  # numbers alone, such as offsets, are answers that nothing will understand
        return tuple(dict.fromkeys(fields)), ()
    attached = [weight for _, weight in named if weight is not None]
    apart = [_number(field) for field in fields if _NUMBER.fullmatch(field)]
    is_confidence_of_line = len(apart) == 1 and _NUMBER.fullmatch(fields[-1])
    if len(keys) == 1 or not (attached or (apart and not is_confidence_of_line)):
        return tuple(dict.fromkeys(keys)), ()
    return _weighted(keys, attached or apart)


def _weighted(
    keys: Sequence[str], weights: Sequence[float]
) -> tuple[tuple[str, ...], tuple[float, ...]]:
    if len(weights) != len(keys):
        raise InputError(f"of {', '.join(keys)}, give each a weight, or none")
    if not (min(weights) >= 0 and 0 < sum(weights) < math.inf):
        raise InputError("weights share the credit, so none may be negative and not all 0")
    totals: dict[str, float] = {}
    for key, weight in zip(keys, weights, strict=True):
        if weight:
            totals[key] = totals.get(key, 0) + weight
    return tuple(totals), tuple(totals.values())
