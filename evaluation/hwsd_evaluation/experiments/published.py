"""How often published systems of senses find the right homonym."""

from dataclasses import dataclass
from typing import Any

from hwsd_evaluation.experiments.exhibits import Table
from hwsd_evaluation.experiments.experiment import Experiment, Section
from hwsd_evaluation.scoring.answers import read_answers
from hwsd_evaluation.scoring.scores import Scores, first_senses, score


@dataclass(frozen=True)
class PublishedRow:
    """One system's scores on ALL_NEW."""

    system: str
    scores: Scores


@dataclass(frozen=True)
class PublishedSection(Section):
    """A row for the first sense and for each system; none if there is no system."""

    rows: list[PublishedRow]

    def table(self) -> Table:
        """F1 by sense, by homonym, and by homonym on the HA instances."""
        lines = [
            (row.system, row.scores.sense.f1, row.scores.homonym.f1, row.scores.ambiguous.f1)
            for row in self.rows
        ]
        header = ("System", "Senses", "Homonyms", "HA")
        return Table("Published systems on ALL_NEW, F1", header, lines)

    def as_json(self) -> Any:
        """The rows, with the scores among their keys."""
        return [{"system": row.system, **row.scores.as_json()} for row in self.rows]


class PublishedSystems(Experiment):
    """The step ``systems``."""

    def run(self) -> PublishedSection:
        """Score the key files in the data folder's predictions/, named SYSTEM.ALL_NEW.key.txt."""
        catalogue = self.bench.catalogue
        paths = list(catalogue.data.glob("predictions/*.ALL_NEW.key.txt")) if catalogue.data else []
        if not paths:
            return PublishedSection([])
        instances = catalogue.corpus("ALL_NEW").instances
        answers = {"first sense": first_senses(instances, self.lexicon)}
        for path in sorted(paths):
            name = path.name.removesuffix(".ALL_NEW.key.txt")
            answers[name] = read_answers(path, instances, self.lexicon)
        return PublishedSection(
            [PublishedRow(n, score(instances, given, self.lexicon)) for n, given in answers.items()]
        )
