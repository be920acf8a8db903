"""What the default model is, how good it is on the cases in use, and where it fails."""

from functools import partial

import streamlit as st

from core.assessment.accuracy import accuracy_line
from core.cases.grades import GRADES
from core.cases.table import grade_counts
from core.evaluation.result import Evaluation
from core.models.distribution import describe_rule
from dashboard.panels import run_details as details
from dashboard.panels.layout import lazy_tabs
from dashboard.panels.messages import finding, plain
from dashboard.panels.model_choice import current_default, measured
from dashboard.words import LIMITS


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
        "The model averages three views of the chance of reaching each grade: an ordinal logistic regression on "
        "the ratios, "
        "boosted trees, and the Wang and energy-index criteria with their thresholds blurred. None of them can "
        "fall as σθ or Wet rises, "
        "so neither can the answer. It may rise or fall with σc and σt, because weak rock fails sooner but "
        "stores less energy.\n\n"
        f"The grade is {describe_rule(scored.recipe.entry.caution)}. Without σt or Wet, the model is fitted again "
        "on what remains.\n\n"
        "To score it, whole studies are held out, and near-copies of the test cases are dropped from training. "
        "Its design was chosen on the bundled cases, so its scores on those are a little optimistic."
    )
    right.subheader("Known failures and limits", anchor=False)
    right.markdown("\n".join(f"- {limit}" for limit in LIMITS))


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
        "Errors": partial(details.show_errors, scored),
        "By source": partial(details.show_by_source, scored),
    },
)
