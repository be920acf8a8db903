"""The names and the heights of charts that have a row for each group of cases."""

from collections.abc import Iterable

import pandas as pd

from rockburst.presenting.charts.style import text

_LONGEST_LABEL = 34
ROW_HEIGHT = 21


def short_names(names: Iterable[str]) -> list[str]:
    """Long names lose their middles, since files' names often differ at the end. No two come out alike."""
    labels: list[str] = []
    for name in names:
        label = name = " ".join(name.split())
        if len(name) > _LONGEST_LABEL:
            half = _LONGEST_LABEL // 2
            label = name = f"{name[:half].rstrip()}…{name[1 - half :].lstrip()}"
        copy = 1
        while label in labels:
            copy += 1
            label = f"{name} #{copy}"
        labels.append(label)
    return labels


def row_labels(sizes: pd.Series) -> list[str]:
    """Each group's name and size."""
    return [f"{text(name)} ({size:,})" for name, size in zip(short_names(sizes.index), sizes, strict=True)]


def height_for(rows: int) -> int:
    """A row for each group: never too thin for its label, and never a slab."""
    return 90 + max(ROW_HEIGHT * rows, min(290, 70 * rows))
