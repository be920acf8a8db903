"""Sentences and number formats that pages, reports and commands share."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rockburst.columns import ANSWER
from rockburst.indicators import INDICATORS
from rockburst.language import CLAUSE, Phrase, joined, paragraph, tr, tr_count

if TYPE_CHECKING:
    from rockburst.assessment.explain import Explanation

PRELIMINARY = Phrase(
    "This is a preliminary assessment, to be read beside site investigation. It is not a warning system."
)
_LIMITS = (
    PRELIMINARY,
    Phrase(
        "The model knows stress, intact strength and stored energy only. Bursts controlled by faults, dykes or joints, "
        "and the effects of excavation method and water, are invisible to it."
    ),
    Phrase(
        "Few published cases are deep: ten of the bundled ones lie below 1,200 m. Answers for deep tunnels are "
        "extrapolation."
    ),
    Phrase("Published cases favour sites that burst, and their grades are the judgement of many different authors."),
    Phrase(
        "A σθ worked out from depth or in-situ stress is that of a deep opening in elastic rock, far from any other. "
        "With no shape stated it is a circle's. The cases' σθ is mostly a circle's, so the grade at a corner is less "
        "sure."
    ),
    Phrase("Weak ground gets no rockburst grade. It may squeeze or cave instead, which is not assessed here."),
    Phrase("It gives no advice on support, and claims compliance with no national code."),
)
_TOTAL_TITLES = {
    "none": Phrase("None", "grade"),
    "light": Phrase("Light", "grade"),
    "moderate": Phrase("Moderate", "grade"),
    "strong": Phrase("Strong", "grade"),
    "weak_ground": Phrase("Weak ground"),
    "not_assessed": Phrase("Not assessed"),
    "moderate_or_above": Phrase("Moderate or strong"),
}
_FORM_TITLES = {
    "line": Phrase("A straight line, as fitted"),
    "proportional": Phrase("In proportion to depth"),
    "constant": Phrase("The same at every depth"),
}


def limits() -> list[str]:
    return list(map(str, _LIMITS))


def total_titles() -> dict[str, str]:
    return {key: str(title) for key, title in _TOTAL_TITLES.items()}


def form_titles() -> dict[str, str]:
    return {key: str(title) for key, title in _FORM_TITLES.items()}


def chance(probability: float) -> str:
    """Never 0% or 100%: the model is not that sure."""
    return "<1%" if probability < 0.005 else ">99%" if probability >= 0.995 else f"{probability:.0%}"


def whole_percentages(probabilities: Sequence[float]) -> list[float]:
    """Each rounded to a whole percent so that they add up to one: the largest remainders are rounded up."""
    percents = [int(100 * probability) for probability in probabilities]
    by_remainder = sorted(range(len(percents)), key=lambda i: percents[i] - 100 * probabilities[i])
    for position in by_remainder[: 100 - sum(percents)]:
        percents[position] += 1
    return [percent / 100 for percent in percents]


def amount(value: float, unit: str) -> str:
    if unit == "points":
        return tr_count("{count:,} point", "{count:,} points", round(value))
    return f"{value:,.1f}".removesuffix(".0") + f" {unit}"


def share(part: float, whole: float) -> str:
    """0% and 100% mean none and all, and nothing else."""
    return f"{part / whole:.0%}" if part in (0, whole) else chance(part / whole)


def describe_rule(caution: float | None) -> str:
    if caution is None:
        return tr("the most likely grade")
    return tr("the highest grade that is reached with a probability of {caution:.0%} or more", caution=caution)


def output_title(output: str) -> str:
    return tr("Risk score R") if output == "risk_score" else ANSWER[output].title


def output_format(output: str) -> str:
    """A probability has a decimal: the answer's whole percentages are rounded to add up, and may not be the nearest."""
    return "z.2f" if output == "risk_score" else "z.1%"


def _move(key: str, value: float, share: float, is_score: bool) -> str:
    step = f"{abs(share):.2f}" if is_score else tr("{points:.1f} points", points=100 * abs(share))
    values = {"symbol": INDICATORS[key].symbol, "value": INDICATORS[key].quote(value), "step": step}
    if share > 0:
        return tr("{symbol} of {value} adds {step}", **values)
    return tr("{symbol} of {value} takes off {step}", **values)


def read_out(explanation: Explanation, output: str) -> str:
    """The waterfall in sentences."""
    is_score = output == "risk_score"
    style, base = output_format(output), explanation.base[output]
    shares = explanation.shares[output].sort_values(key=abs, ascending=False)
    told, result = shares[shares.abs() >= 0.005], f"{base + shares.sum():{style}}"
    name = "R" if is_score else output_title(output)
    start = tr("The average case has {name} = {base}.", name=name, base=f"{base:{style}}")
    if told.empty:
        return paragraph(start, tr("No input moves it much, which gives {result}.", result=result))
    moves = [_move(key, explanation.inputs[key], share, is_score) for key, share in told.items()]
    steps = tr("Here {moves}, which gives {result}.", moves=joined(moves, CLAUSE), result=result)
    digits = 2 if is_score else 3
    adds_up = f"{round(base, digits) + told.round(digits).sum():{style}}" == result
    return paragraph(start, steps, "" if adds_up else tr("The steps are rounded."))
