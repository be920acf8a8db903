"""Made-up inputs of any size, for timing only. Every run draws fresh ones."""

import numpy as np
import pandas as pd

from rockburst.cases import bundled_cases
from rockburst.indicators import MEASUREMENTS

RANDOM = np.random.default_rng()


def cases(count: int) -> pd.DataFrame:
    """Bundled cases with 15% scatter, in ten times as many studies."""
    table = bundled_cases().sample(count, replace=True, random_state=RANDOM, ignore_index=True)
    scattered = (table[list(MEASUREMENTS)] * RANDOM.lognormal(0, 0.15, (count, 4))).round(2)
    studies = table.study + " " + RANDOM.integers(10, size=count).astype(str)
    return scattered.assign(source=table.source, study=studies, grade=table.grade)


def tunnel(count: int, ranges: bool = False) -> pd.DataFrame:
    """With `ranges`, every section has a range of σc of its own."""
    ends = np.cumsum(RANDOM.integers(5, 40, count + 1))
    chainage = [f"K{metres // 1000}+{metres % 1000:03}" for metres in ends]
    rock = np.arange(count) * 12 // count % 4
    strength = (np.array([90, 130, 170, 110])[rock] * RANDOM.lognormal(0, 0.1, count)).round(1)
    return pd.DataFrame(
        {
            "From": chainage[:-1],
            "To": chainage[1:],
            "Lithology": np.array(["slate", "gneiss", "granite", "marble"])[rock],
            "Depth": (100 + 1100 * np.sin(np.linspace(0, np.pi, count)) + RANDOM.uniform(0, 60, count)).round(),
            "k": 1.3,
            "UCS": [f"{value}~{value + 20:.1f}" for value in strength] if ranges else strength,
            "BTS": (strength / 20).round(1),
            "Wet": np.array([2.1, 3.6, 5.5, np.nan])[rock],
        }
    )


def mine(count: int) -> pd.DataFrame:
    places = {
        "x": RANDOM.uniform(0, 900, count),
        "y": RANDOM.uniform(0, 500, count),
        "z": -50.0 * RANDOM.integers(14, 22, count),
    }
    return cases(count)[list(MEASUREMENTS)].assign(**places).round(2)
