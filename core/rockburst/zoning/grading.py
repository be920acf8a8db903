"""Each section's σθ, how it was got, and its grade."""

from typing import Any

import numpy as np
import pandas as pd

from rockburst.assessment.assessor import Assessor
from rockburst.assessment.cross_section import with_failure
from rockburst.assessment.ranges import assess_ranges
from rockburst.grades import NOT_ASSESSED, WEAK_GROUND
from rockburst.indicators import INPUTS, with_indicators
from rockburst.interval import Interval
from rockburst.mechanics.criteria import Criterion, criterion_grades, criterion_indices
from rockburst.notes import Note, Question
from rockburst.reading.ground.section_sheet import Rows, SectionSheet
from rockburst.row_notes import RowNotes
from rockburst.zoning.assumptions import Assumptions
from rockburst.zoning.cells import Cells
from rockburst.zoning.modelled import is_confined
from rockburst.zoning.stress_sources import SectionStress, work_out_stress


def _worst_corners(assessed: pd.DataFrame, values: Interval, major: pd.Series) -> list[pd.DataFrame]:
    """Each criterion is taken at its own worst corner of the ranges, which need not be the model's."""
    corner = values.high[list(INPUTS)].assign(sigma_c=values.low.sigma_c, b1=values.low.b1)
    points = (assessed, with_indicators(corner.where(np.isfinite(corner) & (corner > 0))))
    return [point.assign(sigma_1=major) for point in points]


def _by_criterion(criterion: Criterion | None, corners: list[pd.DataFrame], weak: pd.Series) -> dict[str, Any]:
    """The governing criterion's index, class and grade."""
    if criterion is None:
        return {"criterion_index": np.nan, "criterion_class": None, "criterion_grade": NOT_ASSESSED}
    indices = [criterion.index_of(criterion_indices(corner)) for corner in corners]
    index = np.where(weak, np.nan, np.fmax(*indices) if criterion.rises else np.fmin(*indices))
    positions = criterion.class_of(index)
    labels = np.array([*(label for label, _ in criterion.classes), None], dtype=object)[positions]
    return {"criterion_index": index, "criterion_class": labels, "criterion_grade": criterion.grade_of(positions)}


def _ask_what_lacks(sheet: Rows, stress: SectionStress, assumptions: Assumptions) -> None:
    """Weak ground needs no stress, unless a burst was observed in it."""
    weak = assumptions.screen.failed(sheet.values.high).any(axis=1) & ~sheet.observed.may_have_burst
    is_in_situ = assumptions.governing.needs_no_wall_stress
    if isinstance(sheet, SectionSheet) and (header := sheet.in_situ_alone) and not is_in_situ:
        raise Question(Note("sigma_1.alone", column=header), "column", "s1", [header])
    has_enough = sheet.values["sigma_1"].is_given & (is_in_situ and assumptions.governing.rule == "criterion")
    if (lacking := stress.lack_k & ~weak & ~has_enough).any():
        by_row = Note("stress.needs_k", count=lacking.sum(), row=lacking.idxmax())
        raise Question(Note("stress.needs_k_or_tests") if isinstance(sheet, Cells) else by_row, "k")
    if (stress.lack_azimuth & ~weak).any():
        raise Question(Note("stress.needs_azimuth"), "azimuth")


def _scaled(values: Interval, stress: float, strength: float) -> Interval:
    factors = {"sigma_theta": stress, "sigma_c": strength, "sigma_t": strength, "scf": stress / strength}
    return values.map(lambda end: end * pd.Series(factors).reindex(end.columns, fill_value=1.0))


