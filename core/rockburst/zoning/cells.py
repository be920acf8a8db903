"""A site investigation as rows to grade: short cells, each at the more stressed of its two ends.

Cover is linear within a cell, and σθ is convex in it, so no point between the ends is worse.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from rockburst.interval import Interval
from rockburst.notes import Note
from rockburst.reading.grade_cells import GradeCells
from rockburst.reading.ground.investigation import Ground, SiteTables
from rockburst.reading.ground.places import Stretches
from rockburst.reading.ground.section_sheet import Rows
from rockburst.row_notes import RowNotes
from rockburst.zoning.assumptions import Assumptions, Override
from rockburst.zoning.openings import row_openings
from rockburst.zoning.pieces import NO_ROW, cut_into_pieces, lines_of, rows_on
from rockburst.zoning.stress_field import FIT_COLUMNS, NO_FIT, Fit, described, fit_numbers, fit_of, serving
from rockburst.zoning.stress_sources import assuming, measured_wall
from rockburst.zoning.survey import Survey

# At a portal. With no cover at all, k would mean nothing.
_LEAST_COVER_M = 0.1
_BEFORE_THE_FIT = ["sigma_theta", "scf", "s1", "sigma_h_max", "sigma_h_min"]


@dataclass(frozen=True, eq=False)
class Cells(Rows):
    """`pieces` has each cell's `observation`, `override` and `fit`, and the chainage `worst_at`.

    Cells with one number in `alike` are of the same ground. Of cells in one place that are each `is_alternative`,
    the worst stands.
    """

    places: Stretches
    pieces: pd.DataFrame
    survey: Survey

    def overrides(self, assumptions: Assumptions) -> dict[int, Override]:
        numbers = self.pieces.override[self.pieces.override != NO_ROW]
        return {cell: assumptions.stretch_overrides[number] for cell, number in numbers.items()}


def _at_cover(values: Interval, cover: pd.Series, numbers: pd.Series, fits: dict[int, Fit]) -> Interval:
    """With the profile's cover as the depth, and the stress that each cell's fit gives there."""
    values = values.assign(depth=Interval.exactly(cover.clip(lower=_LEAST_COVER_M)).or_else(values["depth"]))
    unfitted = dict.fromkeys(("fitted_major", "fitted_minor", "fit_scatter"), np.nan)
    if not fits:
        return values.map(lambda end: end.assign(**unfitted))
    depths = np.array(values["depth"].ends)
    fitted = {key: np.full(depths.shape, np.nan) for key in (*unfitted, "bearing", "unit_weight")}
    for number, fit in fits.items():
        rows = (numbers == number).to_numpy()
        for key, trend in (("fitted_major", fit.major), ("fitted_minor", fit.minor)):
            fitted[key][:, rows] = np.sort(trend.at(depths[:, rows]), axis=0)
        fitted["fit_scatter"][:, rows] = fit.scatter(depths[1, rows])
        fitted["bearing"][:, rows], fitted["unit_weight"][:, rows] = fit.bearing, fit.unit_weight
    ranges = {key: Interval(*(pd.Series(end, numbers.index) for end in ends)) for key, ends in fitted.items()}
    ranges |= {key: values[key].or_else(ranges[key]) for key in ("bearing", "unit_weight")}
    # Where the direction of σH is unknown, the worst governs.
    is_unknown = (numbers != NO_FIT) & ~ranges["bearing"].is_given & ~values["angle"].is_given
    angle = Interval(values.low.angle.mask(is_unknown, 0.0), values.high.angle.mask(is_unknown, 90.0))
    return values.assign(**ranges, angle=angle)


def _at_worse_end(
    values: Interval, pieces: pd.DataFrame, fits: dict[int, Fit], assumptions: Assumptions
) -> tuple[Interval, pd.Series]:
    """The values there, and its chainage. Under a k the deeper end is worse; under measured stress either may be."""
    ends = [_at_cover(values, pieces[key], pieces.fit, fits) for key in ("cover_from", "cover_to")]
    walls = row_openings(values.high, assumptions.opening).walls
    first, second = (measured_wall(assuming(end, assumptions), walls).stress.high for end in ends)
    is_second = (second > first).where(first.notna(), pieces.cover_to > pieces.cover_from).astype(bool)
    at_first, at_second = (np.array([end.to_numpy() for end in each.ends]) for each in ends)
    worse = np.where(is_second.to_numpy()[:, None], at_second, at_first)
    chosen = Interval(*(pd.DataFrame(end, pieces.index, ends[0].high.columns) for end in worse))
    return chosen, pieces.end_m.where(is_second, pieces.start_m).where(pieces.cover_from.notna())


def _fits(site: SiteTables, served: pd.DataFrame) -> tuple[dict[int, Fit], pd.DataFrame]:
    """Those that serve some of these cells, and their table."""
    fits, rows = {}, {}
    for number, cells in served.groupby("fit"):
        covers = cells[["cover_from", "cover_to"]]
        tests = site.tests[fit_numbers(site.tests) == number]
        fits[number] = fit_of(site, tests, covers.min(axis=None), covers.max(axis=None))
        rows[number] = described(fits[number], cells)
    return fits, pd.DataFrame(rows.values(), list(rows), FIT_COLUMNS)


def _reasons(site: SiteTables, pieces: pd.DataFrame, values: Interval, assumptions: Assumptions) -> pd.Series:
    """Which table leaves each cell without an answer, or "" if none does."""
    given, has_cover = values.is_given, pieces.cover_from.notna()
    needs_cover = ~given[["sigma_theta", "scf", "s1", "sigma_v"]].any(axis=1)
    has_stress = given[[*_BEFORE_THE_FIT, "k"]].any(axis=1) | (pieces.fit != NO_FIT) | bool(assumptions.k)
    reasons = {
        "geology": pieces.geology == NO_ROW,
        "": pieces.blocked,
        "above_ground": np.maximum(pieces.cover_from, pieces.cover_to) <= 0,
        "profile": needs_cover & ~has_cover & ~given.depth,
        "stresses": ~has_stress & (len(site.tests) > 0),
    }
    return pd.Series(np.select(list(reasons.values()), list(reasons), ""), pieces.index)


def _observed(site: SiteTables, pieces: pd.DataFrame, geology: pd.DataFrame) -> tuple[GradeCells, pd.Series]:
    """From the table of observations, or else the geology's own column; and a number for each observation."""
    is_logged, is_own = pieces.observation != NO_ROW, geology.is_filled.fillna(False).astype(bool)
    logged = site.observations.reindex(pieces.observation).set_axis(pieces.index)
    labels = logged.label.astype("str").where(is_logged, geology.label).fillna("")
    numbers = pieces.observation.where(is_logged, (len(site.observations) + pieces.geology).where(is_own, NO_ROW))
    return GradeCells(logged.grade.where(is_logged, geology.grade), is_logged | is_own, labels), numbers


