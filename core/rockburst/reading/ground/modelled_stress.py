"""A numerical model's stress at each point, read into principal compressions."""

import numpy as np
import pandas as pd

from rockburst.interval import Interval
from rockburst.mechanics.tensor import principal_stresses
from rockburst.notes import Note
from rockburst.reading.fields import MODELLED_FIELDS, PRINCIPAL_FIELDS
from rockburst.reading.ground.modelled_columns import STRESS_FIELDS
from rockburst.reading.reader import Reader
from rockburst.validity import MAX_STRESS_MPA

# The weight of some 40 m of rock. A whole model under this has been given the wrong unit.
_LEAST_PEAK_MPA = 1.0
# As a share of a point's greatest stress: what is left of zero after the eigenvalues' rounding.
_ROUNDING = 1e-12


def _sound_rows(reader: Reader, keys: list[str], needed: pd.Series) -> pd.Series:
    """The rows that have one believable number in every column. What is wrong with the others is reported."""
    given = reader.values[keys]
    is_huge = (given.high.abs() > MAX_STRESS_MPA) & ~given.is_range
    has_other_source = bool(reader.columns.keys() & STRESS_FIELDS)
    is_begun = given.is_given.any(axis=1) | (not has_other_source)
    unexplained = needed & is_begun & ~reader.blocked
    for key in keys:
        blank = unexplained & ~given.is_given[key]
        reader.report(key, blank, Note("modelled.blank"))
        unexplained &= ~blank
        reader.report(key, needed & given.is_range[key], Note("modelled.range"))
    reader.report("", needed & is_huge.any(axis=1), Note("modelled.huge", limit=MAX_STRESS_MPA))
    return needed & (given.is_given & ~given.is_range & ~is_huge).all(axis=1)


def _principal(compressions: pd.DataFrame) -> pd.DataFrame:
    """`s1`, `s2` and `s3`, from the greatest down. Of two values the second is `s3`."""
    if "sxx" in compressions:
        normal = compressions.filter(["sxx", "syy", "szz"])
        shear = compressions.reindex(columns=["sxy", "sxz", "syz"] if "szz" in normal else ["sxy"], fill_value=0.0)
        values = principal_stresses(normal.to_numpy(), shear.to_numpy())
    else:
        values = -np.sort(-compressions.to_numpy(), axis=1)
    values = np.where(np.abs(values) <= _ROUNDING * np.abs(values).max(axis=1, keepdims=True), 0.0, values)
    names = {1: ["s1"], 2: ["s1", "s3"], 3: ["s1", "s2", "s3"]}[values.shape[1]]
    return pd.DataFrame(values, compressions.index, names)


def _doubt_size_and_sign(reader: Reader, principal: pd.DataFrame) -> list[Note]:
    """Under a wrong sign or unit, the major compression is next to nothing, and would be graded "none"."""
    major, notices = principal.s1, []
    mostly_tension = -principal.min(axis=1) > major
    reader.report("", major <= 0, Note("modelled.no_compression"))
    if mostly_tension.sum() > major.count() / 2:
        reader.report("", mostly_tension & (major > 0), Note("modelled.mostly_tension"))
        notices.append(Note("modelled.sign_in_doubt", count=mostly_tension.sum(), rows=major.count()))
    elif 0 < major.max() < _LEAST_PEAK_MPA:
        reader.report("", major > 0, Note("modelled.tiny"))
        notices.append(Note("modelled.unit_in_doubt", limit=_LEAST_PEAK_MPA))
    return notices


def _how_read(reader: Reader, keys: list[str]) -> list[Note]:
    units = list(dict.fromkeys(reader.units[key] for key in keys))
    if reader.options.compression_negative:
        notices = [Note("modelled.read_negative", units=units)]
    else:
        notices = [Note("modelled.read_positive", units=units)]
    if "sxx" in keys and "sxz" not in keys:
        notices.append(Note("modelled.plane" if "szz" in keys else "modelled.plane_without_szz"))
    return [Note("modelled.wall_only"), *notices]


def read_modelled_stress(reader: Reader, has_own_stress: pd.Series) -> list[Note]:
    """Puts the principal compressions under `s1`, `s2` and `s3`, in rows that need them, and returns the notices."""
    keys = [key for key in MODELLED_FIELDS if key in reader.columns]
    if not keys:
        return []
    reader.forgive(keys, has_own_stress)
    given = reader.values.high.loc[_sound_rows(reader, keys, ~has_own_stress), keys]
    principal = _principal(-given if reader.options.compression_negative else given)
    principal = principal.reindex(index=has_own_stress.index, columns=PRINCIPAL_FIELDS)
    for key in PRINCIPAL_FIELDS:
        reader.put(key, Interval.exactly(principal[key]))
    return _doubt_size_and_sign(reader, principal) + _how_read(reader, keys)
