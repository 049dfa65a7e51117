import pytest

from hwsd_evaluation.corpora.glue import Item, read_task
from hwsd_resource import InputError


def test_a_title_is_skipped_but_no_row_above_the_header(tmp_path):
    (tmp_path / "SST-2").mkdir()
    path = tmp_path / "SST-2" / "train.tsv"
    path.write_text("My sample\nSentence\tLabel\nfine\t1\n")
    assert read_task("SST-2", tmp_path) == {"train": [Item(("fine",), 1)]}
    path.write_text("awful\t0\nsentence\tlabel\nfine\t1\n")
    with pytest.raises(InputError, match=r"train\.tsv:1: this row is above the header"):
        read_task("SST-2", tmp_path)
