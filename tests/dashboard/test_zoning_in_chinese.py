"""The zoning page in another language, and work that passes from one language to the other."""

import io
from dataclasses import replace
from datetime import date

import pandas as pd
import pytest

import rockburst
from rockburst.cases import bundled_cases
from rockburst.chainage import worded_place
from rockburst.language import Phrase, speaking
from rockburst.reading.ground.editing import Edit
from rockburst.reading.sheets.delimited import ENCODINGS
from rockburst.workspace import drafts
from rockburst.workspace.driven import load_record
from rockburst.workspace.zoning_format import store_issued
from rockburst.workspace.zonings import load_zoning
from rockburst.zoning.changes import compare
from rockburst.zoning.scenarios import UNNAMED
from rockburst.zoning.sensitivity import starting_variations
from rockburst_app.zoning import hand_in, uncertainty
from tests.dashboard.shown import open_in_chinese, shown_texts
from tests.dashboard.test_pages import labelled, open_page, press, sound
from tests.fonts import needs_font
from tests.pseudo import english_in
from tests.workspace.test_revisions import SHEET, refusal, saved

MINE = {"x": [1, 2, 3], "y": 0, "z": [0, 10, None], "sigma_theta": [4, 200, 50], "sigma_c": 150}
# Authors, sources of cases, encodings, units and the components of a tensor are written alike in every language.
NAMES = [
    *("English", "Barton", "Russenes", "Tao", *bundled_cases().study.unique(), *ENCODINGS),
    *("bar", "kgf", "ksf", "psf", "tsf", "sxx", "syy", "szz", "sxy", "sxz", "syz"),
]
DAY = date(2025, 3, 1)


def zh(message, context=""):
    with speaking("zh"):
        return str(Phrase(message, context))


@pytest.fixture(autouse=True)
def in_chinese():
    """AppTest words a widget's options in the test's own thread, so that must speak the page's language."""
    with speaking("zh"):
        yield


def assert_no_english(texts, *own):
    left = english_in(texts, *NAMES, *own)
    assert not left, "\n".join(left)


def texts_of_tabs(app):
    found = []
    for label in [tab.label for tab in app.tabs]:
        app.session_state["zoning tabs"] = label
        found += shown_texts(sound(app.run()))
        assert not app.error, label
    return found


def texts_of_view(app, view):
    app.session_state["open zoning view 1"] = view
    return shown_texts(sound(app.run()))


def driven_tunnel():
    history = saved()
    history.issue("招标")
    history.face("0~500", DAY)
    history.observe("0~100", "light", DAY)
    history.observe("400~500", "strong", DAY)
    return history


def test_a_draft_of_a_sheet_has_no_english(pseudo_language):
    saved()
    app = open_in_chinese("zoning")
    found = shown_texts(app)
    app = press(open_in_chinese("zoning", zoning="1"), zh("Edit"))
    sound(labelled(app.text_input, zh("Caution")).set_value("0.05").run())
    assert_no_english(found + texts_of_tabs(app), *SHEET)


@needs_font
def test_an_investigation_has_no_english(pseudo_language):
    found = shown_texts(press(open_in_chinese("zoning"), zh("Start with the four tables")))
    example = press(open_in_chinese("zoning"), zh("Open a made-up tunnel of 10 km"))
    assert example.tabs
    assert_no_english(found + texts_of_tabs(example))


def test_a_mine_has_no_english(pseudo_language):
    saved(MINE)
    assert_no_english(shown_texts(open_in_chinese("zoning", zoning="1")))


def test_revisions_and_a_record_made_in_english_show_none_of_it(pseudo_language):
    history = driven_tunnel()
    history.recalibrate(save=True)
    history.issue("校准")
    saved(k=1.5, title_block=rockburst.TitleBlock(prepared="王"), opening=rockburst.Opening("circle", 8))
    found = shown_texts(open_in_chinese("zoning", zoning="1", revision="B"))
    app = open_in_chinese("zoning", zoning="1")
    found += texts_of_view(app, "revisions") + texts_of_view(app, "driven")
    app.selectbox("entry 1").set_value(2)
    found += shown_texts(press(app, zh("Recalibrate")))
    assert zh("Open it as a draft") in found
    assert_no_english(found)
    assert [text for text in found if " to K" in text] == []


@pytest.mark.parametrize("more", [{}, {"criterion": "barton"}, {"criterion": "brittleness"}])
def test_what_is_stored_is_the_same_in_both_languages(pseudo_language, workspace, more):
    def made(language):
        with speaking(language):
            rockburst.zone(SHEET | {"sigma_1": [30] * 5}, language=language, **more).save("T", overwrite=True)
            issued = load_zoning(workspace, 1).issued
            return replace(issued, variations=starting_variations(issued.zoning))

    english, chinese = made("en"), made("zh")
    assert compare(english, chinese).is_same
    one, other = store_issued(english), store_issued(chinese)
    assert one.record == other.record
    for name, table in one.tables.items():
        pd.testing.assert_frame_equal(table, other.tables[name])


