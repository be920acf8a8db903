"""One look for every chart, and one colour per grade."""

from collections.abc import Sequence
from html import escape
from typing import Any

import plotly.graph_objects as go

from rockburst.grades import GRADES

# Darker with each grade, so that the order survives colour blindness and a grey printer.
GRADE_COLOURS = ("#c4ddee", "#f0b840", "#d9622b", "#96194a")
# A green that none of the grades is near, and that is always drawn with a pattern or a shape of its own.
WEAK_COLOUR = "#3f7d5a"
INK = "#1d2530"
GRADE_INKS = (INK, INK, "#ffffff", "#ffffff")

# Mid-tones, which read on a light and on a dark page, and are none of the grades' colours.
ACCENT, SECOND, NEUTRAL = "#2f80b9", "#1a9e86", "#858c96"
SERIES = (ACCENT, SECOND, "#8467c9", "#8f9c2f", "#c76fb0", "#56b4e9", "#7d6650", NEUTRAL)
OUTLINE = {"color": NEUTRAL, "width": 0.6}
HATCHED = {
    "color": "rgba(0,0,0,0)",
    "line": OUTLINE,
    "pattern": {"shape": "/", "fgcolor": NEUTRAL, "size": 7, "solidity": 0.25},
}
DOTTED = {
    "color": WEAK_COLOUR,
    "line": {"color": WEAK_COLOUR, "width": 1},
    "pattern": {"shape": ".", "bgcolor": WEAK_COLOUR, "fgcolor": "#ffffff", "size": 6, "solidity": 0.2},
}
BLUES = [[0, "#f1f7fb"], [1, "#5ba3d4"]]
DIVERGING = [[0, "#45b39d"], [0.5, "#f4f4f2"], [1, "#a48be0"]]

Trace = dict[str, Any]


def text(label: object) -> str:
    """Plotly reads a subset of HTML in labels; users' text must stay text."""
    return escape(str(label), quote=False)


def grade_scale() -> list[list[Any]]:
    """A heat map's colour scale with one block per grade, for z from −0.5 to 3.5."""
    return [[(grade + end) / len(GRADES), colour] for grade, colour in enumerate(GRADE_COLOURS) for end in (0, 1)]


def axis(title: str = "", **more: Any) -> dict[str, Any]:
    return {"title": {"text": title}, "automargin": True, "zeroline": False, **more}


def log_axis(title: str, **more: Any) -> dict[str, Any]:
    ticks = [step * 10.0**power for power in range(-3, 4) for step in (1, 2, 5)]
    return axis(title, type="log", tickvals=ticks, ticktext=[f"{tick:g}" for tick in ticks], **more)


def figure(traces: Sequence[Trace], height: int = 320, **layout: Any) -> go.Figure:
    """Built in one call and with no template: adding traces one by one, or copying a template, is slow."""
    usual = {
        "template": {"layout": {"colorway": SERIES}},
        "height": height,
        "margin": {"l": 10, "r": 10, "t": 30, "b": 10},
        "legend": {"orientation": "h", "x": 0, "y": 1.0, "yanchor": "bottom", "traceorder": "normal"},
    }
    return go.Figure(list(traces), usual | layout)


def heat_map(
    table: Any, template: str, height: int = 380, x_title: str = "", y_title: str = "", **trace: Any
) -> go.Figure:
    """A labelled grid of a DataFrame's values; the numbers are left out where they would not fit."""
    cells = {
        "type": "heatmap",
        "z": table.to_numpy(dtype=float),
        "x": [text(name) for name in table.columns],
        "y": [text(name) for name in table.index],
        "colorscale": BLUES,
        "xgap": 2,
        "ygap": 2,
        "hoverongaps": False,
        "textfont": {"color": INK},
        "texttemplate": template if table.shape[1] <= 14 else "",
        "showscale": table.shape[1] > 14,
        "hovertemplate": f"%{{y}}, %{{x}}: {template}<extra></extra>",
    }
    return figure(
        [cells | trace],
        height,
        xaxis=axis(x_title, type="category", showgrid=False),
        yaxis=axis(y_title, type="category", autorange="reversed", showgrid=False),
    )
