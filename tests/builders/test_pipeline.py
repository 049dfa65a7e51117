import pytest

from hwsd_resource import InputError


@pytest.mark.parametrize(
    ("key", "label", "provenance"),
    [
        ("list%2:38:01::", "tilt, as a café table does", "vote"),
        ("list%2:32:01::", "enumerate", "vote"),
        ("bass%1:05:00::", "kind of perch", "one annotator"),
        ("bass%1:13:02::", "kind of perch", "correction"),
        ("pike%1:06:01::", "toll road", "U2"),
        ("pike%1:06:02::", "a sharp point (as on the end of…", "U2"),
        ("list%1:07:00::", "a database containing an ordered array of items…", "U1"),
    ],
)
def test_each_step_of_the_pipeline(team, key, label, provenance):
    row = team.row(key)
    assert (row["label"], row["provenance"]) == (label, provenance)


def test_a_correction_rewrites_no_vote(team):
    assert team.row("bass%1:13:02::")["votes"] == [{"annotator": "cai", "headword": "low"}]


def test_a_tie_goes_to_whoever_is_most_often_with_the_majority(team):
    team.replace("annotators/ana.tsv", "06:02::\tnone", "06:02::\t1")
    team.replace("u2.tsv", "pike%1:06:02::\t2\t\t\n", "")
    assert team.row("pike%1:06:02::")["label"] == "fish"
    team.replace("annotators/ben.tsv", "38:01::\t1", "38:01::\t2")
    team.replace("annotators/ana.tsv", "32:00::\t1", "32:00::\t2")
    row = team.row("pike%1:06:02::")
    assert (row["label"], row["provenance"]) == ("weapon", "one annotator")


def test_u2_senses_can_share_a_group(team):
    team.replace("u2.tsv", "06:02::\t2", "06:02::\t1")
    assert sorted(team.homonyms("pike.n").values()) == [[1, 3], [2, 5], [4]]
    assert team.row("pike%1:06:02::")["label"] == "toll road"


def test_derived_kinds(team):
    assert team.row("nato%1:14:00::")["kind"] == "abbreviation"
    assert team.row("paris%1:15:00::")["kind"] == "name"
    assert team.row("earth%1:17:00::")["form"] == "earth"


def test_several_u2_senses_need_groups(team):
    (team.folder / "u2.tsv").unlink()
    with pytest.raises(
        InputError, match=r"2 faults\n.*ana.tsv:7: pike%1:06:01:: is one of several"
    ):
        team.build()
