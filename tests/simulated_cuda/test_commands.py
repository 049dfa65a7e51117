"""Every command that takes --gpu, on the simulated device, offline and from an empty cache."""

import json
import os
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest

from conftest import ROOT, program
from hwsd_evaluation.experiments.steps import STEPS
from small_corpora import LEAN, NAME, SMALL, own_corpora, write_corpus
from small_models import random_model
from small_sources import write_glue, write_sources

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="the simulated device needs Linux"),
]

ON_SMALL_SOURCES = """
import pathlib, sys
from simulated_cuda import run
run.start()
import pytest, small_sources
small_sources.use_sources(pathlib.Path("data"), pytest.MonkeyPatch())
for command in sys.argv[1:]:
    run.run(*command.split())
    print("\\f", flush=True)
"""
TRAINING = "--model model --train a.data.xml --dev b.data.xml --json"
FAST = "--epochs 40 --learning-rate 1e-2"
COMMANDS = {
    "wsd": f"hwsd-build train wsd --out wsd {TRAINING}",
    "hd": f"hwsd-build train hd --out hd {TRAINING} --train many.data.xml",
    "lmgc": f"hwsd-build train lmgc --out lmgc {TRAINING} --batch-size 64 {FAST}",
    "lmgc-m": f"hwsd-build train lmgc-m --out lmgc-m {TRAINING} --max-wrong 2 --epochs 2",
    "predict wsd": "hwsd-build predict wsd new.data.xml --within hd --out /dev/stdout",
    "predict lmgc": "hwsd-build predict lmgc b.data.xml --out /dev/stdout",
    "glue": f"hwsd-build glue --model lmgc-m --data glue --json {FAST}",
    "tagger": "hwsd-build tagger --model model --data data --out mine.safetensors",
    "tag": "hwsd tag page.txt --model mine.safetensors",
    "validate": "hwsd-build validate --model model --data data --system lmgc --system hd --json",
}


def simulate(code, arguments, folder, **settings):
    program("g++")
    paths = os.pathsep.join(filter(None, [str(ROOT / "tests"), os.environ.get("PYTHONPATH")]))
    settings |= {
        "HF_HUB_OFFLINE": "1",
        "HF_HOME": "hub",
        "HWSD_CACHE": "cache",
        "PYTHONPATH": paths,
    }
    command = [sys.executable, "-c", code, *arguments]
    environment = {**os.environ, **settings}
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr[-5000:]
    return result


@pytest.fixture(scope="module", params=["bf16", "fp16"])
def precision(request):
    return request.param


@pytest.fixture(scope="module")
def outcomes(precision, tmp_path_factory):
    """By its name, what each command did on a card with or without bf16. They share a process."""
    folder = tmp_path_factory.mktemp(precision)
    own_corpora(folder)
    many = [("the ship was listing in the storm", LEAN), ("please list all the names", NAME)]
    write_corpus(folder, "many", many * 80)
    unseen = [("the raft was listing in the river", LEAN), ("please list all the songs", NAME)]
    write_corpus(folder, "new", unseen)  # whose vectors no earlier command has cached
    write_sources(folder / "data")
    write_glue(folder / "glue", copies=4)
    random_model("bert", folder / "model", layers=1)
    (folder / "page.txt").write_text("the ship was listing in the storm")
    (folder / "small.parquet").write_bytes(SMALL.read_bytes())
    commands = [
        f"{command} --gpu {'' if name == 'glue' else '--inventory small.parquet'}"
        for name, command in COMMANDS.items()
    ]
    result = simulate(ON_SMALL_SOURCES, commands, folder, OLD_GPU="1" * (precision == "fp16"))
    summaries = re.findall(r"(.*?)\nSimulated: (\{[^\n]*)", result.stderr, re.S)
    return {
        name: SimpleNamespace(out=out, err=err, **json.loads(summary))
        for name, out, (err, summary) in zip(
            COMMANDS, result.stdout.split("\f\n")[:-1], summaries, strict=True
        )
    }


@pytest.mark.parametrize("name", COMMANDS)
def test_it_computes_on_the_device_in_the_cards_own_precision(outcomes, precision, name):
    assert outcomes[name].status == 0, outcomes[name].err
    half = {"bf16": "torch.bfloat16", "fp16": "torch.float16"}[precision]
    assert set(outcomes[name].types) - {"torch.float32"} == {half}


def test_the_systems_learn(outcomes, precision):
    records = {name: json.loads(outcomes[name].out) for name in ("wsd", "hd", "lmgc", "lmgc-m")}
    assert max(records["wsd"]["dev_accuracy"]) == max(records["hd"]["dev_accuracy"]) == 100
    assert records["lmgc"]["precision"] == records["lmgc-m"]["precision"] == precision
    assert records["lmgc-m"]["dev_loss"] == pytest.approx([0.2575] * 2, abs=0.01)  # still chance
    answers = f"t0 {LEAN}\nt1 {NAME}\n"
    assert outcomes["predict wsd"].out == outcomes["predict lmgc"].out == answers
    assert json.loads(outcomes["glue"].out)["models"][0]["average"] == 100


def test_a_classifier_waits_for_the_device_once_an_epoch(outcomes):
    assert json.loads(outcomes["hd"].out)["instances"] == 160  # ten epochs of ten steps
    assert max(outcomes["hd"].waits.values()) <= 10


def test_the_fitted_tagger_tags(outcomes):
    (found,) = map(json.loads, outcomes["tag"].out.splitlines())
    assert (found["text"], found["homonym"]) == ("listing", "list.v.h.02")
    assert sum(found["candidates"].values()) == pytest.approx(1, abs=1e-3)


def test_validate_runs_all_its_steps(outcomes, precision):
    report = json.loads(outcomes["validate"].out)
    assert re.findall(r"Step: (\w+)", outcomes["validate"].err) == list(STEPS)
    assert (report["device"], report["models"][0]["precision"]) == ("cuda", precision)
    assert report["probe"][0]["cosine"] == report["tagger"][0]["accuracy"] == 100
    assert report["classifiers"][0]["wsd_senses"] == report["trained"][1]["test_homonyms"] == 100


def test_the_simulation_refuses_what_cuda_refuses(tmp_path):
    refused = [
        "card + host",
        "card @ host",
        "torch.cat([card, host])",
        "host[card.long()]",
        "card.index_put((card.long(),), host)",
        "card.numpy()",
        "torch.nn.Linear(2, 2)(card)",
        "torch.nn.Embedding(2, 2).to('cuda')(host.long())",
        "card[None].half() @ card[:, None]",
    ]
    allowed = ["card + host.to('cuda')", "card + host[0]", "card[host.long()]", "card.cpu() + host"]
    code = """
import sys
from simulated_cuda import run
run.start()
import torch
with run.Simulation():
    card, host = torch.ones(2, device="cuda"), torch.ones(2)
    for expression in sys.argv[1:]:
        try:
            print(eval(expression).tolist())
        except (RuntimeError, TypeError):
            print("refused")
"""
    verdicts = simulate(code, [*refused, *allowed], tmp_path).stdout.splitlines()
    values = ["[2.0, 2.0]", "[2.0, 2.0]", "[1.0, 1.0]", "[2.0, 2.0]"]
    assert verdicts == ["refused"] * len(refused) + values
