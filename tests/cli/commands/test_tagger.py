import json
import shutil

import pyarrow as pa
import pyarrow.compute as pc
import pytest

from hwsd_evaluation.corpora.catalogue import Catalogue
from hwsd_evaluation.training import tagger_file
from hwsd_evaluation.training.tagger_data import gather, written_sentences
from hwsd_resource import locations
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.tagging.fitted import FittedTagger
from small_models import random_model


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return random_model("bert", tmp_path_factory.mktemp("bert"))


@pytest.fixture(scope="module")
def small_materials(inventory):
    lexicon = HomonymLexicon(inventory.filter(pc.is_in(inventory["lemma"], pa.array(["list"]))))
    corpus = written_sentences().of_entries(lexicon.homonymous)
    train, dev = (corpus._replace(sentences=corpus.sentences[start::2]) for start in (0, 1))
    return lexicon, gather(train, lexicon), gather(dev, lexicon, with_glosses=False)


@pytest.fixture(autouse=True)
def only_the_word_list(small_materials, monkeypatch):
    lexicon, *materials = small_materials
    monkeypatch.setattr(Catalogue, "open", lambda **_: Catalogue(lexicon, None))
    monkeypatch.setattr(tagger_file, "materials", lambda *_: materials)


def test_the_fitted_file_tags(run, model, tmp_path):
    out = tmp_path / "mine.safetensors"
    assert "for 7 senses" in run("hwsd-build", "tagger", "--model", model, "--out", out).out
    (tmp_path / "a.txt").write_text("The ship listed.")
    found = json.loads(run("hwsd", "tag", tmp_path / "a.txt", "--model", out).out.splitlines()[-1])
    assert (found["text"], sum(found["candidates"].values())) == ("listed", pytest.approx(1, 1e-3))


def test_only_its_own_unedited_file_is_replaced_without_force(run, model, tmp_path):
    out = tmp_path / "mine.safetensors"
    command = ("hwsd-build", "tagger", "--model", model, "--out", out, "--cpu")
    out.write_bytes(b"my weights")
    assert "did not write it" in run(*command, status=2).err
    assert out.read_bytes() == b"my weights"

    run(*command, "--force")
    fitted = out.read_bytes()
    run(*command)
    assert out.read_bytes() == fitted

    out.write_bytes(fitted + b" ")
    assert "has been edited" in run(*command, status=2).err
    assert out.read_bytes() == fitted + b" "


def test_with_no_options_it_regenerates_the_bundled_file(run, model, tmp_path, monkeypatch):
    bundled = shutil.copy(locations.TAGGER, tmp_path)
    monkeypatch.setattr(locations, "TAGGER", bundled)
    monkeypatch.setattr(tagger_file, "DEFAULT_MODEL", model)
    assert "with --out" in run("hwsd-build", "tagger", "--model", model, status=2).err
    run("hwsd-build", "tagger", "--cpu")
    assert FittedTagger.load(bundled).model == str(model)
    assert [path.name for path in tmp_path.iterdir()] == ["tagger.safetensors"]
