"""Stand-ins for the standard corpora, the frozen split and WordNet, to suit the small inventory."""

import itertools

import pyarrow.compute as pc

from hwsd_builders.wordnets.snapshot import load_snapshot
from hwsd_resource.store.parquet import read_inventory
from small_corpora import INCLUDE, LEAN, NAME, SMALL, write_corpus

BOATS = ["ship", "boat", "ferry", "barge", "tanker", "raft", "yacht"]
THINGS = ["names", "words", "books", "towns", "songs", "birds", "poets"]
# By the index of a boat and a thing. Each index gives three sentences, one for each sense.
TRAIN, DEV, TEST = range(5), [5], [6]


def _sentences(index, ending):
    return [
        (f"the {BOATS[index]} was listing in the {ending}", LEAN),
        (f"please list all the {THINGS[index]} you {ending}", NAME),
        (f"a {THINGS[index]} of one side was listed to {ending}", INCLUDE),
    ]


def _semcor_sentence(number, text, key):
    lemma, tail = key.split("%")
    tagged = f'<wf pos="VB" lemma="{lemma}" lexsn="{tail}">'
    words = (f"{tagged if lemma in word else '<wf pos="NN">'}{word}</wf>" for word in text.split())
    return f'<s snum="{number}">{"".join(words)}</s>'


def write_sources(data):
    """A folder for --data, with the split in it."""
    (tagfiles := data / "semcor" / "tagfiles").mkdir(parents=True)
    split = ["sentence_id\tpart"]
    for part, indexes in {"train": TRAIN, "dev": DEV, "test": TEST}.items():
        sentences = itertools.chain.from_iterable(_sentences(n, "storm") for n in indexes)
        lines = [_semcor_sentence(n, *sentence) for n, sentence in enumerate(sentences)]
        (tagfiles / f"{part}.xml").write_text(f"<contextfile>{''.join(lines)}</contextfile>")
        if part != "train":
            split += [f"{part}.s{number:03}\t{part}" for number in range(len(lines))]
    (data / "split.tsv").write_text("\n".join(split))

    for name, ending in {"semeval2007": "river", "ALL": "bank", "ALL_NEW": "steep"}.items():
        (data / name).mkdir()
        write_corpus(data / name, name, _sentences(0, ending))
    (data / "predictions").mkdir()
    (data / "predictions" / "ours.ALL_NEW.key.txt").write_text(f"t0 {LEAN}\nt1 {NAME}\nt2 {NAME}\n")
    return data


def use_sources(data, patch):
    """Make commands take this folder's split, and check an inventory against its lemmas alone."""

    def small_wordnet(inventory):
        wordnet, lemmas = load_snapshot(), read_inventory(SMALL)["lemma"].unique()
        return wordnet.filter(pc.is_in(wordnet["lemma"], lemmas)).combine_chunks()

    patch.setattr("hwsd_evaluation.corpora.split.FROZEN", data / "split.tsv")
    patch.setattr("hwsd_cli.validating.wordnet_of", small_wordnet)
    patch.setattr("hwsd_evaluation.training.tagger.TAG_EPOCHS", 30)  # here an epoch is one step


def write_glue(data, copies=1):
    """One task of classes and one of scores, with so many copies of the dev rows to train on."""
    tasks = {
        "SST-2": ["sentence\tlabel", "the ship\t0", "the songs\t1"],
        "STS-B": ["sentence1\tsentence2\tscore", "a\tship\t0", "a\traft\t2.5", "a\tbirds\t5"],
    }
    for name, (header, *rows) in tasks.items():
        (data / name).mkdir(parents=True)
        for part, count in (("train", copies), ("dev", 1)):
            (data / name / f"{part}.tsv").write_text("\n".join([header, *rows * count]))
    return data
