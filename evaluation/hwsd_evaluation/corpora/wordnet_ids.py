"""Turn the synsets and wn's sense ids in a key file into sense keys, by each instance's lemma."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from hwsd_evaluation.corpora import xml_files
from hwsd_evaluation.corpora.corpus import Instance
from hwsd_evaluation.corpora.key_files import KeyLine, is_wordnet_id, read_keys
from hwsd_evaluation.corpora.layout import CorpusFiles
from hwsd_resource._io.faults import Faults
from hwsd_resource.errors import InputError, NotFoundError
from hwsd_resource.identifiers.entries import Entry, normal_lemma
from hwsd_resource.identifiers.sense_ids import keys_in
from hwsd_resource.identifiers.synsets import parse_synset
from hwsd_resource.other_editions import where_else
from hwsd_resource.store.lexicon import Lexicon

Lines = dict[str, KeyLine]  # by instance id


def with_answers_as_keys(lines: Lines, instances: Sequence[Instance], lexicon: Lexicon) -> Lines:
    """An unknown id stays as it is, and a synset of other words becomes a sense of one of them."""
    meant = _senses_meant(lines, lexicon)
    if not meant:
        return lines

    def as_key(answer: str, instance: Instance) -> str:
        if not (keys := meant.get(answer)):
            return answer
        # Senses compare as written, so a right one is spelled as the gold has it.
        right = (key for key in instance.gold if lexicon.key(key) in keys)
        return next(right, None) or _of_lemmas(keys, [instance.entry.lemma]) or keys[0]

    return lines | {
        instance.id: line.rewritten([as_key(answer, instance) for answer in line.keys])
        for instance in instances
        if (line := lines.get(instance.id))
    }


def read_gold_keys(path: Path, lexicon: Lexicon) -> Lines:
    """As ``read_keys``, with sense keys for other ids. The XML beside the file has the lemmas."""
    lines = read_keys(path)
    meant = _senses_meant(lines, lexicon)
    if not meant:
        return lines
    data = CorpusFiles.find(path).data
    words = _instance_words(data) if data != path and data.is_file() else {}

    def as_key(answer: str, id: str) -> str:
        keys = meant.get(answer, [answer])
        if not keys:
            raise InputError(f"unknown id {answer!r}; {why_unknown(answer, lexicon)}")
        if key := _of_lemmas(keys, words.get(id, ())):
            return key
        if len(keys) == 1 and (id not in words or answer not in synsets):
            return keys[0]
        lemmas = ", ".join(Entry.of_key(key).lemma for key in keys)
        if id in words:
            raise InputError(f"{answer} is a synset of {lemmas}, but {id} is {words[id][0]!r}")
        raise InputError(
            f"{answer} is a synset of {lemmas}, and nothing tells which of them {id} is; give "
            "sense keys, or name this file NAME.gold.key.txt and put NAME.data.xml beside it"
        )

    synsets = {answer for answer in meant if _synset_keys(answer, lexicon)}
    faults = Faults()
    for id, line in lines.items():
        try:
            lines[id] = line.rewritten([as_key(answer, id) for answer in line.keys])
        except InputError as error:
            faults.add(line.where, error)
    faults.raise_any()
    return lines


def why_unknown(answer: str, lexicon: Lexicon) -> str | None:
    """Why the inventory lacks an answer, if more can be said than that it does."""
    if parse_synset(answer):
        try:
            lexicon.finder.synset(answer)
        except NotFoundError as error:
            return str(error).partition(": ")[2]
    lacks = f"{lexicon.edition} does not have it" if keys_in(answer) else None
    return where_else(answer, lexicon.edition) or lacks


def _senses_meant(lines: Lines, lexicon: Lexicon) -> dict[str, list[str]]:
    """For each id of a synset or a sense, the keys that it can mean: none if it is unknown."""
    written = {answer for line in lines.values() for answer in line.keys}
    return {
        id: _synset_keys(id, lexicon) or _sense_keys(id, lexicon)
        for id in filter(is_wordnet_id, written)
    }


def _synset_keys(id: str, lexicon: Lexicon) -> list[str]:
    reference = parse_synset(id)
    synset = lexicon.finder.find(reference) if reference else None
    if not synset:
        return []
    return [key for lemma in synset.lemmas for key in lexicon.synsets.keys_in(synset.id, lemma)]


def _sense_keys(id: str, lexicon: Lexicon) -> list[str]:
    return [*filter(None, map(lexicon.find_key, lexicon.finder.keys(id)))][:1]


def _of_lemmas(keys: Sequence[str], lemmas: Iterable[str]) -> str | None:
    """The key of the first of these lemmas that has one."""
    by_lemma = {Entry.of_key(key).lemma: key for key in reversed(keys)}
    return next((by_lemma[lemma] for lemma in lemmas if lemma in by_lemma), None)


def _instance_words(data: Path) -> dict[str, tuple[str, str]]:
    """Each instance's lemma and its text, in normal form."""
    words = {}
    normal = cache(normal_lemma)

    def on_element(tag: str, attributes: dict[str, str], text: str, line: int) -> None:
        if tag == "instance":
            words[attributes.get("id", "")] = normal(attributes.get("lemma", "")), normal(text)

    with data.open("rb") as file:
        xml_files.parse(file, data, on_element)
    return words
