"""The reader, its sentences and the templates in each language."""

import io

import pandas as pd
import pytest

import rockburst
from rockburst.chainage import Equation, Stationing, worded_place
from rockburst.columns import ANSWER, CASE
from rockburst.grades import GRADES, grade_name
from rockburst.indicators import INDICATORS
from rockburst.language import Phrase, languages, speaking
from rockburst.mechanics.opening import SHAPES
from rockburst.notes import Note, Question
from rockburst.presenting.documents.examples import (
    case_template,
    example_tunnel,
    investigation_template,
    tunnel_template,
)
from rockburst.presenting.sentences.opening import SHAPE_NAMES, shape_name
from rockburst.reading.fields import FIELDS
from rockburst.reading.grade_cells import readable_grade
from rockburst.reading.ground.editing import with_observation
from rockburst.reading.ground.openings import shape_number
from rockburst.reading.ground.table_kinds import EVERY_SHEET, File, open_zoning
from rockburst.reading.ground.tables import Investigation
from rockburst.reading.options import ReadOptions
from rockburst.reading.placing.typed import typed_stretch
from rockburst.reading.spelling import header_of, readable_header, recognise
from tests.helpers import read, workbook, zoned
from tests.pseudo import english_in

OTHERS = languages()[1:]
LONG_CHAIN = Stationing((Equation("", behind_m=1520, ahead_m=1500, at_m=1520),))


def made_in(language, template):
    with speaking(language):
        return template()


def figures(table):
    return table.select_dtypes(["number", "bool"])


def codes(notes):
    return [note.code for note in notes]


@pytest.mark.parametrize("language", OTHERS)
@pytest.mark.parametrize("template", [example_tunnel, tunnel_template, investigation_template])
def test_an_example_gives_the_same_zoning_in_every_language(tmp_path, template, language):
    def zoning_in(each):
        (path := tmp_path / each).write_bytes(made_in(each, template))
        return rockburst.zone(path, azimuth=80)._issued.zoning

    english, other = zoning_in("en"), zoning_in(language)
    assert not set(other.sections.lithology) & set(english.sections.lithology)
    assert figures(other.sections).equals(figures(english.sections))
    assert other.sections.label.equals(english.sections.label)
    assert other.sections.notes.map(codes).equals(english.sections.notes.map(codes))
    assert (other.totals, codes(other.notices)) == (english.totals, codes(english.notices))


@pytest.mark.parametrize("language", OTHERS)
def test_the_case_template_gives_the_same_cases_in_every_language(language):
    english, other = (read(made_in(each, case_template)) for each in ("en", language))
    assert figures(other.cases).equals(figures(english.cases))
    assert other.reading.columns.keys() == english.reading.columns.keys()
    assert (other.reading.unused, other.reading.problems) == ([], ())


def template_texts():
    texts = example_tunnel().decode().splitlines()
    for template in (tunnel_template, investigation_template, case_template):
        for name, table in pd.read_excel(io.BytesIO(template()), None, engine="calamine").items():
            texts += [name, *table.columns, *table.stack().dropna()]
    return texts


def test_no_english_is_left_in_the_chinese_templates():
    with speaking("zh"):
        assert english_in(template_texts()) == []
        assert example_tunnel().decode().startswith("虚构示例")


def test_templates_titles_and_places_go_through_the_catalogue(pseudo_language):
    notes = [
        Note("column.missing", key="rock_class"),
        Note("opening.needs_size", shape="horseshoe"),
        Note("override.off_tunnel", place=LONG_CHAIN.stretch("", 1530, 2020)),
    ]
    with speaking("zh"):
        titles = [field.title for key, field in FIELDS.items() if field.label != key]
        assert english_in([*template_texts(), *titles, *map(shape_name, SHAPE_NAMES), *notes]) == []


def test_a_word_that_the_reader_would_not_know_is_written_in_english(monkeypatch):
    monkeypatch.setattr("rockburst.language.looked_up", lambda message, context="": "Gestein")
    assert (readable_header(Phrase("Lithology")), header_of("line")) == ("Lithology", "Line")
    assert readable_grade(3) == "strong"


