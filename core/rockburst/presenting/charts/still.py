"""A Plotly chart of bars, lines and markers as a picture, so that each chart is described once."""

from collections.abc import Mapping
from html import unescape
from typing import Any, NamedTuple

import numpy as np
import plotly.graph_objects as go
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from rockburst.presenting.charts.fonts import Lettering
from rockburst.presenting.charts.pictures import PAGE_WIDTH, canvas, png
from rockburst.presenting.charts.style import NEUTRAL
from rockburst.widths import letters

_PIXELS_PER_INCH, _POINTS_PER_PIXEL = 120, 0.65
_FONT_SIZE, _LONGEST_LABEL = 7, 32
# In inches: the room round the panels, beside that for the labels of their ticks.
_LEFT, _RIGHT, _TOP, _BOTTOM, _REMARK = 0.3, 0.4, 0.4, 0.45, 0.2
_LEGEND: dict[str, Any] = {
    "loc": "upper center",
    "ncols": 8,
    "columnspacing": 1.1,
    "handlelength": 1.4,
    "handletextpad": 0.4,
}
_GRID = "#e3e8ed"
_HATCHES = {"/": "////", ".": "...."}
_DASHES = {"dash": "--", "dot": ":"}
_SYMBOLS = {"square": "s", "diamond": "D", "triangle-up": "^", "triangle-down": "v", "cross": "P", "x": "X"}


class Still(NamedTuple):
    """`lacks_labels` if some were left out for want of a font."""

    png: bytes
    lacks_labels: bool


def _colour(css: str | None) -> Any:
    if css and css.startswith("rgba("):
        red, green, blue, opacity = map(float, css.removeprefix("rgba(").removesuffix(")").split(","))
        return red / 255, green / 255, blue / 255, opacity
    return css or "none"


def _numbers(values: Any) -> np.ndarray:
    return np.asarray(values, dtype=float)


def _label(markup: str) -> str:
    """A long name keeps its end, which may say that it is unchecked."""
    label = " ".join(unescape(markup).split())
    if letters(label) <= _LONGEST_LABEL:
        return label
    half = _LONGEST_LABEL // 2
    start, end = label[: half - 1], label[-half:]
    while letters(start) >= half:
        start = start[:-1]
    while letters(end) > half:
        end = end[1:]
    return f"{start}…{end}"


def _bars(axes: Axes, trace: Any) -> Artist:
    middle, half = _numbers(trace.x), _numbers(trace.width) / 2
    low = np.zeros(len(middle)) if trace.base is None else _numbers(trace.base)
    left, right, high = middle - half, middle + half, low + _numbers(trace.y)
    corners = np.array([[left, low], [right, low], [right, high], [left, high]]).transpose(2, 0, 1)
    marker, pattern = trace.marker, trace.marker.pattern
    colours = [marker.color] if isinstance(marker.color, str) else marker.color
    look: dict[str, Any] = {
        "edgecolor": _colour(marker.line.color),
        "linewidth": (marker.line.width or 0) * _POINTS_PER_PIXEL,
    }
    if pattern.shape:
        look |= {"hatch": _HATCHES[pattern.shape], "edgecolor": _colour(pattern.fgcolor)}
    # Smoothed edges would show as seams between neighbours.
    axes.add_collection(PolyCollection(list(corners), facecolor=list(map(_colour, colours)), antialiased=False, **look))
    return Patch(facecolor=_colour(colours[0]), **look)


def _bar_labels(axes: Axes, trace: Any, lettering: Lettering) -> None:
    """Only those that fit inside their bars."""
    start, end = axes.get_xlim()
    for middle, width, height, markup in zip(trace.x, trace.width, trace.y, trace.text, strict=True):
        label = lettering.written(_label(markup))
        text = axes.text(middle, height / 2, label, ha="center", va="center", **lettering.font)
        if text.get_window_extent().width > axes.bbox.width * width / (end - start):
            text.remove()


def _scatter(axes: Axes, trace: Any, lettering: Lettering) -> Artist | None:
    x, y = _numbers(trace.x), _numbers(trace.y)
    if trace.fill == "toself":
        points = np.column_stack([x, y])
        outlines = [part[~np.isnan(part).any(axis=1)] for part in np.split(points, np.flatnonzero(np.isnan(x)))]
        colour = _colour(trace.fillcolor)
        axes.add_collection(PolyCollection([each for each in outlines if len(each)], facecolor=colour, linewidth=0))
        return Patch(facecolor=colour)
    if trace.mode == "text":
        for *place, markup in zip(x, y, trace.text, strict=True):
            above: dict[str, Any] = {"xytext": (0, 3), "textcoords": "offset points", "ha": "center"}
            label = lettering.written(_label(markup))
            axes.annotate(label, (place[0], place[1]), color=trace.textfont.color, **above, **lettering.font)
        return None
    if trace.mode == "markers":
        marker = trace.marker
        look = {
            "linestyle": "none",
            "marker": _SYMBOLS.get(marker.symbol, "o"),
            "markersize": marker.size * _POINTS_PER_PIXEL,
            "color": _colour(marker.color),
            "markeredgecolor": _colour(marker.line.color),
            "markeredgewidth": (marker.line.width or 0) * _POINTS_PER_PIXEL,
        }
    else:
        look = {
            "linestyle": _DASHES.get(trace.line.dash, "-"),
            "linewidth": trace.line.width * _POINTS_PER_PIXEL,
            "color": _colour(trace.line.color),
        }
    return axes.plot(x, y, **look)[0]


