"""A kill or a full disk costs training and encoding no finished work, and leaves nothing cut."""

import subprocess
import sys

import numpy as np
import pytest

from hwsd_cli.main import hwsd_build
from hwsd_evaluation.systems.vector_cache import VectorCache
from hwsd_evaluation.training import checkpoints
from hwsd_resource.tagging.encoder import Encoder
from hwsd_resource.text.passages import Passage
from limits import full_disk, visible
from small_corpora import SMALL

pytestmark = pytest.mark.usefixtures("workspace")
TRAINING = f"--cpu --model model --train a.data.xml --dev b.data.xml --epochs 1 --inventory {SMALL}"


@pytest.mark.parametrize("system", ["wsd", "lmgc"])
def test_a_full_disk_leaves_nothing_half_written(system, tmp_path, capsys):
    arguments, before = f"train {system} --out out {TRAINING}".split(), visible(tmp_path)
    with full_disk(2500):
        status = hwsd_build(arguments)
    assert status == 2
    assert "File too large" in capsys.readouterr().err
    assert visible(tmp_path) == before
    assert hwsd_build(arguments) == 0


def test_a_full_disk_at_a_checkpoint(capsys, monkeypatch):
    monkeypatch.setattr(checkpoints, "CHECKPOINT_SECONDS", 0)
    with full_disk(2500):
        assert hwsd_build(f"train lmgc --out out {TRAINING}".split()) == 2
    assert "is the disk full?" in capsys.readouterr().err
    assert hwsd_build(f"train lmgc --out out {TRAINING}".split()) == 0


@pytest.mark.slow
def test_a_killed_encoding_keeps_its_finished_work(monkeypatch):
    passages = [Passage(("the", "ship", *["was"] * n), (1,)) for n in range(8, 14)]
    dying = f"""
import os, pathlib
from hwsd_resource.tagging.encoder import Encoder
from hwsd_resource.text.passages import Passage
from hwsd_evaluation.systems import vector_cache
encoder, replace, left = Encoder("model", "cpu", "fp32"), pathlib.Path.replace, [0] * 4
vector_cache.CPU_SHARD_WORDS = 1
def replace_or_die(*paths):
    return (left.pop(), replace(*paths)) if left else os.kill(os.getpid(), 9)
pathlib.Path.replace = replace_or_die
vector_cache.VectorCache(encoder).fill({passages!r})
"""
    assert subprocess.run([sys.executable, "-c", dying]).returncode == -9
    encoder = Encoder("model", "cpu", "fp32")
    expected, encode, seen = encoder.encode(passages), encoder.encode, []
    monkeypatch.setattr(encoder, "encode", lambda some: seen.extend(some) or encode(some))
    np.testing.assert_allclose(VectorCache(encoder).vectors(passages), expected, atol=5e-3)
    assert len(seen) == 2
