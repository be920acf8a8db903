"""A mine's results, level by level."""

import pandas as pd

from rockburst.language import Phrase, tr, tr_count
from rockburst.presenting.words import total_titles
from rockburst.zoning.columns import MINE_PLACE
from rockburst.zoning.extent import PointExtent, totals_of
from rockburst.zoning.levels import levels_of
from rockburst.zoning.zoning import MineZoning, with_sum


def level_table(zoning: MineZoning) -> pd.DataFrame:
    """The count of each grade on each level. Every placed point is in one row. Empty if there are no levels."""
    points = zoning.placed[["label", "grade", "level", "z"]]
    levels = levels_of(points)
    if levels.isna().all():
        return pd.DataFrame()
    rows = []
    for level, group in points.groupby(levels, dropna=False):
        totals = with_sum(totals_of(PointExtent(group), group.grade))
        counts = {total_titles()[key]: int(count) for key, count in totals.items()}
        rows.append(
            {
                MINE_PLACE["level"].title: tr("(no level)") if pd.isna(level) else level,
                str(Phrase("Points", "how many")): len(group),
            }
            | counts
        )
    return pd.DataFrame(rows)


def unlevelled_remark(levels: pd.Series) -> str:
    """What is said of points without a level, if there are any beside points that have one."""
    count = levels.isna().sum()
    if not 0 < count < len(levels):
        return ""
    return tr_count(
        "Shown on every level, for want of one: {count:,} point.",
        "Shown on every level, for want of one: {count:,} points.",
        count,
    )
