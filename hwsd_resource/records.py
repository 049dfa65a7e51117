"""What lookups return. Named tuples, since dataclasses take as long to import as all the rest."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple


def _html_table(header: tuple[str, ...], rows: list[tuple[object, ...]]) -> str:
    from hwsd_resource._io.display import html_table

    return html_table(header, rows)


class Sense(NamedTuple):
    """One sense of an edition. ``count`` is how often WordNet's corpora tag it."""

    key: str
    number: int
    synset: str
    offset: int
    ili: str | None
    definition: str
    examples: tuple[str, ...]
    count: int  # type: ignore[assignment]

    def __repr__(self) -> str:
        return f"Sense({self.key!r}, {self.definition!r})"

    def __str__(self) -> str:
        return f"{self.number}. {self.definition}"

    def _repr_html_(self) -> str:
        cells = {**self._asdict(), "examples": "; ".join(self.examples)}
        return _html_table(self._fields, [tuple(cells.values())])


class Homonym(NamedTuple):
    """The senses of one lemma and part of speech that are one word.

    ``family`` is None in an inventory without families, and ``pronunciation`` unless the lemma's
    homonyms differ in sound.
    """

    id: str
    lemma: str
    form: str
    pos: str
    label: str
    kind: str
    senses: tuple[Sense, ...]
    family: str | None = None
    pronunciation: str | None = None

    def __repr__(self) -> str:
        numbers = [sense.number for sense in self.senses]
        return f"Homonym({self.id!r}, {self.label!r}, senses={numbers})"

    def __str__(self) -> str:
        sound = f" /{self.pronunciation}/" if self.pronunciation else ""
        heading = f"{self.id}  {self.form}{sound}: {self.label} ({self.kind})"
        return "\n  ".join([heading, *map(str, self.senses)])

    def _repr_html_(self) -> str:
        return Homonyms([self])._repr_html_()


class Homonyms(tuple[Homonym, ...]):
    """A plain tuple of homonyms that a notebook shows as one table."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return _html_table(
            ("homonym", "label", "kind", "sense", "key", "definition"),
            [
                (homonym.id, homonym.label, homonym.kind, sense.number, sense.key, sense.definition)
                for homonym in self
                for sense in homonym.senses
            ],
        )


class Family(NamedTuple):
    """A lemma's homonyms, across parts of speech, that are one word.

    ``share`` is its estimated part of the lemma's use, or None where nobody has judged that.
    """

    id: str
    lemma: str
    label: str
    kind: str
    homonyms: tuple[Homonym, ...]
    share: float | None

    def __repr__(self) -> str:
        return f"Family({self.id!r}, {self.label!r}, homonyms={[h.id for h in self.homonyms]})"

    def __str__(self) -> str:
        body = "\n".join(map(str, self.homonyms))
        return f"{self.id}  {self.label}\n{body}".replace("\n", "\n  ")

    def _repr_html_(self) -> str:
        return Families([self])._repr_html_()


class Families(tuple[Family, ...]):
    """A plain tuple of families that a notebook shows as one table."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return _html_table(
            ("family", "label", "share", "homonym", "label", "pronunciation"),
            [
                (family.id, family.label, family.share, h.id, h.label, h.pronunciation)
                for family in self
                for h in family.homonyms
            ],
        )


class Candidates(Mapping[str, float]):
    """Each homonym id's probability, the likeliest first. They add up to one."""

    def __init__(self, ranked: Iterable[tuple[str, float]]) -> None:
        self._shares = dict(ranked)

    def __getitem__(self, id: str) -> float:
        return self._shares[id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._shares)

    def __len__(self) -> int:
        return len(self._shares)

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def __repr__(self) -> str:
        return repr({id: round(share, 3) for id, share in self.items()})


class Occurrence(NamedTuple):
    """A homonymous word at ``text[start:end]``.

    ``confidence`` is the homonym's probability, times the chance that the word is any of the
    candidates, and not another part of speech or an unrelated name.
    """

    start: int
    end: int
    text: str
    homonym: Homonym
    confidence: float
    candidates: Candidates

    def __repr__(self) -> str:
        return (
            f"Occurrence({self.text!r}, {self.start}:{self.end}, {self.homonym.id!r}, "
            f"{self.homonym.label!r}, confidence={self.confidence:.2f})"
        )

    def _repr_html_(self) -> str:
        return Occurrences([self])._repr_html_()


class Occurrences(list[Occurrence]):
    """A plain list of occurrences that a notebook shows as one table."""

    def _repr_html_(self) -> str:
        return _html_table(
            ("start", "end", "text", "homonym", "label", "confidence"),
            [
                (o.start, o.end, o.text, o.homonym.id, o.homonym.label, f"{o.confidence:.2f}")
                for o in self
            ],
        )
