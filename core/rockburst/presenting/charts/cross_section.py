"""An opening to scale, with the grade and the stress round its wall, and the depth of failure behind it."""

from collections.abc import Sequence
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from rockburst.arrays import FloatArray
from rockburst.assessment.cross_section import CrossSection
from rockburst.grades import grade_title
from rockburst.language import tr
from rockburst.mechanics.mesh import along
from rockburst.mechanics.outline import lengths
from rockburst.presenting.charts.fonts import heading_weight
from rockburst.presenting.charts.pictures import PAGE_WIDTH, canvas, png
from rockburst.presenting.charts.style import GRADE_COLOURS, INK, NEUTRAL
from rockburst.presenting.cross_section import heading, peak_label

_TENSION, _ROCK, _FAILED = "#6a4fb3", "#f3f1ec", "#b9b2a4"
_WALL_WIDTH = 9
_MARGIN = 1.42
_ARROW = {"arrowstyle": "-|>", "color": INK, "linewidth": 1, "shrinkA": 2, "shrinkB": 0}


def _colours(section: CrossSection) -> list[str]:
    return np.where(section.in_tension, _TENSION, np.array(GRADE_COLOURS)[section.grades]).tolist()


def _elements(nodes: FloatArray) -> FloatArray:
    return np.stack([nodes, np.roll(nodes, -1, axis=0)], axis=1)


def _depth(section: CrossSection, key: str) -> float:
    return 0.0 if pd.isna(section.answer[key]) else float(section.answer[key])


def _draw_failure(axes: Axes, section: CrossSection) -> None:
    nodes = section.solution.nodes
    elements = _elements(nodes)
    outward = (elements[:, 1] - elements[:, 0])[:, ::-1] * [1, -1] / lengths(nodes)[:, None]
    styles: dict[str, dict[str, Any]] = {
        "failure_high_m": {"facecolor": "none", "edgecolor": NEUTRAL, "linestyle": (0, (3, 2)), "linewidth": 0.7},
        "failure_depth_m": {"facecolor": _FAILED, "edgecolor": "#6f695d", "linewidth": 0.6},
    }
    for key, style in styles.items():
        if depth := _depth(section, key):
            behind = elements.mean(axis=1) + outward * depth * section.failure_shares[:, None]
            axes.fill(*behind.T, **style)


def _draw_load(axes: Axes, section: CrossSection, reach: float) -> None:
    """The arrows' lengths are in proportion to the two stresses."""
    vertical, horizontal = section.answer.sigma_v, section.answer.sigma_n
    down, across = 0.2 * reach * np.array([vertical, horizontal]) / max(vertical, horizontal)
    edge = 0.97 * reach
    axes.annotate("", (0, edge - down), (0, edge), arrowprops=_ARROW)
    axes.annotate("", (across - edge, 0), (-edge, 0), arrowprops=_ARROW)
    axes.text(0.04 * reach, edge, f"σv = {vertical:.3g} MPa", va="top")
    axes.text(-edge, 0.05 * reach, f"σn = {horizontal:.3g} MPa", rotation=90, va="bottom")


def _draw_opening(axes: Axes, section: CrossSection, reach: float) -> None:
    nodes = section.solution.nodes
    axes.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal", facecolor=_ROCK)
    axes.spines[:].set_visible(True)
    if section.opening.size:
        axes.set(xlabel=tr("Across (m)"), ylabel=tr("Up (m)"))
        axes.locator_params(nbins=6)
    else:
        axes.set(xticks=[], yticks=[], xlabel=tr("No size is stated, so there is no scale"))
    _draw_failure(axes, section)
    (inside,) = axes.fill(*nodes.T, facecolor="white")
    axes.fill(*nodes.T, facecolor="none", edgecolor=INK, linewidth=0.9, zorder=3)
    if not section.has_load:
        axes.text(0, 0, peak_label(section.answer), ha="center", va="center")
        return
    # The higher grades are drawn last, and all of them inside the wall, which so stays true to scale.
    order = section.stress.argsort()
    colours = np.array(_colours(section))[order].tolist()
    wall = LineCollection(list(_elements(nodes)[order]), colors=colours, linewidths=_WALL_WIDTH, capstyle="round")
    axes.add_collection(wall).set_clip_path(inside)
    _draw_load(axes, section, reach)
    # Inside the opening if there is room for it there, and else in a free corner.
    has_room = (np.ptp(nodes, axis=0) > [0.95 * reach, 0.5 * reach]).all()
    corner = (-0.55, 0.86) if section.peak_point[1] > 0.1 * reach else (0.6, -0.86)
    label_at = (0, 0) if has_room else tuple(reach * np.array(corner))
    pointer = None if section.answer.peak_at == "all_round" else _ARROW | {"shrinkB": 5}
    peak = tuple(section.peak_point)
    axes.annotate(peak_label(section.answer), peak, label_at, ha="center", va="center", arrowprops=pointer)


