"""The columns of Tables 2 and 3 in Wahle et al. (2021), with homonym accuracy beside them."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from hwsd_evaluation.corpora.corpus import Corpus
from hwsd_evaluation.experiments import paper
from hwsd_evaluation.experiments.curves import Curve, plot_curves
from hwsd_evaluation.experiments.exhibits import Plot, Table
from hwsd_evaluation.experiments.experiment import Experiment, Need, Section
from hwsd_evaluation.experiments.plan import ValidationPlan
from hwsd_evaluation.scoring.scores import (
    PARTS,
    homonym_counts,
    most_frequent_homonym,
    score,
    score_parts,
)
from hwsd_evaluation.systems.card import Card, read_card
from hwsd_evaluation.systems.choices import Answers, Choices
from hwsd_evaluation.systems.gloss_system import GlossSystem
from hwsd_evaluation.systems.records import GlossRecord
from hwsd_evaluation.systems.saved import load_system
from hwsd_resource.enums import Level

_F1_COLUMNS = (*PARTS.values(), "All")


@dataclass(frozen=True)
class TrainedRow:
    """A system or a baseline, with the figures that apply to it."""

    system: str
    model: str | None = None
    level: Level | None = None
    instances: int | None = None  # that it was trained on
    sense_f1: Mapping[str, float | None] = field(default_factory=dict)  # on ALL and its parts
    all_homonyms: float | None = None  # F1 on the HA instances of ALL
    test_homonyms: float | None = None  # and on those of the main test set
    curve: Curve | None = None


@dataclass(frozen=True)
class TrainedSection(Section):
    """A row for each trained system, for the two baselines, and for the paper's BERT systems."""

    rows: list[TrainedRow]

    def table(self) -> Table:
        """F1 by sense on ALL and its parts, and by homonym."""
        lines = []
        for row in self.rows:
            origin = (row.system, row.model, row.level, row.instances)
            senses = map(row.sense_f1.get, _F1_COLUMNS)
            lines.append((*origin, *senses, row.all_homonyms, row.test_homonyms))
        return Table(
            "Trained systems (Wahle et al., Tables 2 and 3); All includes SE7, their dev set",
            (
                *("System", "Model", "Level", "Trained on", *_F1_COLUMNS),
                *("Homonyms, All HA", "Homonyms, test HA"),
            ),
            lines,
        )

    def exhibits(self) -> list[Table | Plot]:
        """The dev curves of the systems that recorded one."""
        curves = [row.curve for row in self.rows if row.curve]
        return [Plot("F1 on dev during training", plot_curves(curves))] if curves else []

    def as_json(self) -> Any:
        """The rows, with a key for ALL and for each of its parts."""
        rows = [asdict(row) for row in self.rows]
        for row in rows:
            row |= dict.fromkeys(_F1_COLUMNS) | row.pop("sense_f1")
        return rows


class TrainedSystems(Experiment):
    """The step ``trained``."""

    @classmethod
    def is_wanted(cls, step: str, plan: ValidationPlan) -> bool:
        """It runs whenever there is a system to score."""
        return step in plan.only or bool(plan.systems)

    def needs(self) -> list[Need]:
        """Nothing; but a folder that is no system is refused now, and not after the other steps."""
        for folder in self.bench.plan.systems:
            read_card(folder, self.lexicon)
        return []

    def run(self) -> TrainedSection:
        """Score each system on ALL and on the main test set."""
        published = [
            TrainedRow(f"{method}, as published", "BERT-base", Level.SENSE, sense_f1=figures)
            for method, figures in paper.GLOSS_CLASSIFIERS.items()
        ]
        return TrainedSection(
            [
                *map(self._system_row, self.bench.plan.systems),
                TrainedRow("first sense", sense_f1=self._first_sense_f1),
                self._most_frequent_row(),
                *published,
            ]
        )

    def _system_row(self, folder: Path) -> TrainedRow:
        card = read_card(folder, self.lexicon)
        system = load_system(folder, self.lexicon, self.bench.plan.device)
        by_homonym = system.at(Level.HOMONYM) if isinstance(system, GlossSystem) else system
        return TrainedRow(
            system=card.system,
            model=card.model,
            level=card.level,
            instances=card.training.instances,
            sense_f1=self._sense_f1(system.predict(self._all)) if card.level is Level.SENSE else {},
            all_homonyms=self._homonym_f1(self._all, by_homonym.predict),
            test_homonyms=self._homonym_f1(self.bench.tests[0], by_homonym.predict),
            curve=self._curve(folder, card),
        )

    def _most_frequent_row(self) -> TrainedRow:
        test = self.bench.tests[0]
        seen = homonym_counts(self.bench.catalogue.training([test]).instances, self.lexicon)

        def predict(corpus: Corpus) -> Answers:
            instances = corpus.instances
            return {i.id: most_frequent_homonym(i.entry, seen, self.lexicon) for i in instances}

        return TrainedRow(
            "most frequent homonym",
            all_homonyms=self._homonym_f1(self._all, predict),
            test_homonyms=self._homonym_f1(test, predict),
        )

    def _curve(self, folder: Path, card: Card) -> Curve | None:
        record = card.training
        if not (isinstance(record, GlossRecord) and record.curve):
            return None
        first_sense, papers = record.first_sense_f1, None
        if (record.dev, card.level) == ("semeval2007", Level.SENSE):
            first_sense = first_sense or self._first_sense_f1.get("SE7")
            papers = paper.GLOSS_CLASSIFIERS[card.system]["SE7"]
        name = f"{folder.resolve().name}: {card.system}, {card.level}s of {record.dev}"
        return Curve(name, record.curve, first_sense, papers)

    @property
    def _all(self) -> Corpus:
        return self.bench.catalogue.corpus("ALL")

    @cached_property
    def _first_sense_f1(self) -> dict[str, float | None]:
        return self._sense_f1(Choices(Level.SENSE, self.lexicon).first_answers(self._all.instances))

    def _sense_f1(self, given: Answers) -> dict[str, float | None]:
        instances, answers = self._all.instances, _as_lists(given)
        parts = score_parts(instances, answers, self.lexicon)
        parts["All"] = score(instances, answers, self.lexicon)
        return {name: scores.sense.f1 for name, scores in parts.items()}

    def _homonym_f1(self, corpus: Corpus, predict: Callable[[Corpus], Answers]) -> float | None:
        ambiguous = corpus.narrowed(self.lexicon.homonymous)
        return score(ambiguous.instances, _as_lists(predict(ambiguous)), self.lexicon).ambiguous.f1


def _as_lists(answers: Answers) -> dict[str, list[str]]:
    return {name: [answer] for name, answer in answers.items()}
