"""The columns of cases and of answers, each declared once, with its title and unit."""

from dataclasses import dataclass
from typing import Literal

import pandas as pd

from rockburst.indicators import INDICATORS
from rockburst.language import Phrase


@dataclass(frozen=True)
class Column:
    """A `grade` column holds positions in GRADES, NOT_ASSESSED or WEAK_GROUND. A `notes` column holds tuples.

    A plain `str` as its label or unit is a symbol, or a user's own text.
    """

    label: Phrase | str
    unit: Phrase | str = ""
    kind: Literal["number", "text", "grade", "notes"] = "number"

    @property
    def title(self) -> str:
        return str(self.label)

    @property
    def header(self) -> str:
        return f"{self.title} ({self.unit})" if self.unit else self.title


Columns = dict[str, Column]

INDICATOR_COLUMNS: Columns = {key: Column(indicator.symbol, indicator.unit) for key, indicator in INDICATORS.items()}
DEPTH = Column(Phrase("Depth"), "m")
OBSERVED = Column(Phrase("Observed grade"), kind="grade")

CASE: Columns = {
    "case_id": Column(Phrase("Case"), kind="text"),
    "source": Column(Phrase("Source"), kind="text"),
    "study": Column(Phrase("Study"), kind="text"),
    "depth_m": DEPTH,
    **INDICATOR_COLUMNS,
    "grade": OBSERVED,
}
ANSWER: Columns = {
    **INDICATOR_COLUMNS,
    "p_none": Column(Phrase("P(none)")),
    "p_light": Column(Phrase("P(light)")),
    "p_moderate": Column(Phrase("P(moderate)")),
    "p_strong": Column(Phrase("P(strong)")),
    "risk_score": Column("R", "0-3"),
    "p_moderate_or_above": Column(Phrase("P(≥ moderate)")),
    "grade": Column(Phrase("Predicted grade"), kind="grade"),
    "range_low": Column(Phrase("Likely range from"), kind="grade"),
    "range_high": Column(Phrase("Likely range to"), kind="grade"),
    "notes": Column(Phrase("Notes"), kind="notes"),
}


def conformed(table: pd.DataFrame, columns: Columns) -> pd.DataFrame:
    """Just the declared columns, in their order. One that is missing is a KeyError."""
    texts = {key: "str" for key, column in columns.items() if column.kind == "text"}
    return table[list(columns)].astype(texts)
