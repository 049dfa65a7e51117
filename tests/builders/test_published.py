import gzip
import os
import pickle
from pathlib import Path

import pytest

from hwsd_builders.published import import_published
from hwsd_resource import InputError, Inventory


def test_importing_the_published_sample(data, run, tmp_path):
    sample, out = data / "reference" / "wn_homonyms.sample.pkl", tmp_path / "paper.parquet"
    assert (
        "154,291 entries that the file lacks"
        in run("hwsd-build", "import", sample, "--out", out).out
    )
    table = Inventory(out).load_table().dropna(subset="published_id")
    published = pickle.loads(sample.read_bytes())
    assert {
        (f"{row.lemma}.{row.pos}", row.published_id, row.synset) for row in table.itertuples()
    } == {
        (e, i, s) for e, ids in published.items() for i, synsets in ids.items() for s, _ in synsets
    }
    assert table["homonym_id"].nunique() == sum(map(len, published.values()))

    run("hwsd-build", "release", "--inventory", out, "--out", tmp_path / "release")
    for name in (
        "README.md",
        "LICENSE.txt",
        "datapackage.json",
        "inventory.json",
        "inventory.html",
    ):
        text = (tmp_path / "release" / name).read_text("utf-8")
        assert "CC-BY-NC-SA-4.0" in text
        assert "Lorenzo Proietti" in text
    for name in ("inventory.ttl.gz", "inventory.nt.gz", "inventory.xml.gz"):
        with gzip.open(tmp_path / "release" / name) as file:
            head = file.read(20_000)
        assert b"licenses/by-nc-sa/4.0" in head
        assert b"Lorenzo Proietti" in head


class Call:
    def __reduce__(self):
        return os.mkdir, ("called",)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (pickle.dumps(Call()), "names a class or a function"),
        (pickle.dumps(Call(), protocol=0), "names a class or a function"),
        (pickle.dumps({"list.v": {}})[:-3], "not plain pickled data"),
        (pickle.dumps([1]), "does not hold a dictionary"),
        (pickle.dumps({"list.v": {"a": [3]}}), "not shaped like"),
        (pickle.dumps({"list.v": {"a": [("bank.n.01", "")]}}), "no synset 'bank.n.01'"),
    ],
    ids=range(6),
)
def test_only_plain_data_is_imported(small_wordnet, tmp_path, monkeypatch, content, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "x.pkl").write_bytes(content)
    with pytest.raises(InputError, match=message):
        import_published(tmp_path / "x.pkl", small_wordnet)
    assert not (tmp_path / "called").exists()


def test_senses_that_an_imported_entry_lacks_stand_alone(small_wordnet, tmp_path):
    entries = {"list.v": {"tilt.v.h.01": [("list.v.03", ""), ("list.v.04", "")]}}
    (tmp_path / "x.pkl").write_bytes(pickle.dumps(entries))
    imported = import_published(tmp_path / "x.pkl", small_wordnet)
    verbs = [row for row in imported.table.to_pylist() if row["sense_key"].startswith("list%2")]
    assert [row["homonym_id"][-1] for row in verbs] == list("12334")
    assert (imported.entries, imported.missing_senses) == (1, 3)


@pytest.mark.usefixtures("small_snapshot")
def test_an_import_replaces_only_its_own_output(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("x.pkl").write_bytes(pickle.dumps({"list.v": {"a": [("list.v.03", "")]}}))
    Path("x.parquet").write_text("mine")
    assert "--force" in run("hwsd-build", "import", "x.pkl", status=2).err
    assert Path("x.parquet").read_text() == "mine"
    run("hwsd-build", "import", "x.pkl", "--force")
    assert run("hwsd-build", "import", "x.pkl", "--json").json()["missing_senses"] == 4
