"""Corpora of the verb *list*, in Raganato's format, and small inventories to read them with."""

from dataclasses import replace

import pyarrow as pa

from conftest import STORED
from hwsd_evaluation.corpora.corpus import Corpus, Instance, Sentence
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.parquet import metadata_of, read_inventory, with_metadata, write_inventory

SMALL = STORED / "inventory.parquet"  # list.v.h.01 holds NAME and INCLUDE, and list.v.h.02 LEAN

NAME, INCLUDE, LEAN = "list%2:32:00::", "list%2:41:00::", "list%2:38:00::"
XML = """<?xml version="1.0" encoding="UTF-8"?>
<corpus lang="en"><text id="d0"><sentence id="d0.s0">
<wf lemma="r&amp;d" pos="NOUN">R&amp;D &lt;b&gt;</wf>
<instance id="t0" lemma="list" pos="VERB">lists</instance>
<instance id="t1" lemma="earth" pos="NOUN">Earth</instance>
</sentence></text></corpus>"""
KEYS = "t0 list%2:32:00:: list%2:41:00::\nt1 earth%1:17:02::\n"


def one_sentence(words, position, entry="list.v", gold=(LEAN,), id="t"):
    instance = Instance(id, position, Entry(entry), gold)
    return Corpus("", [Sentence("s", tuple(words), (), (), (instance,))])


def write_corpus(folder, name, sentences):
    lines = [
        f'<sentence id="s{n}">'
        + "".join(
            f'<instance id="t{n}" lemma="list" pos="VERB">{w}</instance>'
            if "list" in w
            else f"<wf>{w}</wf>"
            for w in text.split()
        )
        + "</sentence>"
        for n, (text, _) in enumerate(sentences)
    ]
    (folder / f"{name}.data.xml").write_text(f"<corpus>{''.join(lines)}</corpus>")
    keys = "".join(f"t{n} {key}\n" for n, (_, key) in enumerate(sentences))
    (folder / f"{name}.gold.key.txt").write_text(keys)
    return folder / f"{name}.data.xml"


def own_corpora(folder):
    def sentences(boats, things):
        return [(f"the {boat} was listing in the storm", LEAN) for boat in boats.split()] + [
            (f"please list all the {thing} you know", NAME) for thing in things.split()
        ]

    train = sentences("ship boat ferry barge tanker raft", "names words books towns songs birds")
    return write_corpus(folder, "a", train), write_corpus(folder, "b", sentences("yacht", "poets"))


def regrouped(path, moves, retired=None, name="team", published=None):
    """A later version of the small inventory. ``moves`` has new ids, by sense key or by old id."""
    table = read_inventory(SMALL)
    senses = table.to_pylist()
    for sense in senses:
        key, id = sense["sense_key"], sense["homonym_id"]
        sense["homonym_id"] = moves.get(key) or moves.get(id, id)
        sense["published_id"] = (published or {}).get(id)
    records = {
        id: {"version": "9", "reason": "regrouped", "successors": successors}
        for id, successors in (retired or {}).items()
    }
    metadata = replace(metadata_of(table), name=name, version="9", retired=records)
    write_inventory(with_metadata(pa.Table.from_pylist(senses, table.schema), metadata), path)
    return path
