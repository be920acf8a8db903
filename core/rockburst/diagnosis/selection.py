"""Which indicators and cases a view can use, and the notes that say what it left out."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from rockburst.arrays import FloatArray
from rockburst.cases import complete_cases
from rockburst.indicators import INDICATORS
from rockburst.notes import Note, UserError

_FEWEST_CASES = 3
_MOST_NAMED = 5


@dataclass(frozen=True, eq=False)
class Selection:
    """The `indicators` that a view compares together, and the `cases` that have them all.

    Of the other indicators that it wanted, too few cases have the `scarce` ones, and the `constant` ones do not vary.
    """

    cases: pd.DataFrame
    indicators: list[str]
    scarce: list[str]
    constant: list[str]

    @property
    def is_enough(self) -> bool:
        return bool(self.indicators) and len(self.cases) >= _FEWEST_CASES

    def z_scores(self) -> FloatArray:
        """The indicators, standardised. Too small a selection is a UserError."""
        if not self.is_enough:
            raise UserError(Note("diagnosis.too_few_cases"))
        values = self.cases[self.indicators].to_numpy()
        return (values - values.mean(axis=0)) / values.std(axis=0)


def varies(values: pd.Series) -> bool:
    """Whether the values differ by more than the rounding noise of a computed ratio."""
    return values.round(10).nunique() > 1


def select(cases: pd.DataFrame, wanted: Sequence[str]) -> Selection:
    """Those of the wanted indicators that vary and that at least half the cases have, with the cases that have them."""
    counts = cases[list(wanted)].count()
    scarce = [key for key in wanted if counts[key] < len(cases) / 2]
    keys = [key for key in wanted if key not in scarce and varies(cases[key])]
    # Half the cases may have one indicator and the other half another, which leaves none with both.
    while len(keys) > 1 and len(complete_cases(cases, keys)) < _FEWEST_CASES <= len(cases):
        scarce.append(counts[keys].idxmin())
        keys.remove(scarce[-1])
    complete = complete_cases(cases, keys)
    used = [key for key in keys if varies(complete[key])]
    constant = [key for key in wanted if key not in used + scarce]
    # Cases are not left out for lacking an indicator that turns out not to be used.
    return Selection(complete_cases(cases, used), used, scarce, constant)


def _groups_lost(cases: pd.DataFrame, kept: pd.DataFrame, group: str) -> list[Note]:
    lost = cases[group][~cases[group].isin(kept[group])].unique().tolist()
    if len(lost) > _MOST_NAMED:
        return [Note("diagnosis.left_out.many_groups", names=lost[:_MOST_NAMED], more=len(lost) - _MOST_NAMED)]
    return [Note("diagnosis.left_out.groups", names=lost)] if lost else []


def selection_notes(selection: Selection, cases: pd.DataFrame, group: str) -> list[Note]:
    """What a view of several indicators at once used of `cases`, and what it left out."""
    notes = []
    if selection.is_enough:
        notes.append(Note("diagnosis.used", indicators=selection.indicators, count=len(selection.cases)))
    if left_out := len(cases) - len(selection.cases):
        lacking = [key for key in INDICATORS if key in selection.indicators and cases[key].isna().any()]
        notes.append(Note("diagnosis.left_out.cases", count=left_out, total=len(cases), indicators=lacking))
        notes += _groups_lost(cases, selection.cases, group)
    if selection.scarce:
        notes.append(Note("diagnosis.left_out.scarce", indicators=selection.scarce))
    if selection.constant:
        notes.append(Note("diagnosis.left_out.constant", indicators=selection.constant))
    return notes


def blank_notes(cases: pd.DataFrame, group: str) -> list[Note]:
    """What a view that takes each indicator by itself leaves out. Those that the same cases lack share a note."""
    lacked_together: dict[bytes, list[str]] = {}
    for key in INDICATORS:
        if (blank := cases[key].isna()).any():
            lacked_together.setdefault(blank.to_numpy().tobytes(), []).append(key)
    notes = []
    for keys in lacked_together.values():
        kept = complete_cases(cases, keys)
        if kept.empty:
            notes.append(Note("diagnosis.blanks.all", indicators=keys))
        else:
            notes.append(Note("diagnosis.blanks.some", indicators=keys, count=len(cases) - len(kept), total=len(cases)))
            notes += _groups_lost(cases, kept, group)
    return notes
