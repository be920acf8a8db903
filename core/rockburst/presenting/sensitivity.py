"""Scenarios, scatter and missing tests as tables and sentences."""

import pandas as pd

from rockburst.indicators import INDICATORS
from rockburst.language import Phrase, joined, paragraph, tr
from rockburst.presenting.sentences import say
from rockburst.presenting.survey import with_unit
from rockburst.presenting.words import amount, total_titles
from rockburst.presenting.zoning_tables import moved_table
from rockburst.zoning.scenarios import Comparison
from rockburst.zoning.sensitivity import Variations
from rockburst.zoning.uncertainty import SCATTER, measured_scatter
from rockburst.zoning.variants import is_open
from rockburst.zoning.zoning import MineZoning, Zoning

SCENARIO_METHOD = Phrase(
    "A k serves every row whose σθ comes from depth. Strength multiplies σc and σt; Wet stays as it is. "
    "A shape or size replaces every row's, and changes only a σθ that is worked out."
)
TEST_METHOD = Phrase("A grade hangs on a test if some result between the P10 and P90 of the cases would change it.")


def _amounts(table: pd.DataFrame, headers: dict[str, str], unit: str) -> pd.DataFrame:
    return table[list(headers)].round(1).set_axis([with_unit(header, unit) for header in headers.values()], axis=1)


def comparison_table(comparison: Comparison, unit: str) -> pd.DataFrame:
    totals = comparison.totals
    table = _amounts(totals, total_titles(), unit).assign(**{tr("Places that change"): totals.changed})
    if "failure_depth_m" in totals and totals.failure_depth_m.notna().any():
        table[tr("Greatest depth of failure (m)")] = totals.failure_depth_m.round(2)
    table.insert(0, tr("Scenario"), list(map(say, comparison.names)))
    return table


def changes_table(comparison: Comparison) -> pd.DataFrame:
    changes, names = comparison.changes.reset_index(drop=True), list(map(say, comparison.names))
    return moved_table(changes, names[0], tr("In the scenario")).assign(
        **{tr("Scenario"): [names[i] for i in changes.scenario]}
    )


def scatter_finding(bands: pd.DataFrame, unit: str) -> str:
    low, _, high = (amount(value, unit) for value in bands.loc["moderate_or_above"])
    return tr(
        "With this scatter in the inputs, moderate or strong covers {low} to {high} (P10 to P90).", low=low, high=high
    )


def scatter_table(bands: pd.DataFrame, unit: str) -> pd.DataFrame:
    table = _amounts(bands.loc[list(total_titles())], {name: name for name in bands}, unit)
    return table.rename(index=total_titles()).rename_axis(tr("Grade")).reset_index()


def _percentages(shares: pd.Series) -> str:
    low, high = (f"{100 * end:.0f}" for end in (shares.min(), shares.max()))
    return low if low == high else tr("{low} to {high}", low=low, high=high)


def _measured(zoning: Zoning) -> list[str]:
    """The range of each scatter that the stress tests or the specimens give."""
    found = {key: measured_scatter(zoning, key)[is_open(zoning.sections)].dropna() for key in SCATTER}
    return [f"{INDICATORS[key].symbol} {_percentages(own)}%" for key, own in found.items() if len(own)]


def has_measured_scatter(zoning: Zoning) -> bool:
    return bool(_measured(zoning))


def scatter_method(zoning: Zoning, variations: Variations, draws: int) -> str:
    scatter, measured = variations.scatter, _measured(zoning) if variations.measured else []
    spreads = joined(f"{INDICATORS[key].symbol} {100 * share:.3g}%" for key, share in scatter.items())
    if measured:
        spreads = tr(
            "{measured} as measured, from three tests or more; elsewhere {assumed}",
            measured=joined(measured),
            assumed=spreads,
        )
    if isinstance(zoning, MineZoning):
        drawn = tr(
            "{draws:,} draws, each with one stress factor and one factor per property and lithology.", draws=draws
        )
    else:
        drawn = tr(
            "{draws:,} draws, each with one stress factor per line and one factor per property and lithology.",
            draws=draws,
        )
    rocks = zoning.sections.lithology[is_open(zoning.sections)].str.casefold().nunique()
    apart = tr(
        "The {rocks:,} lithologies vary independently, so the band is too narrow if one rock goes by several names.",
        rocks=rocks,
    )
    sizes = tr("Coefficients of variation: {spreads}. The model's own error comes on top of this.", spreads=spreads)
    return paragraph(drawn, apart if rocks > 1 else "", sizes)


def missing_test_finding(tests: pd.DataFrame, unit: str) -> str:
    if tests.empty:
        return tr("No test is missing: every assessed row has σt and Wet.")
    test, lithology, _, hanging = missing_test_table(tests, unit).iloc[0]
    if not hanging:
        return tr("No grade hangs on a missing test.")
    first = tr(
        "Test {test} in {lithology} first: the grade of {amount} hangs on it.",
        test=test,
        lithology=lithology,
        amount=amount(hanging, unit),
    )
    alike = tests.hanging[(tests.test == tests.test.iloc[0]) & (tests.hanging > 0)]
    if len(alike) == 1:
        return first
    in_all = tr("In all lithologies together, {amount} hangs on {test}.", amount=amount(alike.sum(), unit), test=test)
    return paragraph(first, in_all)


def missing_test_table(tests: pd.DataFrame, unit: str) -> pd.DataFrame:
    names = {
        str(Phrase("Test", "of rock")): [INDICATORS[key].symbol for key in tests.test],
        tr("Lithology"): tests.lithology.replace("", tr("(unnamed)")),
    }
    headers = {"lacking": tr("Assessed without it"), "hanging": tr("Whose grade hangs on it")}
    return pd.DataFrame(names).join(_amounts(tests, headers, unit))
