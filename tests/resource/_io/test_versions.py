import pytest

from hwsd_resource import InputError
from hwsd_resource._io.versions import StoredFormat

FORMAT = StoredFormat(4, "v", {1: lambda d: {"b": d["a"]}, 3: lambda d: {"c": d["b"] + 1}})


@pytest.mark.parametrize("stored", [{"v": 1, "a": 1}, {"v": 2, "b": 1}, {"v": 4, "c": 2}])
def test_each_version_goes_through_the_later_upgrades(stored):
    assert FORMAT.upgraded(stored, "f") == {"v": 4, "c": 2}


@pytest.mark.parametrize(
    ("version", "message"), [(5, "upgrade"), (0, "no valid"), ("x", "no valid")]
)
def test_versions_that_cannot_be_read(version, message):
    with pytest.raises(InputError, match=message):
        FORMAT.upgraded({"v": version}, "f")
