import json
from pathlib import Path

import pytest

from conftest import contents
from small_corpora import LEAN, NAME, write_corpus
from small_models import MINILM, random_model

# What --json printed in the first release, for the same commands.
FROZEN_REPORT = {"instances": 12, "train": "a", "dev": "b", "seed": 0}
GLOSS_REPORT = {
    **{**FROZEN_REPORT, "dev_instances": 2, "epochs": 3, "steps": 6, "processes": 1},
    **{"learning_rate": 2e-5, "max_instances": None},
}


@pytest.mark.parametrize("method", ["wsd", "hd"])
def test_the_json_of_a_frozen_system(train, method):
    report = train(method, "--json").json()
    assert json.loads(Path(method, "system.json").read_bytes())["training"] == report
    assert report == {**FROZEN_REPORT, "dev_accuracy": [100] * 10}


@pytest.mark.parametrize("method", ["lmgc", "lmgc-m"])
def test_the_json_of_a_gloss_classifier(train, method):
    report = train(method, "--json").json()
    assert json.loads(Path(method, "system.json").read_bytes())["training"] == report
    assert report.items() >= GLOSS_REPORT.items()
    assert report["precision"] in ("fp32", "bf16")
    assert len(report["dev_loss"]) == 3
    assert report["dev_loss"][report["best_epoch"] - 1] == pytest.approx(0.2575, abs=0.01)  # chance
    assert (report["batch_size"], report["max_per_word"], report["max_wrong"]) == (32, None, None)


@pytest.mark.parametrize("method", ["hd", "lmgc"])
def test_dev_and_test_text_is_left_out(train, workspace, method):
    write_corpus(workspace, "b", [("the Ship was listing in the storm", LEAN)])
    write_corpus(workspace, "c", [("please list all the names you know", NAME)])
    Path("c.gold.key.txt").unlink()
    result = train(method, "--test", "c.data.xml", "--epochs", 1, "--json")
    assert result.json()["instances"] == 10
    assert "Left out 2 training sentences" in result.err


def test_a_folder_that_holds_anything_takes_force(train, predict, workspace):
    train("lmgc", "--epochs", 1, "--out", "system")
    Path("system/notes.txt").write_text("mine")
    before = contents(workspace)
    assert "system is not empty" in train("hd", "--out", "system", status=2).err
    assert contents(workspace) == before
    train("hd", "--out", "system", "--force")
    assert predict("system") == ["list.v.h.02", "list.v.h.01"]
    assert Path("system/notes.txt").read_text() == "mine"
    assert not Path("system/curve.tsv").exists()


@pytest.mark.parametrize(
    ("out", "message"),
    [("model", "holds the model that training starts from"), ("a.gold.key.txt", "a.gold.key.txt")],
)
def test_even_force_spares_its_own_input(train, workspace, out, message):
    before = contents(workspace)
    assert message in train("lmgc", "--out", out, "--force", status=2).err
    assert contents(workspace) == before


@pytest.mark.parametrize(
    ("method", "options", "message"),
    [
        ("wsd", "--max-per-word 2", "--max-per-word: only for lmgc"),
        ("hd", "--max-wrong 2 --batch-size 8", "--max-wrong, --batch-size: only for lmgc"),
        ("lmgc", "--max-wrong 0", "'--max-wrong': 0 is not in the range"),
        ("lmgc", "--batch-size 0", "'--batch-size': 0 is not in the range"),
        ("lmgc", "--learning-rate nan", "--learning-rate must be above 0"),
    ],
)
def test_a_wrong_option_is_named(train, method, options, message):
    assert message in train(method, *options.split(), status=2).err
    assert list(Path().glob(f"{method}*")) == []


def test_xlnet_has_no_language_model(train, workspace):
    model = random_model("xlnet", workspace / "xlnet", layers=1)
    assert "xlnet, which has no head" in train("lmgc-m", "--model", model, status=2).err


@pytest.mark.slow
def test_a_pretrained_model_frozen(train, predict):
    for method in ("wsd", "hd"):
        train(method, "--model", MINILM)
    assert predict("hd") == ["list.v.h.02", "list.v.h.01"]
    assert predict("wsd", "--within", "hd") == [LEAN, NAME]


@pytest.mark.slow
def test_a_pretrained_model_fine_tuned_at_the_homonym_level(train, predict):
    settings = ["--level", "homonym", "--max-instances", 8, "--learning-rate", 2e-4, "--epochs", 6]
    assert train("lmgc", "--model", MINILM, *settings, "--json").json()["instances"] == 8
    assert predict("lmgc") == ["list.v.h.02", "list.v.h.01"]
