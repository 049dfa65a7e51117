import lzma
import re
import subprocess
import sys
import zipfile

import nltk
import pytest
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from hwsd_resource import InputError, Inventory, NotFoundError, homonym_of, homonyms_of_synset
from hwsd_resource.enums import Pos
from hwsd_resource.identifiers.editions import WORDNET_30, WORDNET_31
from hwsd_resource.identifiers.ili_map import ili_map
from hwsd_resource.identifiers.synsets import SynsetId, parse_synset
from hwsd_resource.store.traversal import rows
from small_corpora import SMALL

RIVER_BANK = [
    *("n09213565", "09213565-n", "9213565-n", "09213565n", "wn:09213565n", " N09213565 "),
    *("omw-en-09213565-n", "omw-es-09213565-n", "eng-30-09213565-n", "hwsd-09213565-n"),
    *("oewn-09236472-n", "omw-en31-09236472-n", "wn31:09236472n", "bank.n.01", "Bank.n.1"),
    *("i85041", "ili:i85041", "http://globalwordnet.org/ili/i85041"),
    "http://ili.globalwordnet.org/ili/i85041",
]


def lemmas(synset):
    return [homonym.lemma for homonym in homonyms_of_synset(synset)]


@pytest.mark.parametrize("written", RIVER_BANK)
def test_every_form_of_one_synset(written):
    assert homonyms_of_synset(written) == (homonym_of("bank%1:17:01::"),)


def test_each_lemma_comes_once_in_wordnets_order():
    assert lemmas("n02084071") == ["dog", "domestic_dog", "canis_familiaris"]
    assert lemmas("earth.n.01") == ["earth", "world", "globe"]  # WordNet has Earth and earth
    assert lemmas("bank.n.02") == lemmas("depository_financial_institution.n.01")


@pytest.mark.parametrize("written", ["00003553-s", "00003553-a", "s00003553", "oewn-00003552-s"])
def test_satellites_are_written_both_ways(written):
    assert lemmas(written) == ["emergent", "emerging"]


def test_oewn_mends_cilis_map():
    """CILI gives 3.1's 00035037 two ILIs, and 00042912 none."""
    assert homonyms_of_synset("oewn-00035037-s") == homonyms_of_synset("i171")
    assert homonyms_of_synset("oewn-00042912-s") == homonyms_of_synset("i216")


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("n09213566", "WordNet 3.0 does not have it"),
        ("v09213565", "WordNet 3.0 does not have it"),
        ("oewn-09213565-n", "WordNet 3.0 does not have it"),
        ("oewn-89999999-n", "WordNet 3.0 does not have it"),
        ("i117660", "WordNet 3.0 does not have it"),
        ("bank.n.11", "WordNet 3.0 does not have it"),
        ("09236472-n", "WordNet 3.1's offset, write oewn-09236472-n"),
        ("bn:09213565n", "the offsets of 'bn' are not known"),
        ("omw-en21-09213565-n", "unknown synset"),
        ("good.s.01", "in good.a.01 here; NLTK names adjectives otherwise"),
        ("omw-en-bank-09213565-n", "a sense, which homonym_of takes"),
        ("in", "write one as n09213565"),
        ("09213565", "write one as n09213565"),
    ],
)
def test_a_synset_that_the_inventory_lacks_is_never_a_near_one(written, message):
    with pytest.raises(NotFoundError, match=message):
        homonyms_of_synset(written)


@pytest.mark.parametrize("text", ["", "n", "-n", "i", "i0", "bank.n", "bank.n.h.01", "n²²²²²²²²"])
def test_other_text_is_no_synset(text):
    assert parse_synset(text) is None


def test_a_number_is_no_synset():
    with pytest.raises(InputError, match="such as n09213565"):
        homonyms_of_synset(9213565)


def test_a_part_of_wordnet_gives_the_lemmas_that_it_has():
    (found,) = Inventory(SMALL).homonyms_of_synset("bass.n.04")
    assert "sea_bass.n.01" in [sense.synset for sense in found.senses]


@pytest.mark.parametrize(
    ("id", "key"),
    [
        ("oewn-bank__1.17.01..", "bank%1:17:01::"),
        ("omw-en-bank-09213565-n", "bank%1:17:01::"),
        ("hwsd-bank-09213565-n", "bank%1:17:01::"),
        ("omw-en31-bank-09236472-n", "bank%1:17:01::"),
        ("oewn--apos-hood__1.15.00..", "'hood%1:15:00::"),
        ("oewn--ap-hood__1.15.00..", "'hood%1:15:00::"),
        ("oewn-.22--caliber__3.01.00..", ".22-caliber%3:01:00::"),
        ("omw-en-20-sol-20-05655810-n", "20/20%1:09:00::"),
        ("omw-en-Arkansas_River-09206375-n", "arkansas_river%1:17:00::"),
        ("oewn-above__5.00.00.preceding.00", "above%5:00:00:preceding:00"),
    ],
)
def test_wns_sense_ids(id, key):
    assert homonym_of(id) == homonym_of(key)


