import hashlib
import http.server
import threading
import zipfile
from functools import partial

import pandas as pd
import pytest

from conftest import TEAM
from hwsd_evaluation.corpora import downloads, split
from hwsd_evaluation.corpora.catalogue import Catalogue
from hwsd_evaluation.corpora.corpus import Corpus, Instance, Sentence, counts
from hwsd_evaluation.corpora.key_files import read_keys
from hwsd_evaluation.scoring.scores import score
from hwsd_resource import InputError
from hwsd_resource.text.passages import locate

XML = """<?xml version="1.0" encoding="UTF-8"?>
<corpus lang="en"><text id="d0"><sentence id="d0.s0">
<wf lemma="r&amp;d" pos="NOUN">R&amp;D &lt;b&gt;</wf>
<instance id="t0" lemma="list" pos="VERB">lists</instance>
<instance id="t1" lemma="earth" pos="NOUN">Earth</instance>
</sentence></text></corpus>"""
KEYS = "t0 list%2:32:00:: list%2:41:00::\nt1 earth%1:17:02::\n"
SEMCOR = """<contextfile><context><s snum="1">
<wf pos="DT">The</wf>
<wf pos="VB" lemma="list" wnsn="3;4" lexsn="2:38:01::;2:38:00::">listed</wf>
<wf pos="JJ" lemma="bass" wnsn="1" lexsn="5:00:00:stale:00">bass</wf>
<wf pos="NN" lemma="list" wnsn="0" lexsn="1:99:00::">check_list</wf><punc>.</punc>
</s><s snum="2"><wf pos="UH">Oh</wf></s></context></contextfile>"""


@pytest.fixture
def small(tmp_path):
    (tmp_path / "my.data.xml").write_text(XML)
    (tmp_path / "my.gold.key.txt").write_text(KEYS)
    return tmp_path / "my.data.xml"


@pytest.fixture(scope="module")
def library(lexicon, data):
    return Catalogue(lexicon, data / "corpora")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("semcor", (226_036, 187_911, 36_298, 22_436)),
        ("semeval2007", (455, 429, 120, 330)),
        ("ALL_NEW", (4917, 4917, 951, 1810)),
    ],
)
def test_the_papers_counts(library, name, expected):
    found = counts(library.corpus(name), library.lexicon)
    assert (
        tuple(found[n] for n in ("instances", "fine_ambiguous", "sentences", "entries")) == expected
    )


def test_wordnets_examples(lexicon):
    assert 47_000 < len(Catalogue(lexicon, None).corpus("examples").instances) < 48_000


@pytest.mark.parametrize(
    ("text", "lemmas", "pos", "target"),
    [
        ("The geese flew", ["goose"], "n", "geese"),
        ("She gave up, at last", ["give", "give_up"], "v", "gave up"),
        ("She gave the idea up", ["give_up"], "v", "gave"),
        ("a well known fact", ["well-known"], "a", "well known"),
        ("the bank's door", ["bank"], "n", "bank"),
        ("the banker", ["bank"], "n", None),
    ],
)
def test_locating_a_target(text, lemmas, pos, target):
    found = locate(text, lemmas, pos)
    assert (found and found.words[found.position]) == target


def test_semcor_as_a_zip_or_a_folder(lexicon, tmp_path):
    with zipfile.ZipFile(tmp_path / "s.zip", "w") as archive:
        archive.writestr("semcor/brown1/tagfiles/br-x.xml", SEMCOR)
    zipfile.ZipFile(tmp_path / "s.zip").extractall(tmp_path / "folder")
    zipped, unzipped = (
        Catalogue(lexicon, None).corpus(str(tmp_path / n)) for n in ("s.zip", "folder")
    )
    assert zipped == unzipped
    assert [s.words for s in zipped.sentences] == [("The", "listed", "bass", "check list", ".")]
    assert [i.gold for i in zipped.instances] == [
        ("list%2:38:01::", "list%2:38:00::"),
        ("bass%5:00:00:low:03",),
    ]


def test_the_frozen_split(library):
    train, dev, test = map(library.corpus, ("train", "dev", "test"))
    assert (len(dev.sentences), len(test.sentences)) == (900, 1800)

    def letters(sentence):
        return "".join(filter(str.isalnum, "".join(sentence.words).lower()))

    held_out = [dev, test, *map(library.corpus, ("semeval2007", "ALL_NEW"))]
    assert not {letters(s) for c in held_out for s in c.sentences} & set(
        map(letters, train.sentences)
    )
    assert len(train.sentences) > 80_000


def test_a_passage_takes_the_sentences_it_contains_out_of_training():
    def corpus(*texts):
        return Corpus("", [Sentence(text, tuple(text.split()), (), (), ()) for text in texts])

    long = "The whole of this rather long test sentence is quoted in training"
    train = corpus("It's a bank .", "He ran", "Untouched", f"She said : {long}")
    kept = split.without_leaks(train, [corpus("It 's a BANK ! He ran off", long)])
    assert [sentence.id for sentence in kept.sentences] == ["Untouched"]


