"""Ground that squeezes or caves under load instead of bursting."""

from dataclasses import dataclass

import pandas as pd

from rockburst.notes import Note, UserError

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

    >>> Screen(sigma_c=25).failed(pd.DataFrame({"sigma_c": [22, 28]})).sigma_c.tolist()
    [True, False]
    """

    sigma_c: float | None = 30.0
    rock_class: int | None = 4
    kv: float | None = 0.35

    def __post_init__(self) -> None:
        for name, (least, greatest) in SCREEN_LIMITS.items():
            value = getattr(self, name)
            if value is not None and not least <= value <= greatest:
                raise UserError(Note("ground.bad_limit", key=name, least=least, greatest=greatest))
        if self.rock_class not in (None, *CLASS_LIMITS):
            raise UserError(Note("ground.bad_class"))
        # NumPy's numbers cannot be stored as JSON.
        for name, kind in (("sigma_c", float), ("rock_class", int), ("kv", float)):
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, kind(value))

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

    def bears_on_bursts(self, observed: pd.DataFrame) -> pd.Series:
        """Whether each `grade` says anything of a site's hard rock. Weak ground that did not burst does not."""
        return (observed.grade > 0) | ~self.failed(observed).any(axis=1)

    def condition(self, limit: str) -> Note:
        """What it means to fail one of the limits."""
        return Note(f"ground.condition.{limit}", limit=getattr(self, limit))


NO_SCREEN = Screen(None, None, None)
USUAL_SCREEN = Screen()
