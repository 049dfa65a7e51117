import pytest

from hwsd_evaluation.corpora.catalogue import Catalogue
from small_corpora import KEYS, XML


@pytest.fixture
def small(tmp_path):
    (tmp_path / "my.data.xml").write_text(XML)
    (tmp_path / "my.gold.key.txt").write_text(KEYS)
    return tmp_path / "my.data.xml"


@pytest.fixture(scope="session")
def catalogue(lexicon, data):
    return Catalogue(lexicon, data / "corpora")
