"""Values that are known only to lie between two ends."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd


@dataclass(frozen=True, eq=False)
class Interval:
    """Both ends of a column (two Series) or of a table (two DataFrames).

    The ends are equal for a single value, infinite where a range is open, and NaN where a cell is blank.
    """

    low: pd.DataFrame | pd.Series
    high: pd.DataFrame | pd.Series

    @classmethod
    def exactly(cls, values: pd.DataFrame | pd.Series) -> Interval:
        return cls(values, values)

    @property
    def ends(self) -> tuple[Any, Any]:
        return self.low, self.high

    @property
    def middle(self) -> Any:
        return (self.low + self.high) / 2

    def map(self, function: Callable[[Any], Any]) -> Interval:
        """The same function of each end. It must not turn their order round."""
        return Interval(function(self.low), function(self.high))

    def __getitem__(self, columns: Any) -> Interval:
        return self.map(lambda end: end[columns])

    def assign(self, **columns: Interval) -> Interval:
        return Interval(
            self.low.assign(**{name: column.low for name, column in columns.items()}),
            self.high.assign(**{name: column.high for name, column in columns.items()}),
        )

    def blanked(self, where: pd.DataFrame | pd.Series) -> Interval:
        return self.map(lambda end: end.mask(where))

    def replaced(self, where: pd.DataFrame | pd.Series, other: Interval) -> Interval:
        return Interval(self.low.mask(where, other.low), self.high.mask(where, other.high))

    def or_else(self, other: Interval) -> Interval:
        """With `other` in place of the blanks."""
        return self.replaced(~self.is_given, other)

    @property
    def is_given(self) -> pd.DataFrame | pd.Series:
        return self.high.notna()

    @property
    def is_range(self) -> pd.DataFrame | pd.Series:
        return self.low < self.high
