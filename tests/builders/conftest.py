import shutil
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pytest

from hwsd_builders.wordnets import snapshot


@pytest.fixture(scope="session")
def samples():
    """Made-up annotations, saved in ways that lose rows easily."""
    return Path(__file__).parent / "samples"


@pytest.fixture
def small_snapshot(monkeypatch, small_wordnet):
    """Commands work on a few entries of WordNet."""
    monkeypatch.setattr(snapshot, "expand", lambda stored: small_wordnet)


@pytest.fixture
def moles(monkeypatch, tmp_path, samples, wordnet):
    """The folder ``mine`` in the current one, which has never been built."""
    few = wordnet.filter(pc.is_in(wordnet["lemma"], pa.array(["bass", "list", "mole", "tip"])))
    monkeypatch.setattr(snapshot, "expand", lambda stored: few.combine_chunks())
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(samples / "team", Path("mine"))
