"""The case table: its columns, the bundled cases and a fingerprint for caching."""

import hashlib
import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import pandas as pd

from rockburst.columns import CASE
from rockburst.grades import GRADES
from rockburst.indicators import with_indicators
from rockburst.notes import Note, UserError
from rockburst.text import fold

CASE_COLUMNS = list(CASE)
BUNDLED = Note("sets.bundled")
MAX_CASES = 20_000
# Eleven of Liu et al.'s sixteen cases are twins or near twins of Wang et al.'s.
_ONE_SITE = ("Wang et al. 1998", "Liu et al.")
_CHAINAGE_OR_MARK = re.compile(
    r"""
    (?: [a-z]?k \s* )? \d+ \s* \+ \s* \d+ (?: \.\d+ )?     # a chainage, as in "DK12+300"
    | \b [a-z]?k \d+ $                                    # a kilometre mark at the end
    | [\W_]                                               # spaces and punctuation
    """,
    re.VERBOSE,
)


@cache
def bundled_cases() -> pd.DataFrame:
    with (files("rockburst_data") / "cases.csv").open(encoding="utf-8") as stream:
        table = pd.read_csv(stream)
    return with_shared_site(table.assign(**with_indicators(table))[CASE_COLUMNS])


def with_shared_site(cases: pd.DataFrame) -> pd.DataFrame:
    """Two published studies that report largely the same ground become one site, and so are held out together."""
    if not set(_ONE_SITE) <= set(cases.study):
        return cases
    return cases.assign(study=cases.study.mask(cases.study.isin(_ONE_SITE), " with ".join(_ONE_SITE)))


def fingerprint(cases: pd.DataFrame) -> str:
    """Equal for tables that hold the same cases in the same order."""
    rows = pd.util.hash_pandas_object(cases[CASE_COLUMNS], index=False)
    return hashlib.sha256(rows.to_numpy().tobytes()).hexdigest()[:16]


def complete_cases(cases: pd.DataFrame, indicators: Sequence[str]) -> pd.DataFrame:
    return cases.dropna(subset=list(indicators)).reset_index(drop=True)


def with_one_spelling(cases: pd.DataFrame) -> pd.DataFrame:
    """Sources and sites that differ only in case, spacing, punctuation or a chainage take their first spelling.

    Otherwise one site would stand on both sides of a split that is meant to hold it out.
    """

    def unified(names: pd.Series) -> pd.Series:
        first: dict[str, str] = {}
        return names.map(
            {name: first.setdefault(_CHAINAGE_OR_MARK.sub("", fold(name)), name) for name in names.unique()}
        )

    return cases.assign(source=unified(cases.source), study=unified(cases.study))


def has_lone_sites(cases: pd.DataFrame) -> bool:
    return bool((~cases.study.duplicated(keep=False)).mean() > 0.5)


def grade_counts(cases: pd.DataFrame) -> list[int]:
    return [int((cases.grade == grade).sum()) for grade in range(len(GRADES))]


def refuse_too_many(count: int) -> None:
    if count > MAX_CASES:
        raise UserError(Note("cases.too_many", count=count, limit=MAX_CASES))
