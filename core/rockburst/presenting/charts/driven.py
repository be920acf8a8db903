"""A forecast above what happened, along one line."""

from typing import Any

import pandas as pd
import plotly.graph_objects as go

from rockburst.chainage import worded_place
from rockburst.grades import GRADES, NOT_ASSESSED, WEAK_GROUND, grade_title
from rockburst.language import Phrase, tr
from rockburst.presenting.charts.style import (
    DOTTED,
    GRADE_COLOURS,
    HATCHED,
    NEUTRAL,
    Trace,
    axis,
    figure,
    text,
)
from rockburst.presenting.driven import OBSERVED, OUTCOME_TITLES
from rockburst.zoning.hindsight import Hindsight

_BANDS = {"observed": OBSERVED, "forecast": Phrase("Forecast"), "under_called": OUTCOME_TITLES["under_called"]}
_UNDER_CALLED = "#8467c9"
_STEPS_M = [step * 10**power for power in range(7) for step in (1, 2, 5)]
_MOST_TICKS = 10


def _bars(rows: pd.DataFrame, title: Phrase | str, marker: dict[str, Any]) -> Trace:
    name = str(title)
    return {
        "type": "bar",
        "name": name,
        "x": ((rows.start_m + rows.end_m) / 2).to_numpy(),
        "width": rows.length_m.to_numpy(),
        "base": (rows.band.map(list(_BANDS).index) - 0.4).to_numpy(),
        "y": [0.8] * len(rows),
        "marker": marker,
        "hovertext": [
            tr("{title}: {name}", title=text(worded_place(label)), name=name.lower()) for label in rows.label
        ],
        "hoverinfo": "text",
    }


def _solid(colour: str) -> dict[str, Any]:
    """An outline keeps the shortest stretch in sight."""
    return {"color": colour, "line": {"color": colour, "width": 1}}


def hindsight_chart(hindsight: Hindsight, line: str) -> go.Figure:
    """What is not driven yet is blank in the band of observations."""
    rows = hindsight.stretches[hindsight.stretches.line == line]
    graded = pd.concat([rows.assign(band=band, grade=rows[band]) for band in ("forecast", "observed")])
    kinds: list[tuple[pd.DataFrame, Phrase | str, dict[str, Any]]] = [
        (rows[rows.outcome == "not_logged"].assign(band="observed"), OUTCOME_TITLES["not_logged"], _solid(NEUTRAL)),
        (graded[graded.grade == NOT_ASSESSED], tr("Not assessed"), HATCHED),
        (graded[graded.grade == WEAK_GROUND], tr("Weak ground"), DOTTED),
        *(
            (graded[graded.grade == grade], grade_title(grade), _solid(GRADE_COLOURS[grade]))
            for grade in range(len(GRADES))
        ),
        (
            rows[rows.outcome == "under_called"].assign(band="under_called"),
            OUTCOME_TITLES["under_called"],
            _solid(_UNDER_CALLED),
        ),
    ]
    start, end = float(rows.start_m.min()), float(rows.end_m.max())
    step = next((step for step in _STEPS_M if (end - start) / step <= _MOST_TICKS), _STEPS_M[-1])
    ticks = hindsight.zoning.stationing.ticks(line, (start, end), step)
    return figure(
        [_bars(*kind) for kind in kinds if len(kind[0])],
        230,
        barmode="overlay",
        showlegend=True,
        xaxis=axis(range=[start, end], tickvals=[at for at, _ in ticks], ticktext=[text(name) for _, name in ticks]),
        yaxis=axis(
            range=[-0.5, 2.5],
            tickvals=[0, 1, 2],
            ticktext=list(map(str, _BANDS.values())),
            showgrid=False,
            fixedrange=True,
        ),
    )
