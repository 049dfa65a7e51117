import csv

import pytest

from hwsd_builders.audit.stability import check_stability
from hwsd_resource import InputError, RetiredIdError
from hwsd_resource._io.spreadsheets import read_rows
from small_editions import (
    ALE,
    FISH,
    GUITAR,
    HORSE,
    NEW_LEMMA,
    TO_FISH,
    TOWN,
    VOICE,
    install,
    next_edition,
)

COLUMNS = "sense_key\tsame_word_as\tkind\tlabel\tpercent\tsounds_like"
CORRECTIONS = "sense_key\theadword\tsame_word_as\tlabel\tpercent\tauthor\treason"


def vote(team, annotator, *lines):
    (team.folder / "editions").mkdir(exist_ok=True)
    (team.folder / "editions" / f"{annotator}.tsv").write_text(
        "\n".join([COLUMNS, *lines, ""]), "utf-8"
    )


@pytest.fixture
def judged(linked_team):
    linked_team.build()
    for annotator, percent in (("ana", 10), ("ben", 30)):
        vote(
            linked_team,
            annotator,
            f"{GUITAR}\t{VOICE}",
            f"{ALE}\tnone\tname\tbrand of beer\t{percent}\t{FISH}",
            f"{TO_FISH}\t{FISH}\tword\tcatch perch",
            f"{HORSE}\tnone\tword\tanimal\t75",
            f"{TOWN}\tnone\tname\ttown\t25",
        )
    vote(linked_team, "cai", f"{GUITAR}\tnone\tword\tguitar\t5\t{VOICE}", f"{ALE}\t{FISH}")
    return linked_team


def test_the_majority_gives_homonym_family_share_and_sound(lay, judged):
    opened = lay(judged)
    placed = [opened.homonym_of(key) for key in (GUITAR, ALE, TO_FISH, HORSE, TOWN)]
    assert [(h.id, h.family, h.kind, h.label, h.pronunciation) for h in placed] == [
        ("bass.n.h.01", "bass.f.01", "word", "low voice", "be\u026as"),
        ("bass.n.h.03", "bass.f.03", "name", "brand of beer", "bæs"),
        ("bass.v.h.01", "bass.f.02", "word", "catch perch", "bæs"),
        ("zorb.n.h.01", "zorb.f.01", "word", "animal", None),
        ("zorb.n.h.02", "zorb.f.02", "name", "town", None),
    ]
    families = [(f.label, f.share) for word in ("bass", "zorb") for f in opened.get_families(word)]
    assert families[1:] == [
        ("the fish", 0.56),
        ("brand of beer", 0.2),
        ("animal", 0.75),
        ("town", 0.25),
    ]
    row = opened.load_table().set_index("sense_key").loc[GUITAR]
    assert (row["provenance"], [v["headword"] for v in row["votes"]]) == (
        "vote",
        [VOICE, VOICE, "none"],
    )


def test_a_new_word_with_half_the_use(lay, linked_team):
    vote(
        linked_team,
        "ana",
        f"{TOWN}\tnone\t\t\t50",
        f"{HORSE}\tnone\t\t\t50",
        "nato%1:14:77::\tnone\t\t\t50",
    )
    senses = [*next_edition(linked_team.wordnet)]
    senses.append({**senses[-1], "key": "nato%1:14:77::", "form": "nato", "offset": 90_000_000})
    install(senses, linked_team.folder.parent)
    opened = lay(linked_team)
    assert [f.share for word in ("nato", "zorb") for f in opened.get_families(word)] == [0.5] * 4


def test_judgements_leave_wordnet_30_as_it_was(linked_team, edition):
    before = linked_team.build()
    vote(linked_team, "ana", f"{ALE}\tnone\t\t\t5\t{FISH}", f"{GUITAR}\t{VOICE}")
    after = linked_team.build()
    assert after.equals(before)
    ledger = (linked_team.folder / "ids.tsv").read_text("utf-8")
    assert f"bass.n.h.03\t{ALE}\t" in ledger
    ((code, message),) = check_stability(before, after)
    assert code == "E112" and "the senses of later editions" in message
    linked_team.build()
    assert (linked_team.folder / "ids.tsv").read_text("utf-8") == ledger


def test_one_line_corrects_a_sense_and_only_a_new_id_is_retired(lay, judged):
    lay(judged)
    judged.append("corrections.2.tsv", CORRECTIONS, f"{ALE}\t\t{FISH}\t\t\tana\tnamed after it")
    judged.append("corrections.2.tsv", f"{GUITAR}\t\tnone\telectric guitar\t50\tana\ta clipping")
    opened = lay(judged)
    assert [opened.homonym_of(key).id[-1] for key in (VOICE, FISH, ALE, GUITAR)] == list("1224")
    assert opened.homonym_of(GUITAR).label == "electric guitar"
    assert [family.share for family in opened.get_families("bass")] == [0.15, 0.35, 0.5]
    with pytest.raises(RetiredIdError) as caught:
        opened.get_homonym("bass.n.h.03")
    assert caught.value.successors == ("bass.n.h.02",)


