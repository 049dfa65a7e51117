"""SemCor as NLTK distributes it, zipped or not."""

import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from hwsd_evaluation import xml_files
from hwsd_evaluation.corpus import UNIVERSAL_TAGS, Corpus, Instance, Sentence
from hwsd_resource.errors import InputError
from hwsd_resource.lexicon import Lexicon, entry_name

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


def is_semcor(path: Path) -> bool:
    return path.suffix.lower() == ".zip" or any(path.glob("**/tagfiles"))


def read_semcor(path: Path, lexicon: Lexicon) -> Corpus:
    sentences = []
    for name, data in _files(path):
        sentences += _sentences(name, data, f"{path}/{name}", lexicon)
    if not sentences:
        raise InputError(f"{path} has no tagfiles/*.xml with tagged senses, as NLTK's SemCor has")
    return Corpus("semcor", sorted(sentences, key=lambda sentence: sentence.id))


def _files(path: Path) -> Iterator[tuple[str, bytes]]:
    if path.is_dir():
        files = sorted(path.glob("**/tagfiles/*.xml"))
        xml_files.check_size(sum(file.stat().st_size for file in files), path)
        yield from ((file.relative_to(path).as_posix(), file.read_bytes()) for file in files)
        return
    try:
        with zipfile.ZipFile(path) as archive:
            members = [
                member
                for member in archive.infolist()
                if PurePosixPath(member.filename).match("tagfiles/[!.]*.xml")
            ]
            xml_files.check_size(sum(member.file_size for member in members), path)
            yield from ((member.filename, archive.read(member)) for member in members)
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise InputError(f"{path} is not a whole zip file: {error}") from error


def _sentences(name: str, data: bytes, source: str, lexicon: Lexicon) -> list[Sentence]:
    document = PurePosixPath(name).stem
    sentences: list[Sentence] = []
    tokens: list[tuple[str, str, str]] = []
    targets: list[tuple[int, str, tuple[str, ...]]] = []

    def on_element(tag: str, attributes: dict[str, str], text: str, line: int) -> None:
        if tag == "wf" and "lexsn" in attributes and (gold := _gold(attributes, lexicon)):
            entry = entry_name(gold[0])
            targets.append((len(tokens), entry, gold))
            tokens.append((text.replace("_", " "), entry[:-2], UNIVERSAL_TAGS[entry[-1]]))
        elif tag == "wf":
            universal = _UNIVERSAL.get(attributes.get("pos", ""), "X")
            tokens.append((text.replace("_", " "), text.lower(), universal))
        elif tag == "punc":
            tokens.append((text, text, "."))
        elif tag == "s":
            if targets:
                prefix = f"{document}.s{attributes.get('snum', '').zfill(3)}"
                instances = [Instance(f"{prefix}.t{n:03d}", *t) for n, t in enumerate(targets)]
                words, lemmas, tags = zip(*tokens, strict=True)
                sentences.append(Sentence(prefix, words, lemmas, tags, tuple(instances)))
            tokens.clear()
            targets.clear()

    xml_files.parse(data, source, on_element)
    return sentences


def _gold(attributes: dict[str, str], lexicon: Lexicon) -> tuple[str, ...]:
    """Each listed sense by its key or, where that is stale, by its sense number."""
    lemma, numbers = attributes.get("lemma", ""), attributes.get("wnsn", "").split(";")
    keys = []
    for index, tail in enumerate(attributes["lexsn"].split(";")):
        written = f"{lemma}%{tail}"
        if key := lexicon.find_key(written):
            keys.append(key)
        elif index < len(numbers) and numbers[index].isdecimal():
            senses = lexicon.keys_by_entry.get(entry_name(written.lower()), [])
            number = int(numbers[index])
            keys += senses[number - 1 : number] if number else []
    return tuple(dict.fromkeys(keys))
