import shutil

import numpy as np
import pytest

from hwsd_evaluation.corpora.glue import TASKS
from hwsd_evaluation.experiments import glue_task
from hwsd_evaluation.experiments.glue_task import METRICS
from small_models import random_model
from small_sources import write_glue


def test_the_metrics_worked_out_by_hand():
    # Two hits, one miss, one false alarm and four correct rejections.
    given, gold = np.array([[1.0, 1, 0, 1, 0, 0, 0, 0], [1, 1, 1, 0, 0, 0, 0, 0]])
    found = [METRICS[name](given, gold) for name in ("accuracy", "f1", "matthews")]
    assert found == pytest.approx([6 / 8, 4 / 6, (2 * 4 - 1) / 15])
    assert METRICS["matthews"](given * 0, gold) == 0
    ranks = np.array([[1.0, 5, 90, 7], [1, 2, 3, 4]])
    assert METRICS["spearman"](*ranks) == pytest.approx(1 - 6 * 2 / (4 * 15))


@pytest.mark.slow
def test_models_learn_and_stand_side_by_side(run, workspace, monkeypatch):
    data = write_glue(workspace / "glue", copies=4)
    random_model("distilbert", workspace / "other", layers=1)
    command = ["hwsd-build", "glue", "--data", data, "--model", "model", "--model", "other"]
    command += ["--cpu", "--epochs", 60, "--learning-rate", 1e-2]
    result = run(*command, "--json")
    perfect = {"scores": {"SST-2": {"dev": 100}, "STS-B": {"dev": 100}}, "average": 100}
    assert result.json() == {
        **{"split": "dev", "epochs": 60, "learning_rate": 1e-2, "max_instances": None, "seed": 0},
        "batch_size": 32,  # the only key that the first release did not have
        "metrics": {"SST-2": "accuracy", "STS-B": "spearman"},
        "models": [{"model": "model", **perfect}, {"model": "other", **perfect}],
    }
    assert "CoLA/train.tsv" in result.err

    monkeypatch.setattr(glue_task, "fine_tune", None)  # the scores are cached
    assert run(*command).out.count("100.00") == 6
    assert "no RTE/train.tsv" in run(*command, "--task", "rte", status=2).err


def test_another_batch_size_is_another_run(run, workspace):
    data = write_glue(workspace / "glue", copies=4)
    command = ["hwsd-build", "glue", "--data", data, "--model", "model", "--task", "sst-2"]
    assert "| 3/3 " in run(*command).err
    assert "| 12/12 " in run(*command, "--batch-size", 2).err


@pytest.mark.slow
def test_every_task_runs_on_its_original_files(run, data, tmp_path):
    folder = shutil.copytree(data / "glue", tmp_path / "glue", copy_function=shutil.copyfile)
    for new, old in (("QNLI/train", "QNLI/dev"), ("MNLI/dev_mismatched", "MNLI/dev_matched")):
        (folder / new).parent.chmod(0o755)
        shutil.copyfile(folder / f"{old}.tsv", folder / f"{new}.tsv")
    model = random_model("bert", tmp_path / "bert", layers=1)
    options = ["--data", folder, "--model", model, "--max-instances", 32, "--json"]
    (record,) = run("hwsd-build", "glue", *options).json()["models"]
    assert list(record["scores"]) == list(TASKS)
    mnli = record["scores"]["MNLI"]
    assert mnli["dev_matched"] == mnli["dev_mismatched"] == pytest.approx(33, abs=8)  # chance
