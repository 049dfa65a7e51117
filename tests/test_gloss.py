import json
import math
import subprocess
import sys

import numpy as np
import pytest
import torch
import transformers
from filelock import FileLock

from conftest import BIN
from hwsd_evaluation.corpora.corpus import Corpus, Instance, Sentence
from hwsd_evaluation.corpora.key_files import read_keys
from hwsd_evaluation.corpora.raganato import read_raganato
from hwsd_evaluation.systems.architectures import ARCHITECTURES
from hwsd_evaluation.systems.gloss_network import focal_loss
from hwsd_evaluation.systems.gloss_system import GlossSystem
from hwsd_evaluation.training import fine_tuning
from hwsd_resource import get_homonyms
from hwsd_resource._io.atomic import sha256_of
from hwsd_resource.tagging.encoder import Encoder
from small_corpora import INCLUDE, LEAN, NAME, own_corpora, write_corpus
from small_models import MINILM, random_model

PAPERS_FAMILIES = ["bert", "roberta", "distilbert", "albert", "bart", "xlnet", "electra"]


def sentence(words, position, entry="list.v", gold=(LEAN,)):
    instance = Instance("t", position, entry, gold)
    return Corpus("", [Sentence("s", tuple(words), (), (), (instance,))])


@pytest.fixture(scope="module")
def minilm(lexicon):
    return GlossSystem(Encoder(MINILM, "cpu"), lexicon, "sense")


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    return random_model("bert", tmp_path_factory.mktemp("bert"), layers=1)


def test_the_loss_worked_out_by_hand():
    # The softmax gives 1/2, 1/4 and 1/4; the last column is padding.
    scores = torch.tensor([[math.log(2), 0, 0, -math.inf]] * 4, requires_grad=True)
    gold = torch.tensor([[1, 0, 0, 0], [0, 1, 0, 0], [1, 1, 0, 0], [1, 1, 1, 0]]).bool()
    loss = focal_loss(scores, gold)
    # 1/4 (1/2)^2 ln 2;  1/4 (3/4)^2 ln 4;  1/4 (1/4)^2 ln 4/3;  and nothing to get wrong.
    assert loss.tolist() == pytest.approx([0.0433217, 0.1949476, 0.0044950, 0], abs=1e-6)
    loss.sum().backward()
    assert scores.grad.isfinite().all()


def test_a_pair_is_the_marked_sentence_and_the_lemmas_definition(minilm):
    examples = minilm.pairs.examples(sentence(["The", "ship", "lists", "[SEP]"], 2), {"t"})
    inputs = minilm.pairs.inputs(examples)
    tokens = minilm.pairs.tokenizer.convert_ids_to_tokens(inputs["input_ids"][3])
    text = "[CLS] the ship [TGT] lists [/TGT] [ sep ] [SEP] list : tilt to one side [SEP]"
    assert tokens[: inputs["attention_mask"][3].sum()] == text.split()
    assert inputs["token_type_ids"][3, :17].tolist() == [0] * 10 + [1] * 7
    assert len(inputs["input_ids"]) == 5


@pytest.mark.parametrize("position", [0, 3, 500, 999])
def test_truncation_and_masking_spare_the_target_and_the_definition(minilm, position):
    words = ["word"] * position + ["breaking"] + ["word"] * (999 - position)
    examples = minilm.pairs.examples(sentence(words, position, "break.v"), {"t"})
    tokens, tokenizer = minilm.pairs.inputs(examples)["input_ids"], minilm.pairs.tokenizer
    assert tokens.shape == (59, 160)
    senses = [sense for homonym in get_homonyms("break", "v") for sense in homonym.senses]
    for line, sense in zip(tokens, sorted(senses, key=lambda s: s.number), strict=True):
        text = " ".join(tokenizer.convert_ids_to_tokens(line))
        gloss = " ".join(tokenizer.tokenize(f"break: {sense.definition}"))
        assert "[TGT] breaking [/TGT]" in text
        assert f"[SEP] {gloss} [SEP]" in text

    torch.manual_seed(0)
    draws = [minilm.pairs.mask(examples, tokens) for _ in range(100)]
    masked, hidden = map(torch.stack, zip(*draws, strict=True))
    first_text = (tokens == tokenizer.sep_token_id).cumsum(dim=1) == 0
    context = first_text & (tokens == tokenizer.convert_tokens_to_ids("word"))
    assert torch.equal(hidden.any(dim=0), context)
    assert not ((masked != tokens) & ~hidden).any()
    assert hidden.sum() / context.sum() / 100 == pytest.approx(0.15, abs=0.01)
    assert (masked == tokenizer.mask_token_id).sum() / hidden.sum() == pytest.approx(0.8, abs=0.03)


