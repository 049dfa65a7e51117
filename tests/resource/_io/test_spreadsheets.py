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


def test_a_title_that_was_sorted_in_among_the_rows_is_skipped(text):
    assert votes(text(f"{A},1", "My votes", "sense_key,headword")) == [(A, "1")]


def test_a_row_above_the_header_with_a_synset_for_its_key_is_kept(text):
    assert votes(text("list.v.01,1", "sense_key,headword")) == [("list.v.01", "1")]


@pytest.mark.parametrize("again", ["\ufeffsense_key,headword", "Sense key,Headword,"])
def test_files_joined_end_to_end(text, again):
    assert votes(text("sense_key,headword", f"{A},1", again, f"{B},2")) == [(A, "1"), (B, "2")]


def test_formulas_with_no_value_are_named_outside_the_table_too(workbook):
    formulas = ["=A3", "=B3"]
    with pytest.raises(InputError, match=r":1: the sense_key is a formula"):
        votes(workbook(formulas, HEADER, [A, 1]))
    with pytest.raises(InputError, match=r"\[more\]:1: this worksheet would not be read"):
        votes(workbook(HEADER, [A, 1], more=[formulas]))


@pytest.mark.parametrize("row", [f"0,{A},1,{B},2", f"0,{A},,2,"])
def test_data_in_a_column_with_no_heading_is_named(text, row):
    header = ",sense_key,headword,,"
    assert votes(text(header, f"0,{A},,unsure,", f"1,{B},1,2,")) == [(A, ""), (B, "1")]
    with pytest.raises(InputError, match=r"a.csv:2: .* its column has no heading"):
        votes(text(header, row))


def test_a_cell_beyond_the_last_column_that_is_read_is_named(workbook):
    with pytest.raises(InputError, match=r":2 is over the limit of 200 columns"):
        votes(workbook(HEADER, [*[None] * 200, A, 1]))
