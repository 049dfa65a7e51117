import json

import pytest

from hwsd_resource import homonym_of
from hwsd_resource.text import pieces

SENTENCE = "She sat on the bank and watched the bass jump."
RIVER, MONEY = (homonym_of(key) for key in ("bank%1:17:01::", "bank%1:14:00::"))
FISH = homonym_of("bass%1:05:00::")


@pytest.mark.slow
def test_tag_command(run, tmp_path, monkeypatch):
    monkeypatch.setattr(pieces, "PIECE_CHARACTERS", 200)
    book = f"🎉 {SENTENCE} They flew to Turkey. " * 12
    (tmp_path / "book.txt").write_text(book, "utf-8-sig")
    out = run("hwsd", "tag", tmp_path / "book.txt", "--kind", "word").out
    records = list(map(json.loads, out.splitlines()))
    assert [book[r["start"] : r["end"]] for r in records] == ["bank", "bass"] * 12

    lines = [
        json.dumps({"id": "=A1", "text": SENTENCE}),
        "",
        json.dumps({"text": "Mr. Bass left."}),
    ]
    (tmp_path / "texts.jsonl").write_text("\r\n".join(lines))
    options = [tmp_path / "texts.jsonl", "--min-confidence", "0.5", "--format"]
    rows = [line.split("\t")[:5] for line in run("hwsd", "tag", *options, "tsv").out.splitlines()]
    assert rows[1:] == [
        ["'=A1", "15", "19", "bank", RIVER.id],
        ["'=A1", "36", "40", "bass", FISH.id],
    ]
    assert f"on the bank[{RIVER.label}, " in run("hwsd", "tag", *options, "text").out
    refused = run("hwsd", "tag", tmp_path / "book.txt", "--input", "jsonl", status=2)
    assert "book.txt:1: expected one object" in refused.err


@pytest.mark.slow
def test_windows_text_is_tagged_or_refused(run, tmp_path):
    text = "She sat on the bank.\n\u201cThe caf\u00e9\u201d served bass.\n"
    (tmp_path / "a.txt").write_bytes(text.encode("cp1252"))
    records = map(json.loads, run("hwsd", "tag", tmp_path / "a.txt").out.splitlines())
    assert [text[r["start"] : r["end"]] for r in records] == ["bank", "bass"]
    (tmp_path / "a.txt").write_bytes(text.encode("utf-16-le"))
    refused = run("hwsd", "tag", tmp_path / "a.txt", status=2)
    assert "UTF-16 with no mark" in refused.err
    assert refused.out == ""


def test_mistakes_are_named_before_the_model_loads(run):
    assert "to tag a sentence, pipe it in" in run("hwsd", "tag", SENTENCE, status=2).err
    assert "from 0 to 1" in run("hwsd", "tag", "--min-confidence", "90", status=2).err
