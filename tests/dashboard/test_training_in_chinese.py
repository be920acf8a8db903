"""AppTest calls a widget's `format_func` outside the session, so these tests speak Chinese themselves."""

import io
import json
import re
from dataclasses import replace

import pandas as pd
import pytest

from rockburst.assessment.accuracy import accuracy_notes
from rockburst.assessment.setup import ModelSetup
from rockburst.cases import BUNDLED
from rockburst.evaluation.evaluate import evaluate
from rockburst.evaluation.recipe import make_recipe
from rockburst.evaluation.storage import bundled_study
from rockburst.evaluation.study import plan_study
from rockburst.language import speaking
from rockburst.models.catalogue import MODELS
from rockburst.models.settings import setting_title
from rockburst.notes import Note
from rockburst.presenting.verdicts import study_table
from rockburst.workspace import jobs, runs, studies
from rockburst_app.systems.views import _workbook
from tests.dashboard.shown import open_in_chinese, shown_texts
from tests.dashboard.test_pages import sound
from tests.pseudo import english_in

UNUSUAL = {"settings": {"C": 3.0}, "scaling": "min-max", "pca": True, "repeats": 1, "seed": 4, "allow_twins": True}


@pytest.fixture(scope="module")
def scored(cases):
    return evaluate(cases, make_recipe("logistic", protocol="k-fold", **UNUSUAL))


def texts_of_all_tabs(app, key):
    texts = []
    for label in [tab.label for tab in app.tabs]:
        app.session_state[key] = label
        texts += shown_texts(sound(app.run()))
        assert not app.error, label
    return texts


def names_in(cases):
    return {*cases.study, *cases.source, *cases.case_id}


def test_what_is_stored_or_shared_is_the_same_in_every_language(scored, cases):
    recipe = make_recipe(
        "svm", protocol="leave-one-source-out", hold_out="study", trials=2, objective="accuracy", **UNUSUAL
    )

    def made():
        setup = ModelSetup(cases, BUNDLED, recipe, run_id=1)
        study = studies.SavedStudy(1, BUNDLED, plan_study("paper"), "", 0, len(cases))
        notes = [runs.job_title(recipe), setup.description, study.title, *accuracy_notes(scored)]
        return setup.key, runs.Run(1, "", BUNDLED, {}, scored).as_recipe(), [note.to_json() for note in notes]

    with speaking("zh"):
        in_chinese = made()
    assert in_chinese == made()
    stored = Note.from_json(json.loads(json.dumps(in_chinese[2][0])))
    assert str(stored) == (
        "SVM · All seven · Penalty C = 3.0 · min-max scaling · PCA · 2 trials for Accuracy · "
        "Leave one study out, twins allowed, 1 repeat, seed 4"
    )
    with speaking("zh"):
        assert english_in(str(stored)) == []


def test_a_title_that_was_stored_in_english_still_reads():
    assert str(Note("job.run", recipe="SVM · All seven", protocol="Unseen site")) == "SVM · All seven · Unseen site"


def test_every_setting_that_is_tuned_has_a_title(pseudo_language):
    with speaking("zh"):
        assert english_in(setting_title(name) for entry in MODELS.values() for name in entry.space) == []


def test_the_training_page_and_jobs_queued_in_english(pseudo_language, workspace, cases):
    app = open_in_chinese("training")
    texts = shown_texts(app)
    runs.queue_runs(workspace, [make_recipe("knn", seed=seed) for seed in range(5)], cases, BUNDLED)
    progress = jobs.Progress(0.5, 0, Note("model.fitted", done=1, total=2), "cpu", {"training_loss": [1.0, 0.5]})
    for number, state in enumerate((jobs.RUNNING, jobs.DONE, jobs.CANCELLED, jobs.INTERRUPTED), start=1):
        jobs.move(workspace, number, jobs.ACTIVE, state, progress=progress.to_json(), started=0.0)
    app.multiselect("models").set_value(list(MODELS))
    app.selectbox("protocol").set_value("leave-one-source-out")
    app.selectbox("scaling").set_value("min-max")
    app.number_input("trials").set_value(2)
    with speaking("zh"):
        texts += shown_texts(sound(app.run()))
    assert english_in(texts) == []


def test_the_runs_page(pseudo_language, workspace, scored, cases):
    texts = shown_texts(open_in_chinese("runs"))
    tuned = replace(scored, log=replace(scored.log, inner_score=0.5, settings={"C": 2.0}, curves={"best_score": [0.5]}))
    runs.save_run(workspace, replace(scored, recipe=replace(scored.recipe, seed=5)), BUNDLED)
    runs.save_run(workspace, tuned, BUNDLED)
    with speaking("zh"):
        texts += texts_of_all_tabs(open_in_chinese("runs"), "run tabs")
    assert english_in(texts, *names_in(cases)) == []


def test_the_systems_page(pseudo_language, workspace, cases):
    number = studies.open_study(workspace, cases, BUNDLED, plan_study("paper", ["svm"], ["ii-3"]))
    with speaking("zh"):
        texts = texts_of_all_tabs(open_in_chinese("systems"), "study tabs")
        texts += shown_texts(open_in_chinese("systems", study=str(number)))
    assert english_in(texts) == []


def test_the_model_card(pseudo_language, cases):
    with speaking("zh"):
        texts = texts_of_all_tabs(open_in_chinese("model_card"), "card tabs")
    assert english_in(texts, *names_in(cases)) == []


def test_a_studys_tables_hold_the_same_figures_in_chinese():
    study = bundled_study("quick")

    def figures():
        sheets = pd.read_excel(io.BytesIO(_workbook(study, "accuracy")), sheet_name=None, engine="openpyxl")
        decimals = [re.findall(r"\d+\.\d+", sheet.to_csv(header=False)) for sheet in sheets.values()]
        return [sheet.shape for sheet in sheets.values()], decimals

    with speaking("zh"):
        in_chinese = figures()
        assert "单调融合模型" in study_table(study, "accuracy").index
    assert in_chinese == figures()