def test_a_corrected_sense_moves_alone(lay, team):
    vote(team, "ana", f"{GUITAR}\tnone", f"{ALE}\t{GUITAR}")
    assert lay(team).homonym_of(ALE).id == lay(team).homonym_of(GUITAR).id == "bass.n.h.03"
    team.append("corrections.2.tsv", CORRECTIONS, f"{GUITAR}\t\t{VOICE}\t\t\tana\tit is low")
    opened = lay(team)
    assert [opened.homonym_of(key).id for key in (GUITAR, ALE)] == ["bass.n.h.01", "bass.n.h.03"]


def test_a_new_sense_follows_the_sense_that_it_names(lay, team):
    vote(team, "ana", f"{GUITAR}\t{VOICE}")
    lay(team)
    team.append("corrections.2.tsv", CORRECTIONS, f"{VOICE}\tnone\t\t\t\tana\tapart")
    opened = lay(team)
    assert [sense.key for sense in opened.homonym_of(GUITAR).senses] == [VOICE, GUITAR]


def test_a_lemmas_first_sense_keeps_its_id_when_others_come(lay, linked_team):
    linked_team.append("editions.tsv", "sense_key", TOWN)
    assert lay(linked_team).homonym_of(TOWN).id == "zorb.n.h.01"
    vote(linked_team, "ana", f"{HORSE}\tnone\t\t\t40")
    opened = lay(linked_team)
    assert [opened.homonym_of(key).id for key in (TOWN, HORSE)] == ["zorb.n.h.01", "zorb.n.h.02"]
    assert [family.share for family in opened.get_families("zorb")] == [0.6, 0.4]


def test_a_judged_sense_is_found_by_its_ili_under_another_key(lay, team, tmp_path):
    vote(team, "ana", f"{GUITAR}\t{VOICE}")
    team.append("editions.tsv", "sense_key\tili", f"{GUITAR}\ti999999")
    senses = next_edition(team.wordnet)
    next(s for s in senses if s["key"] == GUITAR).update(key="bass%1:06:78::", ili="i999999")
    install(senses, tmp_path)
    assert lay(team).homonym_of("bass%1:06:78::").id == "bass.n.h.01"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"{VOICE}\tnone", "ana.tsv:2: WordNet 3.0 has"),
        ("bass%1:06\tnone", "is no sense key"),
        (f"{ALE}\tpike%1:13:00::", "a sense key of bass"),
        (f"{ALE}\t\tname\tbeer", "has no same_word_as"),
        (f"{ALE}\t{GUITAR}\n{GUITAR}\t", f"nobody has judged {GUITAR}"),
        (f"{ALE}\tnone", f"give {ALE} a sounds_like"),
    ],
)
def test_a_bad_judgement_is_explained(linked_team, line, message):
    vote(linked_team, "ana", line)
    with pytest.raises(InputError, match=message):
        linked_team.build()


def test_a_curator_fills_in_the_sheet(lay, linked_team, edition, run):
    (linked_team.folder / "editions").mkdir()
    path = linked_team.folder / "editions" / "ana.tsv"
    asking = ["hwsd-build", "sheet", "--wordnet", edition, "--annotations", linked_team.folder]
    run(*asking, "--out", path)
    with path.open(encoding="utf-8-sig") as file:
        rows = {row["sense_key"]: row for row in csv.DictReader(file, delimiter="\t")}
    assert list(rows) == [GUITAR, ALE, TO_FISH, TOWN, HORSE, NEW_LEMMA]
    assert f"[{VOICE}] (bass.n.h.01, bass.f.01)" in rows[GUITAR]["other_senses"]

    rows[GUITAR]["same_word_as"] = VOICE
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[GUITAR]), delimiter="\t")
        writer.writeheader()
        writer.writerows(rows.values())
    assert lay(linked_team).homonym_of(GUITAR).id == "bass.n.h.01"
    run(*asking, "--out", rest := linked_team.folder.parent / "rest.xlsx")
    assert [row["sense_key"] for row in read_rows(rest, ["sense_key"])] == [
        ALE,
        TO_FISH,
        TOWN,
        HORSE,
    ]


def test_disputes_are_reported_and_asked_again(judged, edition, run, tmp_path):
    report = run("hwsd-build", "agreement", "--annotations", judged.folder).out
    assert report.endswith("1 of 2 lemmas linked alike. Disputed: bass\n")
    options = ["--wordnet", edition, "--annotations", judged.folder, "--out", tmp_path / "x.tsv"]
    run("hwsd-build", "sheet", "--disputed", *options)
    votes = {
        row["sense_key"]: row["votes"]
        for row in read_rows(tmp_path / "x.tsv", ["sense_key", "votes"])
    }
    assert votes[ALE] == f"[none] ana  [none] ben  [{FISH}] cai"
