import re
import subprocess
import sys

import pytest
from streamlit.testing.v1 import AppTest

from rockburst.cases import BUNDLED
from rockburst.evaluation.recipe import make_recipe
from rockburst.presenting.documents.html import as_html
from rockburst.presenting.documents.zoning_report import zoning_report
from rockburst.progress import Watcher
from rockburst.workspace import case_sets, jobs, runs, zonings
from rockburst_app.cli.serve import APP
from rockburst_app.common.messages import plain
from tests.helpers import fault, restore


def open_page(name="risk", **query):
    app = AppTest.from_file(APP, default_timeout=120)
    app.query_params.update(query)
    if name != "risk":
        app.switch_page(f"rockburst_app/{name}/{name}.py")
    return sound(app.run())


def sound(app):
    assert not app.exception
    return app


def texts(elements):
    return " ".join(element.value for element in elements).replace("\\", "")


def answer(app):
    """The grade and R on the answer card, or None."""
    card = "".join(element.proto.body for element in app.get("html") if 'data-testid="answer"' in element.proto.body)
    return (re.search(r'rb-grade"[^>]*>(\w+)', card)[1], float(re.search(r"([\d.]+) <span", card)[1])) if card else None


def press(app, label):
    return sound(next(button for button in app.button if button.label.startswith(label)).click().run())


def labelled(elements, label):
    return next(element for element in elements if element.label == label)


def visit_tabs(app, key):
    for label in [tab.label for tab in app.tabs]:
        app.session_state[key] = label
        tab = labelled(sound(app.run()).tabs, label)
        assert tab.children, label
        assert not app.error, label


def test_the_risk_page_opens_on_an_answer_and_follows_its_inputs():
    app = open_page()
    grade, risk = answer(app)
    assert grade == "Moderate"
    assert "sites that it had not seen" in texts(app.caption)
    assert texts(app.caption).count("not a warning system") == 1
    assert "The average case has R" in texts(app.markdown)
    assert answer(sound(app.text_input("sigma_theta").set_value("140").run()))[1] > risk
    visit_tabs(app, "risk tabs")


def test_a_link_keeps_its_inputs_and_its_blanks():
    app = open_page(sigma_theta="90", sigma_c="170", sigma_t="11.3")
    assert app.text_input("wet").value == ""
    assert "without Wet" in texts(app.info)
    assert "With all four measurements" in texts(app.caption)


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [("sigma_c", 0, "above zero"), ("sigma_theta", -4, "positive"), ("sigma_t", 150, "below σc")],
)
def test_impossible_input_gets_a_message_and_no_answer(key, value, words):
    app = sound(open_page().text_input(key).set_value(str(value)).run())
    assert words in texts(app.error)
    assert answer(app) is None


@pytest.mark.parametrize("key", ["wet", "kv"])
def test_an_unreadable_optional_value_is_not_taken_for_a_blank(key):
    app = open_page(sigma_theta="90", sigma_c="170", **{key: "1,200"})
    assert "Write 1200 or 1.2" in texts(app.error)
    assert answer(app) is None


def test_a_typed_range_is_assessed_at_its_worst_end():
    app = open_page(sigma_theta="40-140", sigma_c="150~170", sigma_t="8", wet="4,5", kv="0,3-0,5")
    assert answer(app) == answer(open_page(sigma_theta="140", sigma_c="150", sigma_t="8", wet="4.5"))
    assert "σθ is a range; its worst is 140 MPa" in texts(app.info)
    assert "Kv 0.3-0.5, screened at its best end" in texts(app.caption)
    visit_tabs(app, "risk tabs")


def test_another_way_of_entering_keeps_what_was_typed():
    def fields(way):
        return {field.key: field.value for field in sound(app.button_group("entry").set_value(way).run()).text_input}

    app, rock = open_page(), {"sigma_theta": "", "sigma_c": "90", "sigma_t": "5-6", "wet": ""}
    for key, text in rock.items():
        app.text_input(key).set_value(text)
    assert fields("depth").items() >= {"sigma_c": "90", "sigma_t": "5-6", "wet": ""}.items()
    assert fields("ratios").items() >= {"scf": "", "b1": "15-18"}.items()
    assert fields("measurements").items() >= rock.items()
    fields("ratios")
    app.text_input("scf").set_value("0,5")
    assert fields("measurements")["sigma_theta"] == "45"
    assert "Ratios have no size" in texts(app.caption)


def test_depth_needs_k_and_shows_its_working():
    assert answer(open_page(depth="1000", sigma_c="150")) is None
    app = open_page(depth="1000", k="0.5", sigma_c="150", sigma_t="8", wet="4.5")
    assert "3 × 27 − 13.5 = 67.5 MPa, at the wall" in texts(app.info)
    assert answer(app) == answer(open_page())


def test_ratios_real_cases_and_extrapolation():
    app = open_page(scf="9", b1="20", wet="4")
    assert "SCF lies outside the cases" in texts(app.warning)
    assert sound(app.selectbox("real case").set_value(0).run()).text_input("sigma_c").value == "170"


