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
