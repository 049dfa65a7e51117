"""Measure the tagger, with given targets and on raw text."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hwsd_evaluation.corpora.corpus import Corpus, Instance, Sentence, gold_homonyms
from hwsd_evaluation.scoring.scores import accuracy, homonym_counts, most_frequent_homonym
from hwsd_resource._io.display import markdown_table
from hwsd_resource._io.reports import Report
from hwsd_resource.tagging.reader import Reader
from hwsd_resource.tagging.scorer import KnownToken, Scorer

_ATTACHED = re.compile(r"[.,;:!?%)]|n't$|'(s|re|ve|ll|d|m)?$", re.IGNORECASE)
_CURLY_QUOTES = {"``": "\u201c", "''": "\u201d"}


@dataclass(frozen=True)
class TaggerScores(Report):
    """Percentages right among one corpus's instances of homonymous entries; None if it has none."""

    model: str
    test: str
    instances: int
    accuracy: float | None  # given the lemma and part of speech
    most_frequent_homonym: float | None  # the baseline
    not_most_frequent: float | None
    not_most_frequent_instances: int
    no_training_example: float | None
    no_training_example_instances: int
    calibration_error: float | None  # in points
    raw_text: float | None  # found and right
    raw_lower_case: float | None

    def __str__(self) -> str:
        rows = [(name.replace("_", " "), value) for name, value in self.as_json().items()]
        return markdown_table(("Figure", "Value"), rows)


class _Question(NamedTuple):
    sentence: Sentence
    instance: Instance
    gold: list[str]  # homonym ids; any one is right


def scores(scorer: Scorer, train: Corpus, test: Corpus) -> TaggerScores:
    """A scorer's figures on ``test``. ``train`` tells which homonyms are frequent or unseen."""
    lexicon = scorer.lexicon
    questions = [
        _Question(sentence, instance, gold_homonyms(instance, lexicon))
        for sentence in test.sentences
        for instance in sentence.instances
        if instance.entry in lexicon.homonymous
    ]
    predictions = scorer.predict_tokens(
        [KnownToken(q.sentence.words, q.instance.position, q.instance.entry) for q in questions]
    )
    seen = homonym_counts(train.instances, lexicon)
    right, baseline_right, right_if_rare, right_if_unseen = [], [], [], []
    for question, prediction in zip(questions, predictions, strict=True):
        is_right = prediction.homonym in question.gold
        is_usual = most_frequent_homonym(question.instance.entry, seen, lexicon) in question.gold
        right.append(is_right)
        baseline_right.append(is_usual)
        if not is_usual:
            right_if_rare.append(is_right)
        if not any(seen[homonym] for homonym in question.gold):
            right_if_unseen.append(is_right)
    reader = Reader(scorer)
    return TaggerScores(
        model=scorer.encoder.name,
        test=test.name,
        instances=len(questions),
        accuracy=accuracy(right),
        most_frequent_homonym=accuracy(baseline_right),
        not_most_frequent=accuracy(right_if_rare),
        not_most_frequent_instances=len(right_if_rare),
        no_training_example=accuracy(right_if_unseen),
        no_training_example_instances=len(right_if_unseen),
        calibration_error=calibration_error([p.confidence for p in predictions], right),
        raw_text=_raw_text_accuracy(reader, questions, str),
        raw_lower_case=_raw_text_accuracy(reader, questions, str.lower),
    )


def _raw_text_accuracy(
    reader: Reader, questions: list[_Question], respell: Callable[[str], str]
) -> float | None:
    """An answer is right if a finding starts inside its token, and has a gold homonym."""
    texts = {q.sentence.id: running_text(q.sentence) for q in questions}
    read = reader.read(respell(running.text) for running in texts.values())
    findings = dict(zip(texts, read, strict=True))
    right = []
    for sentence, instance, gold in questions:
        start = texts[sentence.id].starts[instance.position]
        token = range(start, start + len(sentence.words[instance.position]))
        inside = (finding for finding in findings[sentence.id] if finding.start in token)
        right.append(any(finding.prediction.homonym in gold for finding in inside))
    return accuracy(right)


class RunningText(NamedTuple):
    """A sentence's text, and where each of its tokens starts."""

    text: str
    starts: list[int]


def running_text(sentence: Sentence) -> RunningText:
    """A tokenised sentence as people write it."""
    text, starts = "", []
    for word in sentence.words:
        glued = not text or _ATTACHED.match(word) or word == "''" or text.endswith(("(", "\u201c"))
        text += "" if glued else " "
        starts.append(len(text))
        text += _CURLY_QUOTES.get(word, word)
    return RunningText(text, starts)


def calibration_error(confidences: Sequence[float], right: Sequence[bool]) -> float | None:
    """The expected gap between confidence and accuracy over ten equal ranges, in points."""
    if not right:
        return None
    ranges = (np.array(confidences) * 10).astype(int).clip(0, 9)
    gaps = np.bincount(ranges, np.subtract(confidences, right))
    return round(100 * float(np.abs(gaps).sum()) / len(right), 2)
