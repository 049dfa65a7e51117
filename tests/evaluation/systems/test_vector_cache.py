import numpy as np
import pytest

from hwsd_evaluation.systems.vector_cache import GPU_SHARD_WORDS, VectorCache, even_shards
from hwsd_resource import InputError
from hwsd_resource.tagging.encoder import Encoder
from hwsd_resource.text.passages import Passage

PASSAGES = [Passage(("the", "ship", *["was"] * length), (0, 1)) for length in range(4)]


@pytest.fixture
def encoder(workspace):
    return Encoder("model", "cpu", "fp32")


@pytest.mark.parametrize("processes", [1, 2, 3, 8])
def test_every_gpu_has_an_even_share_of_small_shards(processes):
    # About as many words as the default run of `validate` encodes.
    passages = [Passage((str(n), *["word"] * (n % 199)), (0,)) for n in range(12_000)]
    shards = even_shards(passages, GPU_SHARD_WORDS, processes)
    words = [sum(len(passage.words) for passage in shard) for shard in shards]
    assert sorted(passage for shard in shards for passage in shard) == sorted(passages)
    assert max(words) < sum(words) / 30
    shares = [sum(words[rank::processes]) for rank in range(processes)]
    assert max(shares) < 1.01 * min(shares)


def test_a_short_run_is_shared_too():
    assert list(map(len, even_shards(PASSAGES[:1] * 8, GPU_SHARD_WORDS, 4))) == [2] * 4
    assert even_shards([], GPU_SHARD_WORDS, 4) == []


def test_only_what_is_missing_or_cut_is_encoded(encoder, monkeypatch):
    expected, encode, seen = encoder.encode(PASSAGES), encoder.encode, []
    monkeypatch.setattr(encoder, "encode", lambda some: seen.extend(some) or encode(some))
    cache = VectorCache(encoder)
    cache.fill(PASSAGES[:1])
    (first,) = cache.folder.glob("*.safetensors")
    np.testing.assert_allclose(cache.vectors(PASSAGES), expected, atol=5e-3)
    assert sorted(seen) == PASSAGES

    seen.clear()
    first.write_bytes(first.read_bytes()[:-8])
    wanted = np.array([False, True] * 4)
    np.testing.assert_allclose(cache.vectors(PASSAGES, wanted=wanted), expected[1::2], atol=5e-3)
    assert seen == PASSAGES[:1]


@pytest.mark.parametrize("precision", ["fp16", "fp32"])
def test_vectors_that_overflow_are_never_cached(workspace, precision):
    encoder = Encoder("model", "cpu", "fp32")
    encoder.model.get_parameter("encoder.layer.0.output.LayerNorm.weight").data *= 1e6
    encoder.model.save_pretrained("model")
    cache = VectorCache(Encoder("model", "cpu", precision))
    with pytest.raises(InputError, match="not finite"):
        cache.fill(PASSAGES)
    assert list(cache.folder.glob("*.safetensors")) == []
