"""One cell of any file."""

from typing import Any

import pandas as pd
from python_calamine import CellError


def cell_text(cell: Any) -> str:
    """A cell as a person would see it."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, CellError):
        return cell.value
    if pd.isna(cell) is True:
        return ""
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)
