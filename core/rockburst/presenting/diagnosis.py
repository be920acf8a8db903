"""The diagnosis of a case table as sentences, tables, figures and JSON."""

from collections.abc import Callable, Collection
from contextlib import suppress
from itertools import pairwise
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from rockburst.cases import grade_counts
from rockburst.diagnosis.diagnose import VIEWS, diagnose_cases
from rockburst.diagnosis.quality import check_name
from rockburst.diagnosis.spread import adjacent_densities
from rockburst.grades import GRADES
from rockburst.indicators import INDICATORS
from rockburst.notes import Note, UserError
from rockburst.presenting.charts import diagnosis as charts
from rockburst.presenting.sentences import say

_VIEW_TITLES = {
    "grades": "Grades",
    "by_grade": "By grade",
    "by_group": "By {group}",
    "overlap": "Overlap",
    "statistics": "Statistics",
    "correlation": "Correlation",
    "variance": "Variance",
    "projection": "Projection",
    "shift": "Shift",
    "ambiguity": "Ambiguity",
    "quality": "Data quality",
}


def _check_choice(given: str, choices: Collection[str]) -> None:
    if given not in choices:
        raise UserError(Note("diagnosis.unknown_choice", given=str(given), choices=list(choices)))


def _with_nulls(table: pd.DataFrame) -> pd.DataFrame:
    return table.astype(object).where(table.notna(), None)