def test_batches_keep_instances_whole():
    random = np.random.default_rng(0)
    sizes = [*random.integers(2, 20, 999).tolist(), 59]
    batches = fine_tuning.shuffled_batches(random.integers(9, 160, 1000), sizes, random)
    assert sorted(example for batch in batches for example in batch) == list(range(1000))
    assert [batch for batch in batches if sum(sizes[e] for e in batch) > 32] == [[999]]


def test_a_homonyms_probability_is_the_sum_of_its_senses(minilm, monkeypatch):
    # Senses 3 and 4 are "tilt": each is likelier than any other, but together they are not.
    chances = torch.tensor([[0.18], [0.18], [0.24], [0.22], [0.18]])
    monkeypatch.setattr(minilm.network, "scores", lambda inputs: chances.log())
    corpus = sentence(["lists"], 0, gold=(NAME, INCLUDE))
    examples = minilm.pairs.examples(corpus, {"t"})
    assert minilm.predict(corpus) == {"t": "list%2:38:01::"}
    assert minilm.predict(corpus, within={"t": "list.v.h.01"}) == {"t": NAME}
    assert minilm.gold(examples).tolist() == [[True, True, False, False, False]]
    monkeypatch.setattr(minilm, "level", "homonym")
    assert minilm.predict(corpus) == {"t": "list.v.h.01"}
    assert minilm.gold(examples).tolist() == [[True, True, False, False, True]]


def options(folder, model, out="system"):
    train, dev = own_corpora(folder)
    return ["--cpu", "--model", model, "--train", train, "--dev", dev, "--out", folder / out]


@pytest.mark.parametrize("method", ["lmgc", "lmgc-m"])
@pytest.mark.parametrize("family", PAPERS_FAMILIES)
def test_each_family_learns_a_small_set(run, lexicon, tmp_path, family, method):
    model = random_model(family, tmp_path / "model", layers=2)
    command = ["hwsd-build", "train", method, *options(tmp_path, model), "--json"]
    if (family, method) == ("xlnet", "lmgc-m"):
        assert "family xlnet, which has no head" in run(*command, status=2).err
        return
    # Two dev sentences would often choose an epoch that has not learnt the whole set yet.
    seen = read_raganato(tmp_path / "a.data.xml", lexicon).sentences
    alike = [(" ".join([*s.words[:-1], "river"]), s.instances[0].gold[0]) for s in seen]
    write_corpus(tmp_path, "b", alike)
    record = run(*command, "--epochs", 80, "--learning-rate", 3e-3).json()
    considered = record["dev_loss"][40 if method == "lmgc-m" else 0 :]
    assert record["dev_loss"][record["best_epoch"] - 1] == min(considered)
    answers = tmp_path / "answers.txt"
    run("hwsd-build", "predict", tmp_path / "system", tmp_path / "a.data.xml", "--out", answers)
    scores = run("hwsd-build", "score", tmp_path / "a.data.xml", answers, "--json").json()
    assert (scores["fine"]["f1"], scores["first_sense"]["fine"]["f1"]) == (100, 50)
    saved, report = transformers.AutoModel.from_pretrained(
        tmp_path / "system", output_loading_info=True
    )
    assert not any(report.values())
    assert getattr(saved.config, ARCHITECTURES[family].dropout_setting) == 0.2


