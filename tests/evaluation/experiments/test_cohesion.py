from hwsd_evaluation.experiments.cohesion import cohesion
from hwsd_evaluation.systems.encoded import Metric
from small_corpora import INCLUDE, LEAN, NAME
from small_models import encoded


def test_cohesion_worked_out_by_hand(small_lexicon):
    data = encoded((NAME, 0, 0), (NAME, 2, 0), (INCLUDE, 4, 0), (LEAN, 10, 0))
    (entry,) = cohesion(data, small_lexicon, Metric.EUCLIDEAN, "model").by_entry
    # The senses are 3, 9 and 6 apart, and the last two distances cross between the homonyms.
    assert (entry.cluster_cohesion, entry.entry_cohesion) == (-3, -7.5)
