"""A zoning's results as programs read them. These keys and grade words do not change.

Only prose follows the language: the notes, how σθ was got, and the description of the model.
"""

from typing import Any

import pandas as pd

from rockburst.grades import NOT_ASSESSED, PROBABILITY_COLUMNS, grade_key
from rockburst.indicators import INPUTS
from rockburst.language import ENGLISH, speaking
from rockburst.mechanics.criteria import CRITERIA
from rockburst.presenting.sentences import say
from rockburst.presenting.survey import fits_of
from rockburst.presenting.tables import note_texts
from rockburst.zoning.zoning import TunnelZoning, Zoning, moderate_or_above


def _grade_keys(grades: pd.Series) -> pd.Series:
    return grades.fillna(NOT_ASSESSED).map(lambda grade: grade_key(int(grade)).replace(" ", "_"))


def section_data(zoning: Zoning) -> pd.DataFrame:
    """Each row at its governing values, indexed by its number in the sheet."""
    sections = zoning.sections
    given = sections[[*zoning.place_columns, "lithology", "depth_m", *INPUTS]]
    return given.assign(
        stress_from=note_texts(sections.working),
        **sections[[*PROBABILITY_COLUMNS, "risk_score"]],
        grade=_grade_keys(sections.grade),
        notes=note_texts(sections.notes),
        model_grade=_grade_keys(sections.model_grade),
        override_reason=sections.override_reason.mask(sections.override_reason == ""),
        **sections[["shape", "span_m", "height_m", "peak_at", "failure_depth_m", "failure_low_m", "failure_high_m"]],
        place=sections.label,
        criterion_grade=_grade_keys(sections.criterion_grade).where(sections.criterion_class.notna()),
        criterion_class=sections.criterion_class,
        criterion_index=sections.criterion_index,
        sigma_1=sections.sigma_1,
        **{name: _grade_keys(sections[name]) for name in CRITERIA},
    ).rename_axis("row")


@speaking(ENGLISH)
def zone_data(zoning: TunnelZoning) -> pd.DataFrame:
    zones = zoning.zones
    places = zoning.stationing.stretches(zones)
    return zones.assign(grade=_grade_keys(zones.grade), place=places)


def _records(table: pd.DataFrame) -> list[dict[str, Any]]:
    return table.astype(object).where(table.notna(), None).to_dict("records")


@speaking(ENGLISH)
def _governing(zoning: Zoning) -> dict[str, Any]:
    governing = zoning.assumptions.governing
    if (criterion := governing.criterion) is None:
        return {"adopt": "model", "criterion": None}
    classes = [
        {"label": label, "range": limits, "grade": grade_key(grade), "total": total}
        for (label, grade), limits, total in zip(
            criterion.classes, criterion.ranges(), zoning.class_totals, strict=True
        )
    ]
    described = {"criterion": criterion.title, "index": criterion.index, "citation": criterion.citation}
    return {"adopt": governing.rule, **described, "checked": criterion.is_checked, "classes": classes}


def _criteria(zoning: Zoning) -> dict[str, dict[str, float]]:
    return zoning.agreement.rename(index=lambda name: name.removesuffix("_grade")).to_dict("index")


def zoning_json(zoning: Zoning) -> dict[str, Any]:
    is_tunnel = isinstance(zoning, TunnelZoning)
    result = {"metres" if is_tunnel else "points": zoning.totals, "moderate_or_above": moderate_or_above(zoning.totals)}
    if isinstance(zoning, TunnelZoning):
        result |= {"zones": _records(zone_data(zoning)), "gaps_and_overlaps": _records(zoning.irregular)}
        by_line = zoning.totals_by_line
        equations = [equation for equation in zoning.stationing.to_json() if equation["line"] in by_line]
        result |= {"metres_by_line": by_line, "equations": equations}
    overrides = [
        {
            "row": row if row in zoning.sections.index else None,
            "place": zoning.sections.label.dropna().get(row, override.place),
            "grade": grade_key(override.grade),
            "reason": override.reason,
        }
        for row, override in zoning.assumptions.overrides.items()
    ]
    overrides += [
        {"row": None, **vars(override), "grade": grade_key(override.grade)}
        for override in zoning.assumptions.stretch_overrides
    ]
    result |= {"stress_fits": _records(fits_of(zoning)), "specimens": _records(zoning.specimens)}
    result |= {"governing": _governing(zoning), "criteria": _criteria(zoning)}
    sections = _records(section_data(zoning).reset_index())
    return result | {"model": say(zoning.setup.description), "overrides": overrides, "sections": sections}
