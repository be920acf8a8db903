"""Charts of the indicator study."""

import pandas as pd
import plotly.graph_objects as go

from rockburst.evaluation.metrics import METRICS
from rockburst.evaluation.study import Study
from rockburst.language import tr
from rockburst.models.catalogue import MODELS
from rockburst.presenting.charts.style import ACCENT, NEUTRAL, axis, figure, heat_map
from rockburst.presenting.verdicts import study_table
from rockburst.systems import system_title


def _format(metric: str) -> str:
    return ".1%" if METRICS[metric].is_share else ".3f"


def grid_chart(study: Study, metric: str) -> go.Figure:
    table = study_table(study, metric)
    labels = table.map(lambda value: "" if pd.isna(value) else METRICS[metric].quote(value)).to_numpy()
    return heat_map(
        table, "%{text}", 90 + 34 * len(table), text=labels, reversescale=not METRICS[metric].higher_is_better
    )


def size_chart(study: Study, model: str, metric: str) -> go.Figure:
    traces = []
    for family, nudge in (("ii", -0.05), ("ir", 0.05)):
        cells = {size: study.cell(model, "all-7" if size == 7 else f"{family}-{size}") for size in range(3, 8)}
        rows = pd.DataFrame(
            {size: cell.summary[metric] for size, cell in cells.items() if cell}, ["mean", "low", "high"], dtype=float
        ).T
        traces.append(
            {
                "type": "scatter",
                "x": rows.index + nudge,
                "y": rows["mean"],
                "name": f"I-{family[1].upper()}",
                "hovertemplate": f"%{{y:{_format(metric)}}}",
                "error_y": {"array": rows.high - rows["mean"], "arrayminus": rows["mean"] - rows.low, "thickness": 1},
            }
        )
    return figure(
        traces,
        xaxis=axis(tr("Number of indicators"), dtick=1),
        yaxis=axis(METRICS[metric].title, tickformat=_format(metric)),
    )


def cost_chart(front: pd.DataFrame, metric: str) -> go.Figure:
    labels = [f"{system_title(system)}<br>{MODELS[model].title}" for system, model in front.model.items()]
    best = front[front.on_front]
    traces = [
        {
            "type": "scatter",
            "mode": "markers",
            "x": front.cost,
            "y": front.score,
            "text": labels,
            "name": tr("Each system's best model"),
            "hovertemplate": "%{text}<extra></extra>",
            "marker": {"color": NEUTRAL, "size": 8},
        },
        {
            "type": "scatter",
            "x": best.cost,
            "y": best.score,
            "name": tr("Pareto front"),
            "hoverinfo": "skip",
            "line": {"color": ACCENT, "shape": "hv"},
            "marker": {"size": 11},
        },
    ]
    return figure(
        traces,
        xaxis=axis(tr("Relative cost of the measurements")),
        yaxis=axis(METRICS[metric].title, tickformat=_format(metric)),
    )
