"""Text laid out for a terminal, in which a Chinese character takes two columns."""

import re
from typing import TYPE_CHECKING
from unicodedata import east_asian_width

if TYPE_CHECKING:
    import pandas as pd

# What a line may not be broken within.
_UNBROKEN = re.compile(
    r"""
    [（“]*                                    # opening marks stay with what follows
    (?: [\u2e80-\u9fff]                       # one Chinese character
      | [^\s\u2e80-\u9fff\uff00-\uffef“”]+    # a word in letters
      | \S )
    [，。、：；？）”]*                        # closing marks stay with what precedes
    \s*
    """,
    re.VERBOSE,
)


def width(text: str) -> int:
    """
    >>> width("埋深 m")
    6
    """
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)


def left_aligned(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def right_aligned(text: str, columns: int) -> str:
    return " " * (columns - width(text)) + text


def wrapped(text: str, columns: int) -> list[str]:
    """
    >>> wrapped("单轴抗压强度，单位 MPa", 12)
    ['单轴抗压强', '度，单位 MPa']
    """
    lines = [""]
    for piece in _UNBROKEN.findall(text):
        if lines[-1] and width(lines[-1] + piece.rstrip()) > columns:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines]


def table_text(table: "pd.DataFrame", index: bool = False, missing: str = "NaN") -> str:
    import pandas as pd

    with pd.option_context("display.unicode.east_asian_width", True):
        return table.to_string(index=index, na_rep=missing)