def test_a_save_in_chinese_is_no_change_from_a_revision_issued_in_english():
    def save_with_scenarios(app, word):
        press(app, word("Edit"))
        app.session_state["zoning tabs"] = word("Scenarios")
        sound(app.run()).checkbox[-1].check()
        press(sound(app.run()), word("Save"))
        return [metric.value for metric in app.metric]

    with speaking("en"):
        history = saved()
        in_english = save_with_scenarios(open_page("zoning", zoning="1"), str)
        history.issue("First")
    saved(language="zh")
    assert save_with_scenarios(open_in_chinese("zoning", zoning="1"), zh) == in_english
    history = rockburst.ZoningHistory("T", language="zh")
    assert history.compare("A")["inputs"] == []
    assert refusal(history.issue, "再次") == "revision.unchanged"


def test_a_scenario_edited_in_chinese_keeps_the_names_that_were_not_touched(pseudo_language, workspace):
    saved()
    before = starting_variations(load_zoning(workspace, 1).issued.zoning)
    with speaking("zh"):
        shown = uncertainty._scenario_table(before.scenarios)
        shown["name"] = shown["name"].map(uncertainty._name_shown)
        edited = shown.assign(stress=2.0)
        edited.loc[1, "name"], edited.loc[2, "name"] = "我的", uncertainty._name_shown(UNNAMED)
        after = uncertainty._with_edit(before, Edit(shown, edited))
    assert [each.name for each in after.scenarios] == [before.scenarios[0].name, "我的", UNNAMED]
    assert after.scenarios[0].stress == 2


def test_columns_added_in_chinese_are_read_in_english(workspace):
    with speaking("en"):
        app = press(open_page("zoning"), "Open a made-up tunnel")
    token, totals = app.query_params["draft"], [metric.value for metric in app.metric]
    token = token if isinstance(token, str) else token[0]
    stresses = drafts.load_draft(workspace, token).source.of("stresses")[0]
    app = open_in_chinese("zoning", draft=token)
    app.session_state["zoning tabs"] = zh("Tables")
    app.session_state[f"{token} table on view"] = stresses.id
    sound(app.run()).session_state["zoning tabs"] = zh("Tables")
    press(app, zh("Fit by stretch of chainage"))
    assert zh("Fit by stretch of chainage") not in [button.label for button in app.button]
    widened = drafts.load_draft(workspace, token).source.of("stresses")[0]
    assert list(widened.sheet.table)[-2:] == [widened.options.columns["start"], widened.options.columns["end"]]
    assert [metric.value for metric in open_page("zoning", draft=token).metric] == totals


def test_an_entry_made_in_english_is_corrected_in_chinese(workspace):
    driven_tunnel()
    before = load_record(workspace, 1)
    app = open_in_chinese("zoning", zoning="1")
    texts_of_view(app, "driven")
    sound(app.selectbox("entry 1").set_value(2).run())
    with speaking("zh"):
        assert labelled(app.text_input, zh("Stretch")).value == worded_place(before.entry(2).place)
    labelled(app.selectbox, zh("Grade")).set_value(2)
    sound(labelled(app.button, zh("Correct", "to put right")).click().run())
    assert load_record(workspace, 1).entry(2) == replace(before.entry(2), grade=2)


def test_programs_read_the_same_in_both_languages(pseudo_language):
    history = driven_tunnel()
    saved(SHEET | {"sigma_theta": [200] * 5})
    english = history.compare("A"), history.as_driven()
    history = rockburst.ZoningHistory("T", language="zh")
    changes, hindsight = history.compare("A"), history.as_driven()
    assert changes["inputs"] != english[0]["inputs"]
    assert list(changes["inputs"][0]) == ["input", "before", "after"]
    assert changes | {"inputs": []} == english[0] | {"inputs": []}
    assert hindsight | {"warnings": []} == english[1] | {"warnings": []}


@pytest.mark.parametrize(("page", "file"), [("en", "zh"), ("zh", "en")])
def test_a_revisions_workbook_has_its_own_language(pseudo_language, monkeypatch, page, file):
    def cells_handed_out(page):
        made = []
        monkeypatch.setattr(hand_in, "deliver", lambda name, make: made.append(make()))
        open_in, word = (open_page, str) if page == "en" else (open_in_chinese, zh)
        with speaking(page):
            press(open_in("zoning", zoning="1", revision="A"), word("Workbook (xlsx)"))
        book = pd.read_excel(io.BytesIO(made[0]), None, header=None, engine="calamine", keep_default_na=False)
        return {name: sheet.to_numpy().tolist() for name, sheet in book.items()}

    saved().issue("招标")
    monkeypatch.setattr(hand_in, "file_language", lambda key: file)
    cells = cells_handed_out(page)
    assert cells == cells_handed_out(file)
    assert ("Whole" in str(cells)) == (file == "en")
