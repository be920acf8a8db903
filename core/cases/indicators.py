"""The seven indicators, each defined once, and the arithmetic that links them."""

from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd


@dataclass(frozen=True)
class Indicator:
    """`rising` marks those with which the default answer can never fall."""

    symbol: str
    name: str
    unit: str
    definition: str
    needs: tuple[str, ...]
    rising: bool = False

    @property
    def label(self) -> str:
        return f"{self.symbol} ({self.unit})" if self.unit else self.symbol

    def quote(self, value: float) -> str:
        return f"{value:.4g} {self.unit}".rstrip()


INDICATORS = {
    "sigma_theta": Indicator(
        "σθ", "Tangential stress", "MPa", "Peak stress on the opening's wall, not the overburden stress",
        ("sigma_theta",), rising=True,
    ),
    "sigma_c": Indicator(
        "σc", "Compressive strength", "MPa", "Uniaxial compressive strength of intact rock", ("sigma_c",)
    ),
    "sigma_t": Indicator("σt", "Tensile strength", "MPa", "Tensile strength of intact rock", ("sigma_t",)),
    "scf": Indicator(
        "SCF", "Stress ratio", "", "σθ/σc, also written SC; no unit", ("sigma_theta", "sigma_c"), rising=True
    ),
    "b1": Indicator("B1", "Brittleness", "", "σc/σt, also written BC; no unit", ("sigma_c", "sigma_t")),
    "b2": Indicator("B2", "Relative brittleness", "", "(σc − σt)/(σc + σt); no unit", ("sigma_c", "sigma_t")),
    "wet": Indicator(
        "Wet", "Elastic energy index", "", "Stored over dissipated strain energy (EEI); no unit",
        ("wet",), rising=True,
    ),
}
MEASUREMENTS = ("sigma_theta", "sigma_c", "sigma_t", "wet")
RATIOS = ("scf", "b1", "wet")


def symbols(keys: Iterable[str], joint: str = ", ") -> str:
    return joint.join(INDICATORS[key].symbol for key in keys)


def with_indicators(inputs: pd.DataFrame) -> pd.DataFrame:
    """All seven indicators, as far as they follow from those given; the rest are NaN.

    Measurements govern: a ratio that is given is used only where its measurements are not.
    """
    given = inputs.reindex(columns=list(INDICATORS)).astype(float)
    sigma_c = given.sigma_c.fillna(given.sigma_theta / given.scf).fillna(given.sigma_t * given.b1)
    scf = (given.sigma_theta / given.sigma_c).fillna(given.scf).fillna(given.sigma_theta / sigma_c)
    b1 = (given.sigma_c / given.sigma_t).fillna(given.b1).fillna(sigma_c / given.sigma_t)
    return pd.DataFrame(
        {
            "sigma_theta": given.sigma_theta.fillna(scf * sigma_c),
            "sigma_c": sigma_c,
            "sigma_t": given.sigma_t.fillna(sigma_c / b1),
            "scf": scf,
            "b1": b1,
            "b2": (b1 - 1) / (b1 + 1),
            "wet": given.wet,
        }
    )


def independent_inputs(indicators: pd.DataFrame) -> pd.DataFrame:
    """The inputs that can be varied one at a time: a row's measurements, or else its ratios."""
    measured = indicators.sigma_c.notna()
    inputs = indicators[[*MEASUREMENTS, "scf", "b1"]].copy()
    inputs.loc[measured, ["scf", "b1"]] = float("nan")
    inputs.loc[~measured, ["sigma_theta", "sigma_t"]] = float("nan")
    return inputs
