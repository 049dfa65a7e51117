import pytest

from hwsd_evaluation.corpora.key_files import read_keys
from hwsd_resource import InputError
from small_corpora import KEYS, LEAN, NAME


def test_key_files_as_people_save_them(tmp_path):
    saved = "My system\r\nid;keys\r\n\r\n" + KEYS.replace(" ", ";").replace("\n", ";;\r\n")
    (tmp_path / "k.csv").write_bytes(saved.encode("utf-8-sig"))
    assert {name: answer.keys for name, answer in read_keys(tmp_path / "k.csv").items()} == {
        "t0": ("list%2:32:00::", "list%2:41:00::"),
        "t1": ("earth%1:17:02::",),
    }


def test_an_unknown_first_answer_is_no_title(tmp_path):
    (tmp_path / "k.txt").write_text("t9 nonsense\n" + KEYS)
    assert read_keys(tmp_path / "k.txt")["t9"].keys == ("nonsense",)


def weights_in(tmp_path, text):
    (tmp_path / "k.txt").write_text(text)
    return {id: line.weighted for id, line in read_keys(tmp_path / "k.txt").items()}


@pytest.mark.parametrize(
    "line",
    [
        "t0 {a} 0.75 {b} 0.25",
        "t0 {a}/0.75 {b}/.25 !! a comment",
        "t0\t{a}\t{b}\t7.5e-1\t0.25 # a comment",
        "t0,0.75,{a},0.25,{b}",
        "t0;{a};0,75;{b};0,25",
        "t0 {a}/0.5 {b}/0.25 {a}/0.25 list%2:41:00::/0",
        "list.v t0 {a}/0.75 {b}/0.25",
    ],
)
def test_weights(tmp_path, line):
    assert weights_in(tmp_path, line.format(a=NAME, b=LEAN)) == {"t0": {NAME: 0.75, LEAN: 0.25}}


@pytest.mark.parametrize("key", ["9/11%1:28:00::", "9/11.n.h.01", "team:9/11.n.h.01"])
@pytest.mark.parametrize("confidence", ["", " 0.97", "/0.97", " 97%", " -3.2", " 0", " nan"])
def test_a_lone_answer_has_all_the_weight(tmp_path, key, confidence):
    assert weights_in(tmp_path, f"7 {key}{confidence}") == {"7": {key: 1}}


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ("{a}/0.7 {b}", "give each a weight"),
        ("{a} 0.7 {b}", "give each a weight"),
        ("{a} -1 {b} -2", "negative"),
        ("{a} 0 {b} 0", "not all 0"),
        ("{a} 1 {b} nan", "weights share"),
    ],
)
def test_weights_that_cannot_share_the_credit(tmp_path, answers, message):
    with pytest.raises(InputError, match=f"k.txt:1: .*{message}"):
        weights_in(tmp_path, "t0 " + answers.format(a=NAME, b=LEAN))


@pytest.mark.parametrize(
    ("first", "id"),
    [
        ("list.v", "list.v.bnc.001"),
        ("list.v", "17"),
        ("list", "list.40001"),
        ("list-v", "700001"),
        ("d00", "d00.s00.t01"),
    ],
)
def test_sensevals_first_column_is_not_the_id(tmp_path, first, id):
    text = f"{first} {id} {NAME}\n{first} {id}2 U\n{first} {id}3 {LEAN}\n"
    assert weights_in(tmp_path, text) == {id: {NAME: 1}, f"{id}2": {"U": 1}, f"{id}3": {LEAN: 1}}
