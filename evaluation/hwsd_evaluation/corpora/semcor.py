"""SemCor as NLTK distributes it, zipped or not."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from hwsd_evaluation.corpora import xml_files
from hwsd_evaluation.corpora.corpus import UNIVERSAL_TAGS, Corpus, Instance, Sentence
from hwsd_evaluation.corpora.tokens import SentenceCollector, Token, universal_tag
from hwsd_resource._io.archives import zip_members
from hwsd_resource.errors import InputError
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.lexicon import Lexicon

_TAG_FILES = "tagfiles/[!.]*.xml"


class _Tagged(NamedTuple):
    token: Token
    entry: Entry
    gold: tuple[str, ...]


_Tagger = Callable[[str, str, str, str], _Tagged | None]


def is_semcor(path: Path) -> bool:
    """Whether a path is a zip file, or a folder laid out as NLTK's SemCor is."""
    return path.suffix.lower() == ".zip" or any(path.glob("**/tagfiles"))


def read_semcor(path: Path, lexicon: Lexicon) -> Corpus:
    """The sentences of a zip file or a folder that have a sense of WordNet 3.0, by id."""
    sentences: list[Sentence] = []
    tagged = cache(partial(_tagged, lexicon))
    file_by_document: dict[str, str] = {}
    for name, data in _files(path):
        document = PurePosixPath(name).stem
        if (earlier := file_by_document.setdefault(document, name)) != name:
            raise InputError(f"{path} has {document} twice, as {earlier} and {name}; keep one")
        sentences += _sentences(document, data, f"{path}/{name}", tagged)
    if not sentences:
        raise InputError(f"{path} has no tagfiles/*.xml with tagged senses, as NLTK's SemCor has")
    return Corpus("semcor", sorted(sentences, key=lambda sentence: sentence.id))


def _files(path: Path) -> Iterator[tuple[str, bytes]]:
    if path.is_dir():
        files = sorted(path.glob(f"**/{_TAG_FILES}"))
        xml_files.check_corpus_size(sum(file.stat().st_size for file in files), path)
        return ((file.relative_to(path).as_posix(), file.read_bytes()) for file in files)
    return zip_members(
        path, lambda name: PurePosixPath(name).match(_TAG_FILES), xml_files.MAX_BYTES, "a corpus"
    )


def _sentences(document: str, data: bytes, source: str, tagged: _Tagger) -> list[Sentence]:
    collector = SentenceCollector(source)
    tokens, instances = collector.tokens, collector.instances
    sentence_id = document

    def on_start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal sentence_id
        if tag == "s":
            sentence_id = f"{document}.s{attributes.get('snum', '').zfill(3)}"

    def on_element(tag: str, attributes: dict[str, str], text: str, line: int) -> None:
        get = attributes.get
        if tag == "wf":
            tails = get("lexsn")
            if tails and (found := tagged(text, get("lemma", ""), tails, get("wnsn", ""))):
                id = f"{sentence_id}.t{len(instances):03d}"
                collector.claim(id)
                instances.append(Instance(id, len(tokens), found.entry, found.gold))
                tokens.append(found.token)
            else:
                tokens.append(_untagged(text, get("pos", "")))
        elif tag == "punc":
            tokens.append(Token(text, text, "."))
        elif tag == "s":
            collector.end_sentence(sentence_id, line)

    xml_files.parse(BytesIO(data), source, on_element, on_start)
    return collector.finish()


@lru_cache(maxsize=2**14)
def _untagged(text: str, penn: str) -> Token:
    return Token(text.replace("_", " "), text.lower(), universal_tag(penn))


def _tagged(
    lexicon: Lexicon, text: str, lemma: str, tails: str, sense_numbers: str
) -> _Tagged | None:
    """Each listed sense by its key or, where that is stale, by its sense number."""
    numbers, keys = sense_numbers.split(";"), []
    for index, tail in enumerate(tails.split(";")):
        written = f"{lemma}%{tail}"
        if key := lexicon.find_key(written):
            keys.append(key)
        elif index < len(numbers) and numbers[index].isdecimal():
            senses = lexicon.keys_by_entry.get(Entry.of_key(written.lower()), [])
            number = int(numbers[index])
            keys += senses[number - 1 : number] if number else []
    if not keys:
        return None
    entry = Entry.of_key(keys[0])
    token = Token(text.replace("_", " "), entry.lemma, UNIVERSAL_TAGS[entry.pos])
    return _Tagged(token, entry, tuple(dict.fromkeys(keys)))
