from hwsd_evaluation.corpora.corpus import Corpus, Sentence
from hwsd_evaluation.experiments.bench import probed_entries
from hwsd_evaluation.experiments.probe import nearest
from hwsd_evaluation.systems.encoded import Metric
from small_corpora import LEAN, NAME
from small_models import encoded

REFERENCES = encoded((NAME, 10, 0), (LEAN, 1, 1))


def test_the_probe_takes_the_nearest_instance(small_lexicon):
    test = encoded((NAME, 2, 0))
    (cosine,) = nearest(REFERENCES, test, small_lexicon, Metric.COSINE)
    (euclidean,) = nearest(REFERENCES, test, small_lexicon, Metric.EUCLIDEAN)
    assert (cosine.homonym, cosine.distance, cosine.right) == ("list.v.h.01", 0, True)
    assert (euclidean.homonym, euclidean.distance, euclidean.right) == (
        "list.v.h.02",
        2**0.5,
        False,
    )


def test_an_entry_is_probed_once_each_of_its_homonyms_has_an_instance(small_lexicon):
    for count, expected in ((1, set()), (2, {"list.v"})):
        sentence = Sentence("", (), (), (), tuple(REFERENCES.instances[:count]))
        assert probed_entries(Corpus("", [sentence]), small_lexicon) == expected
