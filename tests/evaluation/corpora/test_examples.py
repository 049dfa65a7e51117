import pyarrow as pa
import pytest

from hwsd_evaluation.corpora import split
from hwsd_evaluation.corpora.catalogue import Catalogue
from hwsd_evaluation.corpora.examples import read_examples
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.text.locating import locate
from small_corpora import SMALL


def test_wordnets_examples_hold_those_of_the_frozen_split(lexicon):
    examples = Catalogue(lexicon, None).corpus("examples")
    assert 47_000 < len(examples.instances) < 48_000
    frozen = {id for id in split.frozen() if id.startswith("wn.")}
    assert frozen and frozen <= {sentence.id for sentence in examples.sentences}


@pytest.mark.parametrize("ili", ["in", "i1", None])
def test_synsets_that_share_an_ili_keep_their_own_examples(ili):
    def tagged(corpus):
        return sorted((s.words, s.instances[0].gold) for s in corpus.sentences)

    lexicon = Catalogue.open(SMALL).lexicon
    table = lexicon.table
    ilis = pa.array([ili] * len(table), pa.string())
    shared = read_examples(
        HomonymLexicon(table.set_column(table.column_names.index("ili"), "ili", ilis))
    )
    assert tagged(shared) == tagged(read_examples(lexicon))
    assert len({sentence.id for sentence in shared.sentences}) == len(shared.sentences) > 20


@pytest.mark.parametrize(
    ("text", "lemmas", "pos", "target"),
    [
        ("The geese flew", ["goose"], "n", "geese"),
        ("She gave up, at last", ["give", "give_up"], "v", "gave up"),
        ("She gave the idea up", ["give_up"], "v", "gave"),
        ("a well known fact", ["well-known"], "a", "well known"),
        ("the bank's door", ["bank"], "n", "bank"),
        ("the banker", ["bank"], "n", None),
    ],
)
def test_locating_a_target(text, lemmas, pos, target):
    found = locate(text, lemmas, pos)
    assert (found and found.words[found.position]) == target
