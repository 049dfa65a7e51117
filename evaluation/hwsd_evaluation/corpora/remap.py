"""Write a corpus with homonyms for gold answers and candidates."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import chain, groupby
from operator import itemgetter
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from filelock import FileLock

from hwsd_evaluation.corpora import raganato
from hwsd_evaluation.corpora.corpus import Corpus, gold_homonyms
from hwsd_evaluation.corpora.key_files import format_keys
from hwsd_resource._io.atomic import replacing
from hwsd_resource._io.collector import without_collector
from hwsd_resource.errors import InputError
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.store.parquet import METADATA_KEY

_TEXTS = pa.list_(pa.string())
_GROUP_TOKENS = 2**20

_Homonyms = dict[tuple[str, ...], list[str]]  # of each set of gold senses


def check_destination(name: str, folder: Path) -> None:
    """A corpus that was not written by remapping, such as the source, is never overwritten."""
    if (folder / f"{name}{raganato.SENSES}").exists():
        return
    for suffix in (raganato.DATA, raganato.GOLD, ".parquet"):
        if (path := folder / f"{name}{suffix}").exists():
            raise InputError(f"{path} exists and is not a remapped corpus; choose another --out")


@without_collector()
def write_remapped(corpus: Corpus, lexicon: HomonymLexicon, folder: Path) -> None:
    check_destination(corpus.name, folder)
    by_gold = {instance.gold: instance for instance in corpus.instances}
    homonyms = {gold: gold_homonyms(instance, lexicon) for gold, instance in by_gold.items()}

    # No file is replaced until all are written. The senses go first, to mark the rest as ours.
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / ".hwsd-lock"), ExitStack() as stack:
        table, data, gold, senses = (
            stack.enter_context(replacing(folder / f"{corpus.name}{suffix}"))
            for suffix in (".parquet", raganato.DATA, raganato.GOLD, raganato.SENSES)
        )
        # Arrow's share of the work leaves the GIL, and so overlaps with the text files'.
        pool = stack.enter_context(ThreadPoolExecutor(1))
        parquet = pool.submit(_write_table, corpus, homonyms, lexicon, table)
        senses.write_bytes(format_keys((i.id, i.gold) for i in corpus.instances))
        gold.write_bytes(format_keys((i.id, homonyms[i.gold]) for i in corpus.instances))
        with data.open("w", encoding="utf-8", newline="") as file:
            file.writelines(raganato.remapped_xml(corpus, lexicon))
        parquet.result()


def _write_table(corpus: Corpus, homonyms: _Homonyms, lexicon: HomonymLexicon, path: Path) -> None:
    """In row groups of a bounded size, since each row repeats its sentence."""
    sizes = np.cumsum([len(s.words) * len(s.instances) for s in corpus.sentences]) // _GROUP_TOKENS
    groups = (
        _table(Corpus(corpus.name, [sentence for _, sentence in group]), homonyms, lexicon)
        for _, group in groupby(zip(sizes.tolist(), corpus.sentences, strict=True), itemgetter(0))
    )
    first = next(groups)
    with pq.ParquetWriter(path, first.schema, compression="zstd") as writer:
        for group in chain([first], groups):
            writer.write_table(group)


def _table(corpus: Corpus, homonyms: _Homonyms, lexicon: HomonymLexicon) -> pa.Table:
    sentences = corpus.sentences
    ids, positions, entries, gold, _ = zip(*corpus.instances, strict=True)
    owners = np.repeat(range(len(sentences)), [len(sentence.instances) for sentence in sentences])
    candidates = {entry: lexicon.homonyms(entry) for entry in set(entries)}
    names = pa.array(entries, pa.string())
    columns = {
        "instance_id": pa.array(ids, pa.string()),
        "sentence_id": pa.array(sentence.id for sentence in sentences).take(owners),
        "tokens": pa.array([sentence.words for sentence in sentences], _TEXTS).take(owners),
        "position": pa.array(positions, pa.int32()),
        "lemma": pc.utf8_slice_codeunits(names, 0, -2),
        "pos": pc.utf8_slice_codeunits(names, -1),
        "gold_senses": pa.array(gold, _TEXTS),
        "gold_homonyms": pa.array([homonyms[keys] for keys in gold], _TEXTS),
        "candidates": pa.array([candidates[entry] for entry in entries], _TEXTS),
    }
    return pa.table(columns, metadata={METADATA_KEY: json.dumps({"inventory": lexicon.identity})})
