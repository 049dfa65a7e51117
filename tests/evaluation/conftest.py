import shutil

import pytest

from hwsd_evaluation.corpora.key_files import read_keys
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.store.parquet import read_inventory
from small_corpora import SMALL, own_corpora


@pytest.fixture(scope="session")
def small_lexicon():
    return HomonymLexicon(read_inventory(SMALL))


@pytest.fixture(scope="session")
def bert(tmp_path_factory):
    from small_models import random_model  # the tests of corpora and scores need no torch

    return random_model("bert", tmp_path_factory.mktemp("bert"), layers=1)


@pytest.fixture
def workspace(bert, tmp_path, monkeypatch):
    """The current folder, with an empty cache, a tiny ``model`` and the corpora ``a`` and ``b``."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HWSD_CACHE", str(tmp_path / "cache"))
    own_corpora(tmp_path)
    shutil.copytree(bert, tmp_path / "model")
    return tmp_path


@pytest.fixture
def train(run, workspace):
    """Run `train` in the workspace. A later option overrules an earlier one."""

    def train(method, *options, status=0):
        usual = ["--cpu", "--model", "model", "--train", "a.data.xml", "--dev", "b.data.xml"]
        usual += ["--inventory", SMALL, "--out", method]
        return run("hwsd-build", "train", method, *usual, *options, status=status)

    return train


@pytest.fixture
def predict(run, workspace):
    """Run `predict` in the workspace, for its answers, or for its message if it is to fail."""

    def predict(system, *options, corpus="b.data.xml", status=0):
        usual = ["--cpu", "--inventory", SMALL, "--out", "answers.txt"]
        result = run("hwsd-build", "predict", system, corpus, *usual, *options, status=status)
        if status:
            return result.err
        return [key for line in read_keys(workspace / "answers.txt").values() for key in line.keys]

    return predict