def _alike(site: SiteTables) -> pd.Series:
    """For each interval of geology, a number that it shares with those of the very same ground."""
    geology = site.geology
    fingerprints = pd.util.hash_pandas_object(pd.concat(geology.values.ends, axis=1, ignore_index=True), index=False)
    keys = pd.Series(list(zip(geology.table.lithology, geology.table.remarks, fingerprints, strict=True)), dtype=object)
    return pd.Series(pd.factorize(keys)[0])


def _survey(site: SiteTables, fits: pd.DataFrame) -> Survey:
    lines = lines_of(site)
    profiles = [rows_on(site.profile, line, lines).assign(line=line) for line in lines]
    tests = site.tests.assign(fit=fit_numbers(site.tests)).drop(columns="table", errors="ignore")
    return Survey(pd.concat(profiles, ignore_index=True), tests, fits)


def _unplaced(site: SiteTables, pieces: pd.DataFrame, assumptions: Assumptions) -> list[Note]:
    """Observations and overrides that hold nowhere on the tunnel, or only under another."""
    notices = []
    on_tunnel = pieces.groupby("line").agg({"start_m": "min", "end_m": "max"})
    for row in site.observations.itertuples():
        ends = on_tunnel if len(on_tunnel) == 1 else on_tunnel[on_tunnel.index == row.line]
        if not ((ends.start_m < row.end_m) & (ends.end_m > row.start_m)).any():
            notices.append(
                Note("doubt.observed_off_tunnel", place=site.stationing.stretch(row.line, row.start_m, row.end_m))
            )
    for number, override in enumerate(assumptions.stretch_overrides):
        if not (pieces.override == number).any():
            notices.append(Note("override.nowhere", place=override.place, reason=override.reason))
    return notices


