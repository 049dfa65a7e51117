"""Read UFSAC's XML (Vial et al., 2018), in which each <word> holds its own sense keys."""

import re
from pathlib import Path

from hwsd_evaluation.corpora import xml_files
from hwsd_evaluation.corpora.corpus import UNIVERSAL_TAGS, Corpus, Instance
from hwsd_evaluation.corpora.gold import tagged_instance
from hwsd_evaluation.corpora.layout import CorpusFiles
from hwsd_evaluation.corpora.tokens import SentenceCollector, Token, universal_tag
from hwsd_resource._io.faults import Faults
from hwsd_resource.errors import InputError
from hwsd_resource.store.lexicon import Lexicon

KEYS = "wn30_key"


def read_ufsac(path: Path, lexicon: Lexicon, need_gold: bool = True) -> Corpus:
    """The corpus in an XML file. Its instances are the words that have a ``wn30_key``.

    Without ``need_gold``, so are those that have an id and are in WordNet. A word with no id is
    named by its place among the instances, as Raganato's are: d000.s000.t000.
    """
    reader = _Reader(path, lexicon, need_gold)
    with path.open("rb") as file:
        xml_files.parse(file, path, reader.on_element)
    reader.faults.raise_any()
    if not (sentences := reader.collector.finish()):
        raise InputError(
            f"{path} has no <word> with a {KEYS}, as UFSAC's format has for WordNet 3.0"
        )
    return Corpus(CorpusFiles(path).name, sentences)


class _Reader:
    def __init__(self, path: Path, lexicon: Lexicon, need_gold: bool) -> None:
        self.collector, self.faults = SentenceCollector(path), Faults()
        self._path, self._lexicon, self._need_gold = path, lexicon, need_gold
        self._document = self._sentence = 0

    def on_element(self, tag: str, attributes: dict[str, str], text: str, line: int) -> None:
        if tag == "word":
            try:
                self._add_word(attributes)
            except InputError as error:
                self.faults.add(f"{self._path}:{line}", error)
        elif tag == "sentence":
            self.collector.end_sentence(attributes.get("id") or self._place, line)
            self._sentence += 1
        elif tag == "document":
            self._document, self._sentence = self._document + 1, 0

    @property
    def _place(self) -> str:
        return f"d{self._document:03d}.s{self._sentence:03d}"

    def _add_word(self, attributes: dict[str, str]) -> None:
        word = attributes.get("surface_form", "").replace("_", " ")
        if instance := self._instance(attributes):
            self.collector.claim(instance.id)
            self.collector.instances.append(instance)
            token = Token(word, instance.entry.lemma, UNIVERSAL_TAGS[instance.entry.pos])
        else:
            lemma = attributes.get("lemma", word.lower())
            token = Token(word, lemma, universal_tag(attributes.get("pos", "")))
        self.collector.tokens.append(token)

    def _instance(self, attributes: dict[str, str]) -> Instance | None:
        position = len(self.collector.tokens)
        if keys := re.findall(r"[^;\s]+", attributes.get(KEYS, "")):
            id = attributes.get("id") or f"{self._place}.t{len(self.collector.instances):03d}"
            return tagged_instance(id, position, tuple(dict.fromkeys(keys)), self._lexicon)
        if self._need_gold or not attributes.get("id"):
            return None
        try:
            entry = self._lexicon.entry(attributes.get("lemma", ""), attributes.get("pos", ""))
        except InputError:
            return None
        return Instance(attributes["id"], position, entry, ())