def test_an_upload_is_questioned_checked_for_repeats_saved_and_used(workspace):
    app = open_page("cases")

    def on_upload():
        app.session_state["cases tabs"] = "Upload"
        return sound(app.run())

    sheet = b"MTS,UCS,BTS,Wet,MR\n90,170,11.3,9,2\n41,133,6.2,3.3,3\nabc,133,6,3,1\n"
    on_upload().file_uploader[0].upload("**north**.csv", sheet, "text/csv")
    assert "0-3 or 1-4" in texts(on_upload().warning)
    labelled(app.selectbox, "Your answer").select("0-3")
    on_upload()
    assert labelled(on_upload().checkbox, "Leave out 1 repeat of known cases").value
    labelled(app.button, "Save 1 case").click()
    on_upload()
    assert case_sets.list_sets(workspace)[-1].name == "**north**"
    assert r"315 cases from the bundled cases\, \*\*north\*\*" in open_page("diagnosis").caption[0].value
    visit_tabs(open_page(site="1"), "risk tabs")


@pytest.mark.parametrize(
    ("page", "key"),
    [("cases", "cases tabs"), ("diagnosis", "diagnosis tabs"), ("systems", "study tabs"), ("model_card", "card tabs")],
)
def test_every_view_draws(page, key):
    visit_tabs(open_page(page), key)


def test_diagnosis_explains_one_source_with_an_absent_grade_and_a_constant_column(workspace, cases):
    case_sets.save_set(workspace, "thin", cases[cases.grade.isin([1, 2])][:12].assign(source="one", wet=4.0))
    for bundled in case_sets.list_sets(workspace)[:7]:
        case_sets.use_set(workspace, bundled, False)
    app = open_page("diagnosis")
    assert "there is no none or strong case" in texts(app.markdown)
    visit_tabs(app, "diagnosis tabs")


def test_start_only_queues_and_cancel_cancels(workspace):
    app = open_page("training")
    app.multiselect("models").select("si-oldl")
    press(app, "Start")
    assert [job.state for job in jobs.list_jobs(workspace)] == ["queued", "queued"]
    press(open_page("training"), "Cancel")
    assert [job.state for job in jobs.list_jobs(workspace)] == ["cancelled", "queued"]


@pytest.mark.parametrize("model", ["logistic", "russenes"])
def test_a_run_is_shown_in_every_view_and_can_assess(workspace, cases, model):
    assert "No runs yet" in texts(open_page("runs").info)
    runs.train_run(workspace, cases, BUNDLED, make_recipe(model, protocol="k-fold", repeats=1), "cpu", Watcher())
    app = open_page("runs")
    assert "no unseen-site score" in texts(app.warning)
    visit_tabs(app, "run tabs")
    press(app, "Run the ablation table")
    assert len(jobs.list_jobs(workspace)) == 5
    risk = open_page(model="1")
    assert "no unseen-site score" in texts(risk.caption)
    visit_tabs(risk, "risk tabs")


def test_a_saved_zoning_stays_put_until_it_is_recomputed(workspace, cases):
    app = press(open_page("zoning"), "Open the made-up example")
    visit_tabs(app, "zoning tabs")
    issued = [metric.value for metric in press(app, "Save").metric]
    assert [saved.name for saved in zonings.list_zonings(workspace)] == ["Made-up example tunnel"]
    case_sets.save_set(workspace, "hot", cases.assign(grade=3))
    app = open_page("zoning", zoning="1")
    assert [metric.value for metric in app.metric] == issued
    assert [metric.value for metric in press(app, "Recompute").metric] != issued
    assert any("changed grade" in expander.label for expander in app.expander)
    assert [metric.value for metric in press(open_page("zoning", zoning="1"), "Edit").metric] == issued


def test_every_tab_of_a_mine_opens(workspace):
    app = open_page("zoning")
    sound(app.file_uploader[0].upload("mine.csv", fault("mine-point-without-z.csv"), "text/csv").run())
    visit_tabs(app, "zoning tabs")


def test_scenarios_of_an_earlier_methods_zoning_show_the_change_of_method_apart(workspace):
    restore(workspace, "format-1-varied.sqlite")
    with workspace.writing() as connection:
        connection.exec_driver_sql("UPDATE snapshots SET record = json_set(record, '$.sensitivity', null)")
    app = open_page("zoning", zoning="2")
    app.session_state["zoning tabs"] = "Scenarios"
    names = sound(app.run()).dataframe[0].value.Scenario
    assert names[:2].tolist() == ["As zoned", "By the new method (no change)"]


