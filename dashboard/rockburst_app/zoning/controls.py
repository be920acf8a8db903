"""A zoning's assumptions, its model, and saving and handing it in."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from rockburst.assessment.basis import Basis
from rockburst.mechanics.ground import USUAL_SCREEN
from rockburst.models.distribution import DEFAULT_CAUTION
from rockburst.presenting.documents.zoning_report import zoning_report, zoning_workbook
from rockburst.presenting.words import counted
from rockburst.reading.section_sheet import Sections, read_sections
from rockburst.workspace.zonings import SavedZoning, save_zoning
from rockburst.zoning.accuracy import models_used, zoning_accuracy
from rockburst.zoning.grading import LIMITS
from rockburst.zoning.observations import observed_cases
from rockburst.zoning.sensitivity import Sensitivity
from rockburst.zoning.zoning import Zoning, zone
from rockburst_app.common.layout import download
from rockburst_app.common.messages import friendly
from rockburst_app.common.models import (
    DEFAULT,
    NO_SITE,
    SITE_HELP,
    assessor_for,
    basis_of,
    chosen,
    model_choices,
    scores_of,
    site_choices,
    with_lapsed,
)
from rockburst_app.common.screen import edit_screen
from rockburst_app.common.state import remember, workspace
from rockburst_app.zoning.draft import Draft, begin_saved, close

_MAX_LISTED = 50
_AS_SAVED, _OBSERVED = "As saved", "This sheet's observed grades"


def sections_of(draft: Draft) -> Sections:
    return remember("sections", (draft.source, repr(draft.source.options)), lambda: read_sections(draft.source))


def _pick(label: str, choices: list[str], wanted: str | None, key: str, **more: Any) -> str:
    choices = with_lapsed(choices, wanted)
    return st.selectbox(label, choices, choices.index(wanted or choices[0]), key=f"{key} {label} {choices[0]}", **more)


def _sites(draft: Draft) -> dict[str, Callable[[], pd.DataFrame]]:
    """Where no set has that name any more, a saved zoning's own copy of its site's cases stands in."""
    basis = draft.saved.zoning.basis if draft.saved else None
    if basis is None or basis.site is None or basis.site_name == _OBSERVED.lower():
        return site_choices()
    return {f"Set: {basis.site_name}": basis.site.copy} | site_choices()


def show_assumptions(draft: Draft) -> None:
    """Each widget starts from the draft and writes back to it, so a refresh changes nothing."""
    given, key = draft.assumptions, draft.token

    def number(label: str, name: str, step: float, help_text: str, placeholder: str | None = None) -> float | None:
        st.session_state.setdefault(f"{key} {name}", getattr(given, name))
        return st.number_input(
            label, *LIMITS[name], None, step, "%g", f"{key} {name}", help_text, placeholder=placeholder, width=165
        )

    with st.container(horizontal=True, vertical_alignment="bottom"):
        k = number(
            "k",
            "k",
            0.1,
            "Horizontal over vertical stress, for rows that give depth but no k of their own.",
            "not stated",
        )
        weight = number("Unit weight (kN/m³)", "unit_weight", 0.5, "Of the cover.")
        caution = number(
            "Caution",
            "caution",
            0.05,
            "A grade is adopted once the probability of reaching it is this high, so a lower value is more "
            f"cautious. The default model uses {DEFAULT_CAUTION}.",
            "model's rule",
        )
        shortest = number(
            "Shortest zone (m)",
            "min_zone_m",
            5.0,
            "A shorter zone is raised to its next higher neighbour. No zone is ever lowered.",
        )
        draft.model = _pick("Model", [*[_AS_SAVED] * (draft.kept is not None), *model_choices()], draft.model, key)
        if draft.model != _AS_SAVED:
            draft.site = _pick(
                "This site's cases", [NO_SITE, _OBSERVED, *_sites(draft)], draft.site, key, help=SITE_HELP
            )
        with st.popover("Weak ground"):
            screen = edit_screen(given.screen, f"{key} screen")
    draft.assumptions = replace(
        given, k=k, unit_weight=weight or given.unit_weight, caution=caution, min_zone_m=shortest or 0.0, screen=screen
    )


def _basis(draft: Draft, sections: Sections) -> Basis:
    if draft.model == _AS_SAVED and draft.kept:
        return draft.kept
    basis = basis_of(chosen(model_choices(), draft.model or DEFAULT))
    if draft.site == _OBSERVED:
        identity = (sections, draft.assumptions, basis.key)
        observed, left_out = remember(
            "observed", identity, lambda: observed_cases(sections, draft.assumptions, assessor_for(basis), "This site")
        )
        if left_out:
            with st.expander(f"Not used for calibration: {counted(len(left_out), 'observation')}", expanded=True):
                st.text("\n".join(left_out[:_MAX_LISTED]))
        if len(observed):
            return basis.at_site("this sheet's observed grades", observed, draft.assumptions.screen)
        st.info(
            "No observed grade can be used, so the model is not calibrated. Add them, or choose their column, "
            "under Edit rows."
        )
    if draft.site in (None, NO_SITE, _OBSERVED):
        return basis
    return basis.at_site(
        str(draft.site).removeprefix("Set: "), chosen(_sites(draft), str(draft.site))(), draft.assumptions.screen
    )


def compute(draft: Draft) -> Zoning:
    sections = sections_of(draft)
    assessor = assessor_for(_basis(draft, sections))
    identity = (sections, draft.assumptions, assessor.basis.key, assessor.basis.title)
    return remember("zoning", identity, lambda: zone(draft.source, draft.assumptions, assessor, sections))


def issue(draft: Draft, zoning: Zoning, sensitivity: Sensitivity | None) -> SavedZoning:
    """The zoning with its model's measured accuracy. A new name makes a new zoning, and leaves the saved one."""
    saved = draft.saved
    if saved and draft.locked:
        return saved
    assessor = assessor_for(zoning.basis)

    def rule_and_models(of: Zoning) -> object:
        return of.caution, models_used(of, assessor)

    # The run behind a saved zoning may be gone by now, and its scores with it.
    same_method = saved and not saved.method_notice
    if (
        saved
        and same_method
        and zoning.basis is draft.kept
        and rule_and_models(zoning) == rule_and_models(saved.zoning)
    ):
        accuracy = saved.accuracy
    else:
        scores = partial(scores_of, assessor)
        accuracy = remember("zoning accuracy", zoning, lambda: zoning_accuracy(zoning, assessor, scores))
    issued = SavedZoning(draft.name, zoning, accuracy, draft.variations, sensitivity)
    return (
        replace(issued, id=saved.id, revision=saved.revision) if saved and saved.name == draft.name.strip() else issued
    )


