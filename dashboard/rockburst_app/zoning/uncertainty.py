"""How far a zoning's totals could move."""

from collections.abc import Callable
from dataclasses import replace

import pandas as pd
import streamlit as st

from rockburst.assessment.setup import Site
from rockburst.indicators import INDICATORS
from rockburst.language import Phrase, paragraph, tr
from rockburst.mechanics.opening import SHAPES, SIZES_M
from rockburst.notes import Note, Question, UserError
from rockburst.presenting import sensitivity as worded
from rockburst.reading.ground.editing import Edit
from rockburst.workspace.drafts import Draft
from rockburst.zoning.assumptions import LIMITS
from rockburst.zoning.azimuth import can_turn
from rockburst.zoning.scenarios import UNNAMED, Comparison, Scenario
from rockburst.zoning.sensitivity import Sensitivity, SensitivityStudy, Variations, starting_variations
from rockburst.zoning.uncertainty import SCATTER
from rockburst_app.common.editor import edit_table
from rockburst_app.common.layout import grid, progress_bar
from rockburst_app.common.messages import finding, friendly
from rockburst_app.common.models import assessor_for
from rockburst_app.common.numbers import Quantity, number_text
from rockburst_app.common.opening import shape_title
from rockburst_app.common.site import show_site_check
from rockburst_app.common.state import remember, workbench
from rockburst_app.zoning.session import OnView, bound, change

_MAX_SCENARIOS = 8
_HEADERS = {
    "name": Phrase("Scenario"),
    "k": Phrase("k for every row by depth"),
    "stress": Phrase("Stress ×"),
    "strength": Phrase("Strength ×"),
    "shape": Phrase("Shape"),
    "span": Phrase("Span (m)"),
    "height": Phrase("Height (m)"),
}
_PRESS_EDIT = Phrase("Press Edit above to change this.")


def as_issued(view: OnView) -> Sensitivity | None:
    """Figures that were saved for the report are shown as they were."""
    return None if isinstance(view.work, Draft) else view.work.issued.sensitivity


def study_of(view: OnView) -> SensitivityStudy:
    return remember("zoning study", view.zoning, lambda: workbench().sensitivity_study(view.zoning))


def variations_of(view: OnView) -> Variations:
    stated = view.work.variations if isinstance(view.work, Draft) else view.work.issued.variations
    return stated or starting_variations(view.zoning)


def _varied(view: OnView, draft: Draft, function: Callable[[Variations], Variations]) -> Draft:
    return replace(draft, variations=function(draft.variations or starting_variations(view.zoning)))


def sensitivity_to_report(view: OnView) -> Sensitivity:
    with progress_bar() as watcher:
        return study_of(view).whole(variations_of(view), watcher)


def offer_for_report(view: OnView) -> None:
    label, draft = tr("Put scenarios, scatter and missing tests in the report and the workbook"), view.work
    if can_turn(view.zoning).any():
        label = tr("Put scenarios, scatter, missing tests and the azimuths in the report and the workbook")
    if isinstance(draft, Draft):
        binding = bound(
            draft, "reported", draft.reports_sensitivity, lambda latest, on: replace(latest, reports_sensitivity=on)
        )
        st.checkbox(label, **binding)
    else:
        st.checkbox(label, as_issued(view) is not None, disabled=True, help=str(_PRESS_EDIT))


def _scenario_table(scenarios: tuple[Scenario, ...]) -> pd.DataFrame:
    return pd.DataFrame(scenarios, columns=list(_HEADERS)).astype(
        dict.fromkeys(_HEADERS, float) | {"name": "str", "shape": "str"}
    )


def _name_shown(name: str) -> str:
    return str(Scenario(name).title)


def _with_edit(variations: Variations, edit: Edit) -> Variations:
    """Only the cells that were edited are taken, so a name that was merely shown in a language is not stored in it."""
    table = _scenario_table(variations.scenarios)
    rows = edit.applied_to(table, len(table) - 1).fillna({"name": UNNAMED, "stress": 1.0, "strength": 1.0})
    rows = rows.replace({"name": {_name_shown(UNNAMED): UNNAMED}})
    scenarios = [Scenario(**row) for row in rows.astype(object).where(rows.notna(), None).to_dict("records")]
    return replace(variations, scenarios=tuple(scenarios[:_MAX_SCENARIOS]))