def cut(site: SiteTables, assumptions: Assumptions) -> Cells:
    """A cell for which a table is lacking is kept, and says which."""
    overrides = pd.DataFrame(map(vars, assumptions.stretch_overrides), columns=["line", "start_m", "end_m"])
    pieces = cut_into_pieces(site, overrides)
    geology = site.geology.table.reindex(pieces.geology).set_axis(pieces.index)
    values = site.geology.values.map(lambda end: end.reindex(pieces.geology).set_axis(pieces.index))
    values = values.assign(azimuth=values["azimuth"].or_else(Interval.exactly(pieces.azimuth)))
    pieces = pieces.assign(fit=serving(site, pieces), blocked=geology.blocked.fillna(True).astype(bool))
    reasons = _reasons(site, pieces, values, assumptions)
    blocked = pieces.blocked | (reasons != "")

    covers = pieces[["cover_from", "cover_to"]].mask(blocked)
    # With no profile, a range of depth counts at its deep end all along.
    depths = covers.fillna(dict.fromkeys(covers, values.high.depth)).clip(lower=0)
    is_served = ~blocked & depths.cover_to.notna() & ~values[_BEFORE_THE_FIT].is_given.any(axis=1)
    pieces = pieces.assign(**covers, fit=pieces.fit.where(is_served, NO_FIT))
    fits, fit_table = _fits(site, pieces.assign(**depths)[pieces.fit != NO_FIT])
    values = values.assign(**{key: values[key].blanked(blocked) for key in (*_BEFORE_THE_FIT, "depth", "sigma_v")})
    values, worst_at = _at_worse_end(values, pieces, fits, assumptions)

    notes = RowNotes(pieces.index)
    for reason in reasons[reasons != ""].unique():
        notes.add(reasons == reason, Note(f"uncovered.{reason}"))
    for number, fit in fits.items():
        deepest = fit.tests.depth_m.max()
        notes.add((pieces.fit == number) & (values.high.depth > deepest), Note("fit.extrapolated", deepest=deepest))
    observed, observations = _observed(site, pieces, geology)
    pieces = pieces.assign(
        observation=observations,
        worst_at=worst_at,
        reason=reasons,
        alike=_alike(site).reindex(pieces.geology).to_numpy(),
        is_alternative=geology.is_alternative.fillna(False).astype(bool),
    )
    return Cells(
        source=site.source,
        places=Stretches(pieces[["line", "start_m", "end_m"]].assign(label=""), site.stationing),
        lithology=geology.lithology.fillna(""),
        values=values,
        observed=observed,
        remarks=notes.column() + geology.remarks.where(pieces.geology != NO_ROW, RowNotes(pieces.index).column()),
        blocked=blocked,
        specimens=site.specimens,
        notices=(
            *_unplaced(site, pieces, assumptions),
            *(note for fit in fits.values() for note in fit.far_off()),
            *site.notices,
        ),
        pieces=pieces,
        survey=_survey(site, fit_table),
    )


def rows_of(ground: Ground | Rows, assumptions: Assumptions) -> Rows:
    """What is graded: a sheet's own rows, or an investigation's cells."""
    return cut(ground, assumptions) if isinstance(ground, SiteTables) else ground
