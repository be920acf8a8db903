"""Each section's σθ, how it was got, and its grade."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from rockburst.arrays import FloatArray
from rockburst.assessment.assessor import Assessor
from rockburst.assessment.sheets import assess_ranges
from rockburst.grades import NOT_ASSESSED, WEAK_GROUND
from rockburst.indicators import INPUTS, with_indicators
from rockburst.mechanics.criteria import criterion_grades
from rockburst.mechanics.ground import USUAL_SCREEN, Screen
from rockburst.mechanics.stress import (
    UNIT_WEIGHT,
    UNIT_WEIGHTS,
    Ends,
    across_axis_ends,
    tangential_ends,
    tangential_stress,
    vertical_stress,
    working,
)
from rockburst.notes import Question, UserError
from rockburst.reading.section_sheet import Sections
from rockburst.validity import MAX_STRESS_MPA

LIMITS = {"k": (0.05, 10.0), "unit_weight": UNIT_WEIGHTS, "caution": (0.05, 0.95), "min_zone_m": (0.0, 10_000.0)}
BELOW_IN_SITU = "σθ is below the row's own σ1"


@dataclass(frozen=True)
class Override:
    grade: int
    reason: str


@dataclass(frozen=True)
class Assumptions:
    """`k` serves sections with none of their own. No `caution` means the model's own grade rule.

    `overrides` go by a section's label, so that they follow it when rows are added or sorted.
    """

    k: float | None = None
    unit_weight: float = UNIT_WEIGHT
    caution: float | None = None
    min_zone_m: float = 0.0
    overrides: dict[str, Override] = field(default_factory=dict)
    screen: Screen = USUAL_SCREEN

    def __post_init__(self) -> None:
        for name, (least, greatest) in LIMITS.items():
            value = getattr(self, name)
            if value is not None and not least <= value <= greatest:
                raise UserError(f"{name.replace('_', ' ')} must lie between {least:g} and {greatest:g}, not {value:g}.")


def screen_is_lifted(sections: Sections, assumptions: Assumptions) -> pd.Series:
    """An override or an observed burst outweighs the screen for weak ground."""
    return (sections.places.observed > 0) | sections.places.label.isin(list(assumptions.overrides))


def work_out_stress(sections: Sections, assumptions: Assumptions) -> pd.DataFrame:
    """`low` and `high` σθ, `how` it was got, and the `fault` where it could not be."""

    def ends(key: str) -> Ends:
        return sections.low[key].to_numpy(), sections.high[key].to_numpy()

    def or_else(key: str, other: tuple[FloatArray | float, FloatArray | float]) -> Ends:
        low, high = ends(key)
        return np.where(np.isnan(high), other[0], low), np.where(np.isnan(high), other[1], high)

    known = sections.high.notna()
    given = known.sigma_theta | known.scf
    depth, weight = ends("depth"), or_else("unit_weight", (assumptions.unit_weight,) * 2)
    vertical = or_else("sigma_v", (vertical_stress(depth[0], weight[0]), vertical_stress(depth[1], weight[1])))
    k = or_else("k", (assumptions.k or np.nan,) * 2)
    across = across_axis_ends(ends("sigma_h_max"), ends("sigma_h_min"), ends("angle"))
    measured = known.sigma_h_max | known.sigma_h_min
    weak = assumptions.screen.failed(sections.high).any(axis=1) & ~(sections.places.observed > 0)
    if (lacking := ~weak & ~given & ~measured & ~np.isnan(vertical[1]) & np.isnan(k[1])).any():
        raise Question(
            f"σθ must be worked out from depth in {lacking.sum():,} of the rows (first in row {lacking.idxmax()}). "
            "That needs k, the ratio of horizontal to vertical stress, which has no safe default. What is k?",
            "k",
        )
    least, sv, sn = tangential_ends(vertical, k, across)
    greatest = tangential_stress(sv, sn)
    fault = np.select(
        [
            given | sections.unusable,
            np.isnan(sv) & np.isnan(vertical[1]),
            measured & np.isnan(across[1]),
            greatest > MAX_STRESS_MPA,
        ],
        [
            "",
            "The row gives neither σθ nor a depth.",
            "Measured stresses need σH, σh and their angle to the axis, all three.",
            f"σθ works out above {MAX_STRESS_MPA:,.0f} MPa: check the depth's unit and k.",
        ],
        "",
    )
    worked = (~given & (fault == "") & ~np.isnan(greatest)).to_numpy()
    how = np.where(known.sigma_theta, "given", np.where(known.scf, "from the given σθ/σc", "")).astype(object)
    how[worked] = [
        f"σv = {v:.4g} MPa, σn = {n:.4g} MPa from {'σH, σh and their angle' if by_test else f'k = {n / v:.3g}'}; "
        f"{working(v, n)}"
        for v, n, by_test in zip(sv[worked], sn[worked], measured[worked], strict=True)
    ]
    given_low, given_high = ends("sigma_theta")
    # A bound such as "<504" has no least stress above zero; the search closes that end itself.
    low, high = np.where(worked, np.where(least > 0, least, -np.inf), given_low), np.where(worked, greatest, given_high)
    return pd.DataFrame({"low": low, "high": high, "how": how, "fault": fault}, known.index)


def _worst_criteria(assessed: pd.DataFrame, low: pd.DataFrame, high: pd.DataFrame) -> pd.DataFrame:
    """Each criterion at its own worst corner of the ranges, which need not be the model's."""
    corner = high[list(INPUTS)].assign(sigma_c=low.sigma_c, b1=low.b1).replace([np.inf, -np.inf], np.nan)
    points = (assessed, with_indicators(corner.where(corner > 0)))
    return np.maximum(*(criterion_grades(point.assign(sigma_1=high.sigma_1)) for point in points))


