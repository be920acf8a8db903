"""The answer card, the same on the page and in a report."""

import pandas as pd
from markupsafe import Markup

from core.assessment.assess import probabilities_of, transition
from core.cases.grades import GRADES, UNDERGROUND
from core.models.distribution import describe_rule
from dashboard.charts.style import GRADE_COLOURS, GRADE_INKS
from dashboard.reports.templates import render
from dashboard.words import chance


def _remarks(assessment: pd.Series, caution: float | None, confidence: float) -> list[str]:
    probabilities, grade = probabilities_of(assessment), int(assessment.grade)
    low, high = GRADES[int(assessment.range_low)], GRADES[int(assessment.range_high)]
    remarks = [f"With {confidence:.0%} confidence: {low if low == high else f'{low} to {high}'}."]
    if upper := transition(probabilities):
        remarks[0] += f" The case is transitional, between {GRADES[upper - 1]} and {GRADES[upper]}."
    if probabilities.argmax() != grade:
        remarks.append(
            f"{GRADES[probabilities.argmax()].capitalize()} has the longest bar, but the answer is "
            f"{describe_rule(caution)}: "
            f"{GRADES[grade]} or worse has {chance(probabilities[grade:].sum())}."
        )
    return remarks


def answer_card(assessment: pd.Series, caution: float | None, confidence: float) -> Markup:
    has_probabilities = pd.notna(assessment.risk_score)
    return render(
        "answer.html",
        grades=GRADES,
        colours=GRADE_COLOURS,
        inks=GRADE_INKS,
        grade=int(assessment.grade),
        underground=UNDERGROUND[int(assessment.grade)],
        risk=assessment.risk_score,
        moderate_or_above=assessment.p_moderate_or_above,
        probabilities=list(probabilities_of(assessment)) if has_probabilities else None,
        remarks=_remarks(assessment, caution, confidence) if has_probabilities else ["A criterion gives a grade only."],
    )
