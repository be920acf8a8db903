"""The stress tests' fits along a tunnel: which one serves each cell, and how far beyond its tests."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from rockburst.arrays import FloatArray
from rockburst.mechanics.stress import UNIT_WEIGHTS
from rockburst.mechanics.stress_fit import FORMS, Trend, fit_trend, mean_axis, prediction_error
from rockburst.notes import Note, Question, UserError
from rockburst.reading.ground.investigation import SiteTables

# `start_m` and `end_m` are blank for the fit that serves wherever no other does. `bearing` is blank where unknown,
# and `unit_weight` where no test gives σv. The fit serves `length_m` of tunnel, from `least_cover_m` to
# `most_cover_m`, of which `deeper_m` lie below its deepest test and `shallower_m` above its shallowest.
FIT_COLUMNS = [
    *("line", "start_m", "end_m", "form", "count", "shallowest_m", "deepest_m", "bearing", "bearings", "unit_weight"),
    *(f"{stress}_{part}" for stress in ("major", "minor") for part in ("slope", "intercept", "residual")),
    *("length_m", "least_cover_m", "most_cover_m", "deeper_m", "shallower_m"),
]
NO_FIT = -1
_STRESSES = ("sigma_h_max", "sigma_h_min")
# A test that misses its fit by this share of the fitted value is named. A working value.
_FAR_OFF = 0.5
# Tests that span less than this share of the way on to the deepest cover fix no slope. A working value.
_LEAST_SPAN = 0.1


@dataclass(frozen=True, eq=False)
class Fit:
    tests: pd.DataFrame
    form: str
    major: Trend
    minor: Trend
    bearing: float
    unit_weight: float

    def far_off(self) -> list[Note]:
        """The test that lies furthest from the fit, if that is far."""
        depths = self.tests.depth_m.to_numpy()
        fitted = np.array([self.major.at(depths), self.minor.at(depths)])
        measured = self.tests[list(_STRESSES)].to_numpy().T
        misses = np.abs(measured - fitted) / np.maximum(fitted, 1e-9)
        worst = np.unravel_index(misses.argmax(), misses.shape)
        values = {
            "key": _STRESSES[worst[0]],
            "depth": depths[worst[1]],
            "value": measured[worst],
            "fitted": fitted[worst],
        }
        return [Note("doubt.far_off_test", **values)] if misses.max() > _FAR_OFF else []

    def scatter(self, depths: FloatArray) -> FloatArray:
        """The coefficient of variation of the less sure of σH and σh, up to 1. NaN with too few tests."""
        tested = self.tests.depth_m.to_numpy()
        errors = [
            prediction_error(trend, self.form, tested, depths) / np.maximum(trend.at(depths), 1e-9)
            for trend in (self.major, self.minor)
        ]
        return np.minimum(np.maximum(*errors), 1)


def fit_numbers(tests: pd.DataFrame) -> pd.Series:
    """The number of each test's fit. Tests with no stretch share one, whatever line they stand by."""
    keys = tests[["line", "start_m", "end_m"]].assign(line=tests.line.where(tests.start_m.notna(), ""))
    return keys.groupby(["start_m", "end_m", "line"], dropna=False).ngroup()


def serving(site: SiteTables, cells: pd.DataFrame) -> np.ndarray:
    """The number of the fit that serves each cell, or NO_FIT. A stretch holds on every line unless its own has one."""
    numbers, tests = np.full(len(cells), NO_FIT), site.tests
    if tests.empty:
        return numbers
    fits = tests.groupby(fit_numbers(tests))[["line", "start_m", "end_m"]].first()
    numbers[:] = next(iter(fits.index[fits.start_m.isna()]), NO_FIT)
    middles, stretches = ((cells.start_m + cells.end_m) / 2).to_numpy(), fits.dropna(subset="start_m")
    for line in sorted(stretches.line.unique()):
        own = stretches[stretches.line == line].sort_values("start_m")
        if (overlaps := own.start_m < own.end_m.cummax().shift()).any():
            first = own[overlaps].iloc[0]
            raise UserError(
                Note("tests.stretches_overlap", place=site.stationing.stretch(line, first.start_m, first.end_m))
            )
        on_line = (cells.line == line).to_numpy() | (line == "") | (cells.line.nunique() == 1)
        for number, stretch in own.iterrows():
            numbers[on_line & (middles > stretch.start_m) & (middles < stretch.end_m)] = number
    return numbers


