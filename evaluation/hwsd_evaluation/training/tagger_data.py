"""The tagger's training material, from a corpus, WordNet's glosses and our written sentences."""

import csv
import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from hwsd_evaluation.corpora.catalogue import Catalogue
from hwsd_evaluation.corpora.corpus import UNIVERSAL_TAGS, Corpus, Sentence, gold_senses, joined
from hwsd_evaluation.corpora.examples import one_instance
from hwsd_evaluation.corpora.split import without_leaks
from hwsd_resource import locations
from hwsd_resource.enums import Pos
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.tagging.glosses import glosses_in, senses_table
from hwsd_resource.tagging.network import FUNCTION_WORD, Source
from hwsd_resource.text.letter_case import Case, case_of
from hwsd_resource.text.locating import Located
from hwsd_resource.text.passages import Passage
from hwsd_resource.text.spotting import Spotter
from hwsd_resource.text.words import WORD, head_of, resplit

MAX_REFERENCES = 30  # per sense and source
_WRITTEN, _EXAMPLES = "written", "wn"  # how the ids of these corpora's sentences start
_NAME_ENTRIES = ("person.n", "group.n", "location.n")  # SemCor's tags for names
_POS_OF_UNIVERSAL_TAG = {tag: pos for pos, tag in UNIVERSAL_TAGS.items()}
_AUXILIARIES = ("can", "could", "may", "might", "must", "shall", "should", "will", "would")

Words = tuple[str, ...]


class Use(NamedTuple):
    """A word in a sentence. ``key`` is None for a name that is none of the entry's senses."""

    words: Words
    head: int
    case: Case
    entry: Entry
    key: str | None
    source: Source
    document: str


class Material(NamedTuple):
    """Uses of senses to learn likeness from, and tagged words to learn parts of speech from."""

    uses: list[Use]
    tags: dict[Words, dict[int, str]]  # by sentence and word, one of the network's TAGS
    counts: Counter[str]  # of corpus uses, by sense
    cases: dict[str, Case]  # by sense

    @property
    def passages(self) -> list[Passage]:
        """Each sentence once, with all its tagged words as targets."""
        return [Passage(words, tuple(sorted(tags))) for words, tags in self.tags.items()]


def materials(catalogue: Catalogue, tests: Sequence[Corpus]) -> tuple[Material, Material]:
    """What the tagger is fitted on, with none of the text of dev or of these tests, and dev."""
    dev = catalogue.corpus("dev")
    written = without_leaks(written_sentences(), [dev, *tests])
    train = joined("train", [catalogue.training(tests), written])
    return gather(train, catalogue.lexicon), gather(dev, catalogue.lexicon, with_glosses=False)


def written_sentences() -> Corpus:
    """The bundled model-written sentences, each with its one tagged word."""
    sentences: list[Sentence] = []
    for path in sorted(Path(locations.TAGGER).parent.glob("*sentences.tsv")):
        _notice, _header, *lines = csv.reader(path.read_text("utf-8").splitlines(), delimiter="\t")
        for key, text in lines:
            before, target, after = re.split(r"[][]", text)
            words = (*WORD.findall(before), target, *WORD.findall(after))
            found = Located(words, len(WORD.findall(before)), Entry.of_key(key).lemma)
            sentences.append(one_instance(f"{_WRITTEN}.{len(sentences)}", found, key))
    return Corpus(_WRITTEN, sentences)


def gather(corpus: Corpus, lexicon: HomonymLexicon, with_glosses: bool = True) -> Material:
    """A corpus's material. ``with_glosses`` adds the definitions, and caps each sense's uses."""
    gatherer = _Gatherer(lexicon)
    for sentence in corpus.sentences:
        gatherer.add_sentence(sentence)
    counts = Counter(use.key for use in gatherer.uses if use.key and use.source == Source.CORPUS)
    if with_glosses:
        gatherer.add_definitions()
    uses = _capped(gatherer.uses) if with_glosses else gatherer.uses
    glosses = glosses_in(senses_table(lexicon, {use.key for use in uses if use.key}))
    return Material(uses, gatherer.tags, counts, {gloss.sense_key: gloss.case for gloss in glosses})


