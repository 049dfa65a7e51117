"""The format of Raganato et al. (2017): NAME.data.xml beside NAME.gold.key.txt."""

from collections.abc import Callable, Iterator
from functools import cache
from html import escape
from itertools import groupby
from pathlib import Path
from sys import intern

from hwsd_evaluation.corpora import xml_files
from hwsd_evaluation.corpora.corpus import Corpus, Instance, Sentence
from hwsd_evaluation.corpora.key_files import Answer, read_keys
from hwsd_resource._io.faults import Faults
from hwsd_resource.errors import InputError
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.lexicon import HomonymLexicon

DATA, GOLD = ".data.xml", ".gold.key.txt"
SENSES = ".senses.key.txt"  # a remapped corpus's gold is homonyms, and it keeps the senses here


def find_data(path: Path) -> Path:
    """The XML file, from itself, its key file or its folder."""
    if path.is_dir():
        found = sorted(path.glob("[!.]*.xml"))
        if len(found) != 1:
            raise InputError(f"{path} holds {len(found)} XML files; name one NAME{DATA}")
        return found[0]
    for suffix in (GOLD, SENSES):
        if path.name.endswith(suffix):
            return path.with_name(path.name.removesuffix(suffix) + DATA)
    return path


def read_raganato(path: Path, lexicon: HomonymLexicon, need_gold: bool = True) -> Corpus:
    xml_files.check_corpus_size(path.stat().st_size, path)
    name = path.name.removesuffix(".xml").removesuffix(".data")
    key_path = path.with_name(name + SENSES)
    if not key_path.exists():
        key_path = path.with_name(name + GOLD)
    if need_gold and not key_path.exists():
        raise InputError(f"{path} has no gold keys beside it; put them in {key_path.name}")
    gold = read_keys(key_path) if need_gold else None

    sentences: list[Sentence] = []
    tokens: list[tuple[str, str, str]] = []
    instances: list[Instance] = []
    seen: set[str] = set()
    faults = Faults()

    def on_element(tag: str, attributes: dict[str, str], text: str, line: int) -> None:
        if tag in ("wf", "instance"):
            lemma, pos = attributes.get("lemma", ""), attributes.get("pos", "")
            if tag == "instance":
                id = attributes.get("id", "")
                try:
                    if not id or id in seen:
                        raise InputError(f"the instance id {id!r} is missing or repeated")
                    seen.add(id)
                    instances.append(_instance(id, len(tokens), lemma, pos, gold, lexicon))
                except InputError as error:
                    faults.add(f"{path}:{line}", error)
            tokens.append((intern(text.strip().replace("_", " ")), intern(lemma), intern(pos)))
        elif tag == "sentence":
            xml_files.check_sentence(len(tokens), f"{path}:{line}")
            if instances:
                words, lemmas, tags = zip(*tokens, strict=True)
                id = attributes.get("id", f"s{len(sentences)}")
                sentences.append(Sentence(id, words, lemmas, tags, tuple(instances)))
            tokens.clear()
            instances.clear()
        elif tag == "corpus" and "partition" in attributes:
            lexicon.require_partition(attributes["partition"], path)

    with path.open("rb") as file:
        xml_files.parse(file, path, on_element)
    if not seen:
        raise InputError(f"{path} has no <instance> elements, as Raganato's format has")
    for id in sorted((gold or {}).keys() - seen):
        faults.add((gold or {})[id].where, f"{path.name} has no instance {id}")
    faults.raise_any()
    return Corpus(name, sentences)


def _instance(
    id: str,
    position: int,
    lemma: str,
    pos: str,
    gold: dict[str, Answer] | None,
    lexicon: HomonymLexicon,
) -> Instance:
    if gold is None:
        return Instance(id, position, lexicon.entry(lemma, pos), ())
    if id not in gold:
        raise InputError(f"the gold key file has no line for {id}")
    return gold_instance(id, position, gold[id], lexicon)


def gold_instance(id: str, position: int, answer: Answer, lexicon: HomonymLexicon) -> Instance:
    try:
        first, *_ = map(lexicon.key, answer.keys)
    except InputError as error:
        raise InputError(f"{error} (at {answer.where})") from None
    return Instance(id, position, Entry.of_key(first), answer.keys)


def remapped_xml(corpus: Corpus, lexicon: HomonymLexicon) -> Iterator[str]:
    """Each instance gains its candidate homonyms, and the root names the inventory."""

    @cache
    def token(word: str, lemma: str, tag: str) -> str:
        return f'<wf lemma="{escape(lemma)}" pos="{escape(tag)}">{escape(word)}</wf>\n'

    @cache
    def after_id(entry: str, plain: str) -> str:
        candidates = escape(" ".join(lexicon.homonyms(entry)))
        return f' candidates="{candidates}"{plain[len("<wf") : plain.rindex("wf>")]}instance>\n'

    ids = "".join([instance.id for instance in corpus.instances])
    safe_id: Callable[[str], str] = str if escape(ids) == ids else escape
    identity = lexicon.identity
    yield (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<corpus lang="en" source="{escape(corpus.name)}" inventory="{escape(identity["name"])}" '
        f'partition="{identity["partition"]}">\n'
    )
    for text, sentences in groupby(corpus.sentences, lambda s: s.id.rpartition(".")[0] or s.id):
        yield f'<text id="{escape(text)}">\n'
        for sentence in sentences:
            tokens = list(map(token, sentence.words, sentence.lemmas, sentence.tags))
            for id, position, entry, *_ in sentence.instances:
                tokens[position] = (
                    f'<instance id="{safe_id(id)}"{after_id(entry, tokens[position])}'
                )
            yield f'<sentence id="{escape(sentence.id)}">\n{"".join(tokens)}</sentence>\n'
        yield "</text>\n"
    yield "</corpus>\n"
