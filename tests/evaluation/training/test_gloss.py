from collections import Counter
from pathlib import Path

import pandas as pd
import pytest
import torch
import transformers

from hwsd_evaluation.corpora.corpus import joined
from hwsd_evaluation.corpora.raganato import read_raganato
from hwsd_evaluation.systems.gloss_network import GlossNetwork
from hwsd_evaluation.training.gloss import capped_per_entry
from small_corpora import LEAN, NAME, one_sentence, write_corpus
from small_models import random_model


@pytest.fixture
def batches(monkeypatch):
    """What the network is given at each step of training."""
    seen, forward = [], GlossNetwork.forward

    def noting(network, **batch):
        seen.append(batch)
        return forward(network, **batch)

    monkeypatch.setattr(GlossNetwork, "forward", noting)
    return seen


@pytest.mark.parametrize(
    ("architecture", "method", "options"),
    [
        ("bert", "lmgc", ["--max-wrong", 2]),
        pytest.param("distilbert", "lmgc-m", [], marks=pytest.mark.slow),
    ],
)
def test_a_small_set_is_fitted(train, predict, small_lexicon, architecture, method, options):
    model = random_model(architecture, Path(architecture), layers=2)
    # Two dev sentences would often choose an epoch that has not learnt the whole set yet.
    seen = read_raganato(Path("a.data.xml"), small_lexicon).sentences
    alike = [(" ".join([*s.words[:-1], "river"]), s.instances[0].gold[0]) for s in seen]
    write_corpus(Path(), "b", alike)
    settings = ["--model", model, "--epochs", 80, "--learning-rate", 3e-3, *options]
    record = train(method, *settings, "--json").json()
    considered = record["dev_loss"][40 if method == "lmgc-m" else 0 :]
    assert record["dev_loss"][record["best_epoch"] - 1] == min(considered)
    assert predict(method, corpus="a.data.xml") == [LEAN] * 6 + [NAME] * 6
    assert (record["first_sense_f1"], max(point["f1"] for point in record["curve"])) == (50, 100)
    _, faults = transformers.AutoModel.from_pretrained(method, output_loading_info=True)
    assert not any(faults.values())


@pytest.mark.parametrize(("method", "masked"), [("lmgc", 0), ("lmgc-m", 4)])
def test_only_lmgc_m_masks_and_only_in_its_first_half(train, batches, method, masked):
    train(method, "--epochs", 4)
    assert ["hidden" in batch for batch in batches] == [True] * masked + [False] * (8 - masked)


@pytest.mark.parametrize(
    ("options", "sequences"),
    [
        ("", [30] * 2),
        ("--batch-size 64", [60]),
        ("--batch-size 14", [10] * 6),
        ("--batch-size 1", [5] * 12),  # an instance is never split
        ("--max-wrong 1", [24]),
        ("--max-wrong 1 --batch-size 8", [8] * 3),
        ("--max-wrong 9", [30] * 2),
        ("--max-per-word 4", [20]),
        ("--max-per-word 4 --max-instances 3", [15]),
    ],
)
def test_the_options_decide_what_a_step_holds(train, batches, options, sequences):
    record = train("lmgc", "--epochs", 1, "--json", *options.split()).json()
    assert [len(batch["inputs"]["input_ids"]) for batch in batches] == sequences
    assert record["steps"] == len(sequences)
    assert record["instances"] == sum(len(batch["gold"]) for batch in batches)


def test_max_wrong_keeps_every_right_sense_and_draws_the_others_anew(train, batches):
    write_corpus(Path(), "a", [("the ship was listing", f"{LEAN} {NAME}")])
    train("lmgc", "--max-wrong", 1, "--epochs", 12)
    tokenizer = transformers.AutoTokenizer.from_pretrained("lmgc")
    right, wrong = Counter(), Counter()
    for batch in batches:
        texts = tokenizer.batch_decode(batch["inputs"]["input_ids"])
        for text, is_right in zip(texts, batch["gold"][0], strict=True):
            (right if is_right else wrong)[text.split("[SEP]")[1].strip()] += 1
    assert right == {
        "list : tilt to one side": 12,
        "list : give or make a list of ; name individually ; give the names of": 12,
    }
    assert (wrong.total(), len(wrong), wrong.keys() & right.keys()) == (12, 3, set())


def test_max_per_word_thins_common_words_and_keeps_rare_ones():
    uses = {"be.v": 50, "list.v": 3, "list.n": 4, "pike.n": 1}
    corpus = joined(
        "", (one_sentence(["a"], 0, e, id=f"{e} {n}") for e in uses for n in range(uses[e]))
    )
    ids = [instance.id for instance in corpus.instances]
    sample = capped_per_entry(corpus, ids, 3, seed=0)
    counts = Counter(name.split()[0] for name in set(sample))
    assert counts == {"be.v": 3, "list.v": 3, "list.n": 3, "pike.n": 1}
    assert capped_per_entry(corpus, ids, 3, seed=0) == sample != capped_per_entry(corpus, ids, 3, 1)
    assert capped_per_entry(corpus, ids, None, seed=0) == ids


def test_the_curve_is_printed_and_written_beside_the_system(train, predict):
    result = train("lmgc", "--batch-size", 1, "--epochs", 7, "--learning-rate", 3e-3, "--json")
    record, curve = (
        result.json(),
        pd.read_csv("lmgc/curve.tsv", sep="\t"),
    )
    assert curve.to_dict("records") == list(map(pytest.approx, record["curve"]))
    # Each epoch's end has a point, and so has the 64th step, so that a long run shows one soon.
    assert curve["instances"].tolist() == [12, 24, 36, 48, 60, 64, 72, 84]
    assert curve["loss"][curve["instances"] != 64].tolist() == pytest.approx(record["dev_loss"])
    kept = curve.set_index("instances")["f1"][12 * record["best_epoch"]]
    right = [given == gold for given, gold in zip(predict("lmgc"), [LEAN, NAME], strict=True)]
    assert kept == 50 * sum(right)
    assert "the first sense has an F1 of 50.0" in result.err
    assert f"After 12 instances: dev F1 {curve['f1'][0]:.1f}" in result.err


def test_a_step_that_does_not_fit_names_the_option(train, monkeypatch):
    def too_large(*_, **__):
        raise torch.OutOfMemoryError

    monkeypatch.setattr(GlossNetwork, "forward", too_large)
    assert "lower --batch-size" in train("lmgc", status=2).err


def test_a_run_that_diverges_saves_no_system(train):
    assert "lower --learning-rate" in train("lmgc", "--learning-rate", 1e30, status=2).err
    assert not Path("lmgc").exists()
