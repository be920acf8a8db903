"""What calamine does not tell of an OpenDocument spreadsheet: its merged cells, and its size before loading."""

from dataclasses import dataclass, field
from typing import IO
from xml.parsers import expat

# The (row, column) of its first and its last cell, counted from zero.
Merge = tuple[tuple[int, int], tuple[int, int]]


@dataclass
class Layout:
    """`rows` and `columns` reach to the farthest cell that holds a value."""

    rows: int = 0
    columns: int = 0
    merges: list[Merge] = field(default_factory=list)


def layouts(content: IO[bytes]) -> dict[str, Layout]:
    """By sheet name, from the archive's content.xml. It goes by the standard prefixes, as calamine does."""
    found: dict[str, Layout] = {}
    layout = Layout()
    row = next_row = column = 0

    def enter(tag: str, attributes: dict[str, str]) -> None:
        nonlocal layout, row, next_row, column
        if tag == "table:table-cell" or tag == "table:covered-table-cell":
            if "table:number-rows-spanned" in attributes or "table:number-columns-spanned" in attributes:
                down, across = (int(attributes.get(f"table:number-{way}-spanned", 1)) for way in ("rows", "columns"))
                layout.merges.append(((row, column), (row + down - 1, column + across - 1)))
            column += int(attributes.get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes or "table:formula" in attributes:
                layout.rows, layout.columns = next_row, max(layout.columns, column)
        elif tag == "table:table-row":
            row, next_row, column = next_row, next_row + int(attributes.get("table:number-rows-repeated", 1)), 0
        elif tag == "table:table":
            layout, next_row = found.setdefault(attributes.get("table:name", ""), Layout()), 0

    parser = expat.ParserCreate()
    parser.StartElementHandler = enter
    parser.ParseFile(content)
    return found
