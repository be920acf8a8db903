import re
from dataclasses import asdict, replace

import pytest

import rockburst
from rockburst.language import languages, speaking
from rockburst.mechanics.governing import NAMED, Governing, built_in_name, in_words
from rockburst.notes import Note
from rockburst.presenting import criteria
from rockburst.presenting.documents.spreadsheets import excel_csv_bytes
from rockburst.reading.criterion_file import as_rows, read_criterion
from rockburst.reading.ground.editing import Edit
from rockburst.reading.sheets.delimited import ENCODINGS
from rockburst.reading.units import UNITS
from rockburst.workspace.drafts import load_draft
from rockburst_app.risk import answer as answer_panel
from rockburst_app.zoning import criterion as criterion_panel
from rockburst_app.zoning.results import TABS
from tests.dashboard.shown import open_in_chinese, shown_texts
from tests.dashboard.test_pages import open_page, press, sound, texts
from tests.pseudo import english_in

ROCK = {"entry": "depth", "depth": "1100", "k": "1.5", "sigma_c": "150", "sigma_t": "8", "wet": "4-4.5"}
LINK = ROCK | {"shape": "D-shape", "span": "10", "height": "8.5", "rock_class": "II", "confidence": "90%"}
AUTHORS = ("Russenes", "Barton", "Tao")


def figures(app):
    card = "".join(each.proto.body for each in app.get("html") if 'data-testid="answer"' in each.proto.body)
    return re.findall(r"\d+\.\d+|\d+%", card)


def run_in_chinese(app):
    """The test's own thread words the choices that it sends back."""
    with speaking("zh"):
        return sound(app.run())


def link_of(app):
    return {name: value if isinstance(value, str) else value[0] for name, value in app.query_params.items()}


def test_a_link_opens_the_same_in_both_languages_and_stays_as_it_is():
    english, chinese = open_page(**LINK), open_in_chinese(**LINK)
    assert figures(chinese) == figures(english) != figures(open_page(**ROCK))
    assert [chinese.session_state[name] for name in ("shape", "rock_class", "confidence")] == ["d-shape", 2, 0.9]
    assert link_of(chinese) == link_of(english) == LINK | {"unit_weight": "27"}
    assert "岩爆等级" in " ".join(shown_texts(chinese))


def test_a_chinese_page_writes_the_link_of_an_english_one():
    app = open_in_chinese(**ROCK)
    run_in_chinese(app.selectbox("shape").set_value("horseshoe"))
    run_in_chinese(app.checkbox("burst").check())
    assert (link_of(app)["shape"], link_of(app)["burst"]) == ("Horseshoe", "true")
    run_in_chinese(app.selectbox("shape").set_value(None))
    assert "shape" not in app.query_params


def test_what_a_link_gives_is_used_or_named():
    unknown = {"shape": "Hexagon", "rock_class": "IX", "confidence": "55%", "burst": "maybe", "weak_kv": "low"}
    app = open_page(**ROCK, **unknown, weak_sigma_c="40")
    assert app.session_state["risk screen sigma_c"] == 40
    assert all(f"{name}={text}" in texts(sound(app.run()).warning) for name, text in unknown.items())
    sound(next(button for button in app.button if button.label.startswith("I have checked")).click().run())
    assert "link" not in texts(app.warning)


def test_no_tab_of_the_risk_page_bypasses_the_catalogue(pseudo_language, cases):
    app, seen = open_in_chinese(**LINK, kv="0.6-0.7", burst="true", weak_sigma_c="40"), []
    for label in [tab.label for tab in app.tabs]:
        app.session_state["risk tabs"] = label
        seen += shown_texts(run_in_chinese(app))
    assert english_in(seen, *AUTHORS, *cases.study, *cases.case_id, "English") == []


@pytest.mark.parametrize(
    "link",
    [
        {"sigma_theta": "20", "sigma_c": "15"},
        {"entry": "depth", "depth": "deep", "kv": "7", "shape": "Own outline", "rock_class": "IX"},
        {"scf": "9", "b1": "20"},
    ],
)
def test_nor_do_weak_ground_faults_and_extrapolation(pseudo_language, cases, link):
    own = (*cases.study, *cases.case_id, "English", "deep", "rock_class")
    assert english_in(shown_texts(open_in_chinese(**link)), *own) == []


