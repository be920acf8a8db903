import pickle
import subprocess
import sys
from contextlib import contextmanager

import numpy as np
import pandas as pd
import pytest
from sklearn import config_context
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.exceptions import NotFittedError
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MaxAbsScaler, MinMaxScaler, Normalizer, StandardScaler
from sklearn.utils.estimator_checks import check_classifiers_train, check_estimator

from rockburst.assessment.assessor import Assessor
from rockburst.assessment.setup import Site
from rockburst.evaluation.evaluate import evaluate, fit_final
from rockburst.evaluation.metrics import rps_scorer
from rockburst.evaluation.recipe import Recipe
from rockburst.evaluation.splitters import UnseenSiteKFold
from rockburst.grades import GRADES, PROBABILITY_COLUMNS
from rockburst.indicators import MEASUREMENTS, RATIOS
from rockburst.models.catalogue import MODELS
from rockburst.models.inputs import ModelWarning
from rockburst.models.monotone import MonotoneClassifier
from rockburst.models.networks.model import SIOLDLClassifier
from rockburst.models.site import SiteCalibratedClassifier
from rockburst.notes import UserError

FOUR = list(MEASUREMENTS)
WORDS = np.array(GRADES)
assumptions_allowed = pytest.mark.filterwarnings("ignore::rockburst.models.inputs.ModelWarning")

NO_ORDER = {"check_classifiers_classes": "The labels 'one' and 'two' have no known order."}
NO_ROCK = dict.fromkeys(
    ["check_n_features_in_after_fitting", "check_positive_only_tag_during_fit"],
    "Four unnamed columns are σθ, σc, σt and Wet, which cannot be negative.",
)
CAUTIOUS = {"check_classifiers_train": "`predict` follows `caution`, not the most likely class."}
ALL_FOUR = {"check_classifiers_train": "There are always four classes, and the check has two or three."}
ANY_WIDTH = FrozenEstimator(DummyClassifier().fit([[0]] * 4, range(4)))


def quick(**parameters):
    return MonotoneClassifier(n_estimators=10, **parameters)


@contextmanager
def refused(code):
    with pytest.raises(UserError) as caught:
        yield
    assert caught.value.note.code == code
    assert str(caught.value).endswith(".")


@contextmanager
def warned(code):
    with pytest.warns(ModelWarning) as caught:
        yield
    assert [warning.message.note.code for warning in caught if str(warning.message)] == [code]


@assumptions_allowed
@pytest.mark.parametrize(
    ("estimator", "excepted"),
    [
        (quick(), NO_ORDER | NO_ROCK | CAUTIOUS),
        (SIOLDLClassifier(epochs=8, learning_rate=0.03), NO_ORDER),
        (SiteCalibratedClassifier(ANY_WIDTH), NO_ORDER | NO_ROCK | ALL_FOUR),
    ],
    ids=["monotone", "si-oldl", "site"],
)
def test_scikit_learns_checks_pass_but_for_those_named(estimator, excepted):
    results = check_estimator(estimator, expected_failed_checks=excepted, on_skip=None)
    assert {result["check_name"] for result in results if result["status"] == "xfail"} == set(excepted)


@assumptions_allowed
def test_without_caution_the_blend_passes_the_training_check():
    check_classifiers_train("MonotoneClassifier", MonotoneClassifier(caution=None))


def test_fit_gives_the_very_model_of_the_pages(cases):
    pages = fit_final(cases, Recipe(), {}).predict_proba(cases)
    for X, groups in ((cases, None), (cases[FOUR[::-1]], cases.study), (cases[FOUR].to_numpy(), list(cases.study))):
        assert np.array_equal(MonotoneClassifier().fit(X, cases.grade, groups=groups).predict_proba(X), pages)
    assert not np.array_equal(MonotoneClassifier().fit(cases[FOUR], cases.grade).predict_proba(cases), pages)


def test_with_routing_cross_validation_is_the_products_own(cases):
    with config_context(enable_metadata_routing=True):
        model = make_pipeline(FunctionTransformer(), MonotoneClassifier())
        held_out = cross_val_predict(
            model,
            cases[FOUR],
            cases.grade,
            cv=UnseenSiteKFold(),
            params={"groups": cases.study},
            method="predict_proba",
        )
    own = evaluate(cases, Recipe(repeats=1)).predictions.sort_values("case")
    # The protocol seeds each fold's trees anew, and only the first fold's with 0.
    _, first_fold = next(UnseenSiteKFold().split(cases))
    assert np.array_equal(held_out[first_fold], own[PROBABILITY_COLUMNS].iloc[first_fold])


