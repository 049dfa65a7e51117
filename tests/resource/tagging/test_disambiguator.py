import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, repeat

import pandas as pd
import pytest
from huggingface_hub.constants import HF_HUB_CACHE

from conftest import code_block, program
from hwsd_resource import Disambiguator, InputError, disambiguate, homonym_of
from hwsd_resource.store.parquet import write_inventory
from hwsd_resource.tagging.encoder import Encoder
from hwsd_resource.tagging.fitted import DEFAULT_MODEL, DEFAULT_REVISION
from small_models import MINILM

pytestmark = pytest.mark.slow  # the real bert-base

SENTENCE = "She sat on the bank and watched the bass jump."
RIVER, MONEY = (homonym_of(key) for key in ("bank%1:17:01::", "bank%1:14:00::"))
FISH = homonym_of("bass%1:05:00::")


@pytest.fixture(scope="module")
def tagger():
    return Disambiguator(device="cpu")


def spans(found):
    return [(o.start, o.end, o.homonym.id) for o in found]


def test_the_headline_example():
    bank, bass = found = disambiguate(SENTENCE)
    assert spans(found) == [(15, 19, RIVER.id), (36, 40, FISH.id)]
    assert 0.8 < bank.confidence <= bank.candidates[RIVER.id]
    assert sum(bass.candidates.values()) == pytest.approx(1)
    assert pickle.loads(pickle.dumps(found)) == found
    assert len({bank, bass}) == 2
    assert found._repr_html_().count("<tr>") == 3


@pytest.mark.parametrize(
    ("text", "word", "key"),
    [
        ("The commercial banks raised their rates.", "banks", "bank%1:14:00::"),
        ("He wound the old clock every night.", "wound", "wind%2:35:03::"),
        ("She was born in New York City in 1950.", "New York", "new_york%1:15:01::"),
        ("They flew to Turkey last summer.", "Turkey", "turkey%1:15:00::"),
        ("the ship listed badly after the storm", "listed", "list%2:38:00::"),
        ("THE BANK REFUSED THE LOAN", "BANK", "bank%1:14:00::"),
        ("🎉 Cafe\u0301 owners\u2019 bank\u2019s loans\r\nare İdeal", "bank", "bank%1:14:00::"),
    ],
)
def test_words_are_found_as_they_are_written(tagger, text, word, key):
    found = tagger.tag(text)
    assert all(text[o.start : o.end] == o.text for o in found)
    assert {o.text: o.homonym for o in found}[word] == homonym_of(key)


@pytest.mark.parametrize(
    "text",
    [
        "",
        " \n",
        "A friend is in a hurry.",
        "I can't park here.",
        "We were hoping, e.g. in the U.S.",
    ],
)
def test_nothing_else_is_tagged(tagger, text):
    assert tagger.tag(text) == []


@pytest.mark.parametrize("text", ["Mr. Bass resigned on Monday.", "Ask Lisa Bush about it."])
def test_an_unrelated_name_gets_low_confidence(tagger, text):
    (name,) = tagger.tag(text)
    assert name.confidence < 0.5


def test_pipe_streams_in_order(tagger):
    given = [SENTENCE, "", "He robbed the bank."]
    assert list(map(spans, tagger.pipe(given))) == [spans(tagger.tag(text)) for text in given]
    assert list(islice(tagger.pipe(repeat("")), 3)) == [[], [], []]
    with ThreadPoolExecutor(3) as pool:
        assert list(map(spans, pool.map(tagger.tag, given))) == list(map(spans, tagger.pipe(given)))
    with pytest.raises(InputError, match="several texts"):
        tagger.pipe(SENTENCE)


def test_tag_tokens(tagger):
    tokens = ["He", "robbed", "the", "Bank"]
    assert tagger.tag_tokens(tokens, 3, "Bank", "NN")[:4] == (14, 18, "Bank", MONEY)
    assert dict(tagger.tag_tokens(tokens, 1, "rob", "v").candidates) == {"rob.v.h.01": 1}
    with pytest.raises(InputError, match="no entry"):
        tagger.tag_tokens(tokens, 3, "bank", "adverb")


def test_another_inventorys_homonyms_need_no_fitting(team, tmp_path):
    team.append("corrections.tsv", "earth%1:27:00::\tnone\tana\tsoil is not the planet")
    write_inventory(team.build(), tmp_path / "inventory.parquet")
    tagger = pickle.loads(pickle.dumps(Disambiguator(inventory=tmp_path)))
    found = tagger.tag("The moon orbits the earth. They dug into the loose earth by the bank.")
    assert [o.homonym.id for o in found] == ["earth.n.h.02", "earth.n.h.03"]


def test_a_local_copy_of_the_encoder_works_and_another_is_refused(tmp_path):
    encoder = Encoder(DEFAULT_MODEL, "cpu", revision=DEFAULT_REVISION)
    encoder.model.save_pretrained(tmp_path)
    encoder.tokenizer.save_pretrained(tmp_path)
    assert [o.homonym for o in Disambiguator(tmp_path).tag(SENTENCE)] == [RIVER, FISH]
    with pytest.raises(InputError, match="hwsd-build tagger"):
        Disambiguator(MINILM)


def test_pipe_under_ray_data(tagger, tmp_path, monkeypatch):
    """Ray probes for cloud hosts when it starts, so it runs in a network of loopback alone."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "texts").mkdir()
    rows = {"id": [1, 2, 3], "text": [SENTENCE, "", "He robbed the bank."]}
    pd.DataFrame(rows).to_parquet("texts/a.parquet")
    (tmp_path / "ray_bootstrap_config.yaml").write_text("{}")  # with one, it does not probe
    start = "import ray; ray.init(num_cpus=3, include_dashboard=False, object_store_memory=2e8)\n"
    (tmp_path / "job.py").write_text(start + code_block("tagging.md", "import ray"))
    tagger.tag(SENTENCE)  # downloads the encoder
    environment = {
        **{name: value for name, value in os.environ.items() if "proxy" not in name.lower()},
        **{"HOME": str(tmp_path), "HF_HUB_CACHE": HF_HUB_CACHE, "HF_HUB_OFFLINE": "1"},
        **{"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"},
    }
    isolated = [program("unshare"), "--map-root-user", "--net", "sh", "-c"]
    script = f"{program('ip')} link set lo up && {sys.executable} job.py"
    subprocess.run([*isolated, script], env=environment, check=True, timeout=300)
    tagged = pd.read_parquet("tagged").sort_values(["id", "start"])
    assert tagged[["id", "homonym"]].values.tolist() == [[1, RIVER.id], [1, FISH.id], [3, MONEY.id]]
