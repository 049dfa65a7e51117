import numpy as np
import pytest
import torch

from hwsd_resource import InputError
from hwsd_resource.tagging.encoder import Encoder, choose_device, fastest_precision
from hwsd_resource.text.passages import Passage
from small_models import MINILM, random_model

WORDS = ("the", "unbankable", "river", "bank", "was", "steep")
PASSAGES = [Passage(WORDS[:length], (0, length - 1)) for length in (6, 2, 4, 3, 5)]


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    return random_model("bert", tmp_path_factory.mktemp("bert"))


@pytest.mark.parametrize("architecture", ["bert", "roberta", "electra", "deberta-v2"])
def test_batches_give_what_single_plain_texts_give(architecture, tmp_path):
    encoder = Encoder(random_model(architecture, tmp_path), "cpu", "fp32")
    expected = []
    for words, targets in PASSAGES:
        inputs = encoder.tokenizer(" ".join(words), return_tensors="pt")
        layers = encoder.model(**inputs, output_hidden_states=True).hidden_states[-4:]
        for target in targets:
            token = inputs.char_to_token(sum(len(word) + 1 for word in words[:target]))
            token = inputs.word_to_tokens(inputs.token_to_word(token)).start
            expected.append([layer[0, token].tolist() for layer in layers])
    np.testing.assert_allclose(encoder.encode(PASSAGES), expected, atol=5e-3)


@pytest.mark.slow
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


@pytest.mark.parametrize("precision", ["bf16", "fp16"])
def test_xlnet_in_half_precision(precision, tmp_path):
    folder = random_model("xlnet", tmp_path)
    expected = Encoder(folder, "cpu", "fp32").encode(PASSAGES)
    np.testing.assert_allclose(
        Encoder(folder, "cpu", precision).encode(PASSAGES), expected, atol=0.1
    )


def scaled(bert, folder, parameter, factor):
    encoder = Encoder(bert, "cpu", "fp32")
    encoder.model.get_parameter(parameter).data *= factor
    encoder.model.save_pretrained(folder)
    encoder.tokenizer.save_pretrained(folder)
    return folder


def test_an_overflow_in_fp16_is_encoded_again_in_fp32(bert, tmp_path):
    folder = scaled(bert, tmp_path, "encoder.layer.0.output.dense.weight", 1e8)
    expected = Encoder(folder, "cpu", "fp32").encode(PASSAGES)
    np.testing.assert_array_equal(Encoder(folder, "cpu", "fp16").encode(PASSAGES), expected)


@pytest.mark.parametrize("precision", ["fp16", "fp32"])
@pytest.mark.parametrize("factor", [1e6, float("nan")])
def test_vectors_that_cannot_be_kept_are_refused(bert, tmp_path, precision, factor):
    folder = scaled(bert, tmp_path, "encoder.layer.3.output.LayerNorm.weight", factor)
    with pytest.raises(InputError, match="not finite"):
        Encoder(folder, "cpu", precision).encode(PASSAGES)


def test_token_ids_are_int64_where_numpy_prefers_int32(bert, monkeypatch):
    full, types = np.full, []
    monkeypatch.setattr(np, "full", lambda shape, value: full(shape, value, np.int32))
    encoder = Encoder(bert, "cpu", "fp32")
    embeddings = encoder.model.get_input_embeddings()
    embeddings.register_forward_pre_hook(lambda _, inputs: types.append(inputs[0].dtype))
    encoder.encode(PASSAGES)
    assert types == [torch.int64]


def test_the_named_card_decides_the_precision(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 2)
    capabilities = {0: (9, 0), 1: (7, 5)}
    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda card: capabilities[card.index])
    assert [fastest_precision(choose_device(f"cuda:{n}")) for n in (0, 1)] == ["bf16", "fp16"]
    with pytest.raises(InputError, match="the last is cuda:1"):
        choose_device("cuda:2")
