"""Fit the tagger on a split, and measure it with given targets and on raw text."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from hwsd_evaluation.corpora.catalogue import Catalogue
from hwsd_evaluation.corpora.corpus import Corpus, Sentence, gold_homonyms, joined
from hwsd_evaluation.corpora.split import without_leaks
from hwsd_evaluation.scoring.scores import accuracy, homonym_counts, most_frequent_homonym
from hwsd_evaluation.training.tagger_data import Material, gather, written_sentences
from hwsd_resource.tagging.reader import Reader
from hwsd_resource.tagging.scorer import Scorer, Verdict

_ATTACHED = re.compile(r"[.,;:!?%)]|n't$|'(s|re|ve|ll|d|m)?$", re.IGNORECASE)


def materials(catalogue: Catalogue, tests: Sequence[Corpus]) -> tuple[Material, Material]:
    """What the tagger is fitted on, with none of the text of dev or of these tests, and dev."""
    dev = catalogue.corpus("dev")
    written = without_leaks(written_sentences(), [dev, *tests])
    train = joined("train", [catalogue.training(tests), written])
    return gather(train, catalogue.lexicon), gather(dev, catalogue.lexicon, with_glosses=False)


def running_text(sentence: Sentence) -> tuple[str, list[int]]:
    """A tokenised sentence as people write it, and where each token starts."""
    text, starts = "", []
    for word in sentence.words:
        glued = not text or _ATTACHED.match(word) or word == "''" or text.endswith(("(", "\u201c"))
        text += "" if glued else " "
        starts.append(len(text))
        text += {"``": "\u201c", "''": "\u201d"}.get(word, word)
    return text, starts


def scores(judge: Scorer, train: Corpus, test: Corpus) -> dict[str, Any]:
    lexicon = judge.lexicon
    sentences = test.of_entries(lexicon.homonymous).sentences
    cases = [(s, i) for s in sentences for i in s.instances if i.entry in lexicon.homonymous]
    gold = [gold_homonyms(instance, lexicon) for _, instance in cases]
    verdicts = judge.judge_tokens([(s.words, i.position, i.entry) for s, i in cases])
    answers = [_answer(judge, verdict) for verdict in verdicts]
    right = [answer in names for answer, names in zip(answers, gold, strict=True)]

    seen = homonym_counts(train.instances, lexicon)
    usual = [most_frequent_homonym(instance.entry, seen, lexicon) for _, instance in cases]
    rare = [r for r, names, name in zip(right, gold, usual, strict=True) if name not in names]
    unseen = [r for r, names in zip(right, gold, strict=True) if not any(map(seen.get, names))]
    result = {
        "test": test.name,
        "instances": len(cases),
        "accuracy": accuracy(right),
        "most_frequent_homonym": accuracy(n in g for n, g in zip(usual, gold, strict=True)),
        "not_most_frequent": accuracy(rare),
        "not_most_frequent_instances": len(rare),
        "no_training_example": accuracy(unseen),
        "no_training_example_instances": len(unseen),
        "calibration_error": calibration_error([v.confidence for v in verdicts], right),
    }
    texts = {sentence.id: running_text(sentence) for sentence in sentences}
    for name, change in (("raw_text", str), ("raw_lower_case", str.lower)):
        findings = Reader(judge).read(change(text) for text, _ in texts.values())
        by_sentence = dict(zip(texts, findings, strict=True))
        result[name] = accuracy(
            any(
                _answer(judge, verdict) in names
                and 0 <= start - texts[s.id][1][i.position] < len(s.words[i.position])
                for start, _, verdict in by_sentence[s.id]
            )
            for (s, i), names in zip(cases, gold, strict=True)
        )
    return result


def _answer(judge: Scorer, verdict: Verdict) -> str:
    return judge.lexicon.homonyms(verdict.entry)[int(np.argmax(verdict.probabilities))]


def calibration_error(confidences: Sequence[float], right: Sequence[bool]) -> float | None:
    """The expected gap between confidence and accuracy over ten equal ranges, in points."""
    if not right:
        return None
    ranges = (np.array(confidences) * 10).astype(int).clip(0, 9)
    gaps = np.bincount(ranges, np.subtract(confidences, right))
    return round(100 * float(np.abs(gaps).sum()) / len(right), 2)
