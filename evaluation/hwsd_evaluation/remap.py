"""Write a corpus with homonyms for gold answers and candidates."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from hwsd_evaluation import raganato
from hwsd_evaluation.corpus import Corpus, gold_homonyms
from hwsd_evaluation.key_files import write_keys
from hwsd_resource.errors import InputError
from hwsd_resource.files import replacing
from hwsd_resource.lexicon import HomonymLexicon
from hwsd_resource.schema import METADATA_KEY
from hwsd_resource.tables import without_collector

_TEXTS = pa.list_(pa.string())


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
    instances = corpus.instances
    by_gold = {instance.gold: instance for instance in instances}
    homonyms = {gold: gold_homonyms(instance, lexicon) for gold, instance in by_gold.items()}
    gold = [homonyms[instance.gold] for instance in instances]

    write_keys({i.id: i.gold for i in instances}, folder / f"{corpus.name}{raganato.SENSES}")
    with replacing(folder / f"{corpus.name}{raganato.DATA}") as draft:
        draft.write_bytes(raganato.remapped_xml(corpus, lexicon))
    keys = {instance.id: names for instance, names in zip(instances, gold, strict=True)}
    write_keys(keys, folder / f"{corpus.name}{raganato.GOLD}")
    with replacing(folder / f"{corpus.name}.parquet") as draft:
        pq.write_table(_table(corpus, gold, lexicon), draft, compression="zstd")


def _table(corpus: Corpus, gold: Sequence[list[str]], lexicon: HomonymLexicon) -> pa.Table:
    sentences, instances = corpus.sentences, corpus.instances
    owners = np.repeat(range(len(sentences)), [len(sentence.instances) for sentence in sentences])
    columns = {
        "instance_id": [instance.id for instance in instances],
        "sentence_id": pa.array(sentence.id for sentence in sentences).take(owners),
        "tokens": pa.array([sentence.words for sentence in sentences], _TEXTS).take(owners),
        "position": pa.array([instance.position for instance in instances], pa.int32()),
        "lemma": [instance.entry[:-2] for instance in instances],
        "pos": [instance.entry[-1] for instance in instances],
        "gold_senses": pa.array([instance.gold for instance in instances], _TEXTS),
        "gold_homonyms": pa.array(gold, _TEXTS),
        "candidates": pa.array([lexicon.homonyms(i.entry) for i in instances], _TEXTS),
    }
    return pa.table(columns, metadata={METADATA_KEY: json.dumps({"inventory": lexicon.identity})})
