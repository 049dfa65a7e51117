import multiprocessing
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest

from hwsd_resource import (
    InputError,
    Inventory,
    NotFoundError,
    get_homonym,
    get_homonyms,
    homonym_of,
    load_table,
    map_senses,
)


def numbers(word, pos):
    return [[sense.number for sense in homonym.senses] for homonym in get_homonyms(word, pos)]


def test_the_papers_examples():
    assert numbers("plane", "n") == [[1], [2, 3], [4, 5]]
    assert numbers("list", "v") == [[1, 2, 5], [3, 4]]
    soil = [{sense.synset for sense in homonym.senses} for homonym in get_homonyms("soil", "n")]
    assert soil == [{"dirt.n.02"}, {"soil.n.02", "territory.n.03", "land.n.02"}]


def test_every_row_of_the_table_is_what_lookups_give(inventory):
    columns = ["homonym_id", "lemma", "form", "pos", "label", "kind", "sense_key", "sense_number"]
    columns += ["synset", "offset", "ili", "definition", "examples", "count"]
    expected = {
        (*row[:12], tuple(row[12]), row[13])
        for row in zip(*(inventory[name].to_pylist() for name in columns), strict=True)
    }
    homonyms = [homonym for lemma in Inventory().lemmas() for homonym in get_homonyms(lemma)]
    found = [(*homonym[:6], *sense) for homonym in homonyms for sense in homonym.senses]
    assert len(found) == 206_941
    assert set(found) == expected


@pytest.mark.parametrize("word", ["New York", "new_york", "  NEW   york "])
def test_lemmas_match_in_any_case_and_spacing(word):
    assert get_homonyms(word)[0].form == "New York"


@pytest.mark.parametrize("word", ["geese", "", "\ud800", "bank\t", " metadata x", "a" * 10**6])
def test_only_lemmas_match(word):
    assert get_homonyms(word) == (get_homonyms("bank") if word == "bank\t" else ())


@pytest.mark.parametrize(
    ("written", "pos"), [("NOUN", "n"), ("nns", "n"), ("VBD", "v"), ("s", "a"), ("Adverb", "r")]
)
def test_parts_of_speech(written, pos):
    assert {homonym.pos for homonym in get_homonyms("well", written)} == {pos}


def test_each_homonym_has_its_own_form():
    assert [(h.form, h.kind) for h in get_homonyms("turkey")] == [
        ("turkey", "word"),
        ("Turkey", "name"),
    ]


@pytest.mark.parametrize(
    "key",
    ["above%5:00:00:preceding(a):00", "ABOVE%5:00:00:preceding:00 ", "above%3:00:00:preceding:00"],
)
def test_keys_as_other_tools_write_them(key):
    assert homonym_of(key).senses[0].key == "above%5:00:00:preceding:00"


def test_errors_name_the_culprit():
    with pytest.raises(InputError, match="'DT'"):
        get_homonyms("bank", "DT")
    with pytest.raises(NotFoundError, match="bank%1:99:00::"):
        homonym_of("bank%1:99:00::")
    with pytest.raises(KeyError, match=r"bank\.n\.h\.99"):
        get_homonym("bank.n.h.99")
    with pytest.raises(NotFoundError, match="nonsense"):
        map_senses(pd.Series(["nonsense"], dtype="string"))
    with pytest.raises(InputError, match="homonym_of"):
        map_senses("list%2:38:01::")


def test_results_are_immutable_picklable_and_readable():
    homonyms = get_homonyms("list", "v")
    assert pickle.loads(pickle.dumps(homonyms)) == homonyms
    assert get_homonym("LIST.v.h.02") == homonyms[1]
    with pytest.raises(AttributeError):
        homonyms[0].label = "x"
    assert "4. tilt to one side" in str(homonyms[1])
    assert homonyms._repr_html_().count("<tr>") == 6
    assert "<script>" not in homonyms[0]._replace(label="<script>")._repr_html_()


def test_load_table_keeps_awkward_lemmas():
    table = load_table()
    assert table["sense_key"].nunique() == len(table) == 206_941
    assert {"nan", "null", "na", "none", "true", "1"} <= set(table["lemma"])


@pytest.mark.filterwarnings("ignore:.*fork")
def test_threads_and_forks():
    words = Inventory().lemmas()[::50]
    expected = list(map(get_homonyms, words))
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(get_homonyms, words)) == expected
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map(get_homonyms, words) == expected


def test_a_lookup_imports_no_heavy_library():
    code = "import sys; from hwsd_resource import *; get_homonyms('bank'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pyarrow", "pandas", "numpy", "torch", "wn", "click"} & set(loaded)
