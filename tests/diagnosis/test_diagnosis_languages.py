import json

import pytest

from rockburst.cases import CASE_COLUMNS, fingerprint
from rockburst.language import speaking
from rockburst.presenting.diagnosis import Diagnosis
from rockburst.presenting.documents.spreadsheets import excel_csv_bytes
from rockburst.presenting.tables import case_table
from rockburst.reading.sheets.delimited import ENCODINGS
from rockburst.reading.units import UNITS
from rockburst.workspace import case_sets
from rockburst_app.cases.library import _workbook
from tests.dashboard.shown import chart_texts, open_in_chinese, shown_texts
from tests.dashboard.test_pages import open_page, sound, texts
from tests.helpers import fault, read
from tests.pseudo import english_in


def names_in(cases):
    return {*cases.source, *cases.study, *cases.case_id, "MMD"}


def on_tab(app, key, position, **state):
    for name, value in {key: app.tabs[position].label, **state}.items():
        app.session_state[name] = value
    with speaking("zh"):  # The test words the choices that it sends back.
        return sound(app.run())


def on_every_tab(app, key, **state):
    return [text for tab in range(len(app.tabs)) for text in shown_texts(on_tab(app, key, tab, **state))]


def test_the_diagnosis_page_shows_no_english_though_it_was_first_opened_in_english(workspace, cases, pseudo_language):
    english = open_page("diagnosis")
    before = texts(english.markdown)
    app = open_in_chinese("diagnosis")
    assert english_in(on_every_tab(app, "diagnosis tabs", **{"scatter matrix": True}), *names_in(cases)) == []
    assert texts(english.run().markdown) == before


def test_views_that_the_cases_cannot_give_show_no_english(workspace, pseudo_language):
    own = read(fault("scf-only-set.csv")).cases
    own = own[own.grade < 2]
    case_sets.save_set(workspace, "ours", own)
    for case_set in case_sets.list_sets(workspace)[:-1]:
        case_sets.use_set(workspace, case_set, False)
    assert english_in(on_every_tab(open_in_chinese("diagnosis"), "diagnosis tabs"), "ours", *names_in(own)) == []


def test_browsing_and_managing_sets_show_no_english(workspace, cases, pseudo_language):
    case_sets.save_set(workspace, "ours", cases[::30].assign(source=["A"] + ["B"] * 10))
    shown = on_every_tab(open_in_chinese("cases"), "cases tabs", **{"origins set 1": True, "browse limit": "wet"})
    assert english_in(shown, "ours", *names_in(cases)) == []


def test_uploading_and_saving_show_no_english(workspace, cases, pseudo_language):
    known = cases.iloc[0]
    measured = f"{known.sigma_theta},{known.sigma_c},{known.sigma_t},{known.wet}"
    rows = (
        [f"{measured},{grade}" for grade in ("无岩爆", "中等")] + ["41,133,6.2,3.3,轻微"] * 2 + ["?!,133,6.2,3.3,轻微"]
    )
    lines = ["编号,σθ,σc,σt,Wet,岩爆等级", *(f"K{number},{row}" for number, row in enumerate(rows))]
    app = on_tab(open_in_chinese("cases"), "cases tabs", 1)
    app.file_uploader[0].upload("ours.csv", "\n".join(lines).encode(), "text/csv")
    shown = shown_texts(on_tab(app, "cases tabs", 1))
    assert len(app.checkbox) == 4
    next(button for button in app.button if button.proto.type == "primary").click()
    shown += shown_texts(on_tab(app, "cases tabs", 1))
    assert case_sets.list_sets(workspace)[-1].size == 2
    assert english_in(shown, "ours.csv", "ours", *names_in(cases), *ENCODINGS, *UNITS["stress"]) == []


@pytest.mark.parametrize("by", ["source", "study"])
def test_a_diagnosis_words_its_sentences_and_figures_when_they_are_asked_for(cases, by, pseudo_language):
    diagnosis = Diagnosis(cases[::5], by)
    assert repr(diagnosis).startswith(f"Diagnosis of 63 cases, by {by}\nGrades: Of 63 cases")
    with speaking("zh"):
        figure = json.loads(diagnosis.figure("ambiguity").to_json())
        details = [detail for rows in diagnosis.quality.values() for detail in rows.detail]
        shown = [repr(diagnosis), *diagnosis.titles.values(), *details, *chart_texts(figure)]
    assert english_in(shown, *names_in(cases)) == []


def test_keys_and_figures_are_the_same_in_chinese(cases):
    diagnosis = Diagnosis(cases[::5])
    english, overlap, statistics = diagnosis.to_dict(), diagnosis.overlap, diagnosis.statistics
    with speaking("zh"):
        chinese = diagnosis.to_dict()
        assert diagnosis.overlap.equals(overlap) and diagnosis.statistics.equals(statistics)
        assert diagnosis.titles["By source"] == "按文献来源"
    assert set(diagnosis.titles) == {*english["findings"], *english["quality"]}
    assert "中位数" in chinese["findings"]["Statistics"]
    for worded in ("findings", "remarks"):
        assert list(chinese.pop(worded)) == list(english.pop(worded))
    assert chinese == english


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_downloaded_cases_upload_again_as_they_were(workspace, cases, language, kind):
    case_sets.save_set(workspace, "ours", cases, in_use=False)
    with speaking(language):
        as_csv = excel_csv_bytes(case_table(cases, digits=None))
        data = as_csv if kind == "csv" else _workbook(case_sets.find_set(workspace, 1))
    again = read(data).cases.reset_index(drop=True)
    assert list(again) == CASE_COLUMNS
    assert fingerprint(again.round(8)) == fingerprint(cases.round(8))
