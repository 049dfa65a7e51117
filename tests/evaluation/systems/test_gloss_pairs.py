import pytest
import torch

from hwsd_evaluation.systems.gloss_pairs import Pairs
from hwsd_resource import get_homonyms
from hwsd_resource.tagging.encoder import Encoder
from small_corpora import one_sentence
from small_models import MINILM


def test_a_pair_is_the_marked_sentence_and_the_lemmas_definition(bert, small_lexicon):
    pairs = Pairs(Encoder(bert, "cpu"), small_lexicon)
    inputs = pairs.inputs(
        pairs.examples(one_sentence(["The", "ship", "listing", "[SEP]"], 2), {"t"})
    )
    tokens = pairs.tokenizer.convert_ids_to_tokens(inputs["input_ids"][3])
    text = "[CLS] the ship [TGT] listing [/TGT] [ s ##e ##p ] [SEP] list : tilt to one side [SEP]"
    assert tokens[: inputs["attention_mask"][3].sum()] == text.split()
    assert inputs["token_type_ids"][3, :19].tolist() == [0] * 12 + [1] * 7
    assert len(inputs["input_ids"]) == 5


@pytest.mark.slow
@pytest.mark.parametrize("position", [0, 3, 500, 999])
def test_truncation_spares_the_target_and_the_definition(lexicon, position):
    pairs = Pairs(Encoder(MINILM, "cpu"), lexicon)
    words = ["word"] * position + ["breaking"] + ["word"] * (999 - position)
    examples = pairs.examples(one_sentence(words, position, "break.v"), {"t"})
    tokens, tokenizer = pairs.inputs(examples)["input_ids"], pairs.tokenizer
    assert tokens.shape == (59, 160)
    senses = [sense for homonym in get_homonyms("break", "v") for sense in homonym.senses]
    for line, sense in zip(tokens, sorted(senses, key=lambda s: s.number), strict=True):
        text = " ".join(tokenizer.convert_ids_to_tokens(line))
        gloss = " ".join(tokenizer.tokenize(f"break: {sense.definition}"))
        assert "[TGT] breaking [/TGT]" in text
        assert f"[SEP] {gloss} [SEP]" in text


@pytest.mark.parametrize("position", [0, 3, 500, 999])
def test_masking_hides_only_context_and_as_bert_does(bert, small_lexicon, position):
    pairs = Pairs(Encoder(bert, "cpu"), small_lexicon)
    words = ["storm"] * position + ["listing"] + ["storm"] * (999 - position)
    examples = pairs.examples(one_sentence(words, position), {"t"})
    tokens, tokenizer = pairs.inputs(examples)["input_ids"], pairs.tokenizer
    torch.manual_seed(0)
    draws = [pairs.mask(examples, tokens) for _ in range(100)]
    masked, hidden = map(torch.stack, zip(*draws, strict=True))
    context = tokens == tokenizer.convert_tokens_to_ids("storm")
    assert tokens.shape == (5, 160)
    assert torch.equal(hidden.any(dim=0), context)
    assert not ((masked != tokens) & ~hidden).any()
    assert hidden.sum() / context.sum() / 100 == pytest.approx(0.15, abs=0.01)
    assert (masked == tokenizer.mask_token_id).sum() / hidden.sum() == pytest.approx(0.8, abs=0.03)