def test_scatter_outlasts_a_change_of_tab_and_is_saved_with_its_figures(workspace):
    app = press(open_page("zoning"), "Open the made-up example")

    def on(tab):
        app.session_state["zoning tabs"] = tab
        return sound(app.run())

    labelled(on("Scatter").text_input, "Scatter of Wet (%)").set_value("55")
    app.checkbox[0].check()
    said = on("Scatter").markdown[-1].value
    assert "P10 to P90" in said
    on("Zones")
    assert labelled(on("Scatter").text_input, "Scatter of Wet (%)").value == "55"
    press(app, "Save")
    saved = zonings.load_zoning(workspace, 1).issued
    assert (saved.variations.scatter["wet"], saved.sensitivity.draws) == (0.55, 1000)
    assert b"Wet 55%" in as_html(zoning_report(saved))
    app = open_page("zoning", zoning="1")
    assert on("Scatter").markdown[-1].value == said
    visit_tabs(app, "zoning tabs")


def test_a_damaged_workspace_gives_a_message(workspace):
    workspace.folder.mkdir()
    workspace.file.write_bytes(b"not a database" * 100)
    assert "damaged" in texts(open_page().error)


def test_markdown_in_users_text_is_escaped():
    assert plain("**a** $b$ [c](d) <e>") == r"\*\*a\*\* \$b\$ \[c\]\(d\) \<e\>"


@pytest.mark.parametrize(
    ("page", "unused"),
    [
        ("risk", {"torch", "lightgbm", "catboost", "optuna"}),
        ("cases", {"xgboost", "shap", "sklearn"}),
        ("diagnosis", {"xgboost", "shap", "sklearn"}),
    ],
)
def test_a_page_loads_no_library_that_it_does_not_use(page, unused):
    script = f"""
import sys
from streamlit.testing.v1 import AppTest
app = AppTest.from_file({str(APP)!r}, default_timeout=120).switch_page("rockburst_app/{page}/{page}.py").run()
print(len(app.title), sorted({unused} & set(sys.modules)))
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "1 []\n"


def test_a_calibration_is_never_dropped_unasked(workspace, cases):
    case_sets.save_set(workspace, "hot", cases[:12].assign(grade=3, scf=cases.scf[:12] * 1.1), in_use=False)
    app = press(open_page("zoning"), "Open the made-up example")
    sound(labelled(app.selectbox, "This site's cases").select(1).run())
    issued = [metric.value for metric in press(app, "Save").metric]
    case_sets.rename_set(workspace, case_sets.list_sets(workspace)[-1], "renamed")
    assert [metric.value for metric in press(open_page("zoning", zoning="1"), "Recompute").metric] == issued
    case_sets.delete_set(workspace, case_sets.list_sets(workspace)[-1])
    assert [metric.value for metric in press(open_page("zoning", zoning="1"), "Recompute").metric] == issued
    case_sets.save_set(workspace, "hot", cases[:12].assign(grade=0, scf=cases.scf[:12] * 1.1), in_use=False)
    assert [metric.value for metric in press(open_page("zoning", zoning="1"), "Recompute").metric] != issued
    case_sets.delete_set(workspace, case_sets.list_sets(workspace)[-1])
    for link in ({"site": "1"}, {"model": "9"}, {"model": "Run 9: SVM"}):
        risk = open_page(**link)
        assert "has been deleted" in texts(risk.error)
        assert answer(risk) is None


def test_the_range_is_given_with_the_sum_of_its_own_bars():
    app = open_page(sigma_theta="30", sigma_c="160", sigma_t="8", wet="7")
    card = next(element.proto.body for element in app.get("html") if 'data-testid="answer"' in element.proto.body)
    bars = [int(percent) for percent in re.findall(r"<b>(\d+)%</b>", card)]
    assert sum(bars) == 100
    assert f"none to moderate, with a probability of {sum(bars[:3])}%" in card
    assert "Measured coverage" in texts(app.caption)


def test_weak_ground_on_the_risk_page_follows_its_limits_and_an_observed_burst():
    app = open_page(sigma_theta="40", sigma_c="22")
    assert "Weak ground: σc is under 30 MPa" in texts(app.info)
    assert answer(open_page(sigma_theta="40", sigma_c="22", weak_sigma_c="20"))
    assert answer(sound(app.checkbox("burst").check().run()))


def test_the_model_card_keeps_its_method_and_limits_when_the_cases_are_too_few_to_score(workspace, cases):
    case_sets.save_set(workspace, "Few", cases.groupby("grade").head(3).assign(study="One site"))
    for bundled in case_sets.list_sets(workspace)[:-1]:
        case_sets.use_set(workspace, bundled, False)
    app = open_page("model_card")
    assert "cannot be measured" in texts(app.warning)
    assert "Known failures and limits" in texts(app.subheader)


def test_changing_wet_under_ratios_leaves_the_measurements_as_they_were_typed():
    app = open_page(sigma_theta="67.5", sigma_c="100-140", sigma_t="8", wet="4.5")
    sound(app.button_group(key="entry").set_value("ratios").run())
    sound(app.text_input(key="wet").set_value("5").run())
    sound(app.button_group(key="entry").set_value("measurements").run())
    assert [app.text_input(key=key).value for key in ("sigma_theta", "sigma_t", "wet")] == ["67.5", "8", "5"]
