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
from rockburst.language import ENGLISH, Phrase, paragraph, speaking, tr
from rockburst.notes import Note, UserError
from rockburst.presenting.charts.diagnosis import relations, spread
from rockburst.presenting.sentences import say

_GROUPING_TITLES = {"grade": Phrase("By grade"), "source": Phrase("By source"), "study": Phrase("By study")}
# But for "by_group", whose title is that of the grouping.
_VIEW_TITLES = {
    "grades": Phrase("Grades", "view of the diagnosis"),
    "by_grade": _GROUPING_TITLES["grade"],
    "overlap": Phrase("Overlap", "view of the diagnosis"),
    "statistics": Phrase("Statistics"),
    "correlation": Phrase("Correlation"),
    "variance": Phrase("Variance", "view of the diagnosis"),
    "projection": Phrase("Projection", "view of the diagnosis"),
    "shift": Phrase("Shift", "view of the diagnosis"),
    "ambiguity": Phrase("Ambiguity"),
    "quality": Phrase("Data quality"),
}


def grouping_title(column: str) -> str:
    """The heading for cases that are grouped by "grade", "source" or "study"."""
    return str(_GROUPING_TITLES[column])


def _check_choice(given: str, choices: Collection[str]) -> None:
    if given not in choices:
        raise UserError(Note("diagnosis.unknown_choice", given=str(given), choices=list(choices)))


def _with_nulls(table: pd.DataFrame) -> pd.DataFrame:
    return table.astype(object).where(table.notna(), None)


class Diagnosis:
    """What a case table looks like, grouped `by` "source" or "study". Each part is computed on first use.

    A table or figure that the cases cannot give raises a UserError, and its finding says why. `parts` is the
    same diagnosis as ids and notes.

    Sentences and figures are worded when they are asked for, in the language in force. Keys, and the names of rows
    and columns, are the same in every language.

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
        titles, remarks = self.titles, self.remarks
        lines = [say(Note("diagnosis.heading", count=len(self.parts.cases), group=self.parts.by))]
        for key, finding in self.findings.items():
            lines.append(tr("{title}: {text}", title=titles[key], text=finding))
            if key in remarks:
                lines.append(f"    {paragraph(*remarks[key])}")
        return "\n".join(lines)

    def _view_title(self, view: str) -> Phrase:
        return _GROUPING_TITLES[self.parts.by] if view == "by_group" else _VIEW_TITLES[view]

    def _check_key(self, check: str) -> str:
        with speaking(ENGLISH):
            return say(check_name(check, self.parts.by))

    @property
    def titles(self) -> dict[str, str]:
        """The title to show for each key of `findings`, `remarks` and `quality`."""
        views = {title.english: str(title) for title in map(self._view_title, VIEWS)}
        return views | {self._check_key(check): say(check_name(check, self.parts.by)) for check in self.parts.checks}

    @property
    def findings(self) -> dict[str, str]:
        """One sentence for each view, by its English title."""
        return {self._view_title(view).english: say(self.parts.finding(view)) for view in VIEWS}

    @property
    def remarks(self) -> dict[str, list[str]]:
        """Which indicators and cases a view used and left out, by its English title. One not here used them all."""
        return {
            self._view_title(view).english: list(map(say, notes))
            for view in VIEWS
            if (notes := self.parts.remarks(view))
        }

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
        """The cases that each check flags, by the check's English title, with a `detail` of why."""
        return {
            self._check_key(check): rows.assign(detail=rows.detail.map(say))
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
            "grades": lambda: spread.grade_totals(parts.counts),
            "grade_mix": lambda: spread.grade_mix(parts.counts),
            "by_grade": lambda: spread.violins(parts.cases, indicator, "grade", log),
            "by_group": lambda: spread.violins(parts.cases, indicator, parts.by, log),
            "overlap": lambda: self._overlap_figure(indicator, GRADES.index(grade)),
            "correlation": lambda: relations.correlation_chart(parts.correlations),
            "scatter_matrix": lambda: relations.scatter_matrix(parts.cases),
            "variance": lambda: relations.variance_chart(parts.explained_variance),
            "projection": lambda: relations.projection_chart(parts.projection, parts.by),
            "shift": lambda: relations.shift_chart(parts.shift),
            "ambiguity": lambda: relations.ambiguity_chart(parts.ambiguity),
        }
        _check_choice(name, figures)
        _check_choice(indicator, INDICATORS)
        _check_choice(grade, GRADES[:-1])
        return figures[name]()

    def _overlap_figure(self, indicator: str, lower: int) -> go.Figure:
        densities = adjacent_densities(self.parts.cases, indicator)[lower]
        if densities is None:
            raise UserError(Note("diagnosis.overlap.no_spread", lower=lower, upper=lower + 1, indicator=indicator))
        return spread.overlap_chart(densities, indicator, lower)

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
            "quality": {key: rows.case_id.tolist() for key, rows in self.quality.items()},
            "findings": self.findings,
            "remarks": self.remarks,
        }
        with suppress(UserError):
            result.update(mmd=_with_nulls(self.mmd).to_dict(), mmd_p=_with_nulls(self.mmd_p).to_dict())
        with suppress(UserError):
            result.update(explained_variance=self.explained_variance.tolist())
        return result
