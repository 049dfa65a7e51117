import pytest


def test_lookup_command(run):
    assert "list.v.h.02" in run("hwsd", "lookup", "List", "--pos", "verb").out
    found = run("hwsd", "lookup", "list%2:38:01::", "plane.n.h.03", "soil.n", "--json").json()
    assert [h["id"] for h in found] == ["list.v.h.02", "plane.n.h.03", "soil.n.h.01", "soil.n.h.02"]


@pytest.mark.parametrize(
    ("word", "meant"),
    [("geese", "goose"), ("rivers", "river"), ("gave up", "give up"), ("recieve", "receive")],
)
def test_lookup_suggests(run, word, meant):
    assert f"did you mean {meant}" in run("hwsd", "lookup", word, status=1).err


def test_families_come_first_and_the_commonest_leads(run):
    lines = run("hwsd", "lookup", "soil").out.splitlines()
    assert lines[0].startswith("soil.f.02")
    assert "% of uses" in lines[0]
    assert lines[1].startswith("  soil.n.h.02  soil, noun")
    assert "/juz/, verb" in run("hwsd", "lookup", "use.f.01").out


def test_lookup_takes_synsets_and_wns_sense_ids(run):
    ids = ["oewn-09236472-n", "i85041", "oewn-bank__1.17.01..", "omw-en-bank-09213565-n"]
    found = run("hwsd", "lookup", *ids, "n02084071", "--json").json()
    assert [h["lemma"] for h in found] == [*["bank"] * 4, "dog", "domestic_dog", "canis_familiaris"]
    assert "write oewn-09236472-n" in run("hwsd", "lookup", "09236472-n", status=1).err


def test_a_lemma_that_is_also_an_inflection_says_so(run):
    assert run("hwsd", "lookup", "saw").err == "saw may also be a form of see\n"
    assert run("hwsd", "lookup", "saw", "--pos", "noun").err == ""
    assert run("hwsd", "lookup", "bass", "saw.n").err == ""


def test_pos_narrows_ids_too(run):
    found = run("hwsd", "lookup", "use.f.01", "--pos", "verb", "--json").json()
    assert {homonym["pos"] for homonym in found} == {"v"}
    assert "bank.n names no verb" in run("hwsd", "lookup", "bank.n", "--pos", "v", status=1).err


def test_a_well_formed_id_is_not_told_how_ids_look(run):
    assert run("hwsd", "lookup", "bank.n.h.99", status=1).err.endswith("id 'bank.n.h.99'\n")
