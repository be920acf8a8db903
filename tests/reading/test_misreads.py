"""Files that could be read as something they do not say. Each gives the right value, or names the cause."""

import io
import zipfile
from datetime import date

import openpyxl
import pandas as pd
import pytest

from rockburst.notes import Question, UserError
from rockburst.reading.files import open_inputs
from rockburst.reading.ground.source import open_source
from rockburst.reading.input_sheet import read_input_sheet
from rockburst.reading.options import ReadOptions
from rockburst.reading.sheets import workbooks, xlsx
from rockburst.reading.sheets.sheet import sheet_of_table
from rockburst.workspace.zoning_format import restore_source, store_source
from tests.helpers import as_bytes, fault, ods, ods_row, read, workbook

MEASURED = ["sigma_theta", "sigma_c", "sigma_t", "wet"]


def inputs(data, **answers):
    options = ReadOptions(**answers)
    return read_input_sheet(open_inputs(as_bytes(data), options), options)


def asked(data, **answers):
    with pytest.raises(Question) as raised:
        inputs(data, **answers)
    return raised.value


def problems(sheet):
    return [(problem.row, problem.value, problem.note.code) for problem in sheet.reading.problems]


def changed(data, change):
    book = openpyxl.load_workbook(io.BytesIO(data))
    change(book)
    book.save(output := io.BytesIO())
    return output.getvalue()


@pytest.fixture
def loaded(monkeypatch):
    """The names of the sheets that calamine is asked to load. The far ones would end the test run, so they fail it."""
    names, real = [], workbooks.CalamineWorkbook

    class Watched:
        @classmethod
        def from_filelike(cls, stream):
            watched = cls()
            watched.book = real.from_filelike(stream)
            watched.sheets_metadata = watched.book.sheets_metadata
            return watched

        def get_sheet_by_name(self, name, **keywords):
            assert name in ("Data", "Sheet")
            names.append(name)
            return self.book.get_sheet_by_name(name, **keywords)

    monkeypatch.setattr(workbooks, "CalamineWorkbook", Watched)
    return names


def test_far_cells_on_many_sheets_are_never_loaded(loaded):
    data = fault("far-cells-on-many-sheets.xlsx")
    question = asked(data)
    assert (question.topic, question.note.values["rows"], loaded) == ("sheet", 399_001, [])
    sheet = inputs(data, sheet="Data")
    assert sheet.values.high[MEASURED].to_numpy().tolist() == [[60, 120, 7, 4]]
    assert (loaded, len(sheet.reading.sheet.others)) == (["Data"], 14)


def test_a_small_sheet_that_understates_its_size_is_measured(loaded):
    given = zipfile.ZipFile(io.BytesIO(fault("far-cells-on-many-sheets.xlsx")))
    with zipfile.ZipFile(output := io.BytesIO(), "w") as archive:
        for name in given.namelist():
            archive.writestr(name, given.read(name).replace(b"A1:AX399001", b"A1:B2"))
    assert asked(output.getvalue()).note.code == "sheet.sprawling"


def test_a_large_sheet_that_overstates_its_size_is_read(monkeypatch):
    def format_a_far_cell(book):
        book["A"]["ZZ400000"].number_format = "0.0"

    monkeypatch.setattr(xlsx, "_QUICKLY_MEASURED", 0)
    assert inputs(changed(workbook(A=[["SCF"], [0.4]]), format_a_far_cell)).values.high.scf.item() == 0.4


def test_the_sheets_of_an_ods_are_limited_together(monkeypatch):
    far = '<t:table-row t:number-rows-repeated="15000"/>' + ods_row(("x", 't:number-columns-repeated="1000"'))
    monkeypatch.setattr(workbooks, "CalamineWorkbook", None)
    with pytest.raises(UserError, match="together"):
        inputs(ods(f'{far}</t:table><t:table t:name="B">{far}'))


def test_a_hidden_sheet_is_read_only_by_name(loaded):
    question = asked(fault("hidden-sheet.xlsx"))
    assert (question.topic, question.choices, loaded) == ("column", ["Stress", "Strength", "T", "E"], ["Sheet"])


def test_a_hidden_sheet_is_offered_where_no_other_holds_a_table():
    data = changed(workbook(Cover=[], Old=[["SCF"], [0.4]]), lambda book: setattr(book["Old"], "sheet_state", "hidden"))
    assert asked(data).choices == ["Old"]
    assert inputs(data, sheet="Old").values.high.scf.item() == 0.4


def test_a_percent_cell_is_divided_once():
    assert inputs(fault("percent-cells.xlsx")).values.high.scf.tolist() == pytest.approx([0.45, 0.62, 0.8])
    assert inputs("SCF (%)\n45\n62%\n").values.high.scf.tolist() == pytest.approx([0.45, 0.62])


