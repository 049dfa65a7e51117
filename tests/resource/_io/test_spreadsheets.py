import openpyxl
import pytest

from hwsd_resource import InputError
from hwsd_resource._io.spreadsheets import read_rows

HEADER = ["sense_key", "headword", "note"]
A, B, C = "list%2:32:00::", "list%2:32:01::", "list%2:38:00::"


def votes(path):
    return [(row["sense_key"], row["headword"]) for row in read_rows(path, HEADER[:2], ["label"])]


@pytest.fixture
def text(tmp_path):
    def text(*lines):
        (tmp_path / "a.csv").write_text("\n".join(lines), "utf-8")
        return tmp_path / "a.csv"

    return text


@pytest.fixture
def workbook(tmp_path):
    def workbook(*rows, merged=(), **other_sheets):
        book = openpyxl.Workbook()
        for title, lines in {"work": rows, **other_sheets}.items():
            sheet = book.create_sheet(title)
            for line in lines:
                sheet.append(line)
        for cells in merged:
            book["work"].merge_cells(cells)
        book.save(tmp_path / "a.xlsx")
        return tmp_path / "a.xlsx"

    return workbook


@pytest.mark.parametrize(
    "title", ['"Our" sheet, v2', "Annotator:,Ana", f"All but {C}", "100% done"]
)
def test_a_title_is_skipped_and_rows_above_the_header_are_read(text, title):
    path = text(title, *[f"{A},1"] * 60, "sense_key,headword", f"{B},2")
    assert votes(path) == [*[(A, "1")] * 60, (B, "2")]


def test_a_sorted_workbook(workbook):
    assert votes(workbook(["Title"], [A, 1], HEADER, [B, 2])) == [(A, "1"), (B, "2")]


def test_rows_between_stray_quotes_are_named(text):
    with pytest.raises(InputError, match=r"a.csv:2: .*swallows the next row"):
        votes(text(",".join(HEADER), f'{A},1,"unsure', f"{B},2,", f'{C},2,5"'))


def test_a_note_may_have_several_lines(text):
    assert votes(text(",".join(HEADER), f'{A},1,"unsure,', 'but, well"')) == [(A, "1")]


@pytest.mark.parametrize("column", ["labels", "lable", "Label (optional)", "new label"])
def test_a_near_miss_of_a_column_is_named(text, column):
    with pytest.raises(
        InputError, match=r"a.csv:1: the column .* would not be read; call it label"
    ):
        votes(text(f"sense_key,headword,{column}", f"{A},1,tilt"))


def test_a_cell_merged_downwards_holds_for_each_row(workbook):
    path = workbook(["Title"], HEADER, [A, 1], [B], [C, 2], merged=["A1:C1", "B3:B4"])
    assert votes(path) == [(A, "1"), (B, "1"), (C, "2")]


def test_a_cell_merged_sideways_is_named(workbook):
    with pytest.raises(InputError, match=r":2: the headword is merged"):
        votes(workbook(["sense_key", "note", "headword"], [A, 1], merged=["B2:C2"]))


def test_a_formula_with_no_value_is_named_if_its_column_is_read(workbook):
    assert votes(workbook(HEADER, [A, 1, "=1+1"])) == [(A, "1")]
    with pytest.raises(InputError, match=r":3: the headword is a formula with no stored value"):
        votes(workbook(HEADER, [A, 1], [B, "=B2"]))


def test_only_notes_may_lack_a_header(workbook):
    legend = [["1", "the first headword"], ["none", "no headword"]]
    assert votes(workbook(HEADER, [A, 1], Notes=legend)) == [(A, "1")]
    with pytest.raises(InputError, match=r"\[Notes\]:1: this worksheet would not be read"):
        votes(workbook(HEADER, [A, 1], Notes=[[B, 2]]))
