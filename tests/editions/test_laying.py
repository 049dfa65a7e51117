import pickle
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from conftest import STORED
from hwsd_cli.main import BUILD_COMMANDS, USER_COMMANDS
from hwsd_resource import InputError, Inventory, NotFoundError
from hwsd_resource.identifiers.editions import Edition
from small_editions import (
    ALE,
    FISH,
    GUITAR,
    HORSE,
    NEW_KEY,
    NEW_LEMMA,
    OLD_KEY,
    TO_FISH,
    TOWN,
    VOICE,
    install,
    next_edition,
)

FORMAT_1 = STORED / "inventory.parquet"


def provenances(inventory):
    return dict(inventory.load_table()[["sense_key", "provenance"]].to_numpy())


def test_a_sense_keeps_its_homonym_by_key_or_else_by_ili(edition):
    old, new = Inventory(FORMAT_1), Inventory(FORMAT_1, wordnet=edition)
    assert new.edition == Edition("Open English WordNet", "2031")
    before, after = old.homonym_of(VOICE), new.homonym_of(VOICE)
    assert (after.id, after.label) == (before.id, "low voice")
    assert after.senses[0].definition == f"now {before.senses[0].definition}"
    assert after.senses[0].offset == before.senses[0].offset + 7
    assert new.homonym_of(NEW_KEY).id == old.homonym_of(OLD_KEY).id == "list.v.h.02"
    assert list(new.map_senses([NEW_KEY, VOICE])) == ["list.v.h.02", before.id]
    with pytest.raises(NotFoundError, match="Open English WordNet 2031"):
        new.homonym_of(OLD_KEY)


def test_a_label_that_quotes_a_definition_quotes_the_editions(edition):
    assert Inventory(FORMAT_1, wordnet=edition).get_homonym("nan.n.h.01").label.startswith("now ")


def test_unjudged_senses_stand_alone(lay, linked_team):
    opened = lay(linked_team)
    said = provenances(opened)
    for key in (GUITAR, ALE, TO_FISH, TOWN, HORSE):
        homonym = opened.homonym_of(key)
        assert [sense.key for sense in homonym.senses] == [key]
        assert opened.get_family(homonym.family).homonyms == (homonym,)
        assert (said[key], homonym.senses[0].ili, homonym.pronunciation) == ("unjudged", None, None)
    assert [family.share for family in opened.get_families("bass")] == [0.3, 0.7, 0, 0, 0]
    assert [family.share for family in opened.get_families("zorb")] == [None, None]
    only = opened.homonym_of(NEW_LEMMA)
    assert (only.id, only.family, said[NEW_LEMMA]) == ("año+1.n.h.01", "año+1.f.01", "U1")


def test_a_provisional_id_follows_its_key_and_no_other(lay, team, small_wordnet, tmp_path):
    ids = {key: lay(team).homonym_of(key).id for key in (GUITAR, ALE)}
    assert ids[ALE] == "bass.n.h.91924442"
    install(next_edition(small_wordnet, without=[GUITAR]), tmp_path)
    opened = lay(team)
    assert opened.homonym_of(ALE).id == ids[ALE]
    with pytest.raises(NotFoundError, match="provisional"):
        opened.get_homonym(ids[GUITAR])


def test_an_edition_that_lacks_a_word(lay, linked_team, small_wordnet, tmp_path):
    fish = [s.key for s in lay(linked_team).homonym_of(FISH).senses]
    install(next_edition(small_wordnet, without=[*fish, GUITAR, ALE, TO_FISH]), tmp_path)
    opened = lay(linked_team)
    (family,) = opened.get_families("bass")
    assert (family.id, family.share) == ("bass.f.01", 1)
    assert [homonym.pronunciation for homonym in family.homonyms] == [None, None]
    with pytest.raises(NotFoundError, match="no sense in Open English WordNet 2031"):
        opened.get_homonym("bass.n.h.02")


def test_only_the_first_opening_works_or_imports_anything_heavy(edition, capfd):
    first = Inventory(FORMAT_1, wordnet=edition)
    assert "[3/3] Indexing" in capfd.readouterr().err
    code = (
        "import sys; from hwsd_resource import Inventory\n"
        f"print(Inventory({str(FORMAT_1)!r}, wordnet={edition!r}).homonym_of({NEW_KEY!r}).id)\n"
        "print({'wn', 'pyarrow', 'pandas', 'numpy'} & sys.modules.keys())"
    )
    again = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (again.stdout, again.stderr) == ("list.v.h.02\nset()\n", "")
    assert pickle.loads(pickle.dumps(first)).homonym_of(ALE) == first.homonym_of(ALE)


