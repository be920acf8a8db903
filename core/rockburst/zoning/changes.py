"""Two issues of a zoning compared: which inputs changed, and which metres or points moved."""

from dataclasses import asdict, dataclass
from typing import Any

import pandas as pd

from rockburst.assessment.setup import ModelSetup
from rockburst.cases import fingerprint
from rockburst.mechanics.governing import Governing, in_words
from rockburst.notes import Note
from rockburst.zoning.issued import IssuedZoning
from rockburst.zoning.table_changes import Change, differences, table_changes
from rockburst.zoning.zoning import TunnelZoning, Zoning, moved, moved_stretches


@dataclass(frozen=True, eq=False)
class Changes:
    """`moved` has a `label` and the grades `before` and `after`; between two tunnels, by stretch."""

    before: Zoning
    after: Zoning
    inputs: list[Change]
    moved: pd.DataFrame

    @property
    def is_same(self) -> bool:
        return not self.inputs and self.moved.empty


def _rule(governing: Governing) -> dict[Note, Any]:
    if governing.criterion is None:
        return {Note("input.rule"): Note("governing.model_alone")}
    criterion = in_words(governing.criterion)
    stated: dict[Note, Any] = {
        Note("input.rule"): Note(f"governing.{governing.rule}", criterion=criterion.title),
        Note("input.criterion_index"): criterion.index,
        Note("input.criterion_source"): f"{criterion.citation} {criterion.remark}".strip(),
        Note("input.criterion_checked"): criterion.is_checked,
    }
    conditions = [f"{sign} {limit:g}" for sign, limit in criterion.steps]
    for number, (label, grade) in enumerate(criterion.classes):
        limits = conditions[number - 1] if number else criterion.ranges()[0]
        stated[Note("input.criterion_class", number=number + 1)] = Note(
            "value.class", label=label, limits=limits, grade=grade
        )
    return stated


def _shape(shape: str | None) -> Note | None:
    return Note("opening.unsized", shape=shape) if shape else None


def _assumed(zoning: Zoning) -> dict[Note, Any]:
    given = zoning.assumptions
    numbers = {name: getattr(given, name) for name in ("k", "unit_weight", "caution", "min_zone_m", "azimuth")}
    numbers |= {f"weak_{name}": limit for name, limit in vars(given.screen).items()}
    numbers |= {name: value or None for name, value in vars(given.opening).items() if name != "outline"}
    stated = {Note(f"input.{name}"): value for name, value in numbers.items()}
    stated[Note("input.shape")] = _shape(given.opening.shape)
    stated[Note("input.percentile")] = zoning.source.percentile
    if outline := given.opening.outline:
        stated[Note("input.outline")] = Note("value.outline", points=outline)
    for row, override in given.overrides.items():
        what = Note("input.row_override", row=row, place=override.place)
        stated[what] = Note("value.override", grade=override.grade, reason=override.reason)
    for stretch in given.stretch_overrides:
        what = Note("input.override", place=stretch.place)
        stated[what] = Note("value.override", grade=stretch.grade, reason=stretch.reason)
    return stated | _rule(given.governing)


def _model(setup: ModelSetup) -> dict[Note, Any]:
    def cases(table: pd.DataFrame, origin: Note) -> Note:
        return Note("value.cases", count=len(table), origin=origin, mark=fingerprint(table)[:6])

    settings = asdict(setup.recipe) | setup.tuned
    return {
        Note("input.model"): setup.name,
        Note("input.cases"): cases(setup.cases, setup.sets),
        Note("input.calibration"): setup.site and cases(setup.site.cases, setup.site.description),
    } | {Note("input.setting", name=name): value for name, value in settings.items()}


def _handed_in(issued: IssuedZoning) -> dict[Note, Any]:
    entries = {name: text for name, text in vars(issued.title_block).items() if name != "revision" and text}
    stated: dict[Note, Any] = {
        Note("input.title_block", name=Note(f"of_title_block.{name}")): text for name, text in entries.items()
    }
    stated |= {Note("input.version", name=name): version for name, version in issued.versions.items()}
    stated[Note("input.sensitivity")] = issued.sensitivity is not None
    if issued.sensitivity and issued.variations:
        for number, scenario in enumerate(issued.variations.scenarios, start=1):
            for name, value in (asdict(scenario) | {"name": scenario.title, "shape": _shape(scenario.shape)}).items():
                stated[Note("input.scenario", number=number, name=Note(f"of_scenario.{name}"))] = value
        stated |= {Note("input.scatter", key=key): value for key, value in issued.variations.scatter.items()}
        stated[Note("input.measured_scatter")] = issued.variations.measured
    return stated


def compare(before: IssuedZoning, after: IssuedZoning) -> Changes:
    """The date and the revision's own label and note are no change."""
    old, new = before.zoning, after.zoning
    inputs = differences(
        *(_assumed(each.zoning) | _model(each.zoning.setup) | _handed_in(each) for each in (before, after))
    )
    inputs += table_changes(old.source, new.source)
    if isinstance(old, TunnelZoning) and isinstance(new, TunnelZoning):
        return Changes(old, new, inputs, moved_stretches(old.zones, new.zones, new.stationing))
    # A point goes by its name and place, since a new file numbers its rows afresh.
    points = (
        each.placed.set_index([each.placed.label, each.placed.groupby("label").cumcount()]) for each in (old, new)
    )
    return Changes(old, new, inputs, moved(*points).reset_index(drop=True))
