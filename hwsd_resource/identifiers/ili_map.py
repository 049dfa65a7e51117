"""Each ILI's synset in WordNet 3.0 and in 3.1, whose offsets OEWN keeps.

The bundled table is searched without being parsed. An edition's synsets, in order, are cut into
runs whose ILIs follow each other, and only a run's first synset is stored whole. The file holds
each edition's ``_Columns`` as little-endian numbers, each column after its length.
"""

import sys
from array import array
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import accumulate, chain
from typing import NamedTuple

from hwsd_resource import locations
from hwsd_resource.enums import Pos
from hwsd_resource.identifiers.editions import WORDNET_30, WORDNET_31, Edition
from hwsd_resource.identifiers.synsets import OFFSET_DIGITS, SynsetId

_EDITIONS = (WORDNET_30, WORDNET_31)
_POS_ORDER = (Pos.ADJECTIVE, Pos.ADVERB, Pos.VERB, Pos.NOUN)  # the ILIs', so that runs are long
_OFFSETS: int = 10**OFFSET_DIGITS
_LONGEST_RUN, _WIDEST_GAP, _LENGTH_BYTES = 64, 2**16 - 1, 4


class _Columns(NamedTuple):
    first_codes: "array[int]"  # of each run
    first_ilis: "array[int]"
    bounds: "array[int]"  # where each run's gaps start, and where the last's end
    by_ili: "array[int]"  # the runs in the order of their ILIs
    gaps: "array[int]"  # from the synset before, within a run

    @classmethod
    def empty(cls) -> "_Columns":
        return cls(array("I"), array("I"), array("I"), array("I"), array("H"))


class IliMap:
    """One edition's synsets and their ILIs, one to one."""

    def __init__(self, columns: _Columns) -> None:
        self._columns = columns

    def __iter__(self) -> Iterator[tuple[str, SynsetId]]:
        for run, first in enumerate(self._columns.first_ilis):
            for ili, code in enumerate(self._codes(run), first):
                yield f"i{ili}", _synset(code)

    def ili(self, synset: SynsetId) -> str | None:
        """None if the edition has no such synset, or if that is new since WordNet 3.0."""
        code = _code(synset)
        run = max(bisect_right(self._columns.first_codes, code) - 1, 0)
        codes = self._codes(run)
        return f"i{self._columns.first_ilis[run] + codes.index(code)}" if code in codes else None

    def synset(self, ili: str) -> SynsetId | None:
        """None if the edition has no synset with this ILI."""
        columns, number = self._columns, int(ili[1:])
        place = bisect_right(columns.by_ili, number, key=columns.first_ilis.__getitem__)
        run = columns.by_ili[place - 1]
        start = columns.bounds[run]
        end = start + number - columns.first_ilis[run]
        if not start <= end <= columns.bounds[run + 1]:
            return None
        return _synset(columns.first_codes[run] + sum(columns.gaps[start:end]))

    def _codes(self, run: int) -> list[int]:
        columns = self._columns
        gaps = columns.gaps[columns.bounds[run] : columns.bounds[run + 1]]
        return list(accumulate(gaps, initial=columns.first_codes[run]))


@cache
def ili_map(edition: Edition) -> IliMap:
    """The bundled map of WordNet 3.0 or 3.1."""
    maps = {each: _Columns.empty() for each in _EDITIONS}
    with open(locations.ILI_MAP, "rb") as file:
        for column in chain(*maps.values()):
            column.fromfile(file, int.from_bytes(file.read(_LENGTH_BYTES), "little"))
            _swap_if_big_endian(column)
    return IliMap(maps[edition])


def ili_map_bytes(ilis: Mapping[Edition, Mapping[SynsetId, str]]) -> bytes:
    """The table's file, from each edition's synsets with their ILIs."""
    content = b""
    for column in chain(*(_packed(ilis[edition]) for edition in _EDITIONS)):
        _swap_if_big_endian(column)
        content += len(column).to_bytes(_LENGTH_BYTES, "little") + column.tobytes()
    return content


def _packed(ilis: Mapping[SynsetId, str]) -> _Columns:
    columns = _Columns.empty()
    last_code = next_ili = 0
    for code, ili in sorted((_code(synset), int(ili[1:])) for synset, ili in ilis.items()):
        follows = ili == next_ili and code - last_code <= _WIDEST_GAP
        if follows and ili - columns.first_ilis[-1] < _LONGEST_RUN:
            columns.gaps.append(code - last_code)
        else:
            columns.first_codes.append(code)
            columns.first_ilis.append(ili)
            columns.bounds.append(len(columns.gaps))
        last_code, next_ili = code, ili + 1
    columns.by_ili.extend(sorted(range(len(columns.bounds)), key=columns.first_ilis.__getitem__))
    columns.bounds.append(len(columns.gaps))
    return columns


def _swap_if_big_endian(numbers: "array[int]") -> None:
    if sys.byteorder == "big":
        numbers.byteswap()


def _code(synset: SynsetId) -> int:
    return _POS_ORDER.index(synset.pos) * _OFFSETS + synset.offset


def _synset(code: int) -> SynsetId:
    return SynsetId(_POS_ORDER[code // _OFFSETS], code % _OFFSETS)
