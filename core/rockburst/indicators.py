"""The seven indicators, each defined once, and the arithmetic that links them."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rockburst.arrays import FloatArray
from rockburst.language import COMMA, Phrase, joined


@dataclass(frozen=True)
class Indicator:
    """As an indicator rises, the default answer never falls (`direction` 1), never rises (−1), or is free (0)."""

    symbol: str
    name: Phrase
    unit: str
    definition: Phrase
    needs: tuple[str, ...]
    direction: int = 0

    @property
    def label(self) -> str:
        return f"{self.symbol} ({self.unit})" if self.unit else self.symbol

    def quote(self, value: float) -> str:
        return f"{value:.4g} {self.unit}".rstrip()


INDICATORS = {
    "sigma_theta": Indicator(
        "σθ",
        Phrase("Tangential stress"),
        "MPa",
        Phrase("Peak stress on the opening's wall, not the overburden stress"),
        ("sigma_theta",),
        direction=1,
    ),
    "sigma_c": Indicator(
        "σc",
        Phrase("Compressive strength"),
        "MPa",
        Phrase("Uniaxial compressive strength of intact rock"),
        ("sigma_c",),
        direction=-1,
    ),
    "sigma_t": Indicator(
        "σt", Phrase("Tensile strength"), "MPa", Phrase("Tensile strength of intact rock"), ("sigma_t",)
    ),
    "scf": Indicator(
        "SCF",
        Phrase("Stress ratio"),
        "",
        Phrase("σθ/σc, also written SC; no unit"),
        ("sigma_theta", "sigma_c"),
        direction=1,
    ),
    "b1": Indicator(
        "B1", Phrase("Brittleness"), "", Phrase("σc/σt, also written BC; no unit"), ("sigma_c", "sigma_t"), direction=-1
    ),
    "b2": Indicator(
        "B2",
        Phrase("Relative brittleness"),
        "",
        Phrase("(σc − σt)/(σc + σt); no unit"),
        ("sigma_c", "sigma_t"),
        direction=-1,
    ),
    "wet": Indicator(
        "Wet",
        Phrase("Elastic energy index"),
        "",
        Phrase("Stored over dissipated strain energy (EEI); no unit"),
        ("wet",),
        direction=1,
    ),
}
MEASUREMENTS = ("sigma_theta", "sigma_c", "sigma_t", "wet")
RATIOS = ("scf", "b1", "wet")
# B2 is never an input: as printed, it is too coarse to give anything back.
INPUTS = ("sigma_theta", "sigma_c", "sigma_t", "scf", "b1", "wet")

# With these, the most governs a range.
RISING = [key for key in INPUTS if INDICATORS[key].direction > 0]


def symbols(keys: Iterable[str], joint: Phrase = COMMA) -> str:
    return joined((INDICATORS[key].symbol for key in keys), joint)


def with_indicators(inputs: pd.DataFrame) -> pd.DataFrame:
    """All seven indicators, as far as they follow from those given; the rest are NaN.

    Measurements govern: a ratio that is given is used only where its measurements are not.
    """
    blank = np.full(len(inputs), np.nan)
    stress, strength, tension, ratio, brittleness, wet = (
        inputs[key].to_numpy(dtype=float) if key in inputs else blank for key in INPUTS
    )

    def first_known(first: FloatArray, second: FloatArray) -> FloatArray:
        return np.where(np.isnan(first), second, first)

    with np.errstate(all="ignore"):
        sigma_c = first_known(strength, first_known(stress / ratio, tension * brittleness))
        scf = first_known(stress / strength, first_known(ratio, stress / sigma_c))
        b1 = first_known(strength / tension, first_known(brittleness, sigma_c / tension))
        columns = [
            first_known(stress, scf * sigma_c),
            sigma_c,
            first_known(tension, sigma_c / b1),
            scf,
            b1,
            (b1 - 1) / (b1 + 1),
            wet,
        ]
    return pd.DataFrame(np.array(columns).T, inputs.index, list(INDICATORS), copy=False)


def independent_inputs(inputs: pd.DataFrame) -> pd.DataFrame:
    """The inputs that can be varied one at a time: a row's measurements, or else its ratios."""
    known = with_indicators(inputs)
    measured = known.sigma_c.notna()
    return known[list(INPUTS)].assign(scf=known.scf.mask(measured), b1=known.b1.mask(measured))