def _doubt(tests: pd.DataFrame, least: float, most: float) -> tuple[Note, tuple[str, ...]] | None:
    """Why a straight line cannot be taken unasked between these covers, and the forms that could be."""
    depths = tests.depth_m.to_numpy()
    if not np.ptp(depths):
        return Note("fit.one_depth", depth=depths[0]), FORMS[1:]
    if np.ptp(depths) < _LEAST_SPAN * (most - depths.max()):
        return Note("fit.close_together", least=depths.min(), most=depths.max(), cover=most), FORMS
    for key in _STRESSES:
        trend = fit_trend(depths, tests[key].to_numpy(), "line")
        if trend.slope < -1e-9:
            return Note("fit.falls", key=key, fall=-100 * trend.slope), FORMS
        if trend.slope * least + trend.intercept < -1e-6:
            return Note("fit.negative", key=key, depth=-trend.intercept / trend.slope, cover=least), FORMS
    major, minor = (fit_trend(depths, tests[key].to_numpy(), "line").at(np.array(most)) for key in _STRESSES)
    if minor > major + 1e-6 and most > depths.max():
        return Note("fit.crosses", major=major, minor=minor, cover=most), FORMS
    return None


def fit_of(site: SiteTables, tests: pd.DataFrame, least: float, most: float) -> Fit:
    """A straight line; or, where that is in doubt between these covers, the form that the user has chosen."""
    form = FORMS[0]
    if doubt := _doubt(tests, least, most):
        (why, forms), first = doubt, tests.iloc[0]
        table = next(table for table in site.source.tables if table.id == first.table)
        form = table.options.stress_fit or ""
        if form not in forms:
            if pd.notna(first.start_m):
                why = Note(
                    "fit.of_stretch", place=site.stationing.stretch(first.line, first.start_m, first.end_m), why=why
                )
            raise table.question(Question(Note("fit.which_form", why=why), "stress_fit", "", forms))
    depths, weighed = tests.depth_m.to_numpy(), tests.dropna(subset="sigma_v")
    major, minor = (fit_trend(depths, tests[key].to_numpy(), form) for key in _STRESSES)
    weight = np.nan
    if len(weighed):
        weight = round(
            1000 * fit_trend(weighed.depth_m.to_numpy(), weighed.sigma_v.to_numpy(), "proportional").slope, 2
        )
        if not UNIT_WEIGHTS[0] <= weight <= UNIT_WEIGHTS[1]:
            raise UserError(Note("tests.odd_vertical", weight=weight))
    return Fit(tests, form, major, minor, mean_axis(tests.bearing.to_numpy()), weight)


def _length_beyond(cells: pd.DataFrame, excess: pd.DataFrame) -> float:
    """The length along which a quantity is positive, from its values at both ends of each cell."""
    low, high = excess.min(axis=1), excess.max(axis=1)
    share = (high / (high - low)).clip(0, 1).where(high > low, high > 0).astype(float)
    return round(float(share @ (cells.end_m - cells.start_m)), 1)


def described(fit: Fit, cells: pd.DataFrame) -> dict[str, object]:
    """A row of FIT_COLUMNS, for the `cells` that it serves, which have their `cover_from` and `cover_to`."""
    tests, cells = fit.tests, cells.drop_duplicates(["line", "start_m"])
    first, covers = tests.iloc[0], cells[["cover_from", "cover_to"]]
    trends = {
        f"{name}_{part}": value
        for name, trend in (("major", fit.major), ("minor", fit.minor))
        for part, value in vars(trend).items()
    }
    return trends | {
        "line": first.line if pd.notna(first.start_m) else "",
        "start_m": first.start_m,
        "end_m": first.end_m,
        "form": fit.form,
        "count": len(tests),
        "shallowest_m": tests.depth_m.min(),
        "deepest_m": tests.depth_m.max(),
        "bearing": fit.bearing,
        "bearings": tests.bearing.count(),
        "unit_weight": fit.unit_weight,
        "length_m": round(float((cells.end_m - cells.start_m).sum()), 3),
        "least_cover_m": covers.min(axis=None),
        "most_cover_m": covers.max(axis=None),
        "deeper_m": _length_beyond(cells, covers - tests.depth_m.max()),
        "shallower_m": _length_beyond(cells, tests.depth_m.min() - covers),
    }