class _Gatherer:
    """Collects uses of homonymous entries, of their rivals, and of their words as other names."""

    def __init__(self, lexicon: HomonymLexicon) -> None:
        self.uses: list[Use] = []
        self.tags: dict[Words, dict[int, str]] = {}
        self._lexicon = lexicon
        self._spotter = Spotter(lexicon.homonymous)
        # Those that look like a form of a homonymous entry, as *physics* or *arms* may.
        rivals = (e for e in lexicon.keys_by_entry if e.lemma.isalpha() and self._spots(e.lemma, e))
        entries = sorted({*lexicon.homonymous, *rivals})
        keys = [key for entry in entries for key in lexicon.keys_by_entry[entry]]
        self._glosses = glosses_in(senses_table(lexicon, keys))
        order = {key: place for place, key in enumerate(keys)}
        self._glosses.sort(key=lambda gloss: order[gloss.sense_key])
        with_capitals = {Entry.of_key(g.sense_key) for g in self._glosses if g.case != Case.LOWER}
        self._never_capitalised = lexicon.homonymous.keys() - with_capitals

    def add_sentence(self, sentence: Sentence) -> None:
        if uses := list(self._uses_in(sentence)):
            self.uses += uses
            tags = self.tags.setdefault(uses[0].words, {})
            tags |= self._corpus_tags(sentence)
            tags |= {use.head: use.entry.pos for use in uses}

    def add_definitions(self) -> None:
        for gloss in self._glosses:
            key, entry = gloss.sense_key, Entry.of_key(gloss.sense_key)
            words, (head,) = gloss.definition_passage()
            self.uses.append(Use(words, head, case_of(words, head), entry, key, Source.GLOSS, key))
            self.tags.setdefault(words, {})[head] = entry.pos

    def _spots(self, word: str, entry: Entry) -> bool:
        """Whether the word would be spotted in this entry's part of speech."""
        return entry.pos in self._spotter.entries((word,))

    def _uses_in(self, sentence: Sentence) -> Iterator[Use]:
        homonymous = self._lexicon.homonymous
        relevant = [
            instance
            for instance in sentence.instances
            if instance.entry in homonymous
            or instance.entry in _NAME_ENTRIES
            or self._spots(sentence.words[instance.position], instance.entry)
        ]
        if not relevant:
            return
        words, places_by_token = resplit(sentence.words)
        origin = sentence.id.partition(".")[0]
        source = Source.WRITTEN if origin == _WRITTEN else Source.CORPUS
        document = sentence.id if origin in (_WRITTEN, _EXAMPLES) else origin
        for instance in relevant:
            places = places_by_token[instance.position]
            if instance.entry in _NAME_ENTRIES and instance.entry not in homonymous:
                for place, entry in self._strangers(words, places):
                    yield Use(words, place, Case.CAPITALISED, entry, None, source, document)
            else:
                head = head_of(words, places, instance.entry.pos)
                key = gold_senses(instance, self._lexicon)[0]
                case = case_of(words, places.start)
                yield Use(words, head, case, instance.entry, key, source, document)

    def _strangers(self, words: Words, name: range) -> Iterator[tuple[int, Entry]]:
        """The words of a name that only look like a homonymous noun, as in *Mr. Bass*."""
        for place in name:
            entry = Entry.of(words[place].lower(), Pos.NOUN)
            if entry in self._never_capitalised and case_of(words, place) == Case.CAPITALISED:
                yield place, entry

    def _corpus_tags(self, sentence: Sentence) -> dict[int, str]:
        """Parts of speech of the words that could be spotted, and of every third other word."""
        words, places_by_token = resplit(sentence.words)
        with_sense = {instance.position for instance in sentence.instances}
        tags = {}
        for position, (tag, places) in enumerate(zip(sentence.tags, places_by_token, strict=True)):
            if tag in ("X", ".") or (len(places) > 1 and tag != "NOUN"):
                continue
            head = head_of(words, places, Pos.NOUN)
            if position % 3 and not self._spotter.entries((words[head],)):
                continue
            if tag == "VERB" and position not in with_sense and words[head].lower() in _AUXILIARIES:
                tags[head] = FUNCTION_WORD
            else:
                tags[head] = _POS_OF_UNIVERSAL_TAG.get(tag, FUNCTION_WORD)
        return tags


def _capped(uses: list[Use]) -> list[Use]:
    """A fixed random sample of each sense's uses, in the order of their entries."""
    taken: Counter[tuple[str | None, Source]] = Counter()
    kept = []
    for use in random.Random(0).sample(uses, len(uses)):
        taken[use.key, use.source] += 1
        if use.key is None or taken[use.key, use.source] <= MAX_REFERENCES:
            kept.append(use)
    return sorted(kept, key=lambda use: (use.entry, use.key or "", use.source))
