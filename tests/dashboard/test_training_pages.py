from dataclasses import replace

import pytest
from playwright.sync_api import expect

from benchmarks.serving import CHROMIUM, chromium, enter, new_page, serve, settled
from rockburst.cases import BUNDLED
from rockburst.evaluation.evaluate import evaluate
from rockburst.evaluation.recipe import Recipe, make_recipe
from rockburst.evaluation.study import plan_study
from rockburst.notes import Note
from rockburst.workspace import case_sets, jobs, runs, studies
from tests.dashboard.test_pages import labelled, open_page, press, sound, texts
from tests.helpers import HOSTILE, fault, read


def go(app, page, **query):
    app.query_params.clear()
    app.query_params.update(query)
    return sound(app.switch_page(f"rockburst_app/{page}/{page}.py").run())


def on_tab(app, key, tab):
    app.session_state[key] = tab
    return sound(app.run())


def use_only(workspace, cases):
    case_sets.save_set(workspace, "own", cases)
    for bundled in case_sets.list_sets(workspace)[:-1]:
        case_sets.use_set(workspace, bundled, False)


def queued(workspace):
    return [Recipe(**job.order["recipe"]) for job in jobs.list_jobs(workspace)]


@pytest.fixture(scope="module")
def scored(cases):
    return evaluate(cases, make_recipe("wang", repeats=1))


def test_the_form_outlasts_another_page_and_a_second_model_and_is_queued_once(workspace):
    app = open_page("training")
    app.multiselect("models").set_value(["logistic"])
    sound(app.selectbox("system").select("own").run())
    app.pills("ticked indicators").set_value(["scf", "wet"])
    labelled(app.number_input, "Penalty C").set_value(3.0)
    labelled(app.number_input, "Repeats").set_value(2)
    labelled(app.selectbox, "Scaling").select("min-max")
    sound(app.run()).multiselect("models").select("knn")
    go(go(sound(app.run()), "runs"), "training")
    assert "Penalty C = 3.0 · min-max scaling · Unseen site, 2 repeats" in texts(app.caption)
    press(press(app, "Start"), "Start")
    shared = {"system": "scf+wet", "repeats": 2, "scaling": "min-max"}
    assert queued(workspace) == [make_recipe("logistic", settings={"C": 3.0}, **shared), make_recipe("knn", **shared)]


def test_an_impossible_setting_is_named_and_cannot_be_started():
    app = open_page("training")
    sound(labelled(app.number_input, "Repeats").set_value(500).run())
    assert "Repeats must lie between 1 and 100, not 500" in texts(app.error)
    assert labelled(app.button, "Start").disabled


def test_starting_what_is_saved_points_to_its_run(workspace, scored):
    runs.save_run(workspace, scored, BUNDLED)
    app = open_page("training")
    app.multiselect("models").set_value(["wang"])
    labelled(app.number_input, "Repeats").set_value(1)
    assert "Run 1 has these very settings and cases" in texts(press(sound(app.run()), "Start").markdown)
    assert queued(workspace) == []


def test_clearing_removes_only_the_jobs_on_view(workspace, cases):
    orders = [{"recipe": number} for number in range(12)] + [{"study": 1}]
    for number in jobs.submit(workspace, [(Note("job.starting"), order) for order in orders], cases, BUNDLED):
        jobs.cancel(workspace, number)
    press(open_page("systems"), "Clear ended jobs")
    assert [job.id for job in jobs.list_jobs(workspace)] == list(range(1, 13))
    press(open_page("training"), "Clear ended jobs")
    assert [job.id for job in jobs.list_jobs(workspace)] == [1, 2]


def test_a_link_to_what_is_gone_opens_nothing_else_and_a_choice_of_run_lasts(workspace, scored):
    for seed in range(3):
        runs.save_run(workspace, replace(scored, recipe=replace(scored.recipe, seed=seed)), BUNDLED)
    app = press(open_page("runs", run="2"), "Yes, delete it")
    assert (app.selectbox("run shown").value, len(app.warning)) == (3, 0)
    for page, name in (("systems", "study"), ("runs", "run")):
        assert f"There is no {name} 2 " in texts(go(app, page, **{name: "2"}).warning)
        assert not app.tabs
    sound(app.selectbox("run shown").select(1).run())
    assert go(go(app, "training"), "runs").selectbox("run shown").value == 1


def test_a_job_that_fails_stays_on_the_page_that_showed_it(workspace, cases, scored):
    runs.save_run(workspace, scored, BUNDLED)
    runs.queue_runs(workspace, [make_recipe("knn")], cases, BUNDLED)
    app = open_page("runs")
    jobs.move(workspace, 1, jobs.ACTIVE, jobs.FAILED, failure=Note("job.crashed", reason="No memory."))
    assert "No memory." in texts(sound(app.run()).error)


def test_the_studys_choices_outlast_a_tab_and_a_page():
    app = open_page("systems")
    sound(app.selectbox("cell shown").select(("svm", "ir-3")).run())
    on_tab(app, "study tabs", "Which tests to pay for").number_input("cost wet").set_value(7.0)
    on_tab(app, "study tabs", "Which tests to pay for")
    assert go(go(app, "training"), "systems").number_input("cost wet").value == 7
    assert on_tab(app, "study tabs", "Models and systems").selectbox("cell shown").value == ("svm", "ir-3")
    assert on_tab(app, "study tabs", "Which tests to pay for").number_input("cost wet").value == 7


def test_one_site_with_blanks_has_a_quick_study_which_the_page_returns_to(workspace):
    cases = read(fault("one-site.csv")).cases
    use_only(workspace, cases.assign(wet=cases.wet[3:]))
    press(open_page("systems"), "Start the study")
    jobs.cancel(workspace, 1)
    app = press(open_page("systems"), "Resume this study")
    assert "37 cases from own; 0 of" in texts(app.caption)
    assert "nothing about a new site" in texts(app.warning)
    assert "Cancelled" not in texts(app.markdown)
    assert [study.plan for study in studies.list_studies(workspace)] == [plan_study("quick", protocol="k-fold")]


def test_long_site_names_are_shown_whole_and_as_text(workspace, cases):
    named = cases.assign(source=HOSTILE + " from a long file name, " + cases.source)
    runs.save_run(workspace, evaluate(named, make_recipe("wang", repeats=1)), BUNDLED)
    shown = on_tab(open_page("runs"), "run tabs", "By source").table[0].value.Source
    assert shown.str.startswith(r"\=1\+1 \<script\>").all()
    assert set(shown.str.replace("\\", "")) == set(named.source)


@pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not on the PATH")
def test_a_double_click_far_down_the_form_starts_one_job_and_brings_its_card_into_sight(workspace):
    with serve(workspace.folder) as server, chromium() as browser:
        page = new_page(browser, height=500)
        page.goto(f"{server.url}/training")
        page.get_by_text("Settings", exact=True).click()
        enter(page, "Repeats", 500)
        expect(page.get_by_text("Repeats must lie between")).to_be_visible(timeout=90_000)
        enter(page, "Repeats", 100)
        settled(page)
        page.get_by_label("Trees", exact=True).fill("300")
        page.get_by_role("button", name="Start").dblclick(delay=80)
        expect(page.get_by_role("button", name="Cancel")).to_be_in_viewport(timeout=90_000)
    assert queued(workspace) == [make_recipe("monotone", repeats=100, settings={"n_estimators": 300})]