def test_the_cache_is_never_stale(lay, team, edition, small_wordnet, tmp_path):
    first = lay(team)
    senses = next_edition(small_wordnet)
    next(sense for sense in senses if sense["key"] == ALE)["definition"] = "a dark ale"
    install(senses, tmp_path)
    assert lay(team).homonym_of(ALE).label == "a dark ale"
    assert "a pale ale" in first.load_table()["label"].tolist()
    team.replace("dictionary.tsv", "low voice", "deep voice")
    opened = lay(team)
    assert opened.homonym_of(VOICE).label == "deep voice"
    Path(opened.path).write_bytes(b"cut")
    assert len(lay(team).load_table()) == len(senses)


def test_an_edition_needs_no_cache(edition, monkeypatch):
    monkeypatch.setenv("HWSD_CACHE", str(FORMAT_1 / "impossible"))
    assert Inventory(FORMAT_1, wordnet=edition).homonym_of(NEW_KEY).id == "list.v.h.02"


def test_a_name_without_a_version_is_the_last_one_added(edition, small_wordnet, tmp_path):
    assert Inventory(FORMAT_1, wordnet="oewn").edition.version == "2031"
    install(next_edition(small_wordnet), tmp_path, "oewn:2032+")
    assert Inventory(FORMAT_1, wordnet="oewn").edition.version == "2032+"


@pytest.mark.parametrize(
    ("named", "message"),
    [
        ("oewn:2025+", "python -m wn download oewn:2025+"),
        ("missing/dict", "there is no wordnet at"),
        ("oewn-2025.xml.gz", "with wn.add"),
        ("", "takes a lexicon"),
        (STORED, "has no data.adv"),
    ],
)
def test_a_wordnet_that_cannot_be_read_is_explained(edition, named, message):
    with pytest.raises(InputError) as caught:
        Inventory(FORMAT_1, wordnet=named)
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("version", "message"),
    [
        ("3.1", "not have the offsets"),
        ("3.0", "sense keys and offsets"),
        ("2.1", "holds WordNet 2.1"),
    ],
)
def test_files_that_are_not_princetons_are_refused(edition, tmp_path, version, message):
    files = dict.fromkeys(("data.adj", "data.verb", "data.noun"), "")
    files["data.adv"] = f"  1 WordNet {version} Copyright\n00000050 02 r 01 so 0 000 | thus\n"
    files["index.sense"] = "so%4:02:00:: 00000050 1 0\n"
    with zipfile.ZipFile(tmp_path / "dict.zip", "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    with pytest.raises(InputError, match=message):
        Inventory(FORMAT_1, wordnet=tmp_path / "dict.zip")


def test_commands_take_an_edition(edition, run, tmp_path):
    over = ["--inventory", FORMAT_1, "--wordnet", edition]
    assert "a pale ale" in run("hwsd", "lookup", "bass", *over).out
    assert (
        "Open English WordNet 2031 has no word"
        in run("hwsd", "lookup", "bazz", *over, status=1).err
    )
    assert "a striped horse" in run("hwsd", "list", *over).out
    (keys := tmp_path / "gold.key.txt").write_text(f"d0.s0.t0 {ALE}\nd0.s0.t1 {NEW_KEY}\n")
    assert "100.0" in run("hwsd-build", "score", keys, keys, *over).out
    (mine := tmp_path / "mine.tsv").write_text(f"sense_key\thomonym_id\n{TOWN}\t1\n{HORSE}\t1\n")
    assert "zorb.n   A: 1 2   B: 1 | 2" in run("hwsd-build", "compare", mine, *over).out


@pytest.mark.parametrize("program", ["hwsd", "hwsd-build"])
def test_every_command_with_an_inventory_has_a_wordnet(program, run):
    for name in USER_COMMANDS if program == "hwsd" else BUILD_COMMANDS:
        text = run(program, name, "--help").out.partition("Options:")[2]
        assert "--wordnet EDITION" in text or "--inventory PATH" not in text, name
