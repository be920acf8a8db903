"""Assessing every row of a sheet that has been read."""

import numpy as np
import pandas as pd

from rockburst.assessment.assess import FROM_RATIOS, assess, count_reduced
from rockburst.assessment.assessor import Assessor
from rockburst.assessment.ranges import RISING, governing_inputs
from rockburst.grades import GRADES, NOT_ASSESSED, PROBABILITY_COLUMNS, WEAK_GROUND
from rockburst.indicators import INDICATORS, INPUTS, with_indicators
from rockburst.mechanics.ground import USUAL_SCREEN, Screen
from rockburst.models.distribution import DEFAULT_CONFIDENCE
from rockburst.reading.grade_cells import read_grades
from rockburst.reading.inputs import read_inputs, require_stress_ratio
from rockburst.reading.options import ReadOptions
from rockburst.reading.reading import Reading
from rockburst.reading.rock_mass import ROCK_MASS_FIELDS, doubt_bare_grade, read_rock_mass, usable_ends
from rockburst.reading.sheet import Sheet


def refuse_open_ends(reading: Reading, keys: list[str]) -> None:
    for key in keys:
        message = "this has no upper end, so the worst case is unknown. Give a range with both ends."
        reading.report(key, np.isposinf(reading.high[key]), message)


def assess_ranges(
    assessor: Assessor,
    low: pd.DataFrame,
    high: pd.DataFrame,
    caution: float | None,
    confidence: float = DEFAULT_CONFIDENCE,
    screen: Screen = USUAL_SCREEN,
) -> pd.DataFrame:
    """Assesses each row at its worst point, and notes which values those were. The best end of Kv is screened."""
    beside = high.drop(columns=list(INDICATORS), errors="ignore")
    governing = governing_inputs(assessor, low, high, caution, screen).join(beside)
    assessed = assess(assessor, governing, caution, confidence, screen)
    graded = assessed.grade >= 0
    for key in INPUTS:
        if (ranged := graded & (low[key] < high[key])).any():
            worst = assessed.loc[ranged, key].map(INDICATORS[key].quote)
            assessed.loc[ranged, "notes"] += f" {INDICATORS[key].symbol} is a range; its worst is " + worst + "."
    weakest = screen.sigma_c or 0
    partly_weak = graded & (low.sigma_c < weakest) & (assessed.sigma_c >= weakest) & (weakest > 0)
    assessed.loc[partly_weak, "notes"] += f" Where σc is under {weakest:g} MPa, check for squeezing or caving."
    return assessed.assign(notes=assessed.notes.str.strip())


def _observed_burst(reading: Reading) -> pd.Series:
    observed = Reading(reading.sheet, ("grade", "rock_class"), reading.options)
    doubt_bare_grade(observed)
    return read_grades(observed, blocking=False).grades > 0


def read_to_assess(sheet: Sheet, options: ReadOptions, screen: Screen = USUAL_SCREEN) -> Reading:
    """A depth serves only the warning of extrapolation, so a slip in it costs no row."""
    reading = read_inputs(sheet, options, ("depth", *ROCK_MASS_FIELDS))
    reading.forgive(["depth"])
    doubt_bare_grade(reading)
    read_rock_mass(reading)
    refuse_open_ends(reading, RISING)
    least_strength = with_indicators(reading.low).sigma_c
    # The observed grades matter only where they lift the screen, so only then may they raise a question.
    touched = screen.failed(reading.high.assign(sigma_c=least_strength)).any(axis=None)
    reading.high["lifted"] = _observed_burst(reading) if touched else False
    require_stress_ratio(reading, reading.high.lifted | ~screen.failed(reading.high).any(axis=1))
    return reading


def reduced_notice(reading: Reading, assessed: pd.DataFrame) -> str:
    """How many rows lacked a test, beside the columns that were passed over and may hold it."""
    ratios_only = int(assessed.notes.str.contains(FROM_RATIOS).sum())
    of_ratios = f"Rows assessed from ratios alone, by a reduced model: {ratios_only:,}." if ratios_only else ""
    if not (count := count_reduced(assessed)):
        return of_ratios
    absent = "wet" not in reading.columns or not {"sigma_t", "b1"} & set(reading.columns)
    passed_over = f" Columns not used: {', '.join(reading.unused)}." if reading.unused and absent else ""
    return f"Rows assessed without σt or Wet: {count:,}.{passed_over} {of_ratios}".strip()


def assess_reading(
    assessor: Assessor, reading: Reading, confidence: float = DEFAULT_CONFIDENCE, screen: Screen = USUAL_SCREEN
) -> pd.DataFrame:
    low, high = usable_ends(reading)
    assessed = assess_ranges(assessor, low, high.assign(lifted=reading.high.lifted), None, confidence, screen)
    unusable = reading.blocked & (assessed.grade == NOT_ASSESSED)
    lead = pd.Series(np.where(unusable, "Not assessed. ", ""), unusable.index, dtype="str")
    return assessed.assign(notes=(lead + reading.remarks() + " " + assessed.notes).str.strip())


def beside_input(reading: Reading, assessed: pd.DataFrame, shap: pd.DataFrame | None = None) -> pd.DataFrame:
    """The sheet's own rows and columns, then the answers. A clashing column of the sheet's is renamed."""
    words = dict(enumerate(GRADES)) | {NOT_ASSESSED: "", WEAK_GROUND: ""}
    answers = assessed[[*PROBABILITY_COLUMNS, "risk_score"]].assign(
        predicted_grade=assessed.grade.map(words),
        notes=assessed.notes,
        range_low=assessed.range_low.map(words),
        range_high=assessed.range_high.map(words),
        ground=assessed.grade.map({NOT_ASSESSED: "", WEAK_GROUND: "weak"}).fillna("bursting"),
    )
    answers = pd.concat([answers, shap], axis=1)
    given = reading.sheet.table.rename(columns={name: f"{name} (as given)" for name in answers.columns})
    return pd.concat([given, answers], axis=1)
