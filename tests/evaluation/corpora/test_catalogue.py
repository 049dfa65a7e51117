import pytest

from hwsd_evaluation.corpora.corpus import counts


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("semcor", (226_036, 187_911, 36_298, 22_436)),
        ("semeval2007", (455, 429, 120, 330)),
        ("ALL_NEW", (4917, 4917, 951, 1810)),
    ],
)
def test_the_papers_counts(catalogue, name, expected):
    found = counts(catalogue.corpus(name), catalogue.lexicon)
    assert (found.instances, found.sense_ambiguous, found.sentences, found.entries) == expected
