"""The chapter of a zoning's report that says where each grade lies: along a tunnel, or in a mine's plans."""

import pandas as pd

from rockburst.grades import GRADES
from rockburst.language import Phrase, tr
from rockburst.presenting import zoning_tables as tables
from rockburst.presenting.charts.plan import WEBGL_FROM, plan_map
from rockburst.presenting.charts.strip import MAX_DRAWN, strip_chart
from rockburst.presenting.charts.style import text
from rockburst.presenting.documents.document import Chapter, Figure, Paragraph, Table
from rockburst.presenting.mine_tables import level_table, unlevelled_remark
from rockburst.zoning.levels import levels_of, on_level
from rockburst.zoning.zoning import MineZoning, TunnelZoning, Zoning

_MAX_LINES_DRAWN = 20
_MAX_LEVELS_DRAWN = 20
_STRIP_HEIGHT, _PLAN_HEIGHT = 550, 440


def _mine_chapter(zoning: MineZoning) -> Chapter:
    """Of too many levels, those with the most strong points are drawn, and then those with the most moderate ones."""
    points = zoning.placed
    levels = levels_of(points)
    counts = pd.crosstab(levels, points.grade).reindex(columns=range(len(GRADES)), fill_value=0)
    worst = counts.sort_values(list(counts.columns[::-1]), ascending=False).index[:_MAX_LEVELS_DRAWN]
    drawn = [level for level in counts.index if level in worst] if len(counts) > 1 else []
    undrawn = ""
    if len(counts) > _MAX_LEVELS_DRAWN:
        undrawn = tr(
            "Of {count:,} levels, only the {drawn} with the most points of the highest grades are drawn.",
            count=len(counts),
            drawn=len(drawn),
        )

    def plan(caption: str, rows: pd.DataFrame) -> Figure:
        return Figure(plan_map(rows, _PLAN_HEIGHT, WEBGL_FROM), caption)

    return Chapter(
        tr("Where the points lie"),
        [
            Table(level_table(zoning), tr("Points by level")),
            Paragraph(undrawn, "warning"),
            plan(tr("Plan, all levels"), points),
            Paragraph(unlevelled_remark(levels) if drawn else ""),
            *(plan(tr("Plan: {level}", level=level), on_level(points, levels, level)) for level in drawn),
        ],
    )


def _strip(zoning: TunnelZoning, line: str) -> Figure:
    if line:
        caption = tr(
            "The ground and its grades along line {line}. The probabilities and the risk score R are the model's",
            line=line,
        )
    else:
        caption = tr(
            "The ground and its grades along the tunnel. The probabilities and the risk score R are the model's"
        )
    if (zoning.sections.line == line).sum() > MAX_DRAWN:
        caption = tr("{caption}. Of short sections close together, the worst is drawn", caption=caption)
    chart = strip_chart(zoning, line, height=_STRIP_HEIGHT)
    # The caption names the line. Before each chainage its name would crowd the axis, or lack a font.
    chart.layout.xaxis.ticktext = [tick.removeprefix(f"{text(line)} ") for tick in chart.layout.xaxis.ticktext]
    return Figure(chart, caption)


def _tunnel_chapter(zoning: TunnelZoning) -> Chapter:
    lines = list(zoning.zones.line.unique())
    charts = [_strip(zoning, line) for line in lines[:_MAX_LINES_DRAWN]]
    undrawn = ""
    if len(lines) > len(charts):
        undrawn = tr("Only the first {drawn} of {count} lines are drawn.", drawn=len(charts), count=len(lines))
    return Chapter(
        str(Phrase("Zones", "chapter")),
        [
            Table(tables.line_table(zoning), tr("Totals by line")),
            Table(tables.zone_table(zoning), tr("The zones, each of one adopted grade")),
            Table(tables.irregular_table(zoning), tr("Gaps and overlaps")),
            Paragraph(undrawn, "warning"),
            *charts,
        ],
    )


def places_chapter(zoning: Zoning) -> Chapter:
    """A tunnel's zones and strip charts, or a mine's levels and plans."""
    if isinstance(zoning, MineZoning):
        return _mine_chapter(zoning)
    assert isinstance(zoning, TunnelZoning)
    return _tunnel_chapter(zoning)