def test_fractions_under_a_percent_header_are_a_question():
    assert asked("SCF (%)\n0.45\n0.62\n").note.code == "unit.tiny_percent"
    assert inputs("SCF (%)\n0.45\n", units={"scf": "-"}).values.high.scf.item() == 0.45


@pytest.mark.parametrize("chunk", [2**22, 200])
def test_a_formula_with_no_value_is_a_bad_cell(monkeypatch, chunk):
    monkeypatch.setattr(xlsx, "_CHUNK", chunk)
    sheet = inputs(fault("formulas-without-values.xlsx"))
    assert problems(sheet) == [(2, "=B2/15", "value.formula"), (2, "=2+3", "value.formula")]
    assert sheet.reading.blocked.tolist() == [True, False]


def test_last_rows_of_nothing_but_formulas_do_not_vanish():
    assert problems(inputs(workbook(A=[["SCF"], [0.4], ["=A2*2"]]))) == [(3, "=A2*2", "value.formula")]


def test_tons_per_square_foot_are_converted():
    assert inputs(fault("unknown-unit.csv")).values.high.sigma_c.item() == pytest.approx(120, abs=0.1)


@pytest.mark.parametrize(
    ("header", "column"),
    [
        ("σθ,σc (kp/mm2)", "σc (kp/mm2)"),
        ("σθ,UCS/atm", "UCS/atm"),
        ("σθ,σc (m)", "σc (m)"),
        ("σθ,σc\nMPa,atm", "σc atm"),
        ("σθ,抗压强度(公斤)", "抗压强度(公斤)"),
    ],
)
def test_an_unknown_unit_is_a_question_even_in_a_chosen_column(header, column):
    data, columns = f"{header}\n60,1200\n", {"sigma_c": column}
    assert asked(data).topic == "column"
    assert asked(data, columns=columns).note.code == "unit.not_known"
    assert inputs(data, columns=columns, units={"sigma_c": "MPa"}).values.high.sigma_c.item() == 1200


@pytest.mark.parametrize("column", ["Strength", "Strength (lab)", "Strength (UCS)", "σc (saturated)", "强度(饱和)"])
def test_a_word_in_brackets_is_no_unit(column):
    assert inputs(f"σθ,{column}\n60,120\n", columns={"sigma_c": column}).values.high.sigma_c.item() == 120


def test_a_date_or_its_number_is_no_value():
    assert problems(inputs(fault("date-serial.csv"))) == [(2, "46086", "value.beyond_belief")]
    assert problems(inputs(workbook(A=[["SCF", "Wet"], [0.5, date(2026, 3, 5)]]))) == [(2, "2026-03-05", "value.date")]
    assert read("SCF,Depth,Grade\n0.5,46086,0\n").cases.depth_m.isna().item()


@pytest.mark.parametrize(
    ("site", "encoding"),
    [
        ("Größe", "cp1252"),
        ("锦屏—二级", "gbk"),
        ("Tünel Süd", "cp1252"),
        ("σc", "gbk"),
        ("K1+000～K1+100", "gbk"),
        ("K1+000—K1+100", "gbk"),
    ],
)
def test_an_encoding_is_detected(site, encoding):
    assert read(f"Site,SCF,Grade\n{site},0.5,0\n".encode(encoding)).cases.study.item() == site


@pytest.mark.parametrize(("site", "encoding"), [("Кировск", "windows-1251"), ("錦屏", "big5"), ("A–B", "cp1252")])
def test_an_encoding_can_be_named(site, encoding):
    assert read(f"Site,SCF,Grade\n{site},0.5,0\n".encode(encoding), encoding=encoding).cases.study.item() == site


@pytest.mark.parametrize("encoding", ["utf-8", "no such", "hex"])
def test_a_wrong_encoding_is_a_question(encoding):
    assert asked(fault("gbk-em-dash.csv"), encoding=encoding).topic == "encoding"


def test_the_answers_survive_in_a_workspace():
    options = ReadOptions(encoding="gb18030", best_class="VI")
    assert restore_source(store_source(open_source(fault("gbk-em-dash.csv"), options))).options == options


def test_side_by_side_blocks_are_one_table():
    cases = read(fault("two-halves.csv")).cases
    assert cases[["case_id", "sigma_theta", "grade"]].to_numpy().tolist() == [
        ["1", 21, 0],
        ["2", 47, 1],
        ["3", 71, 2],
        ["4", 113, 3],
    ]
    assert cases["Row in the file"].tolist() == ["2", "3", "2", "3"]


@pytest.mark.parametrize("last", ["20,120", "20,120,,,"])
def test_the_last_block_may_be_shorter_and_stand_apart(last):
    sheet = inputs(f"σθ,σc,,σθ,σc\n10,120,,30,120\n{last}\n")
    assert (sheet.values.high.sigma_theta.tolist(), problems(sheet)) == ([10, 20, 30], [])


