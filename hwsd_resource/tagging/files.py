"""Tag files of any size."""

import os
from collections.abc import Collection, Iterator, Sequence
from itertools import tee
from pathlib import Path
from typing import NamedTuple

from hwsd_resource.enums import Kind
from hwsd_resource.errors import InputError
from hwsd_resource.inventory import Inventory
from hwsd_resource.records import Occurrence
from hwsd_resource.tagging.disambiguator import Disambiguator
from hwsd_resource.text.pieces import STANDARD_INPUT, Piece, read_pieces

_Path = str | os.PathLike[str]
_RECORD_SUFFIXES = (".jsonl", ".ndjson")


class TaggedPiece(NamedTuple):
    """A piece of a text and its occurrences, whose spans count from the piece's start."""

    piece: Piece
    occurrences: list[Occurrence]


def tag_files(
    paths: Sequence[_Path],
    *,
    as_records: bool | None = None,
    min_confidence: float = 0.0,
    kinds: Collection[str] = tuple(Kind),
    model: _Path | None = None,
    device: str | None = None,
    inventory: Inventory | _Path | None = None,
) -> Iterator[TaggedPiece]:
    """The files' pieces in order, with the occurrences of these kinds that are confident enough.

    The path ``-`` is standard input. ``as_records`` says whether files are JSON Lines; by default
    their names do. The last three arguments are those of ``Disambiguator``.
    """
    if not 0 <= min_confidence <= 1:
        raise InputError("--min-confidence is a probability from 0 to 1, such as 0.9")
    files = list(map(Path, paths))
    for file in files:
        if file != STANDARD_INPUT and (file.is_dir() or not file.exists()):
            raise InputError(f"{file} is not a file; to tag a sentence, pipe it in")
    tagger = Disambiguator(model, device, inventory)

    def is_wanted(occurrence: Occurrence) -> bool:
        return occurrence.confidence >= min_confidence and occurrence.homonym.kind in kinds

    pieces, ahead = tee(_pieces(files, as_records))
    tagged = tagger.pipe(piece.text for piece in ahead)
    return (
        TaggedPiece(piece, list(filter(is_wanted, occurrences)))
        for occurrences, piece in zip(tagged, pieces, strict=True)
    )


def _pieces(files: list[Path], as_records: bool | None) -> Iterator[Piece]:
    for file in files:
        by_name = file.suffix.lower() in _RECORD_SUFFIXES
        yield from read_pieces(file, by_name if as_records is None else as_records)
