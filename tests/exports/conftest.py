import pytest

from hwsd_exports.release import write_release
from hwsd_exports.view import View

VOICE, FISH, DEEP = "bass%1:07:01::", "bass%1:13:02::", "bass%5:00:00:low:03"


@pytest.fixture
def linked_team(team):
    """With families. Only *bass* has shares and sounds."""
    for folder in ("families", "shares"):
        (team.folder / folder).mkdir()
    rows = team.build().to_pylist()
    firsts = {row["homonym_id"]: row["sense_key"] for row in reversed(rows)}
    votes = [f"{key}\t{homonym[-1]}" for homonym, key in firsts.items()]
    team.append("families/ana.tsv", "sense_key\tfamily", *votes)
    team.append("shares/ana.tsv", "sense_key\tpercent", f"{VOICE}\t30", f"{FISH}\t70")
    team.append(
        "descriptions.tsv",
        "sense_key\tfamily_label\tpronunciation",
        f"{VOICE}\t=low & <deep>\tbeɪs",
        f"{DEEP}\t\tbeɪs",
        f"{FISH}\tthe fish\tbæs",
    )
    return team


@pytest.fixture
def linked_release(linked_team, tmp_path):
    write_release(View(linked_team.build()), tmp_path / "linked", lambda: None)
    return tmp_path / "linked"
