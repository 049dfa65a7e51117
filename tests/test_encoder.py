import os
import subprocess
import sys

import numpy as np
import pytest
import torch

from hwsd_evaluation.systems.vector_cache import VectorCache
from hwsd_resource import InputError
from hwsd_resource.tagging.encoder import Encoder
from hwsd_resource.text.passages import Passage
from small_models import MINILM, random_model

WORDS = ("the", "unbankable", "river", "bank", "was", "steep")
PASSAGES = [Passage(WORDS[:length], (0, length - 1)) for length in (6, 2, 4, 3, 5)]


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    return random_model("bert", tmp_path_factory.mktemp("bert"))


@pytest.mark.parametrize("family", ["bert", "roberta", "electra", "deberta-v2"])
def test_batches_give_what_single_plain_texts_give(family, tmp_path):
    encoder = Encoder(random_model(family, tmp_path), "cpu", "fp32")
    expected = []
    for words, targets in PASSAGES:
        inputs = encoder.tokenizer(" ".join(words), return_tensors="pt")
        layers = encoder.model(**inputs, output_hidden_states=True).hidden_states[-4:]
        for target in targets:
            token = inputs.char_to_token(sum(len(word) + 1 for word in words[:target]))
            token = inputs.word_to_tokens(inputs.token_to_word(token)).start
            expected.append([layer[0, token].tolist() for layer in layers])
    np.testing.assert_allclose(encoder.encode(PASSAGES), expected, atol=5e-3)


def test_no_target_of_a_long_text_is_cut_away():
    encoder = Encoder(MINILM, "cpu", "fp32")
    words = ["the"] * 3000
    places = (0, 255, 511, 1400, 2999)
    for place in places:
        words[place] = "zebra"
    zebra, the = encoder.encode([Passage(("zebra",), (0,)), Passage(("the",), (0,))])[:, 0]
    vectors = encoder.encode([Passage(tuple(words), places)])[:, 0].astype(float)
    assert (vectors @ zebra > vectors @ the).all()
    assert np.isfinite(encoder.encode([Passage(("\u200b",), (0,))])).all()


def test_running_out_of_memory_shrinks_the_batch(bert, monkeypatch):
    encoder = Encoder(bert, "cpu", "fp32")
    expected, forward, room = encoder.encode(PASSAGES), encoder._forward, 2

    def small_device(batch):
        if len(batch) > room:
            raise torch.OutOfMemoryError
        return forward(batch)

    monkeypatch.setattr(encoder, "_forward", small_device)
    np.testing.assert_allclose(encoder.encode(PASSAGES), expected, atol=5e-3)
    room = 0
    with pytest.raises(InputError, match="--cpu"):
        encoder.encode(PASSAGES)


def test_only_what_the_cache_lacks_is_encoded(bert, tmp_path, monkeypatch):
    monkeypatch.setenv("HWSD_CACHE", str(tmp_path))
    encoder = Encoder(bert, "cpu", "fp32")
    expected, encode, encoded = encoder.encode(PASSAGES), encoder.encode, []
    monkeypatch.setattr(
        encoder, "encode", lambda passages: encoded.extend(passages) or encode(passages)
    )
    cache = VectorCache(encoder)
    cache.fill(PASSAGES[:2] * 2)
    (first,) = cache.folder.iterdir()
    np.testing.assert_allclose(cache.vectors(PASSAGES), expected, atol=5e-3)
    assert sorted(encoded) == sorted(PASSAGES)

    os.truncate(first, first.stat().st_size - 8)
    np.testing.assert_allclose(cache.vectors(PASSAGES, 1), expected[:, -1:], atol=5e-3)
    assert len(encoded) == len(PASSAGES) + 2
    assert VectorCache(Encoder(bert, "cpu", "bf16")).folder != cache.folder


def test_two_processes_share_the_encoding(bert, tmp_path, monkeypatch):
    monkeypatch.setenv("HWSD_CACHE", str(tmp_path))
    (tmp_path / "job.py").write_text(f"""
import os, pathlib
from hwsd_evaluation.systems.vector_cache import Encoder
from hwsd_evaluation.systems.vector_cache import Passage
from hwsd_evaluation.systems.vector_cache import VectorCache
encoder = Encoder({str(bert)!r}, "cpu", "fp32")
encoder.batch_tokens, encode, seen = 1, encoder.encode, []
encoder.encode = lambda passages: seen.extend(passages) or encode(passages)
VectorCache(encoder).fill({PASSAGES!r})
pathlib.Path("rank" + os.environ["RANK"]).write_text(str(len(seen)))
""")
    launch = ["-m", "torch.distributed.run", "--nproc-per-node=2", "--master-addr=127.0.0.1"]
    monkeypatch.setenv("GLOO_SOCKET_IFNAME", "lo")
    subprocess.run([sys.executable, *launch, "job.py"], cwd=tmp_path, check=True, timeout=200)
    shares = [int((tmp_path / f"rank{rank}").read_text()) for rank in (0, 1)]
    assert sum(shares) == len(PASSAGES)
    assert min(shares) > 0
    encoder = Encoder(bert, "cpu", "fp32")
    expected = encoder.encode(PASSAGES)
    monkeypatch.setattr(encoder, "encode", None)
    np.testing.assert_allclose(VectorCache(encoder).vectors(PASSAGES), expected, atol=5e-3)


def test_a_folder_that_is_no_model(tmp_path):
    with pytest.raises(InputError, match="cannot load the model"):
        Encoder(tmp_path, "cpu").encode(PASSAGES)
