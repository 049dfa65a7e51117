import json
import random

import numpy as np
import pyarrow as pa
import pytest
import torch

from conftest import STORED
from hwsd_evaluation.corpora.corpus import Corpus, Instance, Sentence
from hwsd_evaluation.corpora.key_files import read_keys
from hwsd_evaluation.experiments.cohesion import cohesion
from hwsd_evaluation.experiments.probe import nearest, probed_entries
from hwsd_evaluation.systems.classifier import Task, train
from hwsd_evaluation.systems.encoded import Encoded
from hwsd_resource import extras
from hwsd_resource.store.parquet import write_inventory
from small_corpora import INCLUDE, LEAN, NAME, own_corpora
from small_models import MINILM


def encoded(*points):
    instances = [Instance(f"t{n}", 0, "list.v", (key,)) for n, (key, *_) in enumerate(points)]
    return Encoded(instances, np.array([[point[1:]] for point in points], np.float16))


def test_the_probe_takes_the_nearest_instance(lexicon):
    references, test = encoded((NAME, 10, 0), (LEAN, 1, 1)), encoded((NAME, 2, 0))
    assert nearest(references, test, lexicon, "cosine")[0][1:] == ("list.v.h.01", 0, True)
    assert nearest(references, test, lexicon, "euclidean")[0][1:] == ("list.v.h.02", 2**0.5, False)
    for count, expected in ((1, set()), (2, {"list.v"})):
        sentence = Sentence("", (), (), (), tuple(references.instances[:count]))
        assert probed_entries(Corpus("", [sentence]), lexicon) == expected


def test_cohesion_worked_out_by_hand(lexicon):
    data = encoded((NAME, 0, 0), (NAME, 2, 0), (INCLUDE, 4, 0), (LEAN, 10, 0))
    (entry,) = cohesion(data, lexicon, "euclidean")["by_entry"]
    # The senses are 3, 9 and 6 apart, and the last two distances cross between the homonyms.
    assert (entry["cluster_cohesion"], entry["entry_cohesion"]) == (-3, -7.5)


def test_classifiers_learn_and_hd_restricts_wsd(lexicon):
    noise = random.Random(0).gauss
    centres = {NAME: (3, 0), INCLUDE: (0, 3), LEAN: (-3, -3)}
    data = encoded(*((k, noise(x, 0.3), noise(y, 0.3)) for k, (x, y) in list(centres.items()) * 60))
    wsd, record = train(Task("wsd", lexicon), data, data, torch.device("cpu"))
    assert max(record["dev_accuracy"]) == 100
    test = encoded((LEAN, -3, -3))
    single = Instance("only", 0, "abbess.n", ())
    answers = wsd.predict([*test.instances, single], test)
    assert answers == {"t0": LEAN, "only": "abbess%1:18:00::"}
    restricted = wsd.predict(test.instances, test, within={"t0": "list.v.h.01"})
    assert lexicon.homonym_by_key[restricted["t0"]] == "list.v.h.01"


def test_training_and_predicting_on_ones_own_corpora(run, tmp_path):
    corpus, dev = own_corpora(tmp_path)
    for system in ("wsd", "hd"):
        options = ["--model", MINILM, "--train", corpus, "--dev", dev, "--out", tmp_path / system]
        run("hwsd-build", "train", system, *options)
    assert "not empty" in run("hwsd-build", "train", "hd", *options, status=2).err
    dev.with_name("b.gold.key.txt").unlink()

    def predict(system, *options, status=0):
        out = tmp_path / "answers.txt"
        result = run("hwsd-build", "predict", system, dev, "--out", out, *options, status=status)
        return result.err if status else [answer.keys[0] for answer in read_keys(out).values()]

    assert predict(tmp_path / "hd") == ["list.v.h.02", "list.v.h.01"]
    assert predict(tmp_path / "wsd", "--within", tmp_path / "hd") == [LEAN, NAME]
    other = ["--inventory", STORED / "inventory.parquet"]
    assert "another inventory" in predict(tmp_path / "hd", *other, status=2)
    (tmp_path / "hd" / "weights.safetensors").write_bytes(b"cut")
    assert "not a whole folder" in predict(tmp_path / "hd", status=2)


def test_what_is_missing_is_said_at_once(run, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    assert "--cpu" in run("hwsd-build", "validate", "--gpu", status=2).err
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    assert 'pip install ".[models]"' in run("hwsd-build", "validate", "--cpu", status=2).err


@pytest.fixture
def validate(run, data, tmp_path):
    def validate(*options, status=0):
        common = ["--cpu", "--quick", "--json", "--data", data / "corpora", "--out", tmp_path]
        return run("hwsd-build", "validate", *common, *options, status=status).json()

    return validate


def test_the_bundled_inventory_passes(validate, run, tmp_path):
    report = validate()
    assert [threshold["passed"] for threshold in report["thresholds"]] == [True] * 3
    (probe,) = report["probe"]
    assert probe["model"] == MINILM
    assert min(probe["cosine"], probe["euclidean"]) > probe["most_frequent_sense"]
    assert len(report["systems"]) == 9
    assert json.loads((tmp_path / "report.json").read_bytes()) == report
    page = (tmp_path / "report.html").read_text("utf-8")
    assert all(text in page for text in ("another split", "data:image/png", "Seed: 0", "Table 8"))
    listed = ["--entries", tmp_path / "least-distinct.tsv", "--out", tmp_path / "sheet.xlsx"]
    assert "Wrote" in run("hwsd-build", "sheet", *listed).out


def test_shuffled_homonyms_fail(validate, inventory, tmp_path):
    frame = inventory.select(["lemma", "pos"]).to_pandas()
    shuffled = frame.sample(frac=1, random_state=0).assign(
        entry=frame.groupby(["lemma", "pos"]).ngroup()
    )
    order = pa.array(shuffled.sort_values("entry", kind="stable").index)
    table = inventory.sort_by([("lemma", "ascending"), ("pos", "ascending")])
    for name in ("homonym_id", "form", "label", "kind"):
        table = table.set_column(table.column_names.index(name), name, inventory[name].take(order))
    write_inventory(table, tmp_path / "shuffled.parquet")
    report = validate(
        tmp_path / "shuffled.parquet", "--only", "probe", "--only", "cohesion", status=1
    )
    assert (report["faults"], report["valid"]) == ([], False)
    assert report["thresholds"][-1]["passed"] is False
