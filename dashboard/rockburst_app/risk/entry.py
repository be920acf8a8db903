"""What the risk page's fields say: their texts as values, and as the texts of another way of entering."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import product

import numpy as np
import pandas as pd

from rockburst.indicators import INDICATORS, INPUTS, MEASUREMENTS, RATIOS, RISING, with_indicators
from rockburst.interval import Interval
from rockburst.language import Phrase, tr
from rockburst.mechanics.opening import Opening
from rockburst.mechanics.stress import WallStress, vertical_stress, wall_stress_by_k, workings
from rockburst.mechanics.wall import Walls
from rockburst.notes import Note, UserError
from rockburst.validity import faults_of
from rockburst.zoning.assumptions import LIMITS
from rockburst_app.common.numbers import Ends, Quantity
from rockburst_app.risk.opening import Stated

MEASURED, AS_RATIOS, FROM_DEPTH = "measurements", "ratios", "depth"
COVER = ("depth", "k", "unit_weight")
FIELDS_OF = {MEASURED: MEASUREMENTS, AS_RATIOS: RATIOS, FROM_DEPTH: (*COVER, *MEASUREMENTS[1:])}
OPTIONAL = ("sigma_t", "b1", "wet")
QUANTITIES = {
    **{
        key: Quantity(INDICATORS[key].symbol, "stress" if INDICATORS[key].unit else "ratio", None, key in RISING)
        for key in INPUTS
    },
    "depth": Quantity(Phrase("Depth"), "length", (1.0, 20_000.0), needs_upper_end=True),
    "k": Quantity("k", "ratio", LIMITS["k"]),
    "unit_weight": Quantity("γ", "weight", LIMITS["unit_weight"]),
}
DIGITS_CARRIED = 6


@dataclass(frozen=True)
class Entered:
    """The `inputs` that could be read, and the `faults` by field. From depth, `working` says how σθ follows."""

    inputs: dict[str, Ends] = field(default_factory=dict)
    faults: dict[str, Note] = field(default_factory=dict)
    is_complete: bool = False
    working: Note | None = None
    depth: float | None = None
    wall: WallStress | None = None

    def ranges(self, **more: float | None) -> Interval:
        """One row of every indicator, the depth, and `more` values."""
        blank = dict.fromkeys(INDICATORS) | {"depth": self.depth} | more
        low, high = (blank | {key: ends[end] for key, ends in self.inputs.items()} for end in (0, 1))
        return Interval(*(pd.DataFrame(np.array([list(end.values())], float), None, list(end)) for end in (low, high)))


def _stress_from_depth(depth: Ends, k: Ends, weight: Ends, opening: Opening) -> tuple[WallStress, Note]:
    """σθ, and the steps to its greatest value."""
    vertical = Interval(*(pd.Series([stress]) for stress in vertical_stress(np.array(depth), np.array(weight))))
    walls = Walls.alike(1, opening)
    wall = wall_stress_by_k(vertical, Interval(pd.Series([k.low]), pd.Series([k.high])), walls)
    return wall, workings(wall, walls, [depth.high], [weight.high], "k")[0]


def how_worked_out(working: Note, opening: Opening) -> str:
    return tr("{working} (Kirsch, circular opening)", working=working) if opening.is_round else str(working)


def _corners(inputs: Mapping[str, Ends]) -> list[dict[str, float]]:
    return [dict(zip(inputs, ends, strict=True)) for ends in product(*map(dict.fromkeys, inputs.values()))]


def read_fields(texts: Mapping[str, str], stated: Stated) -> Entered:
    """From the texts of one way's fields."""
    given, faults = {}, {}
    for key, text in texts.items():
        try:
            if ends := QUANTITIES[key].ends(text):
                given[key] = ends
        except UserError as error:
            faults[key] = error.note
    inputs, wall, steps = {key: ends for key, ends in given.items() if key in INPUTS}, None, None
    lacks_opening = "depth" in texts and stated.fault
    if all(key in given for key in COVER) and not lacks_opening:
        wall, steps = _stress_from_depth(given["depth"], given["k"], given["unit_weight"], stated.opening)
        inputs = {"sigma_theta": Ends(wall.stress.low.item(), wall.stress.high.item()), **inputs}
    for corner in _corners(inputs):
        faults = faults_of({key: value for key, value in corner.items() if np.isfinite(value)}) | faults
    is_complete = not faults and not lacks_opening and all(key in given or key in OPTIONAL for key in texts)
    return Entered(inputs, faults, is_complete, steps, given["depth"].high if steps else None, wall)


def carried_over(texts: Mapping[str, str], way: str, stated: Stated) -> dict[str, str]:
    """The inputs of `way` that follow from `texts`. Shared fields keep their text; what does not follow is blank."""
    known = with_indicators(pd.DataFrame(_corners(read_fields(texts, stated).inputs), dtype=float))

    def text_of(key: str) -> str:
        follows = (np.isfinite(known[key]) & (known[key] > 0)).all()
        return Ends(known[key].min(), known[key].max()).text(DIGITS_CARRIED) if follows else ""

    return {key: texts[key] if key in texts else text_of(key) for key in FIELDS_OF[way] if key in INPUTS}