def grade_sections(
    sections: Sections,
    assumptions: Assumptions,
    assessor: Assessor,
    stress_factor: float = 1.0,
    strength_factor: float = 1.0,
) -> pd.DataFrame:
    """Each section at its governing values, with `model_grade` and the adopted `grade`."""
    stress = work_out_stress(sections, assumptions)
    factors = pd.Series(
        {
            "sigma_theta": stress_factor,
            "sigma_c": strength_factor,
            "sigma_t": strength_factor,
            "scf": stress_factor / strength_factor,
        }
    ).reindex(sections.high.columns, fill_value=1.0)
    low, high = (
        sections.low.assign(sigma_theta=stress.low) * factors,
        sections.high.assign(sigma_theta=stress.high) * factors,
    )
    lifted = screen_is_lifted(sections, assumptions)
    assessed = assess_ranges(assessor, low, high.assign(lifted=lifted), assumptions.caution, screen=assumptions.screen)
    weak = assessed.grade == WEAK_GROUND
    no_strength = assessed[["sigma_c", "scf"]].isna().all(axis=1) & ~sections.unusable & ~weak
    assessed.loc[no_strength, "notes"] += " σc is needed, in the row or in a rock table."
    doubtful = assessed.sigma_theta < sections.low.sigma_1 * stress_factor
    assessed.loc[doubtful, "notes"] += f" {BELOW_IN_SITU}, so it is probably too low."
    labels = sections.places.label
    overridden = labels.map({label: override.grade for label, override in assumptions.overrides.items()})
    return pd.concat([sections.places, assessed], axis=1).assign(
        depth_m=sections.high.depth,
        sigma_1=sections.high.sigma_1,
        rock_class=sections.high.rock_class,
        kv=sections.high.kv,
        stress_from=stress.how.astype("str"),
        model_grade=assessed.grade,
        grade=overridden.fillna(assessed.grade).astype(int),
        override_reason=[
            assumptions.overrides[label].reason if label in assumptions.overrides else "" for label in labels
        ],
        notes=(sections.remarks + " " + stress.fault.mask(weak, "") + " " + assessed.notes)
        .str.replace(r"\s+", " ", regex=True)
        .str.strip(),
        **_worst_criteria(assessed, low, high).mask(weak, NOT_ASSESSED),
    )