def test_the_report_may_be_in_another_language_than_the_page(monkeypatch):
    made = {}
    monkeypatch.setattr(answer_panel, "file_language", lambda key: "zh")
    monkeypatch.setattr(answer_panel, "download", lambda label, name, make: made.update({(label, name): make()}))
    open_page(sigma_theta="60-70", sigma_c="150")
    report = made["Report (HTML)", "岩爆评估报告.html"].decode()
    assert "以范围给定" in report
    assert "各等级的概率" in report


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("name", ["barton", "gb50487", "wang", "brittleness"])
def test_a_downloaded_criterion_uploads_again(name, language):
    with speaking(language):
        data, shown = excel_csv_bytes(as_rows(NAMED[name])), in_words(NAMED[name])
    assert read_criterion(data, "") == replace(shown, remark="")


def test_a_stored_criterion_is_worded_only_if_it_is_built_in():
    stored = {
        "title": "Energy index",
        "index": "Wet",
        "key": "wet",
        "steps": [[">", 2.0], [">", 3.5], [">", 5.0]],
        "citation": "as tabulated in Wang Yu et al. 2013",
        "remark": "",
        "classes": [["None", 0], ["Light", 1], ["Moderate", 2], ["Strong", 3]],
        "is_checked": True,
    }
    built_in = Governing.from_json({"criterion": stored, "rule": "criterion"}).criterion
    own = replace(built_in, citation="Our own", classes=(("Quiet", 0), *built_in.classes[1:]))
    with speaking("zh"):
        assert (built_in_name(built_in), criteria.criterion_name(built_in)) == ("energy-index", "弹性能量指数")
        assert "弹性能量指数" in str(Note("accuracy.criterion_governs", title="Energy index"))
        assert "Light" in str(Note("accuracy.criterion_governs", title="Light"))
        assert in_words(own) == own


@pytest.mark.parametrize("name", ["barton", "gb50487", "brittleness"])
def test_a_zoning_stores_its_criterion_unworded_and_shows_it_worded(pseudo_language, name):
    rows = {"From": [0, 100], "To": [100, 200], "Depth": [400, 1500], "UCS": 135, "σt": 4, "Wet": 4}
    with speaking("zh"):
        zoning = rockburst.zone(rows, k=2, criterion=name)._zoning
        criterion = zoning.assumptions.governing.criterion
        tables = [criteria.agreement_table(zoning), criteria.class_table(zoning, criterion)]
        tables += [criteria.disagreements(zoning), as_rows(criterion)]
        seen = [cell for table in tables for cell in [*table, *table.to_numpy().flat] if isinstance(cell, str)]
        seen += [criteria.disagreement_finding(zoning), criteria.criterion_source(criterion)]
    assert asdict(criterion) == asdict(NAMED[name])
    assert set(zoning.sections.criterion_class) <= {label for label, _ in NAMED[name].classes}
    assert english_in(seen, *AUTHORS) == []


def test_a_sheets_question_and_answers_are_worded(pseudo_language, cases):
    app = open_in_chinese(sigma_theta="20", sigma_c="15")
    app.file_uploader[0].upload("行.csv", 'σθ,σc,σt,Wet,备注\n60,"1,200",8,4,甲\n'.encode(), "text/csv")
    seen = shown_texts(run_in_chinese(app))
    question = next(box for box in app.selectbox if "question decimal" in box.key)
    seen += shown_texts(run_in_chinese(question.set_value("comma")))
    assert app.dataframe
    assert english_in(seen, *cases.study, *cases.case_id, *ENCODINGS, "English", "csv", "xlsx", *UNITS["stress"]) == []


def test_a_table_edited_in_chinese_stays_built_in_until_its_limits_change(workspace, monkeypatch):
    edits = []

    def edit_table(slot, rows, next_id, apply, is_sheet):
        if edits:
            apply(Edit(rows, rows.replace(edits.pop())))

    def after(edit):
        edits.append(edit)
        app.session_state[TABS] = "判据"
        run_in_chinese(app)
        return load_draft(workspace, link_of(app)["draft"]).assumptions.governing.criterion

    monkeypatch.setattr(criterion_panel, "edit_table", edit_table)
    token = link_of(press(open_page("zoning"), "Open the made-up example"))["draft"]
    app = open_in_chinese("zoning", draft=token)
    app.selectbox(f"{token} criterion").set_value("wang")
    assert after({"是": "否"}) == replace(NAMED["wang"], is_checked=False)
    edited = after({"<0.3": "<0.25", "0.3~0.5": "0.25~0.5"})
    assert (edited.title, edited.steps[0]) == ("Wang 应力强度比（已修改）", ("≥", 0.25))