@pytest.mark.parametrize(
    ("sense", "message"),
    [
        ("100_ml%1:23:01::", r"in Open English WordNet 2024, 2025, 2025\+, not in WordNet 3.0"),
        ("oewn-100_ml__1.23.01..", r"--wordnet oewn:2025\+"),
        ("'hood%1:14:01::", "Open English WordNet"),
        ("omw-en-shore-09213565-n", "WordNet 3.0 does not have it"),
        ("n09213565", "a synset, which homonyms_of_synset takes"),
    ],
)
def test_the_error_says_where_a_sense_is(sense, message):
    with pytest.raises(NotFoundError, match=message):
        homonym_of(sense)


def test_the_map_has_the_inventorys_ilis(inventory):
    own = {(ili, (pos, offset)) for ili, pos, offset in rows(inventory, ["ili", "pos", "offset"])}
    assert set(ili_map(WORDNET_30)) == own


def test_the_map_is_searched_both_ways():
    later = ili_map(WORDNET_31)
    for ili, synset in list(later)[::7]:
        assert (later.ili(synset), later.synset(ili)) == (ili, synset)
    assert later.ili(SynsetId(Pos.ADJECTIVE, 0)) is None


def test_a_lookup_by_synset_imports_no_heavy_library():
    code = (
        f"import sys; from hwsd_resource import *; [*map(homonyms_of_synset, {RIVER_BANK})]; "
        "homonym_of('omw-en31-bank-09236472-n'); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pyarrow", "pandas", "numpy", "wn", "nltk"} & set(loaded)


@pytest.fixture(scope="module")
def expected(inventory):
    """Each ILI's homonym ids."""
    found = {}
    for ili, id in rows(inventory, ["ili", "homonym_id"]):
        found.setdefault(ili, []).append(id)
    return {ili: sorted(ids) for ili, ids in found.items()}


def ids_of(synset):
    return sorted(homonym.id for homonym in homonyms_of_synset(synset))


def elements(path, pattern):
    return re.findall(pattern, lzma.decompress(path.read_bytes()).decode())


@pytest.mark.slow
def test_every_synset_from_every_form_of_its_own(inventory, expected):
    synsets = set(rows(inventory, ["ili", "offset", "pos", "synset"]))
    assert len(synsets) == 117_659
    for ili, offset, pos, name in synsets:
        digits, type = f"{offset:08d}", name.split(".")[-2]
        forms = {f"{pos}{digits}", f"{digits}-{pos}", f"{digits}-{type}", f"wn:{digits}{pos}"}
        for form in (*forms, f"omw-en-{digits}-{type}", ili, name):
            assert ids_of(form) == expected[ili], form


@pytest.mark.slow
def test_every_synset_of_oewn_is_found_or_refused(data, expected):
    file = data / "wordnet" / "oewn-2025-plus.xml.xz"
    ilis = dict(elements(file, r'<Synset id="([^"]+)" ili="([^"]*)"'))
    assert sum(ili in expected for ili in ilis.values()) == 117_659 - 308
    for id, ili in ilis.items():
        if ili in expected:
            assert ids_of(id) == expected[ili], id
        elif id != "oewn-02964572-a":  # it lost the ILI that it has in 3.1
            with pytest.raises(NotFoundError):
                homonyms_of_synset(id)


@pytest.mark.slow
def test_every_sense_id_of_omw(data):
    file = data / "wordnet" / "omw-en.xml.xz"
    senses = elements(file, r'<Sense id="([^"]+)"[^>]* dc:identifier="([^"]+)"')
    assert len(senses) >= 206_941
    for id, key in senses:
        assert homonym_of(id) == homonym_of(key.replace("&apos;", "'")), id


def nltk_reader(path, folder, monkeypatch):
    with zipfile.ZipFile(path) as archive:
        archive.extractall(folder)
    monkeypatch.setattr(nltk.data, "path", [str(folder)])
    monkeypatch.setattr(WordNetCorpusReader, "map_wn", lambda *_: None)
    return WordNetCorpusReader(str(next(folder.iterdir())), None)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:The multilingual")
def test_nltks_synsets_are_read_by_their_offsets(data, tmp_path, monkeypatch):
    reader = nltk_reader(data / "wordnet" / "wordnet.zip", tmp_path / "30", monkeypatch)
    for synset in reader.all_synsets():
        assert lemmas(synset) == list(dict.fromkeys(map(str.lower, synset.lemma_names())))
    later = nltk_reader(data / "wordnet" / "wordnet31.zip", tmp_path / "31", monkeypatch)
    assert homonyms_of_synset(later.synset("bank.n.01")) == homonyms_of_synset("n09213565")
