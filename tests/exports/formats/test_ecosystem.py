"""The release in the tools that users already have."""

import gzip
import json
import zipfile

import duckdb
import frictionless
import jsonschema
import pandas as pd
import pytest
import wn
import wn.validate
from lxml import etree

from conftest import code_block
from hwsd_resource import InputError, Inventory, NotFoundError, get_homonyms, homonym_of
from hwsd_resource.store.parquet import read_inventory


@pytest.fixture(scope="module", autouse=True)
def wn_database(tmp_path_factory):
    wn.config.data_directory = tmp_path_factory.mktemp("wn")


@pytest.fixture(scope="module")
def omw(data):
    wn.add(data / "wordnet" / "omw-en.xml.xz", progress_handler=None)
    return wn.Wordnet("omw-en:2.0")


@pytest.mark.slow
def test_lmf_meets_the_dtd(release, data):
    with gzip.open(release / "inventory.xml.gz") as file:
        document = etree.parse(file)
    dtd = etree.DTD(data / "schemas" / "WN-LMF-1.4.dtd")
    assert dtd.validate(document), dtd.error_log[:3]


def test_families_and_sounds_in_lmf(linked_release, data, tmp_path, monkeypatch):
    path = linked_release / "inventory.xml.gz"
    dtd = etree.DTD(data / "schemas" / "WN-LMF-1.4.dtd")
    assert dtd.validate(etree.XML(gzip.decompress(path.read_bytes()))), dtd.error_log[:3]
    wn.add(path, progress_handler=None)
    name = json.loads((linked_release / "statistics.json").read_bytes())["name"]
    fish = wn.words("bass", "n", lexicon=name)[1]
    about = fish.metadata()
    assert (about["relation"], about["subject"], about["coverage"]) == (
        "bass.f.02",
        "the fish",
        "0.7",
    )
    (sound,) = fish.lemma(data=True).pronunciations()
    assert (sound.value, sound.variety, sound.notation) == ("bæs", "en-US", "fonipa")


def test_the_data_package_with_families(linked_release):
    report = frictionless.validate(str(linked_release / "datapackage.json"))
    assert report.valid, report.flatten(["type", "note"])[:3]
    (senses,) = frictionless.Package(str(linked_release / "datapackage.json")).resources
    assert senses.schema.get_field("share").type == "number"


@pytest.mark.slow
def test_the_documented_lines_load_shares_as_numbers(linked_release, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_DATASETS_CACHE", str(tmp_path / "datasets"))
    (tmp_path / "release").symlink_to(linked_release)
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(code_block("formats.md", "import datasets"), names)
    for name in (name for name in names if name.startswith("from_")):
        frame = names[name] if isinstance(names[name], pd.DataFrame) else names[name].to_pandas()
        assert set(frame["share"].fillna(-1)) == {-1, 0.3, 0.7, 1}, name
        assert "nan" in set(frame["lemma"]), name


@pytest.mark.slow
def test_lmf_in_wn(release, tmp_path):
    (tmp_path / "x.xml").write_bytes(gzip.decompress((release / "inventory.xml.gz").read_bytes()))
    (lexicon,) = wn.lmf.load(tmp_path / "x.xml", progress_handler=None)["lexicons"]
    report = wn.validate.validate(lexicon, progress_handler=None)
    # WordNet itself gives some synsets the same definition.
    assert [code for code, check in report.items() if check["items"]] == ["W307"]

    wn.add(release / "inventory.xml.gz", progress_handler=None)
    for lemma in ("bank", "turkey", "New York"):
        words = wn.words(lemma, "n", lexicon="hwsd")
        assert [w.metadata()["identifier"] for w in words] == [
            h.id for h in get_homonyms(lemma, "n")
        ]
    senses = wn.senses("list", "v", lexicon="hwsd")
    assert [homonym_of(sense).id[-1] for sense in senses] == list("11221")


@pytest.mark.slow
def test_senses_of_omw(omw):
    assert [homonym_of(sense).id[-1] for sense in omw.senses("list", "v")] == list("11221")


@pytest.mark.slow
def test_laying_over_omw_gives_the_same_homonyms(omw, inventory):
    laid = read_inventory(Inventory(wordnet="omw-en:2.0").path)
    columns = [
        "sense_key",
        "sense_number",
        "homonym_id",
        "form",
        "kind",
        "synset",
        "ili",
        "aliases",
    ]
    assert laid.select(columns).equals(inventory.select(columns))


def test_senses_of_open_english_wordnet_and_of_lexicons_without_keys(tmp_path):
    for name in ("oewn", "other"):
        (tmp_path / "x.xml").write_text(f"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.3.dtd">
<LexicalResource><Lexicon id="{name}" label="x" language="en" email="" license="" version="2024">
<LexicalEntry id="{name}-list-v"><Lemma writtenForm="list" partOfSpeech="v"/>
<Sense id="{name}-list__2.38.01.." synset="{name}-1-v"/></LexicalEntry>
<Synset id="{name}-1-v" ili="" partOfSpeech="v"/></Lexicon></LexicalResource>""")
        wn.add(tmp_path / "x.xml", progress_handler=None)
    assert homonym_of(wn.senses("list", lexicon="oewn")[0]).id == "list.v.h.02"
    with pytest.raises(NotFoundError, match="no sense key"):
        homonym_of(wn.senses("list", lexicon="other")[0])
    with pytest.raises(InputError, match="other-1-v holds no offset"):
        Inventory(wordnet="other")


@pytest.mark.filterwarnings("ignore:The multilingual")
@pytest.mark.slow
def test_every_lemma_of_nltk(data, tmp_path, monkeypatch):
    import nltk

    zipfile.ZipFile(data / "wordnet" / "wordnet.zip").extractall(tmp_path / "corpora")
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    reader = nltk.corpus.WordNetCorpusReader(nltk.data.find("corpora/wordnet"), None)
    for synset in reader.all_synsets():
        for lemma in synset.lemmas():
            assert synset.offset() in [sense.offset for sense in homonym_of(lemma).senses]


@pytest.mark.slow
def test_the_data_package(release, data):
    profile = json.loads((data / "schemas" / "datapackage-2.0.json").read_bytes())
    jsonschema.validate(json.loads((release / "datapackage.json").read_bytes()), profile)
    report = frictionless.validate(str(release / "datapackage.json"))
    assert report.valid, report.flatten(["type", "note"])[:3]
    assert report.tasks[0].stats["rows"] == 206_941


@pytest.mark.slow
def test_the_documented_lines_load_everything(release, inventory, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_DATASETS_CACHE", str(tmp_path / "datasets"))
    (tmp_path / "release").symlink_to(release)
    monkeypatch.chdir(tmp_path)
    columns = ["sense_key", "lemma", "homonym_id", "definition", "offset"]
    expected = inventory.select(columns).to_pydict()
    names = {}
    exec(code_block("formats.md", "import datasets"), names)
    loaded = [name for name in names if name.startswith("from_")]
    assert len(loaded) == 6
    for name in loaded:
        frame = names[name] if isinstance(names[name], pd.DataFrame) else names[name].to_pandas()
        assert frame[columns].to_dict("list") == expected, name

    (tmp_path / "corpus").mkdir()
    pd.DataFrame({"sense_key": ["list%2:38:01::", None]}).to_parquet("corpus/a.parquet")
    duckdb.sql(code_block("formats.md", "COPY ("))
    assert sorted(pd.read_parquet("tagged.parquet")["homonym_id"].fillna("")) == ["", "list.v.h.02"]
