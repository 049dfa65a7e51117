"""Score a key file against a corpus, beside the first-sense baseline."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from hwsd_evaluation.corpora.catalogue import Catalogue
from hwsd_evaluation.scoring.answers import read_answers, respelled
from hwsd_evaluation.scoring.meanings import Meanings
from hwsd_evaluation.scoring.scores import Score, Scores, first_senses, score, score_parts, uses_of
from hwsd_resource._io.collector import without_collector
from hwsd_resource._io.display import markdown_table
from hwsd_resource._io.reports import Report

_EXAMPLES_SHOWN = 3


@dataclass(frozen=True)
class ScoreReport(Report):
    """A key file's scores, and everything that was not scored as its author may expect."""

    scores: Scores
    first_sense: Scores
    parts: dict[str, Scores]  # of ALL
    other_words: list[str]  # answers that belong to another entry than their instance's
    split_ids: list[str]  # retired ids whose successors share the credit
    respelled_keys: list[str]
    unassigned: Sequence[str]  # instances whose gold is only Senseval's U or P
    edited: list[str]  # instances whose homonym gold a user has changed

    def __str__(self) -> str:
        tables = [self._levels_table(), *([self._parts_table()] if self.parts else [])]
        notes = "\n".join([*self._notes(), f"Signature: {self.scores.signature}"])
        return "\n\n".join([*tables, notes])

    def as_json(self) -> dict[str, object]:
        """The scores, the baseline's and the parts', and the lists that are not empty."""
        remarks = {
            "other_words": self.other_words,
            "split_ids": self.split_ids,
            "respelled_keys": self.respelled_keys,
            "unassigned": self.unassigned,
            "edited": self.edited,
        }
        return {
            **self.scores.as_json(),
            "first_sense": self.first_sense.levels_as_json(),
            "parts": {name: part.levels_as_json() for name, part in self.parts.items()},
            **{key: items for key, items in remarks.items() if items},
        }

    def _levels_table(self) -> str:
        header = ("Level", "Instances", "Answered", "P", "R", "F1", "95% interval", "First sense")
        baseline = _by_title(self.first_sense)
        rows = [
            (
                *(title, level.instances, level.answered, level.precision, level.recall, level.f1),
                level.interval and "{:.2f} to {:.2f}".format(*level.interval),
                baseline[title].f1,
            )
            for title, level in _by_title(self.scores).items()
        ]
        return markdown_table(header, rows)

    def _parts_table(self) -> str:
        columns = {name: _by_title(part) for name, part in self.parts.items()}
        columns["All"] = _by_title(self.scores)
        rows = [(title, *(part[title].f1 for part in columns.values())) for title in columns["All"]]
        return markdown_table(("F1", *columns), rows)

    def _notes(self) -> Iterator[str]:
        remarks = {
            "Answers that the inventory lacks, counted as wrong": self.scores.unknown_keys,
            "Instance ids that the gold lacks, not scored": self.scores.unknown_ids,
            "Answers that belong to another word, counted as wrong": self.other_words,
            "Ids that have been split, whose successors share the credit": self.split_ids,
            "Right senses not spelled as in the gold, counted as wrong": self.respelled_keys,
            "Instances whose gold is only U or P, not scored": self.unassigned,
            "Instances scored by their edited homonym gold": self.edited,
        }
        for text, items in remarks.items():
            if items:
                yield f"{text}: {len(items):,}, such as {', '.join(items[:_EXAMPLES_SHOWN])}"


def _by_title(scores: Scores) -> dict[str, Score]:
    return {
        "senses": scores.sense,
        "homonyms": scores.homonym,
        "homonyms, HA only": scores.ambiguous,
    }


@without_collector()
def score_file(catalogue: Catalogue, gold: str, predicted: Path) -> ScoreReport:
    """Score the key file ``predicted`` against ``gold``: a key file, or a corpus's name or path.

    A file that answers nothing, is not understood or has another inventory's ids is an error.
    """
    lexicon, standard = catalogue.lexicon, catalogue.gold(gold)
    instances = standard.instances
    answers = read_answers(predicted, instances, lexicon)

    uses = uses_of(instances, answers)
    meanings = Meanings(uses, lexicon)
    right = {(instance.entry, key) for instance in instances for key in instance.gold}
    other_words, split_ids = set(), set()
    for entry, answer in uses.keys() - right:
        homonyms = meanings.homonyms(entry, answer)
        if len(homonyms) > 1:
            split_ids.add(answer)
        if not set(homonyms) <= set(lexicon.homonyms(entry)):
            other_words.add(answer)

    unassigned = set(standard.unassigned)
    answers = {id: given for id, given in answers.items() if id not in unassigned}
    return ScoreReport(
        scores=score(instances, answers, lexicon),
        first_sense=score(instances, first_senses(instances, lexicon), lexicon),
        parts=score_parts(instances, answers, lexicon),
        other_words=sorted(other_words),
        split_ids=sorted(split_ids),
        respelled_keys=sorted(set(respelled(instances, answers, lexicon))),
        unassigned=standard.unassigned,
        edited=[instance.id for instance in instances if instance.edited_homonyms],
    )
