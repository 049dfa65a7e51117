import pytest

from hwsd_exports.release import write_release
from hwsd_exports.view import View


@pytest.fixture
def linked_release(linked_team, tmp_path):
    write_release(View(linked_team.build()), tmp_path / "linked", lambda: None)
    return tmp_path / "linked"
