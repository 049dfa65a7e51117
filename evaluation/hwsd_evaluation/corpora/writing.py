"""Write the four files of a corpus that has homonyms for gold answers and candidates."""

import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from html import escape
from itertools import chain, groupby
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from hwsd_evaluation.corpora.corpus import Corpus, Instance, Sentence, gold_homonyms
from hwsd_evaluation.corpora.key_files import format_keys
from hwsd_evaluation.corpora.layout import DATA, CorpusFiles
from hwsd_evaluation.corpora.remapped import EDITED_KEY
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.store.parquet import METADATA_KEY

_TEXTS = pa.list_(pa.string())
_GROUP_TOKENS = 2**20  # in a row group, since each row repeats its sentence


class RemappedWriter:
    """Writes corpora with one inventory's homonyms."""

    def __init__(self, lexicon: HomonymLexicon) -> None:
        self._lexicon = lexicon
        self._homonyms_of_senses: dict[tuple[str, ...], list[str]] = {}

    def write(self, corpus: Corpus, folder: Path) -> None:
        """Put a corpus's XML, its two key files and its Parquet file in a folder of drafts."""
        files, instances = CorpusFiles(folder / f"{corpus.name}{DATA}"), corpus.instances
        # Arrow's share of the work leaves the GIL, and so overlaps with the text files'.
        with ThreadPoolExecutor(1) as pool:
            parquet = pool.submit(self._write_table, corpus, files.table)
            files.senses.write_bytes(format_keys((i.id, i.gold) for i in instances))
            files.gold.write_bytes(format_keys((i.id, self._homonyms(i)) for i in instances))
            with files.data.open("w", encoding="utf-8", newline="") as file:
                file.writelines(self._xml(corpus))
            parquet.result()

    def _homonyms(self, instance: Instance) -> list[str]:
        if instance.edited_homonyms:
            return list(instance.edited_homonyms)
        if instance.gold not in self._homonyms_of_senses:
            self._homonyms_of_senses[instance.gold] = gold_homonyms(instance, self._lexicon)
        return self._homonyms_of_senses[instance.gold]

    def _xml(self, corpus: Corpus) -> Iterator[str]:
        """Raganato's format, with each instance's candidates, and the inventory in the root."""

        @cache
        def element(name: str, word: str, lemma: str, tag: str) -> str:
            """All of a token's element but its start, which differs by instance."""
            return f'lemma="{escape(lemma)}" pos="{escape(tag)}">{escape(word)}</{name}>\n'

        @cache
        def candidates(entry: Entry) -> str:
            return escape(" ".join(self._lexicon.homonyms(entry)))

        def sentence_xml(sentence: Sentence) -> str:
            tokens = list(zip(sentence.words, sentence.lemmas, sentence.tags, strict=True))
            lines = [f"<wf {element('wf', *token)}" for token in tokens]
            for instance in sentence.instances:
                lines[instance.position] = (
                    f'<instance id="{escape(instance.id)}" '
                    f'candidates="{candidates(instance.entry)}" '
                    f"{element('instance', *tokens[instance.position])}"
                )
            return f'<sentence id="{escape(sentence.id)}">\n{"".join(lines)}</sentence>\n'

        identity = self._lexicon.identity
        yield '<?xml version="1.0" encoding="UTF-8"?>\n'
        yield (
            f'<corpus lang="en" source="{escape(corpus.name)}" '
            f'inventory="{escape(identity["name"])}" partition="{identity["partition"]}">\n'
        )
        for text, sentences in groupby(corpus.sentences, _text_of):
            yield f'<text id="{escape(text)}">\n'
            yield from map(sentence_xml, sentences)
            yield "</text>\n"
        yield "</corpus>\n"

    def _write_table(self, corpus: Corpus, path: Path) -> None:
        about: dict[str, object] = {"inventory": self._lexicon.identity}
        if edited := [instance.id for instance in corpus.instances if instance.edited_homonyms]:
            about[EDITED_KEY] = edited
        metadata = {METADATA_KEY: json.dumps(about)}
        tables = (
            pa.table(self._columns(sentences), metadata=metadata)
            for sentences in _row_groups(corpus.sentences)
        )
        first = next(tables)
        with pq.ParquetWriter(path, first.schema, compression="zstd") as writer:
            for table in chain([first], tables):
                writer.write_table(table)

    def _columns(self, sentences: list[Sentence]) -> dict[str, pa.Array]:
        instances = [instance for sentence in sentences for instance in sentence.instances]
        owners = np.repeat(range(len(sentences)), [len(s.instances) for s in sentences])
        entries = [instance.entry for instance in instances]
        candidates = {entry: self._lexicon.homonyms(entry) for entry in set(entries)}
        return {
            "instance_id": pa.array([instance.id for instance in instances], pa.string()),
            "sentence_id": pa.array([sentence.id for sentence in sentences]).take(owners),
            "tokens": pa.array([sentence.words for sentence in sentences], _TEXTS).take(owners),
            "position": pa.array([instance.position for instance in instances], pa.int32()),
            "lemma": pa.array([entry.lemma for entry in entries], pa.string()),
            "pos": pa.array([entry.pos for entry in entries], pa.string()),
            "gold_senses": pa.array([instance.gold for instance in instances], _TEXTS),
            "gold_homonyms": pa.array(list(map(self._homonyms, instances)), _TEXTS),
            "candidates": pa.array([candidates[entry] for entry in entries], _TEXTS),
        }


def _text_of(sentence: Sentence) -> str:
    return sentence.id.rpartition(".")[0] or sentence.id


def _row_groups(sentences: list[Sentence]) -> Iterator[list[Sentence]]:
    groups: dict[int, list[Sentence]] = {}
    tokens = 0
    for sentence in sentences:
        tokens += len(sentence.words) * len(sentence.instances)
        groups.setdefault(tokens // _GROUP_TOKENS, []).append(sentence)
    return iter(groups.values())