def _edit_scenarios(view: OnView) -> None:
    def apply(edit: Edit) -> None:
        change(lambda draft: _varied(view, draft, lambda variations: _with_edit(variations, edit)))

    number, table = st.column_config.NumberColumn, _scenario_table(variations_of(view).scenarios)
    table["name"] = table["name"].map(_name_shown).astype("str")
    headers = {key: str(header) for key, header in _HEADERS.items()}
    columns = {
        "name": st.column_config.TextColumn(headers["name"], default=_name_shown(UNNAMED)),
        "k": number(headers["k"], min_value=LIMITS["k"][0], max_value=LIMITS["k"][1]),
        **{key: number(headers[key], min_value=0.1, max_value=10.0, default=1.0) for key in ("stress", "strength")},
        "shape": st.column_config.SelectboxColumn(
            headers["shape"], options=SHAPES, format_func=lambda shape: shape_title(str(shape))
        ),
        **{key: number(headers[key], min_value=SIZES_M[0], max_value=SIZES_M[1]) for key in ("span", "height")},
    }
    st.caption(
        paragraph(
            tr("Edit the scenarios, or add your own, up to {limit}.", limit=_MAX_SCENARIOS), worded.SCENARIO_METHOD
        )
    )
    edit_table(f"open zoning {view.key} scenarios", table, len(table), apply, column_config=columns)


def _show_comparison(comparison: Comparison, unit: str) -> None:
    grid(worded.comparison_table(comparison, unit))
    if len(comparison.changes):
        with st.expander(tr("Which sections change")):
            grid(worded.changes_table(comparison))


def _fresh_comparison(view: OnView) -> Comparison:
    scenarios = variations_of(view).scenarios
    if isinstance(view.work, Draft):
        return study_of(view).comparison(scenarios)
    # Without this row, what the change of method does would pass for the effect of each scenario.
    refitted = (Scenario(tr("By the new method")),) if view.work.method_notice else ()
    try:
        return study_of(view).comparison(refitted + scenarios)
    except Question as question:
        raise UserError(Note("scenario.needs_answer", question=question.note)) from question


def show_scenarios(view: OnView) -> None:
    issued = as_issued(view)
    with st.container(), friendly(), st.spinner(tr("Running the scenarios")):
        comparison = issued.comparison if issued else _fresh_comparison(view)
        _show_comparison(comparison, view.zoning.unit)
    if isinstance(view.work, Draft):
        _edit_scenarios(view)
    else:
        st.caption(paragraph(worded.SCENARIO_METHOD, tr("Press Edit above to change the scenarios.")))
    offer_for_report(view)


def _scatter_field(view: OnView, key: str, share: float) -> None:
    label, shown = tr("Scatter of {symbol} (%)", symbol=INDICATORS[key].symbol), number_text(100 * share, 6)

    def store(draft: Draft, text: str) -> Draft:
        percent = Quantity(label, "ratio", (0, 100)).number(text.replace("%", ""))
        stated = SCATTER[key] if percent is None else percent / 100
        return _varied(view, draft, lambda given: replace(given, scatter=given.scatter | {key: stated}))

    if isinstance(view.work, Draft):
        st.text_input(label, autocomplete="off", width=170, **bound(view.work, f"scatter {key}", shown, store))
    else:
        st.text_input(label, shown, width=170, disabled=True, help=str(_PRESS_EDIT))


def _offer_measured(view: OnView, is_on: bool) -> None:
    label = tr(
        "Use the measured scatter of the specimens and the stress tests, and the values below only where there is none"
    )

    def store(draft: Draft, measured: bool) -> Draft:
        return _varied(view, draft, lambda given: replace(given, measured=measured))

    if isinstance(view.work, Draft):
        st.checkbox(label, **bound(view.work, "measured scatter", is_on, store))
    else:
        st.checkbox(label, is_on, disabled=True, help=str(_PRESS_EDIT))


def show_scatter(view: OnView) -> None:
    answer, variations, issued, unit = st.container(), variations_of(view), as_issued(view), view.zoning.unit
    if worded.has_measured_scatter(view.zoning):
        _offer_measured(view, variations.measured)
    with st.container(horizontal=True):
        for key, share in variations.scatter.items():
            _scatter_field(view, key, share)
    st.caption(tr("The starting values are working figures from two sites, not standards."))
    offer_for_report(view)
    with answer:
        with progress_bar() as watcher:
            bands = issued.bands if issued else study_of(view).bands(variations, watcher)
        finding(worded.scatter_finding(bands, unit))
        grid(worded.scatter_table(bands, unit))
        st.caption(worded.scatter_method(view.zoning, variations, issued.draws if issued else study_of(view).draws))


def show_missing_tests(view: OnView) -> None:
    issued, unit = as_issued(view), view.zoning.unit
    with st.spinner(tr("Trying plausible results")):
        tests = issued.tests if issued else study_of(view).tests
    finding(worded.missing_test_finding(tests, unit))
    if len(tests):
        grid(worded.missing_test_table(tests, unit))
        st.caption(str(worded.TEST_METHOD))
    offer_for_report(view)


def show_calibration(view: OnView, site: Site) -> None:
    zoning = view.zoning
    general = assessor_for(replace(zoning.setup, site=None))
    names = Note("scenario.before_calibration"), Note("scenario.after_calibration")
    comparison = remember("zoning uncalibrated", zoning, lambda: study_of(view).against(general, names))
    grid(worded.comparison_table(comparison, zoning.unit))
    show_site_check(assessor_for(zoning.setup), site.cases)
