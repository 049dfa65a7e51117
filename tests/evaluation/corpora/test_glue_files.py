import huggingface_hub
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from hwsd_evaluation.corpora.glue import TASKS, Item, read_task
from hwsd_resource import InputError


def test_a_title_is_skipped_but_no_row_above_the_header(tmp_path):
    (tmp_path / "SST-2").mkdir()
    path = tmp_path / "SST-2" / "train.tsv"
    path.write_text("My sample\nSentence\tLabel\nfine\t1\n")
    assert read_task("SST-2", tmp_path) == {"train": [Item(("fine",), 1)]}
    path.write_text("awful\t0\nsentence\tlabel\nfine\t1\n")
    with pytest.raises(InputError, match=r"train\.tsv:1: this row is above the header"):
        read_task("SST-2", tmp_path)


def test_the_original_files_are_read_whole(data):
    sizes = {name: list(map(len, read_task(name, data / "glue").values())) for name in TASKS}
    assert sizes == {
        **{"CoLA": [8551, 1043], "MRPC": [3667, 408], "RTE": [2490, 277], "STS-B": [5749, 1500]},
        **{"SST-2": [500, 872], "QQP": [160, 160], "MNLI": [240, 240], "QNLI": [500]},
    }


def test_a_file_as_people_save_it(tmp_path):
    (tmp_path / "rte").mkdir()
    path = tmp_path / "rte" / "Train.TSV"
    text = 'My copy\r\n\r\nLabel\tSentence 1\tSentence2\r\nEntailment\t"A\tnan\r\n\t\t\r\n'
    path.write_bytes(text.encode("utf-16"))
    assert read_task("RTE", tmp_path) == {"train": [Item(('"A', "nan"), 0)]}
    path.write_text(text.replace('"A', '"""A"", B"'), newline="")
    assert read_task("RTE", tmp_path) == {"train": [Item(('"A", B', "nan"), 0)]}
    path.write_text(text.replace("Entailment", "yes"), newline="")
    with pytest.raises(InputError, match=r"Train\.TSV:4: .* should be entailment or not_entail"):
        read_task("RTE", tmp_path)
    path.write_text(text.replace("\t", ","))
    with pytest.raises(InputError, match="separated by tabs"):
        read_task("RTE", tmp_path)


def test_the_hubs_layout(tmp_path, monkeypatch):
    (tmp_path / "mnli").mkdir()
    for label, part in enumerate(["train", "validation_matched", "validation_mismatched"]):
        table = pa.table({"premise": ["p"], "hypothesis": ["h"], "label": [label], "idx": [0]})
        pq.write_table(table, tmp_path / "mnli" / f"{part}-00000-of-00001.parquet")

    def download(repository, file, repo_type):
        assert (repository, repo_type) == ("nyu-mll/glue", "dataset")
        return (tmp_path / file).resolve(strict=True)

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    parts = ["train", "dev_matched", "dev_mismatched"]
    assert read_task("MNLI", None) == {p: [Item(("p", "h"), n)] for n, p in enumerate(parts)}
    with pytest.raises(InputError, match="--data"):
        read_task("RTE", None)
