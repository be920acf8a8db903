"""What the default model is, how good it is on the cases in use, and where it fails."""

from functools import partial

import pandas as pd
import streamlit as st

from rockburst.assessment.accuracy import accuracy_line
from rockburst.assessment.basis import Basis
from rockburst.cases import grade_counts
from rockburst.evaluation.from_depth import scores_from_depth
from rockburst.evaluation.metrics import METRICS
from rockburst.evaluation.result import Evaluation
from rockburst.grades import GRADES
from rockburst.models.distribution import describe_rule
from rockburst.presenting.words import LIMITS
from rockburst_app.common.layout import lazy_tabs
from rockburst_app.common.messages import finding, plain
from rockburst_app.common.models import current_default, measured
from rockburst_app.common.state import remember
from rockburst_app.runs import details


def show_about(scored: Evaluation, sets: str) -> None:
    cases = scored.cases
    counts = ", ".join(f"{count:,} {grade}" for count, grade in zip(grade_counts(cases), GRADES, strict=True))
    left, right = st.columns(2, gap="large")
    left.subheader("Data", anchor=False)
    left.markdown(
        plain(
            f"{len(cases):,} cases from {sets}: {counts}. They come from {cases.study.nunique():,} studies, each "
            "of which stands in for a site. "
            "The measurements and grades are the work of the authors named on the Cases page."
        )
    )
    left.subheader("Method", anchor=False)
    left.markdown(
        "The model averages three views of the chance of reaching each grade: an ordinal logistic regression on the "
        "ratios, boosted trees, and the Wang and energy-index criteria with their thresholds blurred. The answer "
        "never falls as σθ or Wet rises, or as σc falls.\n\n"
        "Physical limits hold it where cases are few. With σθ of 5 MPa or less, or σθ/σc of 0.04 or less, the chance "
        "of any burst is under 2%. Rock of 100 MPa or more under 1.25 times its strength is strong, if Wet is 3 or "
        "more or untested. Weak ground is screened out first, and gets no grade.\n\n"
        f"The grade is {describe_rule(scored.recipe.entry.caution)}. Without σt or Wet, the model is fitted again "
        "on what remains.\n\n"
        "To score it, whole studies are held out, and near-copies of the test cases are dropped from training. "
        "Its design was chosen on the bundled cases, so its scores on those are a little optimistic."
    )
    right.subheader("Known failures and limits", anchor=False)
    right.markdown("\n".join(f"- {limit}" for limit in LIMITS))


def show_from_depth(basis: Basis) -> None:
    with st.spinner("Scoring the cases that have a depth"):
        scores = remember("from depth", basis.key, lambda: scores_from_depth(basis.cases, basis.recipe))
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
        f"{basis.recipe.protocol_title}. σθ is Kirsch's value at 27 kN/m³. The cases' own k is not known, so one k "
        "serves them all: with your site's measured k, expect a score between these and the published one."
    )


st.title("Model card", anchor=False)
basis = current_default()
with st.spinner("Measuring the model's accuracy on unseen sites"):
    scored = measured(basis.cases, basis.recipe)
finding(accuracy_line(scored))
lazy_tabs(
    "card tabs",
    {
        "Data, method and limits": partial(show_about, scored, basis.sets),
        "Scores": partial(details.show_scores, scored),
        "Calibration and ranges": partial(details.show_probabilities, scored),
        "σθ from depth": partial(show_from_depth, basis),
        "Errors": partial(details.show_errors, scored),
        "By source": partial(details.show_by_source, scored),
    },
)
