import json

import pytest

from hwsd_resource import InputError
from hwsd_resource.text import pieces
from hwsd_resource.text.pieces import Piece, read_pieces

TEXT = "She sat on the bank. " * 20 + "\u201cThe caf\u00e9\u201d served bass.\r\n" * 20


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    monkeypatch.setattr(pieces, "PIECE_CHARACTERS", 64)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_pieces_add_up_to_the_text(tmp_path, encoding):
    (tmp_path / "a.txt").write_bytes(TEXT.encode(encoding))
    found = list(read_pieces(tmp_path / "a.txt", as_records=False))
    assert "".join(piece.text for piece in found) == TEXT
    assert all(TEXT.startswith(piece.text, piece.offset) for piece in found)
    assert all(len(piece.text) <= 64 and piece.text[-1].isspace() for piece in found)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", [TEXT, "\u201cThe caf\u00e9\u201d served bass."])
def test_utf16_with_no_mark_is_refused(tmp_path, text, encoding):
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    with pytest.raises(InputError, match=r"a\.txt.*UTF-16"):
        list(read_pieces(tmp_path / "a.txt", as_records=False))


def test_a_record_without_an_id_has_its_line_number(tmp_path):
    lines = [json.dumps({"ID": "a", "Text": "One."}), "", json.dumps({"text": "Two."})]
    (tmp_path / "a.jsonl").write_text("\n".join(lines))
    found = list(read_pieces(tmp_path / "a.jsonl", as_records=True))
    assert found == [Piece("a", 0, "One."), Piece(3, 0, "Two.")]
