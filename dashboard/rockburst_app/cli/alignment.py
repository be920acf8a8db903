"""Text laid out for a terminal, in which a Chinese character takes two columns."""

from typing import TYPE_CHECKING

from rockburst.widths import letters

if TYPE_CHECKING:
    import pandas as pd


def left_aligned(text: str, columns: int) -> str:
    return text + " " * (columns - letters(text))


def right_aligned(text: str, columns: int) -> str:
    return " " * (columns - letters(text)) + text


def table_text(table: pd.DataFrame, index: bool = False, missing: str = "NaN") -> str:
    import pandas as pd

    with pd.option_context("display.unicode.east_asian_width", True):
        return table.to_string(index=index, na_rep=missing)
