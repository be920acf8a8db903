"""The answer card, the same on the page and in a report."""

import pandas as pd
from markupsafe import Markup

from rockburst.assessment.assess import probabilities_of, transition
from rockburst.grades import GRADES, MODERATE, UNDERGROUND, WEAK_GROUND, grade_name, grade_title
from rockburst.language import paragraph, tr
from rockburst.presenting.charts.style import GRADE_COLOURS, GRADE_INKS, WEAK_COLOUR
from rockburst.presenting.documents.templates import render
from rockburst.presenting.words import chance, describe_rule, whole_percentages


def _remarks(assessment: pd.Series, caution: float | None, shown: list[float]) -> list[str]:
    """Sums are those of the percentages as `shown`, so that a reader who adds them up gets the same."""
    probabilities, grade = probabilities_of(assessment), int(assessment.grade)
    low, high = int(assessment.range_low), int(assessment.range_high)
    within = chance(sum(shown[low : high + 1]))
    if high - low == len(GRADES) - 1:
        likely = tr("Likely range: no grade can be ruled out.")
    elif low == high:
        likely = tr(
            "Likely range: {grade} alone, with a probability of {chance}.", grade=grade_name(low), chance=within
        )
    else:
        ends = {"low": grade_name(low), "high": grade_name(high)}
        likely = tr("Likely range: {low} to {high}, with a probability of {chance}.", **ends, chance=within)
    if upper := transition(probabilities):
        between = {"lower": grade_name(upper - 1), "upper": grade_name(upper)}
        likely = paragraph(likely, tr("The case is transitional, between {lower} and {upper}.", **between))
    if probabilities.argmax() == grade:
        return [likely]
    by_rule = tr(
        "{likeliest} has the longest bar, but the answer is {rule}: {grade} or worse has {chance}.",
        likeliest=grade_title(int(probabilities.argmax())),
        rule=describe_rule(caution),
        grade=grade_name(grade),
        chance=chance(sum(shown[grade:])),
    )
    return [likely, by_rule]


def _labels() -> dict[str, str]:
    return {
        "probabilities": tr("Probability of each grade"),
        "risk": tr("Risk score R"),
        "of_three": tr("of 3"),
        "moderate_or_above": tr("Moderate or strong"),
        "failure": tr("Depth of failure"),
    }


def _failure(assessment: pd.Series) -> dict[str, object] | None:
    if pd.isna(assessment.get("failure_depth_m")):
        return None
    band = tr("{low:.2f} to {high:.2f} m", low=assessment.failure_low_m, high=assessment.failure_high_m)
    return {"depth": assessment.failure_depth_m, "band": band}


def answer_card(assessment: pd.Series, caution: float | None) -> Markup:
    grade = int(assessment.grade)
    if grade == WEAK_GROUND:
        return render(
            "answer.html",
            kicker=tr("No rockburst grade"),
            title=tr("Weak ground"),
            colour=WEAK_COLOUR,
            ink="#ffffff",
            underground=tr("Ground like this squeezes or caves under load: another hazard, which is not graded here."),
        )
    shown = whole_percentages(list(probabilities_of(assessment))) if pd.notna(assessment.risk_score) else None
    return render(
        "answer.html",
        kicker=tr("Rockburst grade"),
        title=grade_title(grade),
        colour=GRADE_COLOURS[grade],
        ink=GRADE_INKS[grade],
        underground=str(UNDERGROUND[grade]),
        labels=_labels(),
        grades=[grade_title(each) for each in range(len(GRADES))],
        colours=GRADE_COLOURS,
        risk=assessment.risk_score,
        moderate_or_above=sum(shown[MODERATE:]) if shown else None,
        probabilities=shown,
        failure=_failure(assessment),
        remarks=_remarks(assessment, caution, shown) if shown else [tr("A criterion gives a grade only.")],
    )
