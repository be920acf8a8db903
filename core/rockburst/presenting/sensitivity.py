"""Scenarios, scatter and missing tests as tables and sentences."""

import pandas as pd

from rockburst.indicators import INDICATORS
from rockburst.presenting.sentences import say
from rockburst.presenting.words import amount, total_titles
from rockburst.presenting.zoning_tables import moved_table
from rockburst.zoning.scenarios import Comparison
from rockburst.zoning.sensitivity import Variations
from rockburst.zoning.uncertainty import SCATTER, is_open, measured_scatter
from rockburst.zoning.zoning import Zoning

SCENARIO_METHOD = (
    "A k serves every row whose σθ comes from depth. Strength multiplies σc and σt; Wet stays as it is. "
    "A shape or size replaces every row's, and changes only a σθ that is worked out."
)
TEST_METHOD = "A grade hangs on a test if some result between the P10 and P90 of the cases would change it."


def _amounts(table: pd.DataFrame, headers: dict[str, str], unit: str) -> pd.DataFrame:
    return table[list(headers)].round(1).set_axis([f"{header} ({unit})" for header in headers.values()], axis=1)


def comparison_table(comparison: Comparison, unit: str) -> pd.DataFrame:
    totals = comparison.totals
    table = _amounts(totals, total_titles(), unit).assign(**{"Places that change": totals.changed})
    if "failure_depth_m" in totals and totals.failure_depth_m.notna().any():
        table["Greatest depth of failure (m)"] = totals.failure_depth_m.round(2)
    table.insert(0, "Scenario", list(map(say, comparison.names)))
    return table


def changes_table(comparison: Comparison) -> pd.DataFrame:
    changes, names = comparison.changes.reset_index(drop=True), list(map(say, comparison.names))
    return moved_table(changes, names[0], "In the scenario").assign(Scenario=[names[i] for i in changes.scenario])


def scatter_finding(bands: pd.DataFrame, unit: str) -> str:
    low, _, high = (amount(value, unit) for value in bands.loc["moderate_or_above"])
    return f"With this scatter in the inputs, moderate or strong covers {low} to {high} (P10 to P90)."


def scatter_table(bands: pd.DataFrame, unit: str) -> pd.DataFrame:
    table = _amounts(bands.loc[list(total_titles())], {name: name for name in bands}, unit)
    return table.rename(index=total_titles()).rename_axis("Grade").reset_index()


def _measured(zoning: Zoning) -> list[str]:
    """The range of each scatter that the stress tests or the specimens give."""
    found = {key: measured_scatter(zoning, key)[is_open(zoning.sections)].dropna() for key in SCATTER}
    ends = {
        key: dict.fromkeys(f"{100 * end:.0f}" for end in (own.min(), own.max()))
        for key, own in found.items()
        if len(own)
    }
    return [f"{INDICATORS[key].symbol} {' to '.join(both)}%" for key, both in ends.items()]


def has_measured_scatter(zoning: Zoning) -> bool:
    return bool(_measured(zoning))


def scatter_method(zoning: Zoning, variations: Variations, draws: int) -> str:
    scatter, measured = variations.scatter, _measured(zoning) if variations.measured else []
    spreads = ", ".join(f"{INDICATORS[key].symbol} {100 * share:.3g}%" for key, share in scatter.items())
    if measured:
        spreads = f"{', '.join(measured)} as measured, from three tests or more; elsewhere {spreads}"
    return (
        f"{draws:,} draws, each with one stress factor per line and one factor per property and lithology. "
        f"Coefficients of variation: {spreads}. The model's own error comes on top of this."
    )


def missing_test_finding(tests: pd.DataFrame, unit: str) -> str:
    if tests.empty:
        return "No test is missing: every assessed row has σt and Wet."
    test, lithology, _, hanging = missing_test_table(tests, unit).iloc[0]
    if not hanging:
        return "No grade hangs on a missing test."
    return f"Test {test} in {lithology} first: the grade of {amount(hanging, unit)} hangs on it."


def missing_test_table(tests: pd.DataFrame, unit: str) -> pd.DataFrame:
    names = {
        "Test": [INDICATORS[key].symbol for key in tests.test],
        "Lithology": tests.lithology.replace("", "(unnamed)"),
    }
    headers = {"lacking": "Assessed without it", "hanging": "Whose grade hangs on it"}
    return pd.DataFrame(names).join(_amounts(tests, headers, unit))
