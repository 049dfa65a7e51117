"""Remap a corpus, or the parts of the split, into a user's folder."""

import filecmp
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from filelock import FileLock

from hwsd_evaluation.corpora.catalogue import Catalogue
from hwsd_evaluation.corpora.corpus import Corpus, Counts, counts
from hwsd_evaluation.corpora.split import as_tsv
from hwsd_evaluation.corpora.writing import RemappedWriter
from hwsd_resource._io.collector import without_collector
from hwsd_resource._io.display import markdown_table
from hwsd_resource._io.outputs import Outputs
from hwsd_resource._io.reports import Report
from hwsd_resource.errors import InputError


@dataclass(frozen=True)
class RemapReport(Report):
    """The size of a remapped corpus, and the identity of the inventory that it has."""

    corpus: str
    counts: Counts
    inventory: dict[str, str]

    def __str__(self) -> str:
        return _counts_table({self.corpus: self.counts})

    def as_json(self) -> dict[str, object]:
        """The name, the counts and the inventory, side by side."""
        return {"corpus": self.corpus, **self.counts.as_json(), "inventory": self.inventory}


@dataclass(frozen=True)
class SplitReport(Report):
    """The sizes of train, dev and test."""

    parts: dict[str, Counts]

    def __str__(self) -> str:
        return _counts_table(self.parts)

    def as_json(self) -> dict[str, object]:
        """Each part's counts, by its name."""
        return {name: {"corpus": name, **part.as_json()} for name, part in self.parts.items()}


@without_collector()
def remap_corpus(catalogue: Catalogue, corpus: str, out: Path, force: bool = False) -> RemapReport:
    """Write a corpus, given by name or path, with homonyms as its gold, into the folder ``out``.

    Only with ``force`` does it replace a file that it did not write, or that has been edited.
    """
    source = catalogue.corpus(corpus)
    with _drafting(out, Outputs("hwsd-build remap", force)) as drafts:
        size = _write(source, catalogue, drafts)
    return RemapReport(source.name, size, catalogue.lexicon.identity)


@without_collector()
def write_split(catalogue: Catalogue, out: Path, force: bool = False) -> SplitReport:
    """Write train, dev and test as ``remap_corpus`` does, and the held-out ids as split.tsv."""
    parts = [catalogue.corpus(name) for name in ("train", "dev", "test")]
    with _drafting(out, Outputs("hwsd-build split", force)) as drafts:
        sizes = {part.name: _write(part, catalogue, drafts) for part in parts}
        (drafts / "split.tsv").write_bytes(as_tsv(catalogue.parts))
    return SplitReport(sizes)


def _write(corpus: Corpus, catalogue: Catalogue, drafts: Path) -> Counts:
    if not corpus.sentences:
        raise InputError(f"{corpus.name} has no instances to write")
    RemappedWriter(catalogue.lexicon).write(corpus, drafts)
    return counts(corpus, catalogue.lexicon)


@contextmanager
def _drafting(out: Path, outputs: Outputs) -> Iterator[Path]:
    """Yield a folder for drafts, which replace the files of ``out`` all together or not at all."""
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file; name a folder")
    out.mkdir(parents=True, exist_ok=True)
    drafts = out / ".hwsd-drafts"
    with FileLock(out / ".hwsd-lock"):
        shutil.rmtree(drafts, ignore_errors=True)  # a killed run's
        drafts.mkdir()
        try:
            yield drafts
            _move_in(sorted(drafts.iterdir()), out, outputs)
        finally:
            shutil.rmtree(drafts, ignore_errors=True)


def _move_in(drafts: list[Path], out: Path, outputs: Outputs) -> None:
    def rule_for(draft: Path) -> Outputs:
        """Equal bytes lose nothing, as over a copy or what an earlier release wrote."""
        target = out / draft.name
        is_same = target.is_file() and filecmp.cmp(draft, target, shallow=False)
        return replace(outputs, force=True) if is_same else outputs

    rules = {draft: rule_for(draft) for draft in drafts}
    for draft, rule in rules.items():
        rule.check(out / draft.name)
    with ExitStack() as stack:
        for draft, rule in rules.items():
            shutil.move(draft, stack.enter_context(rule.writing(out / draft.name)))


def _counts_table(sizes: Mapping[str, Counts]) -> str:
    header = ("Corpus", "Instances", "FGA", "HA", "Sentences", "Lemmas", "Entries")
    rows = [
        (
            name,
            c.instances,
            c.sense_ambiguous,
            c.homonym_ambiguous,
            c.sentences,
            c.lemmas,
            c.entries,
        )
        for name, c in sizes.items()
    ]
    return markdown_table(header, rows)
