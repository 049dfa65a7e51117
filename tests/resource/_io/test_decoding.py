import pytest
from hypothesis import given
from hypothesis import strategies as st

from hwsd_resource import InputError
from hwsd_resource._io.decoding import decode, decode_stream

ROW = "sense_key;headword;author;reason\r\nmole%1:05:00::;1;{};x\r\n"


@pytest.mark.parametrize("name", ["José", "ÉÈÀ ÇÃO", "“it\u2019s” £5", "½", "pen\xadalty\xa0µm"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_each_encoding_that_people_save_in(name, encoding):
    assert decode(ROW.format(name).encode(encoding), "f") == ROW.format(name)


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")), st.integers(1, 9))
def test_utf8_is_never_taken_for_another_wherever_it_is_cut(text, size):
    data = text.encode()
    chunks = (data[start : start + size] for start in range(0, len(data), size))
    assert "".join(decode_stream(chunks, "f")) == text


def test_windows_1252_that_shows_only_late_in_a_stream():
    assert "".join(decode_stream([b"plain\n", b"caf\xe9", b"\n"], "f")) == "plain\ncafé\n"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["She sat on the bank.", "The café"])
def test_utf16_with_no_mark_is_refused(encoding, text):
    with pytest.raises(InputError, match=r"f is not.*UTF-16"):
        decode(text.encode(encoding), "f")


def test_a_stream_that_changes_its_encoding_names_the_line():
    with pytest.raises(InputError, match="f:3"):
        list(decode_stream(["é\n".encode(), b"a\ncaf\xe9 x\n"], "f"))


@pytest.mark.parametrize("start", ["José", "it\u2019s", "\ufeffplain"])
def test_utf8_with_a_line_of_windows_1252_is_refused_and_not_garbled(start):
    with pytest.raises(InputError, match="f mixes UTF-8"):
        decode(f"{start}\n".encode() + "café\n".encode("cp1252"), "f")


def test_windows_1252_that_is_in_part_valid_utf8():
    text = "“CAFÉ” and “IRMÃ”"
    assert decode(text.encode("cp1252"), "f") == text
