"""Tables 3, 4 and 10 of the paper: how large and how ambiguous the corpora are."""

from dataclasses import dataclass
from typing import Any

from hwsd_evaluation.corpora.corpus import Counts, counts
from hwsd_evaluation.experiments import paper
from hwsd_evaluation.experiments.exhibits import Table, beside
from hwsd_evaluation.experiments.experiment import Experiment, Section

_HEADINGS = {
    "instances": "Instances",
    "sense_ambiguous": "FGA",
    "homonym_ambiguous": "HA",
    "sentences": "Sentences",
    "lemmas": "Lemmas",
    "entries": "Entries",
}


@dataclass(frozen=True)
class CorpusRow:
    """One corpus's counts, and the paper's if it has that corpus."""

    corpus: str
    ours: Counts
    paper: Counts | None


@dataclass(frozen=True)
class CorporaSection(Section):
    """A row for each source, each part of the split and each further test set."""

    rows: list[CorpusRow]

    def table(self) -> Table:
        """Our counts beside the paper's."""
        lines = []
        for row in self.rows:
            cells = (beside(getattr(row.ours, n), getattr(row.paper, n, None)) for n in _HEADINGS)
            lines.append((row.corpus, *cells))
        return Table("Corpora (Tables 3, 4 and 10)", ("Corpus", *_HEADINGS.values()), lines)

    def as_json(self) -> Any:
        """The rows, with our counts among their keys."""
        return [
            {"corpus": r.corpus, **r.ours.as_json(), "paper": r.paper.as_json() if r.paper else {}}
            for r in self.rows
        ]


class CorpusCounts(Experiment):
    """The step ``corpora``."""

    def run(self) -> CorporaSection:
        """Count every corpus that the other steps use."""
        bench = self.bench
        sources = map(bench.catalogue.corpus, ("semcor", "examples"))
        return CorporaSection(
            [
                CorpusRow(corpus.name, counts(corpus, self.lexicon), paper.CORPORA.get(corpus.name))
                for corpus in (*sources, bench.train, bench.dev, *bench.tests)
            ]
        )
