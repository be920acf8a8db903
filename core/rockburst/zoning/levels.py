"""A mine's points by level."""

import re

import numpy as np
import pandas as pd

from rockburst.language import tr
from rockburst.text import fold

# More elevations than this are not levels, but points scattered in height.
_MOST_ELEVATIONS = 40
_MOST_BANDS = 12
_NUMBER = re.compile(
    r"""
    ( (?: (?<! [a-z0-9] ) [-+] )?    # a sign, but not the hyphen of L-12
      \d+ (?: \.\d+ )? )
    """,
    re.VERBOSE,
)


def _natural_order(name: str) -> list[str | float]:
    """Text and numbers take turns, so like is compared with like."""
    parts = _NUMBER.split(fold(name).replace("−", "-"))
    return [float(part) if position % 2 else part.strip() for position, part in enumerate(parts)]


def _bands(z: pd.Series) -> pd.Series:
    least = (z.max() - z.min()) / (_MOST_BANDS - 1)
    steps = 10 ** np.floor(np.log10(least)) * np.array([1, 2, 5, 10])
    step = steps[steps >= least][0]
    floors = np.floor(z / step).astype("category")
    return floors.cat.rename_categories(
        lambda floor: tr("z = {low:.10g} to {high:.10g} m", low=floor * step + 0, high=(floor + 1) * step)
    )


def levels_of(points: pd.DataFrame) -> pd.Series:
    """Each point's level, as categories in natural order; blank where it is unknown.

    Where no point names one, each z is a level, and of very many, each band of z.

    >>> levels_of(pd.DataFrame({"level": ["1000L", "400L", None]})).cat.categories.tolist()
    ['400L', '1000L']
    """
    named = points.level.mask(points.level == "")
    if named.notna().any():
        return named.astype(pd.CategoricalDtype(sorted(named.dropna().unique(), key=_natural_order)))
    z = points.z.round(3) + 0.0
    if z.nunique() > _MOST_ELEVATIONS:
        return _bands(z)
    return z.astype("category").cat.rename_categories(lambda elevation: f"z = {elevation:.10g} m")


def on_level(points: pd.DataFrame, levels: pd.Series, level: str) -> pd.DataFrame:
    """A point without a level may be on any, so it is among those of each."""
    return points[(levels == level) | levels.isna()]
