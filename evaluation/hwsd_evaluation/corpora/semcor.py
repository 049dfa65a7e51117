"""SemCor as NLTK distributes it, zipped or not."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from io import BytesIO
from pathlib import Path, PurePosixPath

from hwsd_evaluation.corpora import xml_files
from hwsd_evaluation.corpora.corpus import UNIVERSAL_TAGS, Corpus, Instance, Sentence
from hwsd_resource._io.archives import zip_members
from hwsd_resource.errors import InputError
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.lexicon import Lexicon

_TAG_FILES = "tagfiles/[!.]*.xml"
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

_Token = tuple[str, str, str]  # word, lemma, tag
_Tagged = tuple[_Token, str, tuple[str, ...]] | None  # with its entry and gold senses
_Tagger = Callable[[str, str, str, str], _Tagged]


def is_semcor(path: Path) -> bool:
    return path.suffix.lower() == ".zip" or any(path.glob("**/tagfiles"))


def read_semcor(path: Path, lexicon: Lexicon) -> Corpus:
    sentences, tagged = [], cache(partial(_tagged, lexicon))
    for name, data in _files(path):
        sentences += _sentences(name, data, f"{path}/{name}", tagged)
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


def _sentences(name: str, data: bytes, source: str, tagged: _Tagger) -> list[Sentence]:
    document = PurePosixPath(name).stem
    sentences: list[Sentence] = []
    tokens: list[_Token] = []
    targets: list[tuple[int, str, tuple[str, ...]]] = []

    def on_element(tag: str, attributes: dict[str, str], text: str, line: int) -> None:
        get = attributes.get
        if tag == "wf":
            keys = get("lexsn")
            if keys and (found := tagged(text, get("lemma", ""), keys, get("wnsn", ""))):
                token, entry, gold = found
                targets.append((len(tokens), entry, gold))
                tokens.append(token)
            else:
                tokens.append(_untagged(text, get("pos", "")))
        elif tag == "punc":
            tokens.append((text, text, "."))
        elif tag == "s":
            xml_files.check_sentence(len(tokens), f"{source}:{line}")
            if targets:
                prefix = f"{document}.s{attributes.get('snum', '').zfill(3)}"
                instances = [Instance(f"{prefix}.t{n:03d}", *t) for n, t in enumerate(targets)]
                words, lemmas, tags = zip(*tokens, strict=True)
                sentences.append(Sentence(prefix, words, lemmas, tags, tuple(instances)))
            tokens.clear()
            targets.clear()

    xml_files.parse(BytesIO(data), source, on_element)
    return sentences


@lru_cache(maxsize=2**14)
def _untagged(text: str, penn: str) -> _Token:
    return text.replace("_", " "), text.lower(), _UNIVERSAL.get(penn, "X")


def _tagged(lexicon: Lexicon, text: str, lemma: str, tails: str, sense_numbers: str) -> _Tagged:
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
    token = (text.replace("_", " "), entry[:-2], UNIVERSAL_TAGS[entry[-1]])
    return token, entry, tuple(dict.fromkeys(keys))
