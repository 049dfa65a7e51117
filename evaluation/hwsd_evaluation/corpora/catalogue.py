"""Corpora by name or path, each read once."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from hwsd_evaluation.corpora import split, xml_files
from hwsd_evaluation.corpora.corpus import Corpus, joined
from hwsd_evaluation.corpora.downloads import SOURCES, locate_corpus
from hwsd_evaluation.corpora.examples import read_examples
from hwsd_evaluation.corpora.gold import Gold, gold_of
from hwsd_evaluation.corpora.key_files import is_sense_key
from hwsd_evaluation.corpora.layout import CorpusFiles
from hwsd_evaluation.corpora.raganato import read_raganato
from hwsd_evaluation.corpora.remapped import read_remapped_gold
from hwsd_evaluation.corpora.semcor import is_semcor, read_semcor
from hwsd_evaluation.corpora.ufsac import read_ufsac
from hwsd_evaluation.corpora.wordnet_ids import read_gold_keys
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
    *("offset", "ili", "synset", "sense_number", "examples"),
]


def standard_name(text: str) -> str | None:
    """The standard corpus that a text names, or None for a file or a path such as ./test."""
    return None if Path(text).is_file() else _NAMES.get(text.lower().replace("-", "_"))


class Catalogue:
    """The corpora, read against one inventory, from a ``data`` folder or else downloaded."""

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
        """The corpus of a name or a path. Without ``need_gold``, one by path needs no answers."""
        name = standard_name(text)
        if name is None:
            return self._from_path(Path(text), need_gold)
        if name not in self._read:
            self._read[name] = self._standard(name)._replace(name=name)
        return self._read[name]

    @without_collector()
    def gold(self, text: str) -> Gold:
        """The right answers of a corpus, or of a key file, which needs no text beside it."""
        path = Path(text)
        if not path.is_file() or path.suffix.lower() in (".xml", ".zip"):
            return Gold(self.corpus(text).instances)
        files = CorpusFiles.find(path)
        if path == files.gold and files.senses.exists():
            return read_remapped_gold(files, self.lexicon)
        lines = read_gold_keys(path, self.lexicon)
        if not any(is_sense_key(key) for line in lines.values() for key in line.keys):
            raise InputError(f"{path} has no sense keys; keep a remapped corpus's files together")
        return gold_of(lines, self.lexicon)

    def training(self, tests: Sequence[Corpus]) -> Corpus:
        """SemCor and WordNet's examples, less the text of the dev set and of these corpora."""
        return split.without_leaks(self.pool._replace(name="train"), [self.corpus("dev"), *tests])

    @cached_property
    def pool(self) -> Corpus:
        """SemCor and WordNet's examples, which the split divides."""
        return joined("pool", map(self.corpus, ("semcor", "examples")))

    @cached_property
    def parts(self) -> dict[str, str]:
        """The part, dev or test, of each held-out sentence id."""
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
                raise InputError(
                    f"this SemCor and WordNet's examples lack {missing:,} sentences of the {name} "
                    "split; use NLTK's whole SemCor, or draw another split with --seed"
                )
            return Corpus(name, sentences)
        return self._from_path(locate_corpus(name, self.data), need_gold=True)

    def _from_path(self, path: Path, need_gold: bool) -> Corpus:
        if not path.exists():
            names = ", ".join(dict.fromkeys(_NAMES.values()))
            raise InputError(f"{path} is no file or folder, nor one of the corpora {names}")
        if is_semcor(path):
            return read_semcor(path, self.lexicon)
        data = CorpusFiles.find(path).data
        if xml_files.opening(data).token_tag == "word":
            return read_ufsac(data, self.lexicon, need_gold)
        return read_raganato(data, self.lexicon, need_gold)
