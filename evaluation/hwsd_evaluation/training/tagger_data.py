"""The tagger's training material, from a corpus, WordNet's glosses and our written sentences."""

import csv
import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hwsd_evaluation.corpora.corpus import UNIVERSAL_TAGS, Corpus, Sentence, gold_senses
from hwsd_evaluation.corpora.examples import one_instance
from hwsd_resource import locations
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.store.traversal import rows
from hwsd_resource.tagging.fitted import gloss_passage, sense_case
from hwsd_resource.tagging.network import CORPUS, GLOSS, TAGS, WRITTEN
from hwsd_resource.text.passages import WORD, Located, Passage
from hwsd_resource.text.spotting import CAPITALISED, LOWER, Spotter, case_of, head_of, resplit

MAX_CORPUS_REFERENCES = 30  # per sense
_NAME_ENTRIES = ("person.n", "group.n", "location.n")  # SemCor's tags for names
_TAG_OF = {tag: TAGS.index(pos) for pos, tag in UNIVERSAL_TAGS.items()}
_FUNCTION = TAGS.index("x")
_AUXILIARIES = ("can", "could", "may", "might", "must", "shall", "should", "will", "would")


class Use(NamedTuple):
    """A word in a sentence. ``key`` is None for a name that is none of the entry's senses."""

    words: tuple[str, ...]
    head: int
    case: int
    entry: str
    key: str | None
    source: int
    document: str


class Material(NamedTuple):
    uses: list[Use]
    tags: dict[tuple[str, ...], dict[int, int]]  # by sentence and word, its index in TAGS
    counts: Counter[str]  # by sense
    cases: dict[str, int]  # by sense

    @property
    def passages(self) -> list[Passage]:
        return [Passage(words, tuple(sorted(tags))) for words, tags in self.tags.items()]


def written_sentences() -> Corpus:
    sentences: list[Sentence] = []
    for path in sorted(Path(locations.TAGGER).parent.glob("*sentences.tsv")):
        _notice, _header, *lines = csv.reader(path.read_text("utf-8").splitlines(), delimiter="\t")
        for key, text in lines:
            before, target, after = re.split(r"[][]", text)
            words = (*WORD.findall(before), target, *WORD.findall(after))
            found = Located(words, len(WORD.findall(before)), Entry.of_key(key)[:-2])
            sentences.append(one_instance(f"written.{len(sentences)}", found, key))
    return Corpus("written", sentences)


def gather(corpus: Corpus, lexicon: HomonymLexicon, with_glosses: bool = True) -> Material:
    spotter = Spotter(lexicon.homonymous)
    columns = ["spellings", "synonyms", "definition", "pos"]
    glosses = {row[0]: row[1:] for row in rows(lexicon.table, ["sense_key", *columns])}
    lower_only = {
        entry
        for entry in lexicon.homonymous
        if all(sense_case(glosses[key][0]) == LOWER for key in lexicon.keys_by_entry[entry])
    }
    uses: list[Use] = []
    tags: dict[tuple[str, ...], dict[int, int]] = {}
    for sentence in corpus.sentences:
        uses += _uses(sentence, lexicon, spotter, lower_only, tags)
    counts = Counter(use.key for use in uses if use.key and use.source == CORPUS)

    if with_glosses:
        for entry in sorted({*lexicon.homonymous, *_inflection_like(lexicon, spotter)}):
            for key in lexicon.keys_by_entry[entry]:
                words, (head,) = gloss_passage(*glosses[key])
                uses.append(Use(words, head, case_of(words, head), entry, key, GLOSS, key))
                tags.setdefault(words, {})[head] = TAGS.index(entry[-1])
        uses = _capped(uses)
    cases = {use.key: sense_case(glosses[use.key][0]) for use in uses if use.key}
    return Material(uses, tags, counts, cases)


def _uses(
    sentence: Sentence,
    lexicon: HomonymLexicon,
    spotter: Spotter,
    lower_only: set[str],
    tags: dict[tuple[str, ...], dict[int, int]],
) -> Iterator[Use]:
    """The uses of homonymous entries, of their rivals, and of their words as unrelated names."""
    relevant = [
        instance
        for instance in sentence.instances
        if instance.entry in lexicon.homonymous
        or instance.entry in _NAME_ENTRIES
        or instance.entry[-1] in spotter.entries((sentence.words[instance.position],))
    ]
    if not relevant:
        return
    words, ranges = resplit(sentence.words)
    origin = sentence.id.partition(".")[0]
    source = WRITTEN if origin == "written" else CORPUS
    document = sentence.id if origin in ("written", "wn") else origin
    found = []
    for instance in relevant:
        places = ranges[instance.position]
        if instance.entry not in _NAME_ENTRIES or instance.entry in lexicon.homonymous:
            head = head_of(words, places, instance.entry[-1])
            key = gold_senses(instance, lexicon)[0]
            found.append(
                Use(words, head, case_of(words, places[0]), instance.entry, key, source, document)
            )
            continue
        for place in places:
            entry = f"{words[place].lower()}.n"
            if entry in lower_only and case_of(words, place) == CAPITALISED:
                found.append(Use(words, place, CAPITALISED, entry, None, source, document))
    if found:
        known = tags.setdefault(words, {})
        known |= _tags(sentence, words, ranges, spotter)
        known |= {use.head: TAGS.index(use.entry[-1]) for use in found}
    yield from found


def _tags(
    sentence: Sentence, words: tuple[str, ...], ranges: list[range], spotter: Spotter
) -> dict[int, int]:
    """Parts of speech of the words that could be spotted, and of every third other word."""
    tagged = {instance.position for instance in sentence.instances}
    tags = {}
    for position, (tag, places) in enumerate(zip(sentence.tags, ranges, strict=True)):
        if tag in ("X", ".") or (len(places) > 1 and tag != "NOUN"):
            continue
        head = head_of(words, places, "n")
        if position % 3 == 0 or spotter.entries((words[head],)):
            auxiliary = (
                tag == "VERB" and position not in tagged and words[head].lower() in _AUXILIARIES
            )
            tags[head] = _FUNCTION if auxiliary else _TAG_OF.get(tag, _FUNCTION)
    return tags


def _inflection_like(lexicon: HomonymLexicon, spotter: Spotter) -> Iterator[str]:
    """Entries that look like a form of a homonymous one, as *physics* or *arms* may."""
    for entry in lexicon.keys_by_entry:
        if entry[:-2].isalpha() and entry[-1] in spotter.entries((entry[:-2],)):
            yield entry


def _capped(uses: list[Use]) -> list[Use]:
    shuffled = random.Random(0).sample(uses, len(uses))
    taken: Counter[tuple[str | None, int]] = Counter()
    kept = []
    for use in shuffled:
        taken[use.key, use.source] += 1
        if use.key is None or taken[use.key, use.source] <= MAX_CORPUS_REFERENCES:
            kept.append(use)
    return sorted(kept, key=lambda use: (use.entry, use.key or "", use.source))
