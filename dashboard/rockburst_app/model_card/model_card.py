"""What the default model is, how good it is on the cases in use, and where it fails."""

from functools import partial

import pandas as pd
import streamlit as st

from rockburst.assessment.accuracy import accuracy_notes, counted_out
from rockburst.assessment.setup import ModelSetup
from rockburst.cases import complete_cases, grade_counts, with_one_spelling
from rockburst.evaluation.from_depth import scores_from_depth
from rockburst.evaluation.metrics import METRICS
from rockburst.grades import GRADES
from rockburst.notes import UserError
from rockburst.presenting.sentences import say_all
from rockburst.presenting.words import describe_rule, limits
from rockburst_app.common import scores as details
from rockburst_app.common.choices import kept_tabs
from rockburst_app.common.messages import finding, plain
from rockburst_app.common.state import remember, workbench


def show_about(setup: ModelSetup) -> None:
    cases = with_one_spelling(complete_cases(setup.cases, setup.recipe.indicators))
    counts = ", ".join(f"{count:,} {grade}" for count, grade in zip(grade_counts(cases), GRADES, strict=True))
    studies = cases.study.nunique()
    sites = "one site" if studies == 1 else f"{studies:,} studies, each of which stands in for a site"
    left, right = st.columns(2, gap="large")
    left.subheader("Data", anchor=False)
    left.markdown(
        plain(
            f"{len(cases):,} cases from {setup.sets}: {counts}. They come from {sites}. "
            "The measurements and grades are the work of the authors named on the Cases page."
        )
    )
    if notes := counted_out(setup):
        left.warning(plain(say_all(notes)))
    left.subheader("Method", anchor=False)
    held_out = "whole studies" if setup.recipe.tests_new_sites else "random fifths of this one site's cases"
    left.markdown(
        "The model averages three views of the chance of reaching each grade: an ordinal logistic regression on the "
        "ratios, boosted trees, and the Wang and energy-index criteria with their thresholds blurred. The answer "
        "never falls as σθ or Wet rises, or as σc falls.\n\n"
        "Physical limits hold it where cases are few. With σθ of 5 MPa or less, or σθ/σc of 0.04 or less, the chance "
        "of any burst is under 2%. Rock of 100 MPa or more, loaded to 1.25 times its strength or more, is strong if "
        "Wet is at least 3 or untested. Weak ground is screened out first, and gets no grade.\n\n"
        f"The grade is {describe_rule(setup.recipe.entry.caution)}. Without σt or Wet, the model is fitted again "
        "on what remains.\n\n"
        f"To score it, {held_out} are held out, and near-copies of the test cases are dropped from training. "
        "Its design was chosen on the bundled cases, so its scores on those are a little optimistic."
    )
    right.subheader("Known failures and limits", anchor=False)
    right.markdown("\n".join(f"- {limit}" for limit in limits()))


def show_from_depth(setup: ModelSetup) -> None:
    with st.spinner("Scoring the cases that have a depth"):
        scores = remember("from depth", setup.key, lambda: scores_from_depth(setup.cases, setup.recipe))
    published, worked = scores.iloc[0], scores[1:]
    finding(
        f"For the {published.cases:,.0f} cases that have a depth, the grade is exactly right for "
        f"{published.accuracy:.0%} with σθ as published, and for {worked.accuracy.min():.0%} to "
        f"{worked.accuracy.max():.0%} with σθ worked out from depth."
    )
    shown = ("accuracy", "adjacent_accuracy", "under_call_rate", "strong_recall", "qwk", "rps")
    table = pd.DataFrame(
        {"σθ": ["As published" if pd.isna(k) else f"From depth, k = {k:g}" for k in scores.k]}
        | {METRICS[name].title: scores[name].map(METRICS[name].quote) for name in shown}
    )
    st.table(table, hide_index=True, border="horizontal")
    st.caption(
        f"{setup.recipe.protocol_title}. σθ is Kirsch's value at 27 kN/m³. The cases' own k is not known, so one k "
        "serves them all. A measured k should do better, but that cannot be tested on these cases."
    )


st.title("Model card", anchor=False)
setup = workbench().choose_model(None)
try:
    with st.spinner("Measuring the model's accuracy on held-out cases"):
        scored = workbench().measured(setup.cases, setup.recipe)
except UserError as error:
    st.warning(plain(f"The accuracy of this model cannot be measured. {error}"))
    show_about(setup)
    st.stop()
finding(say_all(accuracy_notes(scored)))
kept_tabs(
    "card tabs",
    {
        "Data, method and limits": partial(show_about, setup),
        "Scores": partial(details.show_scores, scored),
        "Calibration and ranges": partial(details.show_probabilities, scored),
        "σθ from depth": partial(show_from_depth, setup),
        "Errors": partial(details.show_errors, scored),
        "By source": partial(details.show_by_source, scored),
    },
)
