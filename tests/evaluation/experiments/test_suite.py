import json
from collections import defaultdict
from pathlib import Path

import pytest
import torch

from conftest import contents
from hwsd_evaluation.experiments import trained
from hwsd_evaluation.experiments.curves import plot_curves
from hwsd_resource import extras
from small_corpora import SMALL
from small_sources import use_sources, write_sources

# By the path of each object in `validate --json`, the keys that the first release gave it.
FIRST_KEYS = json.loads(Path(__file__).with_name("first_release_keys.json").read_bytes())


@pytest.fixture
def validate(run, workspace, monkeypatch):
    use_sources(write_sources(workspace / "data"), monkeypatch)

    def validate(*options, status=0):
        usual = ["--cpu", "--model", "model", "--data", "data", "--inventory", SMALL]
        return run("hwsd-build", "validate", *usual, *options, status=status)

    return validate


def keys_by_path(value, path, found):
    if isinstance(value, list):
        for item in value:
            keys_by_path(item, path, found)
    elif isinstance(value, dict):
        for key, item in value.items():
            found[path].add(key)
            keys_by_path(item, f"{path}.{key}".lstrip("."), found)
    return found


def test_every_step_reports(validate, train):
    train("lmgc", "--epochs", 1)
    train("hd")
    report = validate("--system", "lmgc", "--system", "hd", "--json").json()
    assert json.loads(Path("validation/report.json").read_bytes()) == report
    found = keys_by_path(report, "", defaultdict(set))
    found["trained"].remove("curve")
    assert {path: sorted(found[path]) for path in FIRST_KEYS} == FIRST_KEYS

    sizes = {row["corpus"]: row["homonym_ambiguous"] for row in report["corpora"]}
    assert (sizes["semcor"], sizes["dev"], sizes["test"]) == (21, 3, 3)
    published = {r["system"]: (r["fine"]["f1"], r["homonym"]["f1"]) for r in report["systems"]}
    assert published == {
        "first sense": pytest.approx((100 / 3, 200 / 3)),
        "ours": pytest.approx((200 / 3, 100)),
    }
    (probe,) = report["probe"]
    assert (probe["cosine"], probe["most_frequent_sense"]) == (100, 66.67)
    assert {(row["wsd_senses"], row["hd_homonyms"]) for row in report["classifiers"]} == {
        (100, 100)
    }
    by_homonym = {row["system"]: row["test_homonyms"] for row in report["trained"]}
    assert by_homonym["hd"] == 100
    assert by_homonym["most frequent homonym"] == pytest.approx(200 / 3)
    assert {(row["model"], row["raw_text"]) for row in report["tagger"]} == {(probe["model"], 100)}
    assert [row["clusters_tighter"] for row in report["cohesion"]] == [1, 1]
    assert [threshold["passed"] for threshold in report["thresholds"]] == [None] * 3  # too few
    assert "\nlist.v\t" in Path("validation/least-distinct.tsv").read_text()


def test_the_page_plots_each_curve_beside_the_first_sense_and_the_paper(
    validate, train, monkeypatch
):
    curve = train("lmgc", "--dev", "semeval2007", "--data", "data", "--json").json()["curve"]
    train("lmgc-m", "--epochs", 1, "--out", "$x^$ <b>")
    figures = []
    monkeypatch.setattr(
        trained, "plot_curves", lambda c: figures.append(plot_curves(c)) or figures[0]
    )
    validate("--only", "trained", "--system", "lmgc", "--system", "$x^$ <b>")
    page = Path("validation/report.html").read_text("utf-8")
    assert "data:image/png;base64,iVBOR" in page.partition("F1 on dev during training")[2]

    standard, own = ({line.get_label(): line for line in axes.lines} for axes in figures[0].axes)
    assert standard["this system"].get_xydata().tolist() == [
        [p["instances"], p["f1"]] for p in curve
    ]
    assert standard["first sense"].get_ydata()[0] == 33.33
    assert standard["the paper's BERT-base"].get_ydata()[0] == 71.9
    assert own["first sense"].get_ydata()[0] == 50
    assert len(own) == 2  # the paper has no figure for a user's dev set


@pytest.mark.parametrize("name", ["report.json", "report.html", "least-distinct.tsv"])
def test_only_its_own_unedited_report_is_replaced(validate, workspace, name):
    (path := Path("validation", name)).parent.mkdir()
    path.write_text("mine")
    before = contents(workspace)
    assert f"{name} exists, and" in validate("--only", "cohesion", status=2).err
    assert contents(workspace) == before

    validate("--only", "cohesion", "--force")
    written = path.read_bytes()
    validate("--only", "cohesion")
    assert path.read_bytes() == written != b"mine"
    path.write_bytes(written + b"my note")
    assert "has been edited" in validate("--only", "cohesion", status=2).err
    assert path.read_bytes() == written + b"my note"


def test_a_folder_that_is_no_system_is_refused_before_any_step(validate):
    refusal = validate("--system", "model", status=2).err
    assert "model is not a whole folder of `hwsd-build train`" in refusal
    assert "Step:" not in refusal


def test_what_is_missing_is_said_at_once(run, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    assert "--cpu" in run("hwsd-build", "validate", "--gpu", status=2).err
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    assert 'pip install ".[models]"' in run("hwsd-build", "validate", "--cpu", status=2).err
