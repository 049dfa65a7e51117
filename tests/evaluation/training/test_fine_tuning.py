import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from filelock import FileLock

from conftest import BIN, contents
from hwsd_evaluation.training import checkpoints
from hwsd_evaluation.training.fine_tuning import shuffled_batches
from hwsd_evaluation.training.gloss import GlossTraining
from small_corpora import SMALL

OPTIONS = ["--epochs", 4, "--max-wrong", 3, "--max-per-word", 10, "--batch-size", 20]
SOURCES = ["--cpu", "--model", "model", "--train", "a.data.xml", "--dev", "b.data.xml"]
COMMAND = ["train", "lmgc-m", *SOURCES, "--inventory", str(SMALL), "--out", "lmgc-m"]


@pytest.fixture
def interrupt(train, monkeypatch):
    """Stop a run of eight steps as Ctrl-C does, after so many of them."""

    def interrupt(steps):
        collate = GlossTraining.collate

        def collate_or_stop(training, indexes, share_done):
            if share_done == steps / 8:
                raise KeyboardInterrupt
            return collate(training, indexes, share_done)

        with monkeypatch.context() as patch:
            patch.setattr(checkpoints, "CHECKPOINT_SECONDS", 0)
            patch.setattr(GlossTraining, "collate", collate_or_stop)
            train("lmgc-m", *OPTIONS, status=130)
        assert not Path("lmgc-m").exists()

    return interrupt


def assert_resumes_to_the_same_files(train, steps):
    assert f"{steps}/8" in train("lmgc-m", *OPTIONS).err.partition(f"{steps + 1}/8")[0]
    assert not Path("lmgc-m.unfinished").exists()
    train("lmgc-m", *OPTIONS, "--out", "whole")
    assert contents(Path("lmgc-m")) == contents(Path("whole"))


def test_batches_keep_instances_whole():
    random = np.random.default_rng(0)
    sizes = [*random.integers(2, 20, 999).tolist(), 59]
    batches = shuffled_batches(random.integers(9, 160, 1000), sizes, 32, random)
    assert sorted(example for batch in batches for example in batch) == list(range(1000))
    assert [batch for batch in batches if sum(sizes[e] for e in batch) > 32] == [[999]]


@pytest.mark.parametrize("steps", [3, 7])  # while it masks, and once an epoch's weights are kept
def test_an_interrupted_run_resumes_to_the_same_weights(train, interrupt, steps):
    interrupt(steps)
    assert_resumes_to_the_same_files(train, steps)


def test_only_the_same_command_resumes_and_one_at_a_time(train, interrupt):
    interrupt(1)
    others = {"seed": "--seed", "max_wrong": "--max-wrong", "batch_size": "--batch-size"}
    for name, option in {**others, "corpora": "--max-per-word"}.items():
        refusal = train("lmgc-m", *OPTIONS, option, 2, status=2).err
        assert f"{name}; repeat its command to finish it" in refusal
    with FileLock("lmgc-m.unfinished/hwsd-lock"):
        assert "another run" in train("lmgc-m", *OPTIONS, status=2).err
    Path("lmgc-m.unfinished/hwsd-checkpoint/progress.pt").write_text("cut")
    assert "the checkpoint is damaged" in train("lmgc-m", *OPTIONS, status=2).err


def test_a_users_folder_of_the_checkpoints_name_is_kept(train):
    (notes := Path("lmgc.unfinished/notes.txt")).parent.mkdir()
    notes.write_text("mine")
    train("lmgc", "--epochs", 1)
    assert notes.read_text() == "mine"


@pytest.mark.slow
def test_a_run_that_is_killed_while_saving_resumes_to_the_same_weights(train):
    dying = f"""
import os, torch
from hwsd_cli.main import hwsd_build
from hwsd_evaluation.training import checkpoints
checkpoints.CHECKPOINT_SECONDS, save = 0, torch.save
def save_or_die(state, *arguments, **options):
    save(state, *arguments, **options)
    if state.get("step") == 7 and "dev_loss" in state:
        os.kill(os.getpid(), 9)
torch.save = save_or_die
hwsd_build({[*COMMAND, *map(str, OPTIONS)]})
"""
    assert subprocess.run([sys.executable, "-c", dying], check=False).returncode == -9
    assert not Path("lmgc-m").exists()
    assert_resumes_to_the_same_files(train, 6)


@pytest.mark.slow
def test_two_processes_train_one_system(workspace, monkeypatch):
    monkeypatch.setenv("GLOO_SOCKET_IFNAME", "lo")
    launch = ["-m", "torch.distributed.run", "--nproc-per-node=2", "--master-addr=127.0.0.1"]
    settings = ["--epochs", "120", "--learning-rate", "5e-3", "--json"]
    command = [sys.executable, *launch, BIN / "hwsd-build", *COMMAND, *settings]
    record = json.loads(subprocess.check_output(command, timeout=400))
    assert (record["processes"], record["steps"]) == (2, 120)  # an epoch has two batches
    assert record["curve"][-1]["instances"] == 120 * 12
    assert min(record["dev_loss"]) < record["dev_loss"][0] / 2
    assert json.loads(Path("lmgc-m/system.json").read_bytes())["training"] == record
