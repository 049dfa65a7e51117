import math

import pytest
import torch

from hwsd_evaluation.systems.architectures import ARCHITECTURES
from hwsd_evaluation.systems.choices import Choices
from hwsd_evaluation.systems.gloss_network import focal_loss
from hwsd_evaluation.systems.gloss_system import GlossSystem, candidate_cells
from hwsd_resource.enums import Level
from hwsd_resource.tagging.encoder import Encoder
from small_corpora import INCLUDE, NAME, one_sentence
from small_models import random_model

LISTING = one_sentence(["the", "ship", "was", "listing"], 3)


@pytest.fixture
def senses(small_lexicon):
    return Choices(Level.SENSE, small_lexicon)


@pytest.fixture(scope="module", params=ARCHITECTURES)
def encoder(request, tmp_path_factory):
    folder = random_model(request.param, tmp_path_factory.mktemp(request.param), layers=2)
    return Encoder(folder, "cpu", "fp32")


def test_the_loss_worked_out_by_hand():
    # The softmax gives 1/2, 1/4 and 1/4; the last column is padding.
    scores = torch.tensor([[math.log(2), 0, 0, -math.inf]] * 4, requires_grad=True)
    gold = torch.tensor([[1, 0, 0, 0], [0, 1, 0, 0], [1, 1, 0, 0], [1, 1, 1, 0]]).bool()
    loss = focal_loss(scores, gold)
    # 1/4 (1/2)^2 ln 2;  1/4 (3/4)^2 ln 4;  1/4 (1/4)^2 ln 4/3;  and nothing to get wrong.
    assert loss.tolist() == pytest.approx([0.0433217, 0.1949476, 0.0044950, 0], abs=1e-6)
    loss.sum().backward()
    assert scores.grad.isfinite().all()


def test_a_homonyms_probability_is_the_sum_of_its_senses(bert, senses, monkeypatch):
    system = GlossSystem.on(Encoder(bert, "cpu"), senses)
    # Senses 3 and 4 are "tilt": each is likelier than any other, but together they are not.
    chances = torch.tensor([[0.18], [0.18], [0.24], [0.22], [0.18]])
    monkeypatch.setattr(system.network, "scores", lambda inputs: chances.log())
    corpus = one_sentence(["lists"], 0, gold=(NAME, INCLUDE))
    examples = system.pairs.examples(corpus, {"t"})
    assert system.predict(corpus) == {"t": "list%2:38:01::"}
    assert system.predict(corpus, within={"t": "list.v.h.01"}) == {"t": NAME}
    assert system.gold(examples).tolist() == [[True, True, False, False, False]]
    by_homonym = system.at(Level.HOMONYM)
    assert by_homonym.predict(corpus) == {"t": "list.v.h.01"}
    assert by_homonym.gold(examples).tolist() == [[True, True, False, False, True]]


def test_scores_are_those_of_the_tokenizers_own_unpadded_pairs(encoder, senses):
    system, architecture = GlossSystem.on(encoder, senses), encoder.config.model_type
    scores = system.scores(system.pairs.examples(LISTING, {"t"}))
    pair = encoder.tokenizer(
        ["the", "ship", "was", "[TGT]", "listing", "[/TGT]"],
        ["list:", "tilt", "to", "one", "side"],
        is_split_into_words=True,
        return_token_type_ids=architecture in ("bert", "albert", "xlnet", "electra"),
        return_tensors="pt",
    )
    states = system.network.body(**pair).last_hidden_state[0]
    expected = system.network.head(states[-1 if architecture in ("bart", "xlnet") else 0])
    assert scores[0, 3].item() == pytest.approx(expected.item(), abs=1e-5)
    dropout = ARCHITECTURES[architecture].dropout_setting
    assert getattr(encoder.config, dropout) != getattr(system.network.body.config, dropout) == 0.2


def test_the_loss_reaches_the_markers_and_the_language_model(encoder, senses):
    has_language_model = encoder.config.model_type != "xlnet"
    system = GlossSystem.on(encoder, senses, has_language_model)
    examples = system.pairs.examples(LISTING, {"t"})
    inputs, network = system.pairs.inputs(examples), system.network.eval()
    batch = (inputs, candidate_cells(examples), system.gold(examples))
    loss = network(*batch)
    assert loss.item() == pytest.approx(focal_loss(system.scores(examples), batch[-1]).item())
    loss.backward()
    assert network.body.get_input_embeddings().weight.grad[system.pairs.markers].any(dim=1).all()
    if has_language_model:
        hidden = (torch.tensor([0, 3]), torch.tensor([1, 2]))
        words = inputs["input_ids"][hidden]
        guesses = network.language_model(**inputs).logits[hidden]
        expected = loss + 0.05 * torch.nn.functional.cross_entropy(guesses, words)
        assert network(*batch, hidden, words).item() == pytest.approx(expected.item(), abs=1e-5)


def test_scores_come_back_in_the_order_of_the_examples(bert, senses):
    system = GlossSystem.on(Encoder(bert, "cpu", "fp32"), senses)
    sentences = [
        one_sentence(["storm"] * length + ["pike"], length, entry)
        for length, entry in [(9, "bass.n"), (0, "list.v"), (30, "pike.n"), (4, "good.a")]
    ]
    examples = [system.pairs.examples(sentence, {"t"})[0] for sentence in sentences]
    for example, line in zip(examples, system.scores(examples), strict=True):
        torch.testing.assert_close(line[line.isfinite()], system.scores([example])[0])


def test_an_overflow_in_fp16_is_scored_again_in_fp32(bert, senses):
    scores = {}
    for precision in ("fp16", "fp32"):
        torch.manual_seed(0)
        system = GlossSystem.on(Encoder(bert, "cpu", precision), senses)
        system.network.body.get_parameter("encoder.layer.0.output.dense.weight").data *= 1e8
        scores[precision] = system.scores(system.pairs.examples(LISTING, {"t"}))
    assert torch.equal(scores["fp16"], scores["fp32"])