@pytest.mark.parametrize(("name", "estimator"), [("monotone", MonotoneClassifier), ("si-oldl", SIOLDLClassifier)])
def test_the_defaults_are_the_catalogues(name, estimator):
    assert estimator().get_params() == MODELS[name].build({}).get_params()


@pytest.mark.parametrize("name", MODELS)
def test_every_model_is_a_classifier_of_arrays_and_of_labels_one_to_four(cases, name):
    entry, X = MODELS[name], cases[FOUR].to_numpy()
    default = type(entry.build({}))()
    assert {*entry.defaults, *entry.space, *entry.shortcut} <= set(default.get_params())
    with pytest.raises(NotFittedError):
        default.predict(X)
    sizes = {key: 3 for key in (entry.size, "epochs") if key in entry.defaults}
    model = clone(entry.build({})).set_params(**sizes)
    metadata = {"sources": cases.source} if entry.is_network else {}
    from_zero = model.fit(X, cases.grade, **metadata).predict(X)
    from_one = pickle.loads(pickle.dumps(model.fit(X, cases.grade + 1, **metadata))).predict(X)
    assert from_one.tolist() == (from_zero + 1).tolist()


def test_a_case_table_gives_away_neither_its_grade_nor_its_ids(cases):
    model = SIOLDLClassifier(epochs=2).fit(cases, cases.grade)
    assert model.feature_names_in_.tolist() == ["sigma_theta", "sigma_c", "sigma_t", "scf", "b1", "b2", "wet"]
    assert np.array_equal(model.predict_proba(cases[FOUR]), model.predict_proba(cases))


def test_any_ordered_labels_give_the_same_model(cases):
    numbers = quick().fit(cases, cases.grade)
    own = ["quiet", "spalling", "slabbing", "violent"]
    for labels, y, grades in (
        (GRADES, WORDS[cases.grade], None),
        ((10, 20, 30, 40), 10 + 10 * cases.grade, None),
        ((4, 3, 2, 1), 4 - cases.grade, (4, 3, 2, 1)),
        (own, pd.Series(pd.Categorical.from_codes(cases.grade, own, ordered=True)), None),
    ):
        model = quick(grades=grades).fit(cases, y)
        assert model.classes_.tolist() == sorted(labels)
        assert model.predict(cases).tolist() == [labels[grade] for grade in numbers.predict(cases)]
        assert np.array_equal(model.predict_proba(cases), numbers.predict_proba(cases)[:, np.argsort(labels)])
        assert rps_scorer(make_pipeline(model), cases, y) == rps_scorer(numbers, cases, cases.grade)


@pytest.mark.parametrize("scoring", ["neg_log_loss", "roc_auc_ovr", "accuracy", rps_scorer])
def test_scorers_line_words_up(cases, scoring):
    by_word, by_number = (
        cross_val_score(quick(), cases, y, cv=UnseenSiteKFold(2), scoring=scoring, error_score="raise")
        for y in (WORDS[cases.grade], cases.grade)
    )
    assert by_word == pytest.approx(by_number)


@pytest.mark.parametrize("model", [quick(), SIOLDLClassifier(epochs=2, beta=0)], ids=["monotone", "si-oldl"])
def test_words_that_cross_val_predict_numbers_are_read_rightly_or_refused(cases, model):
    def held_out(model, y):
        return cross_val_predict(model, cases, y, cv=UnseenSiteKFold(2), method="predict_proba")

    with refused("model.alphabetical_codes"):
        held_out(model, WORDS[cases.grade])
    by_word = held_out(clone(model).set_params(grades=GRADES), WORDS[cases.grade])
    assert np.array_equal(by_word, held_out(model, cases.grade)[:, np.argsort(GRADES)])


def test_a_grade_that_was_not_seen_goes_to_the_nearest_with_a_warning(cases):
    seen = cases[cases.grade < 3]
    with warned("model.assumed_grades"):
        model = quick().fit(seen, seen.grade)
    by_grade = model.grade_probabilities(cases)
    assert by_grade[:, 3].max() > 0.5
    assert model.predict_proba(cases)[:, 2] == pytest.approx(by_grade[:, 2:].sum(axis=1))


@pytest.mark.parametrize(
    "scaler", [StandardScaler(), MinMaxScaler(), MaxAbsScaler(), Normalizer(), FunctionTransformer(np.log1p)]
)
@pytest.mark.parametrize("output", ["default", "pandas"])
def test_scaled_measurements_are_refused(cases, scaler, output):
    with config_context(transform_output=output), pytest.raises(UserError, match="not scaled"):
        make_pipeline(scaler, quick()).fit(cases[FOUR], cases.grade)