def _is_colour_key(trace: Any) -> bool:
    """Plain bars stay in the legend though there are none, since other panels may use their colour."""
    return bool(trace.type == "bar" and trace.showlegend and not trace.marker.pattern.shape)


def _scale(axes: Axes, name: str, scale: Any, lettering: Lettering) -> None:
    """Gives the axis of this `name`, x or y, the range, ticks, grid and title of Plotly's `scale`."""
    axis = getattr(axes, f"{name}axis")
    if not scale.range and not np.isfinite(axis.get_data_interval()).all():
        axis.set_ticks([])
    elif scale.tickvals is None:
        axis.set_major_locator(MaxNLocator(scale.nticks or 6, steps=[1, 2, 5, 10]))
    else:
        axis.set_ticks(_numbers(scale.tickvals))
    if scale.ticktext is None:
        form = scale.tickformat if scale.tickformat == ".0%" else ",.10g"
        axis.set_major_formatter(lambda value, _: format(round(value, 9) + 0.0, form).replace("-", "−"))
    else:
        axis.set_ticklabels([lettering.written(_label(markup)) for markup in scale.ticktext], **lettering.font)
    if scale.range:
        axes.set(**{f"{name}lim": scale.range})
    elif scale.rangemode == "tozero":
        axes.set(**{f"{name}lim": (0, None)})
    if scale.showgrid is not False:
        axis.grid(color=scale.gridcolor or _GRID, linestyle=_DASHES.get(scale.griddash, "-"), linewidth=0.5)
    axis.set_label_text(unescape(scale.title.text or ""), fontsize=_FONT_SIZE)
    axis.set_tick_params(labelsize=_FONT_SIZE, length=2, pad=2, color=NEUTRAL)


def _place(page: Figure, panels: Mapping[Axes, Any], has_remark: bool) -> None:
    """Stacks the panels by their domains, with room for the widest label of a tick."""
    width, height = page.get_size_inches()
    labels = [label for axes in panels for label in axes.get_yticklabels()]
    widest = max((label.get_window_extent().width for label in labels), default=0) / page.dpi
    left, bottom = _LEFT + widest, _BOTTOM + (_REMARK if has_remark else 0)
    across, up = width - left - _RIGHT, height - bottom - _TOP
    for axes, scale in panels.items():
        low, high = scale.domain or (0, 1)
        axes.set_position((left / width, (bottom + low * up) / height, across / width, (high - low) * up / height))
        axes.yaxis.set_label_coords(-(min(widest, 0.55) + 0.1) / across, 0.5)


def still(chart: go.Figure) -> Still:
    """The chart at the width of a page. Its y axes may be stacked over one x axis."""
    layout = chart.layout
    scales = {name: layout[name.replace("y", "yaxis")] for name in {trace.yaxis or "y" for trace in chart.data} | {"y"}}
    with canvas(PAGE_WIDTH, layout.height / _PIXELS_PER_INCH) as page:
        lettering = Lettering(_FONT_SIZE)
        panels = {name: page.add_axes((0, 0, 1, 1)) for name in sorted(scales) if scales[name].visible is not False}
        traces = [(panels[name], trace) for trace in chart.data if (name := trace.yaxis or "y") in panels]
        traces = [(axes, trace) for axes, trace in traces if len(trace.x) or _is_colour_key(trace)]
        legend = {}
        for axes, trace in traces:
            sample = _bars(axes, trace) if trace.type == "bar" else _scatter(axes, trace, lettering)
            if sample and trace.name and trace.showlegend is not False:
                legend[_label(trace.name)] = sample
        for name, axes in panels.items():
            axes.set_axisbelow(True)
            axes.autoscale_view()
            _scale(axes, "y", scales[name], lettering)
            if name == "y":
                _scale(axes, "x", layout.xaxis, lettering)
            else:
                axes.set(xlim=panels["y"].get_xlim(), xticks=[])
            if scales[name].scaleanchor:
                axes.set_aspect("equal", adjustable="datalim")
        _place(page, {axes: scales[name] for name, axes in panels.items()}, bool(layout.title.text))
        for axes, trace in traces:
            if trace.type == "bar" and trace.text is not None:
                _bar_labels(axes, trace, lettering)
        if legend:
            page.legend(legend.values(), legend.keys(), fontsize=_FONT_SIZE, **_LEGEND)
        if layout.title.text:
            page.text(0.01, 0.01, unescape(layout.title.text), fontsize=_FONT_SIZE)
        return Still(png(page), lettering.has_left_out)