def test_blocks_that_differ_are_named_as_the_cause():
    assert asked("σθ,σc,σθ,σc,Remark\n10,120,30,120,x\n").note.code == "column.rival_blocks"


def test_headers_that_lost_their_sigma_are_read():
    assert read(fault("sc-means-strength.csv")).cases[MEASURED].iloc[0].tolist() == [21, 141, 8.1, 1.7]
    table = sheet_of_table(pd.DataFrame({"sq (kPa)": [60_000], "sc": [120]}))
    assert read_input_sheet(table, ReadOptions()).values.high.sigma_theta.item() == 60


def test_sc_alone_is_the_ratio_unless_it_is_too_high():
    assert inputs("SC,BC\n0.5,15\n").values.high.scf.item() == 0.5
    assert asked("MTS,sc\n60,120\n").note.code == "column.sc_is_strength"


@pytest.mark.parametrize("other", ["Predicted intensity", "Extension", "Compressional velocity"])
def test_a_word_that_merely_contains_another_asks_nothing(other):
    assert inputs(f"σθ,σt,B1,{other}\n60,8,15,1\n").reading.unused == [other]
    assert inputs(fault("intensity-column.csv")).values.high.sigma_theta.tolist() == [21, 113]


def test_references_stand_for_sites_unless_those_are_named():
    assert set(read(fault("references-column.csv")).cases.study) >= {"Report A", "Report B", "Report C"}
    assert read("References,Site,SCF,Grade\nReport A,North,0.5,0\n").cases.study.item() == "North"


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (fault("web-page.xls"), "file.web_page"),
        (fault("word-table.docx"), "file.document"),
        (b"%PDF-1.4\n1 0 obj\n", "file.document"),
        (b'SCF,Remark\n0.5,"' + b"x" * 200_000, "file.overlong_cell"),
    ],
    ids=["web page", "Word", "PDF", "long cell"],
)
def test_a_file_of_another_kind_is_named(data, code):
    with pytest.raises(UserError) as raised:
        inputs(data)
    assert raised.value.note.code == code


def test_a_very_wide_file_is_read():
    others = [f"a_long_name_of_column_number_{number}".ljust(100, "_") for number in range(3000)]
    assert inputs(",".join([*others, "SCF"]) + "\n" + "1," * len(others) + "0.5\n").values.high.scf.item() == 0.5


@pytest.mark.parametrize("logged", ["中等(2次)", "局部轻微", "yes", "strong burst 12 May"])
def test_a_burst_logged_in_unknown_words_lifts_the_screen_in_a_sheet_to_assess(logged):
    sheet = inputs(f"σθ,σc,围岩级别,Observed\n60,150,IV,{logged}\n60,150,IV,-\n60,150,IV,无\n")
    assert sheet.has_burst.tolist() == [True, False, False]
    assert problems(sheet) == [(2, logged, "grade.unknown_observation")]
    assert (sheet.reading.unused, sheet.reading.grade_mapping[logged]) == ([], None)


def test_observed_grades_ask_nothing_where_no_ground_is_weak():
    assert inputs("σθ,σc,Observed,Rockburst\n60,150,2,II\n").reading.unused == ["Observed", "Rockburst"]


def test_a_row_of_units_may_say_that_a_column_has_none():
    cases = read("σθ,σc,Wet,Grade\nMPa,MPa,n/a,text\n60,120,5,light\n").cases
    assert cases[["wet", "grade"]].to_numpy().tolist() == [[5, 1]]


def test_a_unit_in_a_number_format_is_read():
    def in_ksi(book):
        for cell in book.active[2]:
            cell.number_format = '0.0" ksi"'

    sheet = inputs(changed(workbook(Sheet=[["σθ", "σc"], [10, 22]]), in_ksi))
    assert sheet.values.high.sigma_c.item() == pytest.approx(151.68, abs=0.01)


@pytest.mark.parametrize("data", ["σθ,σc,Unit\n10,22,ksi\n", "σθ,σc\n10,22\nNote: stresses in ksi, as tested\n"])
def test_a_unit_in_a_column_or_a_footnote_is_a_question(data):
    question = asked(data)
    assert (question.topic, question.note.values["unit"]) == ("unit", "ksi")


def test_a_column_of_mixed_units_is_refused_and_one_of_geological_units_is_not():
    with pytest.raises(UserError, match="different units"):
        inputs("σθ,σc,Unit\n10,22,ksi\n60,150,MPa\n")
    assert inputs("σθ,σc,Unit\n60,150,Pa\n60,150,Gneiss\n").values.high.sigma_c.tolist() == [150, 150]


def test_one_decimal_comma_among_points_does_not_shrink_the_thousands():
    assert asked('σθ,σc,H\n60.5,150,"1,200"\n60,150,"800,5"\n').topic == "decimal"