def test_with_directions_it_is_monotone_behind_a_scaler(cases):
    model = make_pipeline(StandardScaler(), quick(directions=(1, -1, 0, 1))).fit(cases[FOUR], cases.grade)
    before, after = (model.predict_proba(cases[FOUR] * factors)[:, 3] for factors in (1, [1.2, 0.9, 1, 1.1]))
    assert (after > before).all()
    assert rps_scorer(model, cases[FOUR], cases.grade) > -0.15


def test_columns_that_mean_nothing_are_warned_of(cases):
    with warned("model.plain_features"):
        assert not quick().fit(cases[list(RATIOS)].to_numpy(), cases.grade).knows_rock_
    with warned("model.unused_columns"):
        quick().fit(cases[FOUR].rename(columns={"wet": "Wet"}), cases.grade)


def test_bad_input_is_refused_in_words(cases):
    X, y = cases[FOUR], cases.grade
    for code, model, arguments in (
        ("model.blanks", quick(), (X.assign(wet=X.wet.mask(y == 0)), y)),
        ("model.impossible", quick(), (X[["sigma_theta", "sigma_t", "sigma_c", "wet"]].to_numpy(), y)),
        ("model.too_many_labels", quick(), (X, np.arange(314) % 5)),
        ("model.unordered_labels", quick(), (X, np.where(y > 1, "high", "low"))),
        ("model.unknown_labels", quick(grades=(1, 2, 3, 4)), (X, y)),
        ("model.not_four_grades", quick(grades=(0, 1)), (X, y)),
        ("model.blank_groups", quick(), (X, y, cases.study.mask(y == 0))),
        ("model.bad_directions", quick(directions=(1, 1)), (X, y)),
        ("model.unknown_choice", SIOLDLClassifier(labels="soft"), (X, y)),
        ("model.general_not_fitted", SiteCalibratedClassifier(quick()), (X, y)),
        ("model.needs_indicators", SiteCalibratedClassifier(), (X.to_numpy()[:, :3], y)),
        ("site.all_weak", SiteCalibratedClassifier(), ([[10, 20, 1, 1]], ["none"])),
    ):
        with refused(code):
            model.fit(*arguments)
    fitted = quick().fit(X, y)
    with refused("model.missing_columns"):
        fitted.predict(X.drop(columns="wet"))
    with refused("model.impossible"):
        fitted.predict(X * 1000)
    with warned("model.impossible"):
        fitted.predict(X.assign(sigma_t=25))
    with pytest.raises(ValueError, match="caution"):
        quick(caution=45).fit(X, y)


def test_a_search_finds_the_network_that_has_learnt(cases):
    pipeline = make_pipeline(StandardScaler(), SIOLDLClassifier(learning_rate=0.01))
    search = GridSearchCV(pipeline, {"sioldlclassifier__epochs": [1, 15]}, scoring=rps_scorer, cv=UnseenSiteKFold(2))
    search.fit(cases[list(RATIOS)], WORDS[cases.grade], groups=cases.study, sioldlclassifier__sources=cases.source)
    assert search.best_params_ == {"sioldlclassifier__epochs": 15}


def test_a_network_predicts_without_torch_and_the_records_load_without_scikit_learn(cases):
    model = SIOLDLClassifier(epochs=2).fit(cases, cases.grade)
    program = """
import pickle, sys
import rockburst.evaluation.result, rockburst.presenting.sentences
assert not {"sklearn", "xgboost"} & set(sys.modules)
model, X = pickle.load(sys.stdin.buffer)
assert len(model.predict(X)) == len(X) and "torch" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], input=pickle.dumps((model, cases)), check=True)


def test_the_site_wrapper_gives_the_pages_calibration(cases, assessor):
    site = cases[cases.study == cases.study.value_counts().index[1]]
    pages = Assessor(assessor.setup.at_site(Site(site, "file"))).probabilities(cases)
    model = SiteCalibratedClassifier(grades=range(4)).fit(site[FOUR], site.grade)
    assert model.predict_proba(cases[FOUR]) == pytest.approx(pages)


def test_the_site_wrapper_takes_any_classifier_and_its_labels(cases):
    site, others = cases[::9], cases.drop(cases.index[::9])
    general = make_pipeline(StandardScaler(), LogisticRegression()).fit(others[FOUR], WORDS[others.grade])
    hotter = WORDS[np.minimum(site.grade + 1, 3)]
    model = SiteCalibratedClassifier(FrozenEstimator(general))
    assert cross_val_score(model, site[FOUR], hotter, scoring=rps_scorer, cv=3).mean() > rps_scorer(
        general, site[FOUR], hotter
    )
    assert model.fit(site[FOUR][:1], hotter[:1]).classes_.tolist() == sorted(GRADES)
