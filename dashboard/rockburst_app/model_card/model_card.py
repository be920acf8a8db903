"""What the default model is, how good it is on the cases in use, and where it fails."""

from functools import partial

import pandas as pd
import streamlit as st

from rockburst.assessment.accuracy import accuracy_notes, counted_out
from rockburst.assessment.setup import ModelSetup
from rockburst.cases import complete_cases, grade_counts, with_one_spelling
from rockburst.evaluation.from_depth import scores_from_depth
from rockburst.evaluation.metrics import METRICS
from rockburst.evaluation.recipe import Recipe
from rockburst.grades import grade_name
from rockburst.language import Phrase, joined, paragraph, tr
from rockburst.notes import UserError
from rockburst.presenting.sentences import say_all
from rockburst.presenting.words import describe_rule, limits
from rockburst_app.common import scores as details
from rockburst_app.common.choices import kept_tabs
from rockburst_app.common.messages import finding, plain
from rockburst_app.common.state import remember, workbench


def _sites(count: int) -> str:
    if count == 1:
        return tr("They come from one site.")
    return tr("They come from {count:,} studies, each of which stands in for a site.", count=count)


def _method(recipe: Recipe) -> list[str]:
    """In paragraphs."""
    if recipe.tests_new_sites:
        scoring = tr(
            "To score it, whole studies are held out, and near-copies of the test cases are dropped from training."
        )
    else:
        scoring = tr(
            "To score it, random fifths of this one site's cases are held out, and near-copies of the test cases are "
            "dropped from training."
        )
    return [
        tr(
            "The model averages three views of the chance of reaching each grade: an ordinal logistic regression on "
            "the ratios, boosted trees, and the Wang and energy-index criteria with their thresholds blurred. The "
            "answer never falls as σθ or Wet rises, or as σc falls."
        ),
        tr(
            "Physical limits hold it where cases are few. With σθ of 5 MPa or less, or σθ/σc of 0.04 or less, the "
            "chance of any burst is under 2%. Rock of 100 MPa or more, loaded to 1.25 times its strength or more, is "
            "strong if Wet is at least 3 or untested. Weak ground is screened out first, and gets no grade."
        ),
        tr(
            "The grade is {rule}. Without σt or Wet, the model is fitted again on what remains.",
            rule=describe_rule(recipe.entry.caution),
        ),
        paragraph(
            scoring, tr("Its design was chosen on the bundled cases, so its scores on those are a little optimistic.")
        ),
    ]


def show_about(setup: ModelSetup) -> None:
    cases = with_one_spelling(complete_cases(setup.cases, setup.recipe.indicators))
    counts = joined(
        Phrase("{count:,} {grade}", "cases of a grade").format(count=count, grade=grade_name(grade))
        for grade, count in enumerate(grade_counts(cases))
    )
    data = paragraph(
        tr("{count:,} cases from {sets}: {counts}.", count=len(cases), sets=setup.sets, counts=counts),
        _sites(cases.study.nunique()),
        tr("The measurements and grades are the work of the authors named on the Cases page."),
    )
    left, right = st.columns(2, gap="large")
    left.subheader(tr("Data"), anchor=False)
    left.markdown(plain(data))
    if notes := counted_out(setup):
        left.warning(plain(say_all(notes)))
    left.subheader(tr("Method"), anchor=False)
    left.markdown("\n\n".join(_method(setup.recipe)))
    right.subheader(tr("Known failures and limits"), anchor=False)
    right.markdown("\n".join(f"- {limit}" for limit in limits()))


def show_from_depth(setup: ModelSetup) -> None:
    with st.spinner(tr("Scoring the cases that have a depth")):
        scores = remember("from depth", setup.key, lambda: scores_from_depth(setup.cases, setup.recipe))
    published, worked = scores.iloc[0], scores[1:]
    finding(
        tr(
            "For the {count:,.0f} cases that have a depth, the grade is exactly right for {published:.0%} with σθ as "
            "published, and for {least:.0%} to {most:.0%} with σθ worked out from depth.",
            count=published.cases,
            published=published.accuracy,
            least=worked.accuracy.min(),
            most=worked.accuracy.max(),
        )
    )
    shown = ("accuracy", "adjacent_accuracy", "under_call_rate", "strong_recall", "qwk", "rps")
    table = pd.DataFrame(
        {"σθ": [tr("As published") if pd.isna(k) else tr("From depth, k = {k:g}", k=k) for k in scores.k]}
        | {METRICS[name].title: scores[name].map(METRICS[name].quote) for name in shown}
    )
    st.table(table, hide_index=True, border="horizontal")
    st.caption(
        tr(
            "{protocol}. σθ is Kirsch's value at 27 kN/m³. The cases' own k is not known, so one k serves them all. "
            "A measured k should do better, but that cannot be tested on these cases.",
            protocol=setup.recipe.protocol_title,
        )
    )


st.title(str(Phrase("Model card", "page")), anchor=False)
setup = workbench().choose_model(None)
try:
    with st.spinner(tr("Measuring the model's accuracy on held-out cases")):
        scored = workbench().measured(setup.cases, setup.recipe)
except UserError as error:
    st.warning(plain(paragraph(tr("The accuracy of this model cannot be measured."), error)))
    show_about(setup)
    st.stop()
finding(say_all(accuracy_notes(scored)))
kept_tabs(
    "card tabs",
    {
        tr("Data, method and limits"): partial(show_about, setup),
        tr("Scores"): partial(details.show_scores, scored),
        tr("Calibration and ranges"): partial(details.show_probabilities, scored),
        tr("σθ from depth"): partial(show_from_depth, setup),
        str(Phrase("Errors", "of a model")): partial(details.show_errors, scored),
        tr("By source"): partial(details.show_by_source, scored),
    },
)
