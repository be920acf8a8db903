"""The stress tests against depth, and the metres at risk against the tunnel's azimuth."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from rockburst.grades import MODERATE, grade_title
from rockburst.language import Phrase, tr
from rockburst.presenting.charts.style import ACCENT, GRADE_COLOURS, NEUTRAL, SECOND, Trace, axis, figure
from rockburst.zoning.survey import Survey

_STRESSES = {"major": ("σH", "sigma_h_max", ACCENT, "circle"), "minor": ("σh", "sigma_h_min", SECOND, "square")}
_BAND = "rgba(133,140,150,0.16)"


def _trend(fit: pd.Series, part: str, least: float, most: float, **line: object) -> Trace:
    depths = np.linspace(least, most, 40)
    stress = np.maximum(fit[f"{part}_slope"] * depths + fit[f"{part}_intercept"], 0)
    return {"type": "scatter", "mode": "lines", "x": stress, "y": depths, "line": line, "showlegend": False}


def fit_chart(survey: Survey, number: int, height: int = 400) -> go.Figure:
    """One fit: solid among its tests, dashed where it is extrapolated, over the band of the tunnel's depths."""
    fit, tests = survey.fits.loc[number], survey.tests[survey.tests.fit == number]
    least, most = min(fit.least_cover_m, fit.shallowest_m), max(fit.most_cover_m, fit.deepest_m)
    traces = []
    for part, (name, key, colour, symbol) in _STRESSES.items():
        marker = {"color": colour, "symbol": symbol, "size": 8}
        traces += [
            _trend(fit, part, least, most, color=colour, width=1.5, dash="dash"),
            _trend(fit, part, fit.shallowest_m, fit.deepest_m, color=colour, width=2.5),
            {"type": "scatter", "mode": "markers", "x": tests[key], "y": tests.depth_m, "name": name, "marker": marker},
        ]
    if tests.sigma_v.notna().any():
        marker = {"color": NEUTRAL, "symbol": "triangle-down", "size": 8}
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "x": tests.sigma_v,
                "y": tests.depth_m,
                "name": "σv",
                "marker": marker,
            }
        )
    right = 1.08 * max(np.nanmax(trace["x"]) for trace in traces)
    band = {
        "type": "scatter",
        "mode": "lines",
        "x": [0, right, right, 0],
        "y": [fit.least_cover_m, fit.least_cover_m, fit.most_cover_m, fit.most_cover_m],
        "fill": "toself",
        "fillcolor": _BAND,
        "line": {"width": 0},
        "name": tr("The tunnel's depths"),
        "hoverinfo": "skip",
    }
    hover = {"hovertemplate": tr("{stress} MPa at {depth} m", stress="%{x:.1f}", depth="%{y:,.0f}") + "<extra></extra>"}
    return figure(
        [band, *(trace | hover for trace in traces)],
        height,
        xaxis=axis(tr("Stress (MPa)"), range=[0, right]),
        yaxis=axis(tr("Depth below the ground (m)"), range=[1.05 * most, 0]),
    )


def azimuth_chart(by_azimuth: pd.DataFrame, unit: str, azimuth: float | None, height: int = 340) -> go.Figure:
    top = 1.1 * max(by_azimuth.moderate_or_above.max(), 1)
    curves = (
        ("moderate_or_above", tr("Moderate or strong"), MODERATE),
        ("strong", grade_title(MODERATE + 1), MODERATE + 1),
    )
    hover = Phrase("{amount} m at {azimuth}°") if unit == "m" else Phrase("{amount} points at {azimuth}°")
    traces: list[Trace] = [
        {
            "type": "scatter",
            "mode": "lines",
            "x": by_azimuth.azimuth,
            "y": by_azimuth[key],
            "name": name,
            "line": {"color": GRADE_COLOURS[grade], "width": 2.5},
            "hovertemplate": hover.format(amount="%{y:,.0f}", azimuth="%{x}") + "<extra></extra>",
        }
        for key, name, grade in curves
    ]
    if azimuth is not None:
        line = {"color": NEUTRAL, "width": 1.5, "dash": "dash"}
        name = tr("As stated, {azimuth:g}°", azimuth=azimuth)
        stated = {"x": [azimuth % 180] * 2, "y": [0, top], "name": name, "hoverinfo": "skip"}
        traces.append({"type": "scatter", "mode": "lines", "line": line, **stated})
    return figure(
        traces,
        height,
        xaxis=axis(tr("Azimuth of the tunnel (° from north)"), range=[0, 180], tickvals=list(range(0, 181, 30))),
        yaxis=axis(
            tr("Length (m)") if unit == "m" else str(Phrase("Points", "how many")), range=[0, top], tickformat=",.0f"
        ),
    )