def test_remapping_and_reading_back(small, run, tmp_path, lexicon):
    out = tmp_path / "out"
    figures = run("hwsd-build", "remap", small, "--out", out, "--json").json()
    assert (figures["instances"], figures["sentences"], figures["fine_ambiguous"]) == (2, 1, 2)
    assert read_keys(out / "my.gold.key.txt")["t0"].keys == ("list.v.h.01",)
    row = pd.read_parquet(out / "my.parquet").iloc[0]
    assert (list(row.candidates), row.tokens[row.position]) == (
        ["list.v.h.01", "list.v.h.02"],
        "lists",
    )
    assert Catalogue(lexicon, None).corpus(str(out)) == Catalogue(lexicon, None).corpus(str(small))

    gold = out / "my.gold.key.txt"
    report = run("hwsd-build", "score", gold, gold, "--json").json()
    assert (report["homonym"]["f1"], report["fine"]["f1"]) == (100, None)
    other = ["--inventory", TEAM.parent / "inventory.parquet"]
    assert "another inventory" in run("hwsd-build", "score", gold, gold, *other, status=2).err
    assert "not a remapped" in run("hwsd-build", "remap", small, "--out", tmp_path, status=2).err
    assert (tmp_path / "my.gold.key.txt").read_text() == KEYS


@pytest.mark.parametrize(
    ("xml", "keys", "message"),
    [
        (XML[:-9], KEYS, r"my.data.xml:6: not well-formed"),
        (XML, "t0 list%2:32:00::", r"my.data.xml:5: .*no line for t1"),
        (XML, KEYS + "t2 list%2:32:00::", r"my.gold.key.txt:3: .*no instance t2"),
        (XML, KEYS + "t0 list%2:32:00::", r"my.gold.key.txt:3: t0 has other answers"),
        (XML, KEYS.replace("17:02", "99:00"), r"unknown sense key .*my.gold.key.txt:2"),
        (XML.replace("t1", "t0"), KEYS, r"missing or repeated"),
        (
            '<!DOCTYPE c [<!ENTITY a "aaaa">]><corpus>&a;</corpus>',
            KEYS,
            "entities are not accepted",
        ),
        ("<a>" * 10**5, KEYS, "nest over"),
    ],
    ids=range(8),
)
def test_bad_corpora(small, lexicon, xml, keys, message):
    small.write_text(xml)
    small.with_name("my.gold.key.txt").write_text(keys)
    with pytest.raises(InputError, match=message):
        Catalogue(lexicon, None).corpus(str(small))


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


def test_downloads_are_checked_on_every_use(small, tmp_path, monkeypatch):
    handler = partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    server = http.server.HTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    hashes = {"my/my.data.xml": hashlib.sha256(small.read_bytes()).hexdigest()}
    monkeypatch.setitem(
        downloads.SOURCES, "my", (f"http://127.0.0.1:{server.server_port}/", hashes)
    )
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    try:
        fetched = downloads.locate_corpus("my", None)
        fetched.write_text("damaged")
        assert downloads.locate_corpus("my", None).read_text() == XML
        fetched.unlink()
        small.write_text("changed at the source")
        with pytest.raises(InputError, match=r"hash is wrong.*--data"):
            downloads.locate_corpus("my", None)
        assert not fetched.exists()
    finally:
        server.shutdown()
        server.server_close()


def test_the_download_hashes_are_those_of_the_known_files(data):
    for name in ("semeval2007", "ALL", "ALL_NEW"):
        for path, digest in downloads.SOURCES[name][1].items():
            assert hashlib.sha256((data / "corpora" / path).read_bytes()).hexdigest() == digest


def test_scores_worked_out_by_hand(lexicon):
    instances = [Instance(name, 0, "list.v", ("list%2:32:00::",)) for name in "abcd"]
    instances.append(Instance("e", 0, "abbey.n", ("abbey%1:06:00::",)))
    answers = {
        "a": ["list%2:32:00::", "list%2:38:00::"],  # half right at both levels
        "b": ["list%2:41:00::"],  # the right homonym
        "c": ["nonsense"],
        "e": ["abbey%1:06:00::"],
        "z": ["list%2:32:00::"],
    }
    report = score(instances, answers, lexicon)
    assert [
        (report[n]["precision"], report[n]["recall"]) for n in ("fine", "homonym", "ambiguous")
    ] == [
        (37.5, 30),
        (62.5, 50),
        (50, 37.5),
    ]
    assert report["fine"]["f1"] == pytest.approx(100 / 3, abs=1e-3)
    assert (report["unknown_keys"], report["unknown_ids"]) == (["nonsense"], ["z"])


@pytest.mark.parametrize(
    ("system", "corpus", "f1"),
    [
        ("esc", "ALL_NEW", 81.6),
        ("bem", "ALL_NEW", 79.5),
        ("glossbert", "ALL_NEW", 77.4),
        ("first-sense", "ALL", 65.2),
        ("mfs-partial", "ALL", 64.8),
    ],
)
def test_published_scores(data, run, system, corpus, f1):
    (gold,) = (data / "corpora" / corpus).glob("*.gold.key.txt")
    predicted = data / "corpora" / "predictions" / f"{system}.{corpus}.key.txt"
    fine = run("hwsd-build", "score", gold, predicted, "--json").json()["fine"]
    assert round(fine["f1"], 1) == f1
    assert fine["interval"][0] < f1 < fine["interval"][1]
