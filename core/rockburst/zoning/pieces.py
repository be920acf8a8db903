"""A tunnel cut at every boundary of every table, and every few metres, so that nothing changes within a piece."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from rockburst.arrays import FloatArray, IntArray, runs_from
from rockburst.notes import Note, UserError
from rockburst.reading.ground.investigation import SiteTables

STEP_M = 5.0
MAX_LENGTH_KM = 1000
NO_ROW = -1


def lines_of(site: SiteTables) -> list[str]:
    """A table that names no line serves those that the other names, unless that too has rows without one."""
    of_profile, of_geology = set(site.profile.line), set(site.geology.table.line)
    named = (of_profile | of_geology) - {""}
    for these, those in ((of_profile, of_geology), (of_geology, of_profile)):
        if these == {""} and those and "" not in those:
            return sorted(named)
    return sorted(of_profile | of_geology)


def rows_on(table: pd.DataFrame, line: str, lines: list[str]) -> pd.DataFrame:
    """Those of this line, and those that name none where no line is without a name."""
    return table[(table.line == line) | ((table.line == "") & ("" not in lines))]


def covering(cuts: FloatArray, stretches: pd.DataFrame) -> tuple[IntArray, IntArray]:
    """Each pair of a piece and a stretch that holds it, by their positions. The stretches' ends are among the cuts."""
    first, last = (np.searchsorted(cuts, stretches[end].clip(cuts[0], cuts[-1])) for end in ("start_m", "end_m"))
    return runs_from(first, last - first), np.repeat(np.arange(len(stretches)), last - first)


def _cuts(profile: pd.DataFrame, geology: pd.DataFrame, more: Iterable[pd.DataFrame]) -> FloatArray:
    own = np.concatenate([profile.at_m, geology.start_m, geology.end_m])
    others = [table[end].dropna() for table in more for end in ("start_m", "end_m")]
    if len(profile):
        others.append(STEP_M * np.arange(np.ceil(profile.at_m.min() / STEP_M), profile.at_m.max() / STEP_M))
    return np.unique(np.concatenate([own, *others]).astype(float).clip(own.min(), own.max()))


def _along_profile(profile: pd.DataFrame, cuts: FloatArray) -> dict[str, FloatArray]:
    """The cover at both ends of each piece, blank where the profile gives none, and the tunnel's azimuth."""
    if len(profile) < 2:
        return dict.fromkeys(("cover_from", "cover_to", "azimuth"), np.full(len(cuts) - 1, np.nan))
    at, broken = profile.at_m.to_numpy(), profile.is_broken.to_numpy()
    cover = np.interp(cuts, at, profile.cover_m.fillna(0))
    behind = (np.searchsorted(at, cuts[:-1], side="right") - 1).clip(0, len(at) - 2)
    is_known = (cuts[:-1] >= at[0]) & (cuts[1:] <= at[-1]) & ~broken[behind] & ~broken[behind + 1]
    return {
        "cover_from": np.where(is_known, cover[:-1], np.nan),
        "cover_to": np.where(is_known, cover[1:], np.nan),
        "azimuth": profile.azimuth.to_numpy()[behind],
    }


def _last_holding(cuts: FloatArray, stretches: pd.DataFrame) -> IntArray:
    """For each piece, the index of the last of the stretches that holds it, or NO_ROW."""
    found, (pieces, holders) = np.full(len(cuts) - 1, NO_ROW), covering(cuts, stretches)
    np.maximum.at(found, pieces, holders)
    return np.append(stretches.index, NO_ROW).astype(int)[found]


def _refuse_length(site: SiteTables) -> None:
    at = site.profile.groupby("line").at_m
    if (length := (at.max() - at.min()).sum() / 1000) > MAX_LENGTH_KM:
        raise UserError(Note("profile.too_long", length=length, limit=MAX_LENGTH_KM))


def cut_into_pieces(site: SiteTables, overrides: pd.DataFrame) -> pd.DataFrame:
    """A row for each piece and each interval of geology that holds it; and one for each piece that none holds.

    It has `line`, `start_m`, `end_m`, `cover_from`, `cover_to` and `azimuth`; and the index of its `geology`, of the
    highest `observation` and of the latest `override`, or NO_ROW.
    """
    _refuse_length(site)
    parts, lines = [], lines_of(site)
    # One that was not understood may record a burst, so it outranks "none".
    observations = site.observations.sort_values("grade", key=lambda grades: grades.fillna(0.5), kind="stable")
    for line in lines:
        profile, geology = rows_on(site.profile, line, lines), rows_on(site.geology.table, line, lines)
        observed, overridden = (
            table if len(lines) == 1 else table[table.line == line] for table in (observations, overrides)
        )
        cuts = _cuts(profile, geology, [observed, overridden, site.tests])
        if len(cuts) < 2:
            continue
        pieces = pd.DataFrame({"line": line, "start_m": cuts[:-1], "end_m": cuts[1:]} | _along_profile(profile, cuts))
        pieces = pieces.assign(observation=_last_holding(cuts, observed), override=_last_holding(cuts, overridden))
        held, holders = covering(cuts, geology)
        parts += [pieces.iloc[held].assign(geology=geology.index[holders]), pieces.drop(held).assign(geology=NO_ROW)]
    if not parts:
        raise UserError(Note("investigation.no_length"))
    return pd.concat(parts).sort_values(["line", "start_m"], kind="stable", ignore_index=True)
