"""Assessing every row of a sheet that has been read."""

import numpy as np
import pandas as pd

from core.assessment.assess import assess, count_reduced
from core.assessment.assessor import Assessor
from core.assessment.ranges import RISING, governing_inputs
from core.cases.grades import GRADES, NOT_ASSESSED, PROBABILITY_COLUMNS
from core.cases.indicators import INDICATORS, INPUTS
from core.cases.reading.inputs import read_inputs
from core.cases.reading.options import ReadOptions
from core.cases.reading.reading import Reading
from core.cases.reading.sheet import Sheet
from core.models.distribution import DEFAULT_CONFIDENCE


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
) -> pd.DataFrame:
    """Assesses each row at its worst point, and notes which values those were."""
    governing = governing_inputs(assessor, low, high, caution).assign(depth=high.get("depth", np.nan))
    assessed = assess(assessor, governing, caution, confidence)
    for key in INPUTS:
        if (ranged := low[key] < high[key]).any():
            worst = assessed.loc[ranged, key].map(INDICATORS[key].quote)
            assessed.loc[ranged, "notes"] += f" {INDICATORS[key].symbol} is a range; its worst is " + worst + "."
    return assessed.assign(notes=assessed.notes.str.strip())


def read_to_assess(sheet: Sheet, options: ReadOptions) -> Reading:
    """A depth serves only the warning of extrapolation, so a slip in it costs no row."""
    reading = read_inputs(sheet, options, ("depth",))
    reading.forgive(["depth"])
    return reading


def reduced_notice(reading: Reading, assessed: pd.DataFrame) -> str:
    """How many rows lacked a test, beside the columns that were passed over and may hold it."""
    if not (count := count_reduced(assessed)):
        return ""
    absent = "wet" not in reading.columns or not {"sigma_t", "b1"} & set(reading.columns)
    passed_over = f" Columns not used: {', '.join(reading.unused)}." if reading.unused and absent else ""
    return f"Rows assessed without σt or Wet: {count:,}.{passed_over}"


def assess_reading(assessor: Assessor, reading: Reading, confidence: float = DEFAULT_CONFIDENCE) -> pd.DataFrame:
    refuse_open_ends(reading, RISING)
    blocked = reading.blocked
    assessed = assess_ranges(assessor, reading.low.mask(blocked), reading.high.mask(blocked), None, confidence)
    lead = pd.Series(np.where(blocked, "Not assessed. ", ""), blocked.index, dtype="str")
    return assessed.assign(notes=(lead + reading.remarks() + " " + assessed.notes).str.strip())


def beside_input(reading: Reading, assessed: pd.DataFrame, shap: pd.DataFrame | None = None) -> pd.DataFrame:
    """The sheet's own rows and columns, then the answers. A clashing column of the sheet's is renamed."""
    words = dict(enumerate(GRADES)) | {NOT_ASSESSED: ""}
    answers = assessed[[*PROBABILITY_COLUMNS, "risk_score"]].assign(
        predicted_grade=assessed.grade.map(words),
        notes=assessed.notes,
        range_low=assessed.range_low.map(words),
        range_high=assessed.range_high.map(words),
    )
    answers = pd.concat([answers, shap], axis=1)
    given = reading.sheet.table.rename(columns={name: f"{name} (as given)" for name in answers.columns})
    return pd.concat([given, answers], axis=1)
