"""The strip chart's panels: their scales, and how they are stacked over one chainage axis."""

from typing import Any

import numpy as np
import pandas as pd

from rockburst.chainage import Stationing, worded_place
from rockburst.grades import GRADES, grade_title
from rockburst.language import tr
from rockburst.mechanics.criteria import CRITERIA
from rockburst.presenting.charts.style import (
    NEUTRAL,
    axis,
    text,
)
from rockburst.widths import is_wide

# From the bottom up: each panel's share of the height.
_PANELS = {
    "criteria": 17,
    "failure": 11,
    "risk": 11,
    "probabilities": 14,
    "ratio": 13,
    "lithology": 5,
    "cover": 11,
    "adopted": 17,
    "terrain": 38,
}
# The height that is asked for is that of these panels. Any others add to it.
_USUAL_PANELS = ("criteria", "risk", "probabilities", "ratio", "lithology", "cover", "adopted")
_GAP = 2
# Chinese characters are taller than letters, so a band that they name needs this share.
_CHINESE_BAND = 3
ADOPTED_TOP = 5.5
_RATIO_LABELS = 5
AXES = {panel: f"y{number}".removesuffix("1") for number, panel in enumerate(_PANELS, start=1)}
# Spans all the panels.
HOVER_AXIS = f"y{len(_PANELS) + 1}"


def chainage_axis(stationing: Stationing, line: str, window: tuple[float, float]) -> dict[str, Any]:
    rough = (window[1] - window[0]) / 7
    step = next(size for factor in (1, 2, 5, 10) if (size := factor * 10 ** np.floor(np.log10(rough))) >= rough)
    ticks = stationing.ticks(line, window, step)
    return axis(
        tr("Chainage (km + m)"),
        range=window,
        tickvals=[metres for metres, _ in ticks],
        ticktext=[text(worded_place(label)) for _, label in ticks],
        showgrid=False,
        ticks="outside",
        ticklabeloverflow="allow",
        fixedrange=True,
    )


def _ratio_axis(greatest: float) -> dict[str, Any]:
    """Wang's thresholds as dotted lines. Only the ticks that have room are labelled."""
    top = greatest * 1.08
    ticks = [limit for _, limit in CRITERIA["wang"].steps]
    labels, last_labelled = [], -top
    for tick in ticks:
        has_room = tick - last_labelled >= top / _RATIO_LABELS
        labels.append(f"{tick:g}" if has_room else "")
        last_labelled = tick if has_room else last_labelled
    lines = {"gridcolor": NEUTRAL, "griddash": "dot", "showgrid": True}
    return axis("σθ/σc", range=[0, top], tickvals=ticks, ticktext=labels, **lines)


def panel_scales(sections: pd.DataFrame, band_titles: list[str]) -> dict[str, dict[str, Any]]:
    """The y axis of each panel but the terrain, for the sections in view."""
    return {
        "criteria": axis(
            tickvals=list(range(len(band_titles))),
            ticktext=band_titles,
            range=[-0.5, len(band_titles) - 0.5],
            showgrid=False,
        ),
        "failure": axis(tr("Failure (m)"), range=[0, 1.1 * np.nanmax([*sections.failure_high_m, 0.1])], nticks=3),
        "risk": axis("R", range=[0, 3], tickvals=[0, 1, 2, 3]),
        "probabilities": axis(tr("Probability"), range=[0, 1], tickvals=[0.5, 1], tickformat=".0%", showgrid=False),
        "ratio": _ratio_axis(np.nanmax([*sections.scf, 0.8])),
        "lithology": axis(range=[0, 1], tickvals=[0.5], ticktext=[tr("Lithology")], showgrid=False),
        "cover": axis(tr("Cover (m)"), rangemode="tozero", nticks=3),
        "adopted": axis(
            tr("Adopted"),
            range=[0, ADOPTED_TOP],
            tickvals=[1, 2, 3, 4],
            ticktext=list(map(grade_title, range(len(GRADES)))),
        ),
    }


def stacked(scales: dict[str, dict[str, Any]], height: int) -> tuple[dict[str, Any], int]:
    """The layout of the panels that have these scales, and the chart's height with them."""
    panels = {panel: share for panel, share in _PANELS.items() if panel in scales}
    band_titles = scales["criteria"]["ticktext"]
    if any(map(is_wide, "".join(band_titles))):
        panels["criteria"] = max(panels["criteria"], _CHINESE_BAND * len(band_titles))
    layout, bottom, whole = {}, 0, sum(panels.values()) + _GAP * (len(panels) - 1)
    for panel, share in panels.items():
        title = scales[panel]["title"] | {"font": {"size": 11}}
        place = {
            "domain": [bottom / whole, (bottom + share) / whole],
            "fixedrange": True,
            "tickfont": {"size": 10},
            "title": title,
        }
        layout[AXES[panel].replace("y", "yaxis")] = scales[panel] | place
        bottom += share + _GAP
    layout[HOVER_AXIS.replace("y", "yaxis")] = {"domain": [0, 1], "range": [0, 1], "visible": False, "fixedrange": True}
    layout["margin"] = {"l": 10, "r": 32, "t": 30, "b": 10}
    return layout, round(height * sum(panels.values()) / sum(_PANELS[panel] for panel in _USUAL_PANELS))
