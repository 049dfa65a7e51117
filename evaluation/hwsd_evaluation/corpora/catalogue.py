"""Corpora by name or path, each read once."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from hwsd_evaluation.corpora import split
from hwsd_evaluation.corpora.corpus import Corpus, Instance, joined
from hwsd_evaluation.corpora.downloads import SOURCES, locate_corpus
from hwsd_evaluation.corpora.examples import read_examples
from hwsd_evaluation.corpora.key_files import read_keys
from hwsd_evaluation.corpora.raganato import find_data, gold_instance, read_raganato
from hwsd_evaluation.corpora.semcor import is_semcor, read_semcor
from hwsd_resource._io.collector import without_collector
from hwsd_resource.errors import InputError
from hwsd_resource.inventory import parquet_path
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.store.parquet import read_inventory

FURTHER_TESTS = ("semeval2007", "ALL_NEW")
_NAMES = {name.lower(): name for name in (*SOURCES, "examples", "train", "dev", "test")}
_NAMES |= {"se7": "semeval2007", "allamended": "ALL_NEW"}
_CORPUS_COLUMNS = [
    *("sense_key", "lemma", "pos", "aliases", "homonym_id", "published_id"),
    *("offset", "ili", "examples"),
]


def standard_name(text: str) -> str | None:
    """A file of that name wins, as do folders written with a slash, such as ./test."""
    return None if Path(text).is_file() else _NAMES.get(text.lower().replace("-", "_"))


class Catalogue:
    def __init__(self, lexicon: HomonymLexicon, data: Path | None, seed: int | None = None) -> None:
        """Without a ``seed`` the split is the frozen one."""
        self.lexicon = lexicon
        self.data = data
        self.seed = seed
        self._read: dict[str, Corpus] = {}

    @classmethod
    def open(
        cls,
        inventory: Path | None = None,
        data: Path | None = None,
        seed: int | None = None,
        glosses: bool = True,
    ) -> "Catalogue":
        """The corpora under a release or a Parquet file, by default the bundled inventory.

        Without ``glosses`` it reads only the columns that corpora and scores need, which is faster.
        """
        table = read_inventory(parquet_path(inventory), None if glosses else _CORPUS_COLUMNS)
        return cls(HomonymLexicon(table), data, seed)

    @without_collector()
    def corpus(self, text: str, need_gold: bool = True) -> Corpus:
        name = standard_name(text)
        if name is None:
            return self._from_path(Path(text), need_gold)
        if name not in self._read:
            self._read[name] = self._standard(name)._replace(name=name)
        return self._read[name]

    def gold(self, text: str) -> list[Instance]:
        """The instances of a corpus, or of a key file, which needs no text beside it."""
        path = Path(text)
        if path.is_file() and path.suffix.lower() not in (".xml", ".zip"):
            answers = read_keys(path)
            if any("%" in key for answer in answers.values() for key in answer.keys):
                return [
                    gold_instance(id, 0, answer, self.lexicon) for id, answer in answers.items()
                ]
            if find_data(path) == path or not find_data(path).exists():
                raise InputError(
                    f"{path} has no sense keys; keep a remapped corpus's files together"
                )
        return self.corpus(text).instances

    def training(self, tests: Sequence[Corpus]) -> Corpus:
        """SemCor and WordNet's examples, less the text of the dev set and of these corpora."""
        return split.without_leaks(self.pool._replace(name="train"), [self.corpus("dev"), *tests])

    @cached_property
    def pool(self) -> Corpus:
        return joined("pool", map(self.corpus, ("semcor", "examples")))

    @cached_property
    def parts(self) -> dict[str, str]:
        if self.seed is None:
            return split.frozen()
        return split.draw(self.pool, self.lexicon, self.seed)

    def _standard(self, name: str) -> Corpus:
        if name == "examples":
            return read_examples(self.lexicon)
        if name == "train":
            return self.training([self.corpus(test) for test in ("test", *FURTHER_TESTS)])
        if name in split.SIZES:
            sentences = [s for s in self.pool.sentences if self.parts.get(s.id) == name]
            if missing := list(self.parts.values()).count(name) - len(sentences):
                raise InputError(f"this SemCor lacks {missing:,} sentences of the {name} split")
            return Corpus(name, sentences)
        return self._from_path(locate_corpus(name, self.data), need_gold=True)

    def _from_path(self, path: Path, need_gold: bool) -> Corpus:
        if not path.exists():
            names = ", ".join(dict.fromkeys(_NAMES.values()))
            raise InputError(f"{path} is no file or folder, nor one of the corpora {names}")
        if is_semcor(path):
            return read_semcor(path, self.lexicon)
        return read_raganato(find_data(path), self.lexicon, need_gold)