class Diagnosis:
    """What a case table looks like, grouped `by` "source" or "study". Each part is computed on first use.

    A table or figure that the cases cannot give raises a UserError, and its finding says why. `parts` is the
    same diagnosis as ids and notes.

    >>> from rockburst.cases import bundled_cases
    >>> diagnosis = Diagnosis(bundled_cases())
    >>> diagnosis.counts.loc["Jia et al."].to_dict()
    {'none': 0, 'light': 3, 'moderate': 3, 'strong': 0}
    >>> diagnosis.findings["Statistics"]
    'The median rises with every step in grade for σθ, SCF, Wet.'
    >>> figure = diagnosis.figure("by_grade", "wet", log=True)
    """

    def __init__(self, cases: pd.DataFrame, by: str = "source") -> None:
        self.parts = diagnose_cases(cases, by)

    def __repr__(self) -> str:
        remarks = self.remarks
        lines = [f"Diagnosis of {len(self.parts.cases):,} cases, by {self.parts.by}"]
        for title, finding in self.findings.items():
            lines.append(f"{title}: {finding}")
            if title in remarks:
                lines.append(f"    {' '.join(remarks[title])}")
        return "\n".join(lines)

    def _title(self, view: str) -> str:
        return _VIEW_TITLES[view].format(group=self.parts.by)

    @property
    def findings(self) -> dict[str, str]:
        """One sentence for each view, by its title."""
        return {self._title(view): say(self.parts.finding(view)) for view in VIEWS}

    @property
    def remarks(self) -> dict[str, list[str]]:
        """Which indicators and cases a view used and left out, by its title. A view that is not here used them all."""
        return {self._title(view): list(map(say, notes)) for view in VIEWS if (notes := self.parts.remarks(view))}

    @property
    def counts(self) -> pd.DataFrame:
        """Cases of each grade in each group, largest group first."""
        return self.parts.counts.copy()

    @property
    def kruskal_wallis(self) -> pd.DataFrame:
        """For each indicator, the p-value that it is alike in all grades, and in all groups."""
        return self.parts.differences.copy()

    @property
    def overlap(self) -> pd.DataFrame:
        """How far each indicator's densities overlap between adjacent grades: 0 is apart, and 1 is alike."""
        return self.parts.overlaps.set_axis([f"{lower} and {upper}" for lower, upper in pairwise(GRADES)], axis=1)

    @property
    def statistics(self) -> pd.DataFrame:
        """Each indicator's count, mean, median, standard deviation, excess kurtosis and extremes, by grade."""
        return self.parts.statistics.copy()

    @property
    def correlation(self) -> pd.DataFrame:
        """Pearson's r between the indicators and the grade."""
        return self.parts.correlations.copy()

    @property
    def explained_variance(self) -> pd.Series:
        """Each principal component's share of the variance of the min-max scaled indicators."""
        shares = self.parts.explained_variance
        return pd.Series(shares, pd.RangeIndex(1, len(shares) + 1, name="component"), name="share", copy=True)

    @property
    def mmd(self) -> pd.DataFrame:
        """The squared maximum mean discrepancy between each pair of groups."""
        return self.parts.shift.mmd.copy()

    @property
    def mmd_p(self) -> pd.DataFrame:
        """The permutation p-value of each discrepancy."""
        return self.parts.shift.p_values.copy()

    @property
    def ambiguity(self) -> pd.DataFrame:
        """The cases with `rho`, the share of their neighbours that have another grade, and their label's `entropy`."""
        return self.parts.ambiguity.copy()

    @property
    def quality(self) -> dict[str, pd.DataFrame]:
        """The cases that each check flags, by the check's title, with a `detail` of why."""
        return {
            say(check_name(check, self.parts.by)): rows.assign(detail=rows.detail.map(say))
            for check, rows in self.parts.checks.items()
        }

    def figure(self, name: str, indicator: str = "scf", *, log: bool = False, grade: str = "none") -> go.Figure:
        """A Plotly figure by name.

        The names are grades, grade_mix, by_grade, by_group, overlap, correlation, scatter_matrix, variance,
        projection, shift and ambiguity. by_grade and by_group show one `indicator`, on a `log` axis if asked.
        overlap shows it for `grade` and the next grade up.
        """
        parts = self.parts
        figures: dict[str, Callable[[], go.Figure]] = {
            "grades": lambda: charts.grade_totals(parts.counts),
            "grade_mix": lambda: charts.grade_mix(parts.counts),
            "by_grade": lambda: charts.violins(parts.cases, indicator, "grade", log),
            "by_group": lambda: charts.violins(parts.cases, indicator, parts.by, log),
            "overlap": lambda: self._overlap_figure(indicator, GRADES.index(grade)),
            "correlation": lambda: charts.correlation_chart(parts.correlations),
            "scatter_matrix": lambda: charts.scatter_matrix(parts.cases),
            "variance": lambda: charts.variance_chart(parts.explained_variance),
            "projection": lambda: charts.projection_chart(parts.projection, parts.by),
            "shift": lambda: charts.shift_chart(parts.shift),
            "ambiguity": lambda: charts.ambiguity_chart(parts.ambiguity),
        }
        _check_choice(name, figures)
        _check_choice(indicator, INDICATORS)
        _check_choice(grade, GRADES[:-1])
        return figures[name]()

    def _overlap_figure(self, indicator: str, lower: int) -> go.Figure:
        densities = adjacent_densities(self.parts.cases, indicator)[lower]
        if densities is None:
            raise UserError(Note("diagnosis.overlap.no_spread", lower=lower, upper=lower + 1, indicator=indicator))
        return charts.overlap_chart(densities, indicator, lower)

    def to_dict(self) -> dict[str, Any]:
        """What `rockburst diagnose --json` prints, but for the names of the sets. What is undefined is None."""
        result = {
            "cases": len(self.parts.cases),
            "grade_counts": grade_counts(self.parts.cases),
            "overlap": _with_nulls(self.overlap).T.to_dict("list"),
            "correlation": _with_nulls(self.correlation).to_dict(),
            "kruskal_wallis": _with_nulls(self.kruskal_wallis).to_dict(),
            "mmd": {},
            "mmd_p": {},
            "explained_variance": [],
            "quality": {title: rows.case_id.tolist() for title, rows in self.quality.items()},
            "findings": self.findings,
            "remarks": self.remarks,
        }
        with suppress(UserError):
            result.update(mmd=_with_nulls(self.mmd).to_dict(), mmd_p=_with_nulls(self.mmd_p).to_dict())
        with suppress(UserError):
            result.update(explained_variance=self.explained_variance.tolist())
        return result