def test_the_chinese_names_of_fields_are_read_as_those_fields():
    with speaking("zh"):
        named = [(field.title, key) for key, field in FIELDS.items()]
        for key, indicator in INDICATORS.items():
            named += [(str(indicator.name), key), (indicator.label, key)]
        named += [(CASE[key].header, key) for key in ("case_id", "source", "study", "grade")]
        shapes = [shape_number(shape_name(shape)) for shape in SHAPES if shape != "outline"]
        grades = [grade_name(grade) for grade in range(len(GRADES))]
    named += {"竖向应力": "sigma_v", "侧压力系数": "k", "岩体完整性系数": "kv", "最大水平主应力": "sigma_h_max"}.items()
    assert [(header, recognise(header, tuple(FIELDS))) for header, _ in named] == named
    assert shapes == list(range(5))
    assert read("σθ,σc,实测等级\n" + "".join(f"50,120,{name}\n" for name in grades)).cases.grade.tolist() == [
        0,
        1,
        2,
        3,
    ]


@pytest.mark.parametrize("header", ["预测等级", "采用等级", "预测岩爆等级", "岩爆等级（预测）", "可能范围上限"])
def test_a_grade_that_was_not_observed_is_not_taken_for_one(assessor, header):
    with pytest.raises(Question) as asked:
        read(f"σθ,σc,{header}\n50,120,中等\n")
    assert (asked.value.note.code, asked.value.subject) == ("column.missing", "grade")
    zoning = zoned(assessor, f"桩号,σθ,σc,{header}\nK1+000~K1+100,50,120,强烈\n")
    assert Note("unused.columns", names=[header]) in zoning.notices


@pytest.mark.parametrize("language", OTHERS)
def test_the_headers_of_an_answer_name_the_same_fields_in_every_language(language):
    def named():
        return [recognise(column.header, tuple(FIELDS)) for column in ANSWER.values()]

    assert made_in(language, named) == named()


@pytest.mark.parametrize(
    ("label", "chinese"),
    [
        ("K1+510 (pass 2) to K2+000", "K1+510（第 2 次）～K2+000"),
        ("Adit to shaft K0+005.5 to Adit to shaft K0+100", "Adit to shaft K0+005.5～Adit to shaft K0+100"),
        ("-20 m to K0+050", "-20 m～K0+050"),
        ("ZK1+510 (pass 1)", "ZK1+510（第 1 次）"),
        ("K1+000 to K2+000 (1, 2)", "K1+000 to K2+000 (1, 2)"),
    ],
)
def test_a_label_is_worded_only_when_it_is_shown(label, chinese):
    assert worded_place(label) == label
    with speaking("zh"):
        assert worded_place(label) == chinese


def test_a_stretch_as_it_is_shown_in_chinese_reads_back(assessor):
    with speaking("zh"):
        label = LONG_CHAIN.stretch("", 1530, 2020)
        shown = worded_place(label)
    assert label == "K1+510 (pass 2) to K2+000"
    assert typed_stretch(shown, LONG_CHAIN, [""]) == ("", 1530, 2020)
    sheet = f"桩号,σθ,σc\nK1+000～K1+400,50,120\nK1+520=K1+500,,\n{shown},50,120\n"
    assert zoned(assessor, sheet).sections.label.iloc[-1] == label


@pytest.mark.parametrize(("first", "second"), [("zh", "en"), ("en", "zh")])
def test_observations_typed_in_two_languages_share_a_table(first, second):
    tables = Investigation()
    for language, start, grade in [(first, 0, 1), (first, 100, 1), (second, 100, 3)]:
        with speaking(language):
            tables = with_observation(tables, Stationing(), "", start, start + 50, grade)
    (table,) = tables.tables
    assert [recognise(header, tuple(FIELDS)) for header in table.sheet.table] == ["start", "end", "grade"]
    cells = "".join(f"50,120,{cell}\n" for cell in table.sheet.table.iloc[:, 2])
    assert read(f"σθ,σc,Observed grade\n{cells}").cases.grade.tolist() == [1, 3]


def test_sheets_taken_as_lines_in_chinese_are_read_in_english():
    rows = [["起点桩号", "终点桩号", "岩性"], ["K0+000", "K0+100", "砂岩"]]
    file = File("双洞", workbook(左线地质分段=rows, 右线地质分段=rows))
    with speaking("zh"):
        tables = open_zoning(file, ReadOptions(sheet=EVERY_SHEET)).tables
    assert [table.sheet.table[table.options.columns["line"]].iloc[0] for table in tables] == ["左线", "右线"]
