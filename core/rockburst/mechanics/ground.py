"""Ground that squeezes or caves under load instead of bursting."""

from dataclasses import dataclass

import pandas as pd

from rockburst.notes import UserError

ROCK_CLASSES = ("I", "II", "III", "IV", "V", "VI")
CLASS_LIMITS = (3, 4, 5, 6)
SCREEN_LIMITS = {"sigma_c": (0.0, 100.0), "kv": (0.0, 0.75)}
# Up to this strength, rock that is loaded beyond it may either burst or squeeze.
MAY_SQUEEZE_UP_TO_MPA = 60.0


@dataclass(frozen=True)
class Screen:
    """Ground is weak with σc under `sigma_c` MPa, a class of `rock_class` or worse, or Kv of `kv` or less.

    None switches a limit off. The defaults are this project's working values. They take only clear cases, because
    screening out a real burst is the worse error.
    """

    sigma_c: float | None = 30.0
    rock_class: int | None = 4
    kv: float | None = 0.35

    def __post_init__(self) -> None:
        for name, symbol in (("sigma_c", "σc"), ("kv", "Kv")):
            (least, greatest), value = SCREEN_LIMITS[name], getattr(self, name)
            if value is not None and not least <= value <= greatest:
                raise UserError(f"The limit of {symbol} for weak ground must lie between {least:g} and {greatest:g}.")
        if self.rock_class not in (None, *CLASS_LIMITS):
            raise UserError("The class from which ground is weak must lie between III and VI.")

    def failed(self, ground: pd.DataFrame) -> pd.DataFrame:
        """Which limit each row fails, under the limits' own names. A blank, or an absent column, fails none."""
        values = ground.reindex(columns=["sigma_c", "rock_class", "kv"]).astype(float).round(9)
        return pd.DataFrame(
            {
                "sigma_c": values.sigma_c < (self.sigma_c or 0),
                "rock_class": values.rock_class >= (self.rock_class or float("inf")),
                "kv": values.kv <= (self.kv or 0),
            }
        )

    def describe(self, limit: str) -> str:
        if limit == "rock_class":
            return f"the rock-mass class is {ROCK_CLASSES[(self.rock_class or 0) - 1]} or worse"
        return f"σc is under {self.sigma_c:g} MPa" if limit == "sigma_c" else f"Kv is {self.kv:g} or less"


NO_SCREEN = Screen(None, None, None)
USUAL_SCREEN = Screen()
