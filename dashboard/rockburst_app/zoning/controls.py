"""A draft's assumptions and model, and the zoning that they give."""

from dataclasses import replace
from typing import Any

import streamlit as st

from rockburst.assessment.setup import ModelSetup, Site
from rockburst.language import Phrase, tr
from rockburst.models.distribution import DEFAULT_CAUTION
from rockburst.presenting.driven import left_out_title
from rockburst.reading.ground.bearings import typed_bearing
from rockburst.reading.ground.investigation import Ground
from rockburst.reading.ground.source import Source
from rockburst.reading.ground.table_kinds import gives_bearings
from rockburst.workflows import Observations
from rockburst.workspace.drafts import Draft
from rockburst.zoning.assumptions import LIMITS, Assumptions
from rockburst.zoning.zoning import Zoning
from rockburst_app.common.models import SITE_HELP, Choices, assessor_for, model_choices, pick, setup_of, site_choices
from rockburst_app.common.numbers import Quantity, number_text
from rockburst_app.common.screen import edit_screen
from rockburst_app.common.state import popover_of_fields, remember, workbench
from rockburst_app.zoning.criterion import show_governing
from rockburst_app.zoning.opening import show_opening
from rockburst_app.zoning.session import assuming, bound, ground_of

_MAX_LISTED = 50


def _number(draft: Draft, label: str, name: str, kind: str, help_text: str, placeholder: str | None = None) -> None:
    """A cleared field goes back to the usual value."""

    def store(latest: Draft, text: str) -> Draft:
        value = Quantity(label, kind, LIMITS[name]).number(text)
        return assuming(latest, **{name: getattr(Assumptions(), name) if value is None else value})

    binding = bound(draft, name, number_text(getattr(draft.assumptions, name)), store)
    st.text_input(label, help=help_text, placeholder=placeholder, autocomplete="off", width=130, **binding)


def _show_azimuth(draft: Draft) -> None:
    def store(latest: Draft, text: str) -> Draft:
        return assuming(latest, azimuth=typed_bearing(text) if text.strip() else None)

    binding = bound(draft, "azimuth", number_text(draft.assumptions.azimuth), store)
    of_azimuth = tr("The way that the tunnel runs, such as 80 or N80°E, for rows that give none.")
    st.text_input(
        tr("Azimuth (°)"), help=of_azimuth, placeholder=tr("not stated"), autocomplete="off", width=110, **binding
    )


def _saved_site(draft: Draft) -> Site | None:
    site = draft.saved_setup.site if draft.saved_setup else None
    return site if site and site.origin != "sheet" else None


def _show_model(draft: Draft) -> None:
    models: Choices = {"saved": tr("As saved")} if draft.saved_setup else {}
    pick(
        tr("Model"),
        models | model_choices(),
        **bound(draft, "model", draft.model, lambda latest, model: replace(latest, model=model)),
    )
    if draft.model == "saved":
        return
    sites: Choices = {"none": str(Phrase("None", "no site's cases")), "sheet": tr("This sheet's observed grades")}
    if site := _saved_site(draft):
        sites["saved"] = tr("As saved: {name}", name=site.title)
    binding = bound(draft, "site", draft.site, lambda latest, site: replace(latest, site=site))
    pick(tr("This site's cases"), sites | site_choices(), help=str(SITE_HELP), **binding)


def _show_screen(draft: Draft) -> None:
    def bind(limit: str) -> dict[str, Any]:
        def store(latest: Draft, value: Any) -> Draft:
            return assuming(latest, screen=replace(latest.assumptions.screen, **{limit: value}))

        return bound(draft, f"screen {limit}", getattr(draft.assumptions.screen, limit), store)

    with popover_of_fields(tr("Weak ground"), f"{draft.token} weak ground"):
        edit_screen(bind)


def show_assumptions(draft: Draft) -> None:
    of_k = tr("Horizontal over vertical stress, for rows that give depth but no k of their own.")
    of_caution = tr(
        "A grade is adopted once the probability of reaching it is this high, so a lower value is more cautious. "
        "The default model uses {caution}.",
        caution=DEFAULT_CAUTION,
    )
    of_shortest = tr("A shorter zone is raised to its next higher neighbour. No zone is ever lowered.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _number(draft, "k", "k", "ratio", of_k, tr("not stated"))
        if draft.assumptions.azimuth is not None or gives_bearings(draft.source):
            _show_azimuth(draft)
        _number(draft, tr("Unit weight (kN/m³)"), "unit_weight", "weight", tr("Of the cover, for rows that give none."))
        _number(draft, tr("Caution"), "caution", "ratio", of_caution, tr("model's rule"))
        _number(draft, tr("Shortest zone (m)"), "min_zone_m", "length", of_shortest)
        _show_model(draft)
        show_governing(draft)
        show_opening(draft)
        _show_screen(draft)


def _site(draft: Draft, sheet: Ground) -> Site | Observations | None:
    if isinstance(draft.site, int):
        return workbench().site_of_set(draft.site)
    return {"none": None, "sheet": Observations(sheet), "saved": _saved_site(draft)}[draft.site]


def _setup(draft: Draft, sheet: Ground) -> ModelSetup:
    if draft.model == "saved" and draft.saved_setup:
        return draft.saved_setup
    general, site = setup_of(draft.model), _site(draft, sheet)
    identity = (general, sheet, draft.assumptions, draft.site, isinstance(site, Site) and site.name)
    calibrated = remember("zoning model", identity, lambda: workbench().calibrate(general, site, draft.assumptions))
    if left_out := calibrated.left_out:
        with st.expander(left_out_title(len(left_out)), expanded=True):
            st.text("\n".join(map(str, left_out[:_MAX_LISTED])))
    if site and not calibrated.setup.site:
        st.info(
            tr(
                "No observed grade can be used, so the model is not calibrated. Add them, or choose their column, "
                "under Edit rows."
            )
            if isinstance(draft.source, Source)
            else tr(
                "No observed grade can be used, so the model is not calibrated. Add them, or choose their column, "
                "under One section or Tables."
            )
        )
    return calibrated.setup


def compute(draft: Draft) -> Zoning:
    sheet = ground_of(draft)
    setup = _setup(draft, sheet)
    assessor_for(setup)
    identity = (sheet, draft.assumptions, setup)
    return remember("zoning", identity, lambda: workbench().zone(sheet, draft.assumptions, setup))
