import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from hwsd_resource import InputError
from hwsd_resource._io.atomic import replacing_folder
from hwsd_resource._io.outputs import Outputs

posix_only = pytest.mark.skipif(os.name != "posix", reason="modes and pipes are POSIX's")


def write(path, text, command="predict", force=False):
    with Outputs(command, force).writing(path) as draft:
        draft.write_text(text)


def test_a_command_replaces_its_own_output_only(tmp_path):
    write(path := tmp_path / "answers.txt", "one")
    write(path, "two")
    with pytest.raises(InputError, match="`split` did not write it"):
        write(path, "three", "split")
    assert path.read_text() == "two"


def test_an_edited_or_foreign_file_needs_force(tmp_path):
    write(edited := tmp_path / "answers.txt", "one")
    edited.write_text("mine")
    (foreign := tmp_path / "notes.txt").write_text("mine")
    for path, reason in ((edited, "has been edited"), (foreign, "did not write it")):
        with pytest.raises(InputError, match=f"{reason}.*--force"):
            write(path, "two")
        assert path.read_text() == "mine"
        write(path, "two", force=True)
        write(path, "three")
        assert path.read_text() == "three"


def test_a_file_that_is_saved_during_the_work_is_kept(tmp_path):
    path = tmp_path / "answers.txt"
    with pytest.raises(InputError), Outputs("predict").writing(path) as draft:
        draft.write_text("ours")
        path.write_text("mine")
    assert path.read_text() == "mine"


@posix_only
def test_modes_are_kept(tmp_path):
    write(path := tmp_path / "out" / "answers.txt", "one")
    path.chmod(0o640)
    path.parent.chmod(0o750)
    write(path, "two")
    with replacing_folder(path.parent, lambda _: None) as draft:
        (draft / path.name).write_text("three")
    assert [stat.S_IMODE(p.stat().st_mode) for p in (path, path.parent)] == [0o640, 0o750]


@posix_only
def test_a_pipe_is_written_through(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor(1) as pool:
        received = pool.submit(pipe.read_text)
        write(pipe, "one")
        assert received.result(10) == "one"
    assert list(tmp_path.iterdir()) == [pipe]


@posix_only
def test_standard_output_is_appended_to(tmp_path):
    (log := tmp_path / "log").write_text("before ")
    code = (
        "from hwsd_resource._io.outputs import Outputs\n"
        "with Outputs('x').writing('/dev/stdout') as draft: draft.write_text('after')"
    )
    with log.open("a") as stream:
        subprocess.run([sys.executable, "-c", code], stdout=stream, check=True)
    assert log.read_text() == "before after"


def test_a_file_in_place_of_the_folder_is_refused_before_the_work(tmp_path):
    (tmp_path / "out").write_text("mine")
    with pytest.raises(InputError, match="out is a file; name a folder"):
        Outputs("split", force=True).check(tmp_path / "out" / "deeper" / "test.parquet")
