"""The columns of cases and of answers, each declared once, with its title and unit."""

from dataclasses import dataclass
from typing import Literal

import pandas as pd

from rockburst.grades import GRADES, PROBABILITY_COLUMNS
from rockburst.indicators import INDICATORS


@dataclass(frozen=True)
class Column:
    """A `grade` column holds positions in GRADES, NOT_ASSESSED or WEAK_GROUND. A `notes` column holds tuples."""

    title: str
    unit: str = ""
    kind: Literal["number", "text", "grade", "notes"] = "number"

    @property
    def header(self) -> str:
        return f"{self.title} ({self.unit})" if self.unit else self.title


Columns = dict[str, Column]

INDICATOR_COLUMNS: Columns = {key: Column(indicator.symbol, indicator.unit) for key, indicator in INDICATORS.items()}
DEPTH = Column("Depth", "m")
OBSERVED = Column("Observed grade", kind="grade")

CASE: Columns = {
    "case_id": Column("Case", kind="text"),
    "source": Column("Source", kind="text"),
    "study": Column("Study", kind="text"),
    "depth_m": DEPTH,
    **INDICATOR_COLUMNS,
    "grade": OBSERVED,
}
ANSWER: Columns = {
    **INDICATOR_COLUMNS,
    **{key: Column(f"P({grade})") for key, grade in zip(PROBABILITY_COLUMNS, GRADES, strict=True)},
    "risk_score": Column("R", "0-3"),
    "p_moderate_or_above": Column("P(≥ moderate)"),
    "grade": Column("Predicted grade", kind="grade"),
    "range_low": Column("Likely range from", kind="grade"),
    "range_high": Column("Likely range to", kind="grade"),
    "notes": Column("Notes", kind="notes"),
}


def conformed(table: pd.DataFrame, columns: Columns) -> pd.DataFrame:
    """Just the declared columns, in their order. One that is missing is a KeyError."""
    texts = {key: "str" for key, column in columns.items() if column.kind == "text"}
    return table[list(columns)].astype(texts)
