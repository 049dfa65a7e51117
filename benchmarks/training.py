"""The gloss classifiers and GLUE, beside the same commands in fp32 and padded to 160 tokens."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import SEED, Row, process, python

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
_PLAIN = """
import torch
from hwsd_evaluation.systems import batches
from hwsd_resource.tagging import encoder
encoder.fastest_precision = lambda device: "fp32"
per_batch = batches.model_inputs
batches.model_inputs = lambda *batch: {
    name: torch.nn.functional.pad(value, (0, batches.MAX_TOKENS - value.shape[1]))
    for name, value in per_batch(*batch).items()
}
from hwsd_cli.main import hwsd_build
"""
_ONE_INSTANCE = '<sentence><instance id="t" lemma="list" pos="VERB">lists</instance></sentence>'


def run(data: Path) -> Iterator[Row]:
    Path("one.data.xml").write_text(_ONE_INSTANCE)
    Path("one.gold.key.txt").write_text("t list%2:32:00::")
    corpora = ["--data", str(data / "corpora")]
    settings = ["--model", MODEL, "--epochs", "1", "--seed", str(SEED), "--max-instances"]
    training = [*settings, "200", "--train", "ALL_NEW", "--dev", "one.data.xml", *corpora]
    for method in ("lmgc", "lmgc-m"):
        yield _pair(f"`train {method}`, 200 instances", ["train", method, *training], method)
    yield _pair("`predict`, one instance", ["predict", "lmgc", "one.data.xml"], "keys")
    yield _pair("`predict`, SemEval-2007", ["predict", "lmgc", "semeval2007", *corpora], "keys")
    glue = ["glue", "--task", "MRPC", "--data", str(data / "glue"), *settings, "1000"]
    yield _pair("`glue`, 1,000 pairs of MRPC", glue)


def _pair(task: str, arguments: list[str], out: str | None = None) -> Row:
    ours = process(["hwsd-build", *arguments, "--cpu", *(["--out", out] if out else [])])
    plain = [*arguments, "--cpu", *(["--out", f"{out}-plain"] if out else [])]
    theirs = python(f"import os; os.environ['HWSD_CACHE'] += '2'{_PLAIN}exit(hwsd_build({plain}))")
    return Row(task, ours, "fp32, 160 tokens", theirs)