@pytest.mark.parametrize("family", PAPERS_FAMILIES)
def test_scores_are_those_of_the_tokenizers_own_unpadded_pairs(lexicon, tmp_path, family):
    encoder = Encoder(random_model(family, tmp_path, layers=2), "cpu", "fp32")
    system = GlossSystem(encoder, lexicon, "sense")
    examples = system.pairs.examples(sentence(["the", "ship", "was", "listing"], 3), {"t"})
    ((_, scores),) = system.scored(examples)
    pair = encoder.tokenizer(
        ["the", "ship", "was", "[TGT]", "listing", "[/TGT]"],
        ["list:", "tilt", "to", "one", "side"],
        is_split_into_words=True,
        return_token_type_ids=family in ("bert", "albert", "xlnet", "electra"),
        return_tensors="pt",
    )
    states = system.network.body(**pair)[0][0]
    expected = system.network.head(states[-1 if family in ("bart", "xlnet") else 0])
    assert scores[0, 3].item() == pytest.approx(expected.item(), abs=1e-5)


def test_a_pretrained_model_at_the_homonym_level(run, tmp_path):
    settings = ["--level", "homonym", "--max-instances", 8, "--learning-rate", 2e-4, "--epochs", 6]
    record = run("hwsd-build", "train", "lmgc", *options(tmp_path, MINILM), *settings, "--json")
    assert record.json()["instances"] == 8
    answers = tmp_path / "answers.txt"
    run("hwsd-build", "predict", tmp_path / "system", tmp_path / "b.data.xml", "--out", answers)
    assert [a.keys for a in read_keys(answers).values()] == [("list.v.h.02",), ("list.v.h.01",)]


def test_a_killed_run_resumes_to_the_same_weights(run, tmp_path, bert, monkeypatch):
    train = ["train", "lmgc-m", "--epochs", 4]
    run("hwsd-build", *train, *options(tmp_path, bert, "whole"))
    command = [*train, *options(tmp_path, bert)]
    dying = f"""
import os
from hwsd_cli.main import hwsd_build
from hwsd_evaluation.training import fine_tuning
fine_tuning.CHECKPOINT_SECONDS, save = 0, fine_tuning.torch.save
def save_or_die(state, *arguments, **options):
    save(state, *arguments, **options)
    if state.get("step") == 7 and "dev_loss" in state:
        os.kill(os.getpid(), 9)
fine_tuning.torch.save = save_or_die
hwsd_build({list(map(str, command))})
"""
    assert subprocess.run([sys.executable, "-c", dying], check=False).returncode == -9
    assert not (tmp_path / "system").exists()
    assert "differs in seed" in run("hwsd-build", *command, "--seed", 1, status=2).err
    with FileLock(tmp_path / "system.unfinished" / "hwsd-lock"):
        assert "another run" in run("hwsd-build", *command, status=2).err
    assert "6/8" in run("hwsd-build", *command).err.partition("7/8")[0]
    for name in ("model.safetensors", "weights.safetensors", "system.json"):
        assert sha256_of(tmp_path / "system" / name) == sha256_of(tmp_path / "whole" / name)
    assert not (tmp_path / "system.unfinished").exists()


def test_a_users_folder_of_the_checkpoints_name_is_kept(run, tmp_path, bert):
    (notes := tmp_path / "system.unfinished" / "notes.txt").parent.mkdir()
    notes.write_text("mine")
    run("hwsd-build", "train", "lmgc", *options(tmp_path, bert))
    assert notes.read_text() == "mine"


def test_two_processes_train_one_system(tmp_path, bert, monkeypatch):
    monkeypatch.setenv("GLOO_SOCKET_IFNAME", "lo")
    launch = ["-m", "torch.distributed.run", "--nproc-per-node=2", "--master-addr=127.0.0.1"]
    program = BIN / "hwsd-build"
    settings = ["--epochs", 120, "--learning-rate", 5e-3, "--json", *options(tmp_path, bert)]
    command = [sys.executable, *launch, program, "train", "lmgc-m", *map(str, settings)]
    record = json.loads(subprocess.check_output(command, timeout=200))
    assert (record["processes"], record["steps"]) == (2, 120)  # an epoch has two batches
    assert min(record["dev_loss"]) < record["dev_loss"][0] / 2
    assert json.loads((tmp_path / "system" / "system.json").read_bytes())["training"] == record
