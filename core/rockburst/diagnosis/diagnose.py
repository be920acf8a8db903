"""The whole diagnosis of a case table, for the page, the command and Python alike."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from rockburst.arrays import FloatArray
from rockburst.cases import CASE_COLUMNS, with_one_spelling
from rockburst.diagnosis import correlation, findings, quality, spread
from rockburst.diagnosis.selection import Selection, blank_notes, select, selection_notes
from rockburst.diagnosis.shift import Shift, neighbourhood_ambiguity, source_shift
from rockburst.grades import GRADES
from rockburst.indicators import INDICATORS, RATIOS
from rockburst.notes import Note, UserError

GROUPINGS = ("source", "study")


@dataclass(frozen=True, eq=False)
class CaseDiagnosis:
    """Each part is computed when it is first asked for, and then kept. One that the cases cannot give is a UserError.

    `cases` has one spelling of each source and site. `respelt` counts the other spellings in the column `by`.
    """

    cases: pd.DataFrame
    by: str
    respelt: int

    @cached_property
    def counts(self) -> pd.DataFrame:
        """Cases of each grade in each group, largest group first."""
        return spread.counts_by(self.cases, self.by)

    @cached_property
    def differences(self) -> pd.DataFrame:
        """Each indicator's Kruskal-Wallis p-value, in the columns `grade` and `by`."""
        return pd.DataFrame({column: spread.kruskal_wallis(self.cases, column) for column in ("grade", self.by)})

    @cached_property
    def overlaps(self) -> pd.DataFrame:
        """How far each indicator's density in a grade overlaps that in the next, from 0 to 1."""
        return spread.overlaps(self.cases)

    @cached_property
    def statistics(self) -> pd.DataFrame:
        """Each indicator's summary statistics, by grade."""
        return spread.statistics_by_grade(self.cases)

    @cached_property
    def correlations(self) -> pd.DataFrame:
        """Pearson's r between the indicators and the grade, each pair over the cases that have both."""
        return correlation.correlations(self.cases)

    @cached_property
    def on_ratios(self) -> Selection:
        """What the projection, the shift and the ambiguity rest on: SCF, B1 and Wet, as far as the cases allow."""
        return select(self.cases, RATIOS)

    @cached_property
    def on_all_indicators(self) -> Selection:
        """What the explained variance rests on: all seven indicators, as far as the cases allow."""
        return select(self.cases, list(INDICATORS))

    @cached_property
    def explained_variance(self) -> FloatArray:
        """Each principal component's share of the variance of the min-max scaled indicators."""
        return correlation.explained_variance(self.on_all_indicators)

    @cached_property
    def projection(self) -> correlation.Components:
        """The cases along the principal components of their standardised ratios."""
        return correlation.projection(self.on_ratios)

    @cached_property
    def shift(self) -> Shift:
        """The maximum mean discrepancy between each pair of groups, with its p-value."""
        return source_shift(self.on_ratios, self.by)

    @cached_property
    def ambiguity(self) -> pd.DataFrame:
        """The cases with `rho`, the share of their neighbours that have another grade, and their label's `entropy`."""
        return neighbourhood_ambiguity(self.on_ratios)

    @cached_property
    def checks(self) -> dict[str, pd.DataFrame]:
        """The cases that each quality check flags, by the check's id."""
        return quality.quality_checks(self.cases, self.by)

    def finding(self, view: str) -> Note:
        """What one of `VIEWS` shows, or else why it cannot be computed."""
        try:
            return _FINDINGS[view](self)
        except UserError as error:
            return error.note

    def remarks(self, view: str) -> list[Note]:
        """Which indicators and cases one of `VIEWS` used and left out. Empty where it took them all as they are."""
        notes = []
        if view in ("by_grade", "by_group", "overlap", "statistics", "correlation"):
            notes += blank_notes(self.cases, self.by)
        if view in ("projection", "shift", "ambiguity"):
            notes += selection_notes(self.on_ratios, self.cases, self.by)
        if view == "variance":
            notes += selection_notes(self.on_all_indicators, self.cases, self.by)
        if view == "shift":
            with suppress(UserError):
                notes += self.shift.notes
        if view == "quality":
            notes += quality.quality_notes(self.cases)
        if view in ("grades", "by_group", "projection", "shift", "quality") and self.respelt:
            notes.append(Note("diagnosis.respelt", group=self.by, names=len(self.counts), others=self.respelt))
        return notes


_FINDINGS: dict[str, Callable[[CaseDiagnosis], Note]] = {
    "grades": lambda parts: findings.of_counts(parts.counts),
    "by_grade": lambda parts: findings.of_differences(parts.differences["grade"], "grade"),
    "by_group": lambda parts: findings.of_differences(parts.differences[parts.by], parts.by),
    "overlap": lambda parts: findings.of_overlaps(parts.overlaps),
    "statistics": lambda parts: findings.of_statistics(parts.statistics),
    "correlation": lambda parts: findings.of_correlations(parts.correlations),
    "variance": lambda parts: findings.of_variance(parts.explained_variance),
    "projection": lambda parts: findings.of_projection(parts.projection, parts.by),
    "shift": lambda parts: findings.of_shift(parts.shift, parts.by),
    "ambiguity": lambda parts: findings.of_ambiguity(parts.ambiguity),
    "quality": lambda parts: findings.of_quality(parts.checks, len(parts.cases), parts.by),
}
VIEWS = tuple(_FINDINGS)


def diagnose_cases(cases: pd.DataFrame, by: str = "source") -> CaseDiagnosis:
    """The diagnosis of a case table, grouped `by` "source" or "study". Nothing is computed until it is asked for.

    Names are folded as scoring folds them, so that a site is one group however it is spelt.
    """
    if by not in GROUPINGS:
        raise UserError(Note("diagnosis.unknown_grouping", given=str(by), choices=GROUPINGS))
    if missing := [column for column in CASE_COLUMNS if column not in cases]:
        raise UserError(Note("diagnosis.missing_columns", columns=missing))
    if cases.empty:
        raise UserError(Note("diagnosis.no_cases"))
    if not cases.grade.isin(range(len(GRADES))).all() or cases[list(GROUPINGS)].isna().any(axis=None):
        raise UserError(Note("diagnosis.unlabelled_cases"))
    typed = cases[CASE_COLUMNS].astype({"source": "str", "study": "str", "grade": int}).reset_index(drop=True)
    folded = with_one_spelling(typed)
    return CaseDiagnosis(folded, by, respelt=typed[by].nunique() - folded[by].nunique())
