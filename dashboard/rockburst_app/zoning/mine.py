"""A mine's points on the page: in plan or in three dimensions, by level."""

from functools import partial

import plotly.graph_objects as go
import streamlit as st

from rockburst.grades import grade_name
from rockburst.language import Phrase, joined, paragraph, tr
from rockburst.presenting.charts.plan import plan_map, space_map
from rockburst.presenting.mine_tables import unlevelled_remark
from rockburst.zoning.columns import MINE_PLACE
from rockburst.zoning.levels import levels_of, on_level
from rockburst.zoning.zoning import MineZoning
from rockburst_app.common.state import remember

_PLAN, _SPACE = "plan", "space"
_VIEWS = {_PLAN: Phrase("Plan", "view from above"), _SPACE: Phrase("3-D")}


def choose_mine_view(zoning: MineZoning, key: str) -> tuple[go.Figure, bool]:
    """Shows the choice of view and level. Returns the figure, and whether it is the plan, which can be clicked."""
    points = remember("zoning points", zoning, lambda: zoning.placed)
    levels = remember("zoning levels", zoning, lambda: levels_of(points))
    names = list(levels.cat.categories)
    view, level, downward = _PLAN, None, True
    if len(names) > 1 or points.z.min() < points.z.max():
        with st.container(horizontal=True, vertical_alignment="bottom"):
            view = st.segmented_control(
                tr("View"),
                list(_VIEWS),
                format_func={view: str(title) for view, title in _VIEWS.items()}.__getitem__,
                default=_PLAN,
                required=True,
                key=f"{key} view",
                persist_state="session",
            )
            level = st.selectbox(
                MINE_PLACE["level"].title,
                names,
                None,
                placeholder=tr("All levels"),
                width=240,
                key=f"{key} level",
                persist_state="session",
            )
            if view == _SPACE and points.z.isna().all():
                downward = st.toggle(
                    tr("Level numbers rise with depth"), True, key=f"{key} downward", persist_state="session"
                )
    if level is not None:
        points = on_level(points, levels, level)
    counts = joined(
        Phrase("{count:,} {grade}", "points of a grade").format(count=count, grade=grade_name(grade))
        for grade, count in points.grade.value_counts().sort_index().items()
    )
    st.caption(paragraph(tr("Points on view: {counts}.", counts=counts), unlevelled_remark(levels)))
    draw = plan_map if view == _PLAN else partial(space_map, downward=downward)
    return remember("zoning map", (zoning, view, level, downward), lambda: draw(points)), view == _PLAN