def _with_wall(assessed: pd.DataFrame, stress: SectionStress, stress_factor: float) -> pd.DataFrame:
    """Adds each row's opening, its load and how deep it fails."""
    openings, at_wall, notes = stress.openings.table, stress.at_wall, RowNotes(assessed.index)
    is_uneven = openings["shape"].isna() & ((openings.span_m - openings.height_m).abs() > 0)
    notes.add(is_uneven & at_wall.place.notna(), Note("opening.taken_as_round"))
    unsized = openings.fault.where(assessed.grade >= 0)
    notes.add_each(unsized.notna(), (Note("failure.no_opening", why=fault) for fault in unsized.dropna()))
    assessed = with_failure(assessed, openings.radius, at_wall.kirsch / stress.stress.high)
    return assessed.join(openings[["shape", "span_m", "height_m"]]).assign(
        sigma_v=at_wall.vertical * stress_factor,
        sigma_n=at_wall.horizontal * stress_factor,
        peak_at=at_wall.place,
        notes=assessed.notes + notes.column(),
    )


def grade_sections(
    sheet: Rows,
    assumptions: Assumptions,
    assessor: Assessor,
    stress_factor: float = 1.0,
    strength_factor: float = 1.0,
    with_working: bool = False,
) -> pd.DataFrame:
    """Each row's place and the columns SECTION, at its governing values. `working` is empty unless asked for."""
    stress = work_out_stress(sheet.values, assumptions, with_working)
    _ask_what_lacks(sheet, stress, assumptions)
    values = _scaled(sheet.values.assign(sigma_theta=stress.stress), stress_factor, strength_factor)
    rows = values.high.index.to_series()
    overrides = sheet.overrides(assumptions) if isinstance(sheet, Cells) else assumptions.overrides
    # An override or an observed burst outweighs the screen for weak ground.
    lifted = sheet.observed.may_have_burst | rows.isin(list(overrides))
    assessed = assess_ranges(assessor, values, lifted, assumptions.caution, screen=assumptions.screen)
    assessed = _with_wall(assessed, stress, stress_factor)

    weak = assessed.grade == WEAK_GROUND
    is_explained = weak | sheet.blocked
    notes = RowNotes(rows.index)
    notes.add(assessed.sigma_c.isna() & assessed.scf.isna() & ~is_explained, Note("zoning.no_strength"))
    notes.add(assessed.sigma_theta < values.low.sigma_1 * stress_factor, Note("stress.below_in_situ"))
    notes.add((stress.source == "modelled") & is_confined(values.high), Note("modelled.confined"))
    faults = stress.fault.mask(is_explained, RowNotes(rows.index).column())

    major, governing = stress.major * stress_factor, assumptions.governing
    corners = _worst_corners(assessed, values, major)
    by_criterion = _by_criterion(governing.criterion, corners, weak)
    by_rule = governing.adopt(assessed.grade.to_numpy(), by_criterion["criterion_grade"])
    notes.add(stress.lack_k & ~is_explained, Note("governing.no_k"))
    if criterion := governing.adopted_criterion:
        lacks_index = Note("governing.row_lacks_index", criterion=criterion.title, index=criterion.index)
        notes.add((by_criterion["criterion_grade"] < 0) & ~is_explained, lacks_index)
    overridden = rows.map({row: override.grade for row, override in overrides.items()})
    return pd.concat([sheet.places.table, assessed], axis=1).assign(
        lithology=sheet.lithology,
        rock_class=values.high.rock_class,
        kv=values.high.kv,
        depth_m=values.high.depth,
        unit_weight=stress.unit_weight,
        sigma_1=major,
        bearing=values["bearing"].middle,
        stress_scatter=values.high.get("fit_scatter", np.nan),
        stress_source=stress.source,
        working=stress.working,
        model_grade=assessed.grade,
        grade=overridden.fillna(pd.Series(by_rule, rows.index)).astype(int),
        override_reason=[overrides[row].reason if row in overrides else "" for row in rows],
        observed=sheet.observed.grades,
        observed_label=sheet.observed.labels,
        notes=sheet.remarks + faults + assessed.notes + notes.column(),
        **by_criterion,
        **np.maximum(*map(criterion_grades, corners)).mask(weak, NOT_ASSESSED),
    )
