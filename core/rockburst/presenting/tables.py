"""Results as tables with plain headers and units, for pages, workbooks and reports alike."""

from collections.abc import Iterable

import pandas as pd

from rockburst.grades import GRADES, PROBABILITY_COLUMNS, grade_name
from rockburst.indicators import INDICATORS
from rockburst.mechanics.criteria import CRITERIA, criterion_grades
from rockburst.mechanics.ground import ROCK_CLASSES, Screen
from rockburst.reading.reading import Problem

HEADERS = {
    "case_id": "Case",
    "source": "Source",
    "study": "Study",
    "depth_m": "Depth (m)",
    **{key: indicator.label for key, indicator in INDICATORS.items()},
    **{column: f"P({grade})" for column, grade in zip(PROBABILITY_COLUMNS, GRADES, strict=True)},
    "grade": "Observed grade",
    "predicted": "Predicted grade",
    "before": "Before calibration",
    "after": "After calibration",
    "detail": "Detail",
    "distance": "Distance (sd)",
    "risk_score": "R (0-3)",
    "p_moderate_or_above": "P(≥ moderate)",
    "notes": "Notes",
}
_GRADE_COLUMNS = ("grade", "predicted", "before", "after")


def grade_words(grades: pd.Series) -> pd.Series:
    return grades.map(lambda grade: "" if pd.isna(grade) else grade_name(int(grade)))


def case_table(cases: pd.DataFrame, columns: Iterable[str] | None = None, digits: int | None = 3) -> pd.DataFrame:
    table = cases if columns is None else cases[list(columns)]
    table = table.assign(**{name: grade_words(table[name]) for name in _GRADE_COLUMNS if name in table})
    own = {name: f"{name} (as given)" for name in table.columns if name in HEADERS.values()}
    return (table if digits is None else table.round(digits)).rename(columns=own | HEADERS)


def nearest_table(nearest: pd.DataFrame) -> pd.DataFrame:
    return case_table(
        nearest, ["case_id", "grade", "study", "sigma_theta", "sigma_c", "sigma_t", "wet", "scf", "distance"], 2
    )


def criteria_table(indicators: pd.Series) -> pd.DataFrame:
    """The criteria that one set of inputs allows."""
    row = indicators.reindex([*INDICATORS, "sigma_1"]).astype(float)
    grades = criterion_grades(row.to_frame().T).iloc[0]
    row["sigma_c_over_sigma_1"] = row.sigma_c / row.sigma_1
    return pd.DataFrame(
        {
            "Criterion": criterion.title,
            "Index": f"{criterion.index} = {row[criterion.key]:.3g}",
            "Grade": grade_name(grades[name]),
            "Light, moderate, strong from": ",  ".join(f"{sign} {limit:g}" for sign, limit in criterion.steps),
            "Thresholds": f"{criterion.citation[0].upper()}{criterion.citation[1:]}. {criterion.remark}".strip(),
        }
        for name, criterion in CRITERIA.items()
        if pd.notna(row[criterion.key])
    )


def problem_table(problems: Iterable[Problem]) -> pd.DataFrame:
    rows = [
        (p.row, "left out" if p.blocking else "kept", p.column, p.value, p.message[0].upper() + p.message[1:])
        for p in problems
    ]
    table = pd.DataFrame(rows, columns=["Row", "The row is", "Column", "Value", "Problem and remedy"])
    return table.sort_values(["The row is", "Row"], ascending=[False, True])


def screen_facts(screen: Screen) -> dict[str, str]:
    limits = [screen.describe(name) for name, value in vars(screen).items() if value]
    return {"Weak ground": f"Where {', or '.join(limits)}" if limits else "Not screened"}


def ground_facts(rock_class: int | None, kv: float | None, screen: Screen) -> dict[str, str]:
    return {
        "Rock-mass class": ROCK_CLASSES[rock_class - 1] if rock_class else "not given",
        "Intactness, Kv": f"{kv:g}" if kv else "not given",
    } | screen_facts(screen)