def _draw_unrolled(axes: Axes, section: CrossSection, limits: tuple[float, float]) -> None:
    """From the middle of the floor, up the left wall, over the crown and down again."""
    marks = along(section.solution.nodes)
    crown, right, left, floor = section.solution.landmarks
    starts = (floor - marks[1:]) % marks[-1] / marks[-1]
    ends, stress = starts + np.diff(marks) / marks[-1], section.stress
    # The element across the middle of the floor shows at both ends.
    starts, ends, stress = np.append(starts, starts - 1), np.append(ends, ends - 1), np.tile(stress, 2)
    corners = np.array([[starts, 0 * stress], [starts, stress], [ends, stress], [ends, 0 * stress]]).transpose(2, 0, 1)
    colours = _colours(section) * 2
    axes.add_collection(PolyCollection(list(corners), facecolors=colours, edgecolors=colours, linewidths=0.3))
    order = starts.argsort()
    axes.plot(((starts + ends) / 2)[order], stress[order], color=INK, linewidth=0.8)
    axes.axhline(0, color=NEUTRAL, linewidth=0.6)
    ticks = [0, *((floor - np.array([left, crown, right])) % marks[-1] / marks[-1]), 1]
    axes.set_xticks(ticks, [tr("Floor"), tr("Left wall"), tr("Crown"), tr("Right wall"), tr("Floor")])
    axes.set(xlim=(0, 1), ylim=limits, ylabel=tr("Wall stress (MPa)"), xlabel=tr("Round the wall"))


def _legend(sections: Sequence[CrossSection]) -> list[Artist]:
    loaded, entries = [section for section in sections if section.has_load], list[Artist]()
    for grade in sorted({int(grade) for section in loaded for grade in section.grades[~section.in_tension]}):
        entries.append(Patch(color=GRADE_COLOURS[grade], label=grade_title(grade)))
    if any(section.in_tension.any() for section in loaded):
        entries.append(Patch(color=_TENSION, label=tr("In tension")))
    if any(_depth(section, "failure_depth_m") for section in sections):
        entries.append(Patch(color=_FAILED, label=tr("Depth of failure")))
    if any(_depth(section, "failure_high_m") for section in sections):
        entries.append(
            Line2D([], [], color=NEUTRAL, linestyle=(0, (3, 2)), linewidth=0.8, label=tr("Its band's far end"))
        )
    return entries


def _reaches(sections: Sequence[CrossSection]) -> list[float]:
    """Half the width of each drawing. Openings of known size share one scale."""
    own = [_MARGIN * (np.abs(each.solution.nodes).max() + _depth(each, "failure_high_m") / 1.2) for each in sections]
    sized = [reach for reach, section in zip(own, sections, strict=True) if section.opening.size]
    return [max(sized) if section.opening.size else reach for reach, section in zip(own, sections, strict=True)]


def _stress_limits(sections: Sequence[CrossSection]) -> tuple[float, float]:
    """The tension in a sharp corner has no bound, and is cut off."""
    greatest = max(section.answer.sigma_theta for section in sections)
    least = min(0, *(section.stress.min() for section in sections))
    return 1.1 * max(least, -greatest), 1.06 * greatest


def cross_section_picture(sections: Sequence[CrossSection]) -> bytes:
    """One opening beside the stress round it, or two side by side above theirs, as PNG."""
    is_pair, has_load = len(sections) > 1, sections[0].has_load
    height = 5.9 if is_pair else 3.6
    if is_pair:
        places = [[(left, 0.41, 0.4, 0.48), (left, 0.135, 0.4, 0.19)] for left in (0.075, 0.575)]
    else:
        places = [[(0.06 if has_load else 0.3, 0.2, 0.4, 0.66), (0.57, 0.2, 0.4, 0.66)]]
    with canvas(PAGE_WIDTH, height) as figure:
        weight = heading_weight()
        for section, reach, (drawing, graph) in zip(sections, _reaches(sections), places, strict=True):
            _draw_opening(figure.add_axes(drawing), section, reach)
            if has_load:
                _draw_unrolled(figure.add_axes(graph), section, _stress_limits(sections))
            name, result = heading(section)
            middle, columns = (drawing[0] + drawing[2] / 2, 46) if is_pair else (0.5, 110)
            title: dict[str, Any] = {"ha": "center", "va": "bottom", "x": middle}
            figure.text(y=1 - (0.36 if is_pair else 0.22) / height, s=fill(name, columns), weight=weight, **title)
            figure.text(y=1 - (0.54 if is_pair else 0.4) / height, s=result, **title)
        if entries := _legend(sections):
            figure.legend(handles=entries, loc="lower center", ncols=len(entries), columnspacing=1.2, handlelength=1.3)
        return png(figure)
