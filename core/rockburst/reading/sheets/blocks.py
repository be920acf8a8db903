"""A table printed in side-by-side blocks, as papers do to fill a page."""

import pandas as pd

from rockburst.reading.cells import cell_text

BLOCK_IN_FILE, ROW_IN_FILE = "Block in the file", "Row in the file"


def block_width(labels: list[str]) -> int:
    """The number of columns after which the header repeats itself to its end; all of them if it does not."""
    count = len(labels)
    widths = (width for width in range(2, count // 2 + 1) if count % width == 0)
    return next((width for width in widths if labels == labels[:width] * (count // width)), count)


def stacked(table: pd.DataFrame, width: int) -> pd.DataFrame:
    """Each block under the one before, with its rows numbered on. Two more columns say where each row stood."""
    height = table.index[-1] - table.index[0] + 1
    blocks = []
    for number, left in enumerate(range(0, table.shape[1], width)):
        block = table.iloc[:, left : left + width].set_axis(table.columns[:width], axis=1)
        block = block[block.map(lambda cell: bool(cell_text(cell).strip())).any(axis=1)]
        places = {BLOCK_IN_FILE: number + 1, ROW_IN_FILE: block.index}
        blocks.append(block.assign(**places).set_axis(block.index + number * height))
    return pd.concat(blocks).astype(object)
