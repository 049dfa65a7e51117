import pyarrow as pa
import pyarrow.compute as pc
import pytest

from hwsd_evaluation.corpora.catalogue import Catalogue
from hwsd_evaluation.experiments.tagger import calibration_error, scores
from hwsd_evaluation.systems.vector_cache import VectorCache
from hwsd_evaluation.training.tagger import encode_material, fit
from hwsd_evaluation.training.tagger_data import gather, written_sentences
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.tagging.encoder import Encoder
from hwsd_resource.tagging.fitted import open_tagger
from hwsd_resource.tagging.scorer import Scorer
from small_models import MINILM


def test_calibration_error():
    assert calibration_error([0.75] * 4 + [1.0], [True] * 3 + [False] * 2) == 20


@pytest.mark.slow
def test_all_new_from_raw_text(lexicon, data):
    catalogue = Catalogue(lexicon, data / "corpora")
    fitted, encoder = open_tagger(device="cpu")
    scorer = Scorer(fitted, lexicon, encoder)
    result = scores(scorer, catalogue.corpus("semeval2007"), catalogue.corpus("ALL_NEW"))
    assert min(result.accuracy, result.raw_text, result.raw_lower_case) >= 95


@pytest.mark.slow
def test_fitting_for_another_encoder(inventory, tmp_path):
    words = pa.array(["bank", "bass", "bat", "crane", "date", "jam", "mole", "pike", "seal", "tap"])
    lexicon = HomonymLexicon(inventory.filter(pc.is_in(inventory["lemma"], words)))
    corpus = written_sentences().of_entries(lexicon.homonymous)
    cache = VectorCache(Encoder(MINILM, "cpu"))
    train, dev = (
        corpus._replace(sentences=part) for part in (corpus.sentences[1::2], corpus.sentences[::2])
    )
    data = encode_material(gather(train, lexicon), cache)
    held_out = encode_material(gather(dev, lexicon, with_glosses=False), cache)
    fit(data, held_out, lexicon, cache.encoder).save(tmp_path / "mine.safetensors")
    fitted, encoder = open_tagger(tmp_path / "mine.safetensors")
    result = scores(Scorer(fitted, lexicon, encoder), train, dev)
    assert result.accuracy > result.most_frequent_homonym + 15