def _unlock(draft: Draft, kept: Basis | None) -> None:
    draft.locked, draft.kept, draft.model = False, kept, None
    if draft.saved and draft.saved.method_notice:
        draft.assumptions = replace(draft.assumptions, screen=USUAL_SCREEN)
    if kept is None and draft.saved:
        basis = draft.saved.zoning.basis
        draft.model = basis.name
        draft.site = _OBSERVED if basis.site_name == _OBSERVED.lower() else f"Set: {basis.site_name}"
        draft.site = None if basis.site is None else draft.site
    st.rerun()


def show_actions(draft: Draft, issued: SavedZoning | None) -> None:
    with st.container(horizontal=True, horizontal_alignment="right"):
        if draft.locked and draft.saved:
            if st.button("Edit", help="Keeps the model and the cases as they were saved."):
                _unlock(draft, draft.saved.zoning.basis)
            if st.button("Recompute", help="With today's cases. It shows what moved, and saves nothing until you do."):
                _unlock(draft, None)
        elif issued and st.button("Save", type="primary"):
            with friendly():
                begin_saved(save_zoning(workspace(), issued))
                st.rerun()
        if issued:
            download("Report (HTML)", f"{issued.name}.html", lambda: zoning_report(issued))
            download("Workbook (xlsx)", f"{issued.name}.xlsx", lambda: zoning_workbook(issued))
        if draft.locked:
            st.button("Close", on_click=close)
        else:
            with st.popover("Close"):
                st.markdown("What you have not saved will be lost.")
                st.button("Close without saving", on_click=close)
