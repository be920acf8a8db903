"""How far a zoning's totals could move."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from core.cases.indicators import INDICATORS
from core.zoning import uncertainty
from core.zoning.grading import LIMITS, grade_sections
from core.zoning.zoning import Zoning, moderate_or_above, moved, totals_of
from dashboard.panels.draft import Draft
from dashboard.panels.layout import grid
from dashboard.panels.messages import finding
from dashboard.panels.model_choice import assessor_for
from dashboard.panels.site import show_site_check
from dashboard.panels.zoning_controls import sections_of
from dashboard.panels.zoning_results import moved_table
from dashboard.state import remember
from dashboard.words import TOTAL_TITLES, amount

_NAME, _K, _STRESS, _STRENGTH = "Scenario", "k for every row by depth", "Stress ×", "Strength ×"
_STARTERS = pd.DataFrame({_NAME: ["k = 2", "Rock 20% weaker"], _K: [2.0, None], _STRESS: 1.0, _STRENGTH: [1.0, 0.8]})
_MAX_SCENARIOS = 8


def _edit_scenarios() -> list[uncertainty.Scenario]:
    factor = st.column_config.NumberColumn(min_value=0.1, max_value=10.0, default=1.0)
    config = {
        _K: st.column_config.NumberColumn(min_value=LIMITS["k"][0], max_value=LIMITS["k"][1]),
        _STRESS: factor,
        _STRENGTH: factor,
    }
    rows = st.data_editor(
        _STARTERS, num_rows="dynamic", hide_index=True, column_config=config, key="scenarios", placeholder=""
    )
    if len(rows) > _MAX_SCENARIOS:
        st.warning(f"Only the first {_MAX_SCENARIOS} scenarios are run.")
    rows = rows[:_MAX_SCENARIOS].fillna({_NAME: "Unnamed", _STRESS: 1.0, _STRENGTH: 1.0})
    return [
        uncertainty.Scenario(name, None if pd.isna(k) else k, stress, strength)
        for name, k, stress, strength in rows.itertuples(index=False)
    ]


def _show_side_by_side(zoning: Zoning, named: list[tuple[str, pd.DataFrame]]) -> None:
    rows = []
    for name, sections in named:
        totals = totals_of(sections, zoning.assumptions.min_zone_m)
        totals["moderate_or_above"] = moderate_or_above(totals)
        amounts = {title: amount(totals[key], zoning.unit) for key, title in TOTAL_TITLES.items()}
        rows.append({_NAME: name, **amounts, "Rows that change": len(moved(zoning.sections, sections))})
    grid(pd.DataFrame(rows))


def show_calibration(draft: Draft, zoning: Zoning, site: pd.DataFrame) -> None:
    general = assessor_for(replace(zoning.basis, site=None))
    before = remember("uncalibrated", zoning, lambda: grade_sections(sections_of(draft), zoning.assumptions, general))
    _show_side_by_side(zoning, [("Before calibration", before), ("After calibration", zoning.sections)])
    show_site_check(assessor_for(zoning.basis), site)


def show_scenarios(draft: Draft, zoning: Zoning) -> None:
    answer = st.container()
    st.caption("Edit the scenarios, or add your own. Strength multiplies σc and σt; Wet stays as it is.")
    scenarios, assessor = _edit_scenarios(), assessor_for(zoning.basis)
    with answer, st.spinner("Running the scenarios"):
        graded = remember(
            "scenarios",
            (zoning, scenarios),
            lambda: [uncertainty.run_scenario(zoning, sections_of(draft), assessor, s) for s in scenarios],
        )
        named = [("As zoned", zoning.sections), *zip((scenario.name for scenario in scenarios), graded, strict=True)]
        _show_side_by_side(zoning, named)
        changes = [
            moved_table(moved(zoning.sections, sections), "As zoned", "In the scenario").assign(Scenario=name)
            for name, sections in named[1:]
        ]
        if any(map(len, changes)):
            with st.expander("Which sections change"):
                grid(pd.concat(changes))


def show_scatter(zoning: Zoning) -> None:
    answer = st.container()
    with st.container(horizontal=True):
        scatter = {
            key: st.number_input(
                f"Scatter of {INDICATORS[key].symbol} (%)",
                0,
                100,
                round(100 * usual),
                5,
                key=f"scatter {key}",
                width=170,
                persist_state="session",
            )
            / 100
            for key, usual in uncertainty.SCATTER.items()
        }
    draws, assessor = uncertainty.affordable_draws(zoning), assessor_for(zoning.basis)
    with answer, st.spinner(f"Drawing {draws:,} versions of the ground"):
        bands = remember(
            "scatter", (zoning, scatter), lambda: uncertainty.monte_carlo(zoning, assessor, scatter, draws)
        )
        low, _, high = (amount(value, zoning.unit) for value in bands.loc["moderate_or_above"])
        finding(f"With this scatter in the inputs, moderate or strong covers {low} to {high} (P10 to P90).")
        st.table(
            bands.loc[list(TOTAL_TITLES)].map(amount, unit=zoning.unit).rename(index=TOTAL_TITLES), border="horizontal"
        )
    st.caption(
        f"{draws:,} draws, each with one stress factor per line and one factor per property and lithology. The "
        "starting values are working "
        "figures from two sites, not standards. The model's own error comes on top of this."
    )


def show_missing_tests(zoning: Zoning) -> None:
    with st.spinner("Trying plausible results"):
        tests = remember("missing tests", zoning, lambda: uncertainty.missing_tests(zoning, assessor_for(zoning.basis)))
    if tests.empty:
        finding("No test is missing: every assessed row has σt and Wet.")
        return
    table = pd.DataFrame(
        {
            "Test": [INDICATORS[key].symbol for key in tests.test],
            "Lithology": tests.lithology.replace("", "(unnamed)"),
            "Assessed without it": tests.lacking.map(lambda value: amount(value, zoning.unit)),
            "Whose grade hangs on it": tests.hanging.map(lambda value: amount(value, zoning.unit)),
        }
    )
    test, lithology, _, hanging = table.iloc[0]
    finding(
        f"Test {test} in {lithology} first: the grade of {hanging} hangs on it."
        if tests.hanging.iloc[0]
        else "No grade hangs on a missing test."
    )
    grid(table)
    st.caption("A grade hangs on a test if some result between the P10 and P90 of the cases would change it.")
