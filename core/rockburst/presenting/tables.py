"""Results as tables with plain headers and units, for pages, workbooks and reports alike."""

from collections.abc import Iterable
from functools import cache

import pandas as pd

from rockburst.columns import CASE, Column, Columns
from rockburst.grades import GRADES, NOT_ASSESSED, PROBABILITY_COLUMNS, WEAK_GROUND, grade_name
from rockburst.indicators import INDICATORS
from rockburst.language import Phrase, joined, paragraph, tr
from rockburst.mechanics.criteria import CRITERIA, Criterion, criterion_grades, criterion_indices
from rockburst.mechanics.governing import in_words
from rockburst.mechanics.ground import ROCK_CLASSES, Screen
from rockburst.presenting.sentences import say, say_all
from rockburst.reading.reading import Problem
from rockburst.text import clashes_renamed

_OR_ELSE = Phrase("{first}, or {second}")


def grade_words(grades: pd.Series) -> pd.Series:
    names = {grade: grade_name(int(grade)) for grade in grades.dropna().unique()}
    return grades.map(names).astype("str").fillna("")


def note_texts(notes: pd.Series) -> pd.Series:
    """Each row's notes as one text."""
    return pd.Series(list(map(cache(say_all), notes)), notes.index, dtype="str")


def worded(table: pd.DataFrame, columns: Columns, digits: int | None = 3) -> pd.DataFrame:
    """Declared columns get their headers, and words for their grades and notes. Any others stay as they are."""
    writers = {"grade": grade_words, "notes": note_texts}
    present = {key: column for key, column in columns.items() if key in table}
    table = table.assign(
        **{key: writers[column.kind](table[key]) for key, column in present.items() if column.kind in writers}
    )
    headers = {key: column.header for key, column in present.items()}
    clashing = clashes_renamed(table.columns, set(headers.values()) - set(headers))
    return (table if digits is None else table.round(digits)).rename(columns=clashing | headers)


def case_table(cases: pd.DataFrame, keys: Iterable[str] | None = None, digits: int | None = 3) -> pd.DataFrame:
    return worded(cases if keys is None else cases[list(keys)], CASE, digits)


def nearest_table(nearest: pd.DataFrame) -> pd.DataFrame:
    keys = ["case_id", "grade", "study", "sigma_theta", "sigma_c", "sigma_t", "wet", "scf", "distance"]
    return worded(
        nearest[keys],
        CASE | {"distance": Column(Phrase("Distance", "between cases"), Phrase("sd", "standard deviations"))},
        2,
    )


def prediction_table(given: pd.DataFrame, assessed: pd.DataFrame, shap: pd.DataFrame | None = None) -> pd.DataFrame:
    """The user's own rows and columns, then the answers as programs read them. A clashing column is renamed."""
    names = dict(enumerate(GRADES))
    grounds = dict.fromkeys(names, "bursting") | {WEAK_GROUND: "weak"}
    answers = assessed[[*PROBABILITY_COLUMNS, "risk_score"]].assign(
        predicted_grade=assessed.grade.map(names).astype("str"),
        notes=note_texts(assessed.notes),
        range_low=assessed.range_low.map(names).astype("str"),
        range_high=assessed.range_high.map(names).astype("str"),
        ground=assessed.grade.map(grounds).astype("str"),
    )
    answers = pd.concat([answers, shap], axis=1)
    table = given.rename(columns=clashes_renamed(given.columns, answers.columns))
    return table.assign(**{name: column.array for name, column in answers.items()})


def _index_text(criterion: Criterion, value: float) -> str:
    """With as many digits as it takes not to seem to lie on a threshold that it misses."""
    limits = [limit for _, limit in criterion.steps]
    texts = (f"{value:.{digits}g}" for digits in range(3, 10))
    return next((text for text in texts if float(text) not in limits), f"{value:.3g}")


def criterion_source(criterion: Criterion) -> str:
    """Its citation, and whatever else is to be known of it."""
    shown = in_words(criterion)
    if not shown.citation:
        return paragraph(tr("No source is stated."), shown.remark)
    return paragraph(tr("{citation}.", citation=as_sentence(shown.citation).rstrip(".。")), shown.remark)


def criteria_table(indicators: pd.Series) -> pd.DataFrame:
    """The criteria that one set of inputs allows."""
    row = indicators.reindex([*INDICATORS, "sigma_1"]).astype(float).to_frame().T
    indices, grades = criterion_indices(row).iloc[0], criterion_grades(row).iloc[0]
    return pd.DataFrame(
        {
            tr("Criterion"): in_words(criterion).title,
            str(
                Phrase("Index", "of a criterion")
            ): f"{criterion.index} = {_index_text(criterion, indices[criterion.key])}",
            tr("Grade"): grade_name(grades[name]),
            tr("Light, moderate, strong from"): ",  ".join(f"{sign} {limit:g}" for sign, limit in criterion.steps),
            str(Phrase("Thresholds", "their source")): criterion_source(criterion),
        }
        for name, criterion in CRITERIA.items()
        if grades[name] != NOT_ASSESSED
    )


def as_sentence(clause: str) -> str:
    """A Greek symbol at its start keeps its case."""
    return clause[0].upper() + clause[1:] if clause[0].isascii() else clause


def problem_table(problems: Iterable[Problem]) -> pd.DataFrame:
    """The rows that are left out come first."""
    left_out, kept = str(Phrase("left out", "a row")), str(Phrase("kept", "a row"))
    rows = [
        (p.row, left_out if p.blocking else kept, p.column, p.value, as_sentence(say(p.note)))
        for p in sorted(problems, key=lambda problem: (not problem.blocking, problem.row))
    ]
    headers = [tr("Row"), tr("The row is"), tr("Column"), str(Phrase("Value", "of a cell")), tr("Problem and remedy")]
    return pd.DataFrame(rows, columns=headers)


def screen_facts(screen: Screen) -> dict[str, str]:
    limits = [say(screen.condition(name)) for name, value in vars(screen).items() if value]
    where = tr("Where {conditions}", conditions=joined(limits, _OR_ELSE)) if limits else tr("Not screened")
    return {tr("Weak ground"): where}


def ground_facts(rock_class: int | None, kv: float | None, screen: Screen) -> dict[str, str]:
    return {
        tr("Rock-mass class"): ROCK_CLASSES[rock_class - 1] if rock_class else tr("not given"),
        tr("Intactness, Kv"): f"{kv:g}" if kv else tr("not given"),
    } | screen_facts(screen)
