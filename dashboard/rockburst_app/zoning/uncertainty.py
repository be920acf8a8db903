"""How far a zoning's totals could move."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from rockburst.indicators import INDICATORS
from rockburst.presenting.documents import sensitivity as worded
from rockburst.zoning.grading import LIMITS, grade_sections
from rockburst.zoning.scenarios import Comparison, Scenario, compare, run_scenarios
from rockburst.zoning.sensitivity import Sensitivity, Variations, starting_variations
from rockburst.zoning.uncertainty import affordable_draws, missing_tests, monte_carlo
from rockburst.zoning.zoning import Zoning
from rockburst_app.common.layout import grid, progress_bar
from rockburst_app.common.messages import finding
from rockburst_app.common.models import assessor_for
from rockburst_app.common.site import show_site_check
from rockburst_app.common.state import remember
from rockburst_app.zoning.controls import sections_of
from rockburst_app.zoning.draft import Draft

_MAX_SCENARIOS = 8
_HEADERS = {"name": "Scenario", "k": "k for every row by depth", "stress": "Stress ×", "strength": "Strength ×"}


def _issued(draft: Draft) -> Sensitivity | None:
    """Figures that were saved for the report are shown as they were."""
    return draft.saved.sensitivity if draft.locked and draft.saved else None


def _variations(draft: Draft, zoning: Zoning) -> Variations:
    return draft.variations or starting_variations(zoning)


def _comparison(draft: Draft, zoning: Zoning) -> Comparison:
    if issued := _issued(draft):
        return issued.comparison
    scenarios = _variations(draft, zoning).scenarios
    with st.spinner("Running the scenarios"):
        return remember(
            "scenarios",
            (zoning, scenarios),
            lambda: run_scenarios(zoning, sections_of(draft), assessor_for(zoning.basis), scenarios),
        )


def _bands(draft: Draft, zoning: Zoning) -> tuple[pd.DataFrame, int]:
    if issued := _issued(draft):
        return issued.bands, issued.draws
    scatter, draws = _variations(draft, zoning).scatter, affordable_draws(zoning)
    with progress_bar() as watcher:
        return remember(
            "scatter",
            (zoning, scatter),
            lambda: (monte_carlo(zoning, assessor_for(zoning.basis), scatter, draws, watcher), draws),
        )


def _tests(draft: Draft, zoning: Zoning) -> pd.DataFrame:
    if issued := _issued(draft):
        return issued.tests
    with st.spinner("Trying plausible results"):
        return remember("missing tests", zoning, lambda: missing_tests(zoning, assessor_for(zoning.basis)))


def to_report(draft: Draft, zoning: Zoning) -> Sensitivity | None:
    if not draft.reports_sensitivity:
        return None
    draft.variations = _variations(draft, zoning)
    return Sensitivity(_comparison(draft, zoning), *_bands(draft, zoning), _tests(draft, zoning))


def _offer_for_report(draft: Draft) -> None:
    st.session_state.setdefault(key := f"{draft.token} reported", draft.reports_sensitivity)
    draft.reports_sensitivity = st.checkbox(
        "Put scenarios, scatter and missing tests in the report and the workbook",
        key=key,
        disabled=draft.locked,
        help="Press Edit above to change this." if draft.locked else None,
    )


def _edit_scenarios(draft: Draft, current: tuple[Scenario, ...]) -> tuple[Scenario, ...]:
    # An editor holds changes to the table that it was first given, and forgets them when it leaves the screen.
    key = f"{draft.token} scenarios"
    if key not in st.session_state:
        table = pd.DataFrame(current, columns=list(_HEADERS)).astype(dict.fromkeys(_HEADERS, float) | {"name": "str"})
        st.session_state["scenarios as first shown"] = table.rename(columns=_HEADERS)
    name, k, stress, strength = _HEADERS.values()
    factor = st.column_config.NumberColumn(min_value=0.1, max_value=10.0, default=1.0)
    ratio = st.column_config.NumberColumn(min_value=LIMITS["k"][0], max_value=LIMITS["k"][1])
    rows = st.data_editor(
        st.session_state["scenarios as first shown"],
        num_rows="dynamic",
        hide_index=True,
        column_config={k: ratio, stress: factor, strength: factor},
        key=key,
        placeholder="",
        disabled=_issued(draft) is not None,
    )
    if len(rows) > _MAX_SCENARIOS:
        st.warning(f"Only the first {_MAX_SCENARIOS} scenarios are run and kept.")
    rows = rows[:_MAX_SCENARIOS].fillna({name: "Unnamed", stress: 1.0, strength: 1.0})
    return tuple(
        Scenario(title, None if pd.isna(ratio) else ratio, *factors)
        for title, ratio, *factors in rows.itertuples(index=False)
    )


def _edit_scatter(draft: Draft, current: dict[str, float]) -> dict[str, float]:
    def share(indicator: str) -> float:
        st.session_state.setdefault(key := f"{draft.token} scatter {indicator}", round(100 * current[indicator]))
        label = f"Scatter of {INDICATORS[indicator].symbol} (%)"
        return st.number_input(label, 0, 100, step=5, key=key, width=170, disabled=_issued(draft) is not None) / 100

    with st.container(horizontal=True):
        return {indicator: share(indicator) for indicator in current}


def show_calibration(draft: Draft, zoning: Zoning, site: pd.DataFrame) -> None:
    general = assessor_for(replace(zoning.basis, site=None))
    before = remember("uncalibrated", zoning, lambda: grade_sections(sections_of(draft), zoning.assumptions, general))
    comparison = compare(zoning, [("Before calibration", before), ("After calibration", zoning.sections)])
    grid(worded.comparison_table(comparison, zoning.unit))
    show_site_check(assessor_for(zoning.basis), site)


def show_scenarios(draft: Draft, zoning: Zoning) -> None:
    answer, current = st.container(), _variations(draft, zoning)
    st.caption(f"Edit the scenarios, or add your own. {worded.SCENARIO_METHOD}")
    draft.variations = replace(current, scenarios=_edit_scenarios(draft, current.scenarios))
    _offer_for_report(draft)
    with answer:
        comparison = _comparison(draft, zoning)
        grid(worded.comparison_table(comparison, zoning.unit))
        if len(comparison.changes):
            with st.expander("Which sections change"):
                grid(worded.changes_table(comparison))


def show_scatter(draft: Draft, zoning: Zoning) -> None:
    answer, current = st.container(), _variations(draft, zoning)
    draft.variations = varied = replace(current, scatter=_edit_scatter(draft, current.scatter))
    st.caption("The starting values are working figures from two sites, not standards.")
    _offer_for_report(draft)
    with answer:
        bands, draws = _bands(draft, zoning)
        finding(worded.scatter_finding(bands, zoning.unit))
        grid(worded.scatter_table(bands, zoning.unit))
        st.caption(worded.scatter_method(varied.scatter, draws))


def show_missing_tests(draft: Draft, zoning: Zoning) -> None:
    tests = _tests(draft, zoning)
    finding(worded.missing_test_finding(tests, zoning.unit))
    if len(tests):
        grid(worded.missing_test_table(tests, zoning.unit))
        st.caption(worded.TEST_METHOD)
    _offer_for_report(draft)
