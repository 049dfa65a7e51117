import shutil

import huggingface_hub
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from hwsd_evaluation.corpora.glue import TASKS, Item, read_task
from hwsd_evaluation.experiments import glue as transfer
from hwsd_resource import InputError
from small_models import random_model


def test_the_metrics_worked_out_by_hand():
    # Two hits, one miss, one false alarm and four correct rejections.
    given, gold = np.array([[1.0, 1, 0, 1, 0, 0, 0, 0], [1, 1, 1, 0, 0, 0, 0, 0]])
    found = [transfer.METRICS[name](given, gold) for name in ("accuracy", "f1", "matthews")]
    assert found == pytest.approx([6 / 8, 4 / 6, (2 * 4 - 1) / 15])
    assert transfer.METRICS["matthews"](given * 0, gold) == 0
    ranks = np.array([[1.0, 5, 90, 7], [1, 2, 3, 4]])
    assert transfer.METRICS["spearman"](*ranks) == pytest.approx(1 - 6 * 2 / (4 * 15))


def test_the_original_files_are_read_whole(data):
    sizes = {name: list(map(len, read_task(name, data / "glue").values())) for name in TASKS}
    assert sizes == {
        **{"CoLA": [8551, 1043], "MRPC": [3667, 408], "RTE": [2490, 277], "STS-B": [5749, 1500]},
        **{"SST-2": [500, 872], "QQP": [160, 160], "MNLI": [240, 240], "QNLI": [500]},
    }


def test_a_file_as_people_save_it(tmp_path):
    (tmp_path / "rte").mkdir()
    path = tmp_path / "rte" / "Train.TSV"
    text = 'My copy\r\n\r\nLabel\tSentence 1\tSentence2\r\nEntailment\t"A\tnan\r\n\t\t\r\n'
    path.write_bytes(text.encode("utf-16"))
    assert read_task("RTE", tmp_path) == {"train": [Item(('"A', "nan"), 0)]}
    path.write_text(text.replace('"A', '"""A"", B"'), newline="")
    assert read_task("RTE", tmp_path) == {"train": [Item(('"A", B', "nan"), 0)]}
    path.write_text(text.replace("Entailment", "yes"), newline="")
    with pytest.raises(InputError, match=r"Train\.TSV:4: .* should be entailment or not_entail"):
        read_task("RTE", tmp_path)
    path.write_text(text.replace("\t", ","))
    with pytest.raises(InputError, match="separated by tabs"):
        read_task("RTE", tmp_path)


def test_the_hubs_layout(tmp_path, monkeypatch):
    (tmp_path / "mnli").mkdir()
    for label, part in enumerate(["train", "validation_matched", "validation_mismatched"]):
        table = pa.table({"premise": ["p"], "hypothesis": ["h"], "label": [label], "idx": [0]})
        pq.write_table(table, tmp_path / "mnli" / f"{part}-00000-of-00001.parquet")

    def download(repository, file, repo_type):
        assert (repository, repo_type) == ("nyu-mll/glue", "dataset")
        return (tmp_path / file).resolve(strict=True)

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    parts = ["train", "dev_matched", "dev_mismatched"]
    assert read_task("MNLI", None) == {p: [Item(("p", "h"), n)] for n, p in enumerate(parts)}
    with pytest.raises(InputError, match="--data"):
        read_task("RTE", None)


def test_models_learn_and_stand_side_by_side(run, tmp_path, monkeypatch):
    lines = {
        "SST-2": ["sentence\tlabel", "the ship\t0", "the songs\t1"],
        "STS-B": ["sentence1\tsentence2\tscore", "a\tship\t0", "a\traft\t2.5", "a\tbirds\t5"],
    }
    for name, (header, *rows) in lines.items():
        (tmp_path / name).mkdir()
        for part, copies in (("train", 32), ("dev", 1)):
            (tmp_path / name / f"{part}.tsv").write_text("\n".join([header, *rows * copies]))
    models = [random_model(family, tmp_path / family, layers=1) for family in ("bert", "xlnet")]
    command = ["hwsd-build", "glue", "--data", tmp_path, "--epochs", 40, "--learning-rate", 1e-2]
    command += [part for model in models for part in ("--model", model)]
    result = run(*command, "--json")
    perfect = {"SST-2": {"dev": 100}, "STS-B": {"dev": 100}}
    assert [record["scores"] for record in result.json()["models"]] == [perfect] * 2
    assert "CoLA/train.tsv" in result.err

    monkeypatch.setattr(transfer, "fine_tune", None)
    assert "These are dev scores" in run(*command).out
    assert "no RTE/train.tsv" in run(*command, "--task", "rte", status=2).err


def test_every_task_runs_on_its_original_files(run, data, tmp_path):
    folder = shutil.copytree(data / "glue", tmp_path / "glue", copy_function=shutil.copyfile)
    for new, old in (("QNLI/train", "QNLI/dev"), ("MNLI/dev_mismatched", "MNLI/dev_matched")):
        (folder / new).parent.chmod(0o755)
        shutil.copyfile(folder / f"{old}.tsv", folder / f"{new}.tsv")
    model = random_model("bert", tmp_path / "bert", layers=1)
    options = ["--data", folder, "--model", model, "--max-instances", 32, "--json"]
    (record,) = run("hwsd-build", "glue", *options).json()["models"]
    assert list(record["scores"]) == list(TASKS)
    assert list(record["scores"]["MNLI"]) == ["dev_matched", "dev_mismatched"]
