"""Gather a corpus's tokens into sentences, as its XML is read."""

import re
from typing import NamedTuple

from hwsd_evaluation.corpora import xml_files
from hwsd_evaluation.corpora.corpus import Instance, Sentence
from hwsd_resource.errors import InputError

_PENN_TAGS = {
    "NOUN": "NN NNS NNP NNPS NP NPS",
    "VERB": "VB VBD VBG VBN VBP VBZ MD",
    "ADJ": "JJ JJR JJS",
    "ADV": "RB RBR RBS WRB",
    "PRON": "PR PRP PRP$ PP WP WP$",
    "DET": "DT PDT WDT EX",
    "ADP": "IN",
    "NUM": "CD",
    "CONJ": "CC",
    "PRT": "POS RP TO",
}
_UNIVERSAL = {penn: tag for tag, penns in _PENN_TAGS.items() for penn in penns.split()}
_UNFIT_ID = re.compile(r'[\s,;|"]|^#|!!')


class Token(NamedTuple):
    """A word, with spaces in a multiword one, its lemma and its tag."""

    word: str
    lemma: str
    tag: str


def universal_tag(penn: str) -> str:
    """The universal tag for a Penn tag; X if there is none."""
    return _UNIVERSAL.get(penn, "X")


class SentenceCollector:
    """Add to ``tokens`` and ``instances``, and end each sentence. Untagged ones are dropped."""

    def __init__(self, source: object) -> None:
        self.tokens: list[Token] = []
        self.instances: list[Instance] = []
        self.sentences: list[Sentence] = []
        self.instance_ids: set[str] = set()
        self._source = source

    def claim(self, id: str) -> None:
        """Note an instance's id, which must be new and must fit in a key file."""
        if not id or id in self.instance_ids:
            raise InputError(f"the instance id {id!r} is missing or repeated")
        if _UNFIT_ID.search(id):
            raise InputError(f"the instance id {id!r} cannot be written in a key file")
        self.instance_ids.add(id)

    def end_sentence(self, id: str, line: int) -> None:
        """Make a sentence of what was added since the last one."""
        xml_files.check_sentence(len(self.tokens), f"{self._source}:{line}")
        if self.instances:
            words, lemmas, tags = zip(*self.tokens, strict=True)
            self.sentences.append(Sentence(id, words, lemmas, tags, tuple(self.instances)))
        self.tokens.clear()
        self.instances.clear()

    def finish(self) -> list[Sentence]:
        """All the sentences. An instance after the last one is an error."""
        if self.instances:
            raise InputError(f"{self._source}: {self.instances[0].id} is in no sentence element")
        return self.sentences
