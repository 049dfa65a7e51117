import pyarrow as pa
import pytest

from hwsd_builders.wordnets.id_tables import later_keys, one_to_one, read_cili
from hwsd_resource import InputError
from hwsd_resource.editions.reading import Wordnet
from hwsd_resource.identifiers.editions import OEWN, WORDNET_30, WORDNET_31, Edition
from hwsd_resource.identifiers.ili_map import ili_map


def test_oewn_decides_between_ilis_that_share_a_synset(tmp_path):
    offsets = ["00000010-a", "00000010-s", "00000020-n", "00000020-n"]
    (tmp_path / "map").write_text("".join(f"i{n}\t{o}\n" for n, o in enumerate(offsets, 1)))
    oewn = pa.table({"pos": ["a", "a", "n"], "offset": [10, 11, 30], "ili": ["i2", "i1", None]})
    found = one_to_one(read_cili(tmp_path / "map"), oewn)
    assert found == {("a", 10): "i2", ("a", 11): "i1", ("n", 20): "i3"}


def test_another_file_is_no_map(tmp_path):
    (tmp_path / "map").write_text("i1\t00001740-a\ni2 able\n")
    with pytest.raises(InputError, match="map:2: expected an ILI"):
        read_cili(tmp_path / "map")


def test_later_keys_are_marked_by_edition():
    editions = [
        Wordnet(WORDNET_31, pa.table({"sense_key": ["old", "b"]})),
        Wordnet(Edition(OEWN, "2024"), pa.table({"sense_key": ["b", "a"]})),
    ]
    table = later_keys(editions, pa.table({"sense_key": ["old"]}))
    assert table == b"sense_key\tWordNet 3.1\tOpen English WordNet 2024\na\t\tx\nb\tx\tx\n"


@pytest.mark.slow
def test_the_bundled_table_is_cilis(data):
    of_30, of_31 = (read_cili(data / "wordnet" / f"ili-map-pwn{v}.tab.xz") for v in (30, 31))
    assert dict(ili_map(WORDNET_30)) == of_30
    mended = dict(ili_map(WORDNET_31)).items() - of_31.items()
    assert len(mended) == 23
