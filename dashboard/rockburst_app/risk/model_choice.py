"""The risk page's model and site. Their ids live in the URL, like the inputs."""

from typing import Any

import streamlit as st

from rockburst.assessment.assessor import Assessor
from rockburst.language import Phrase, tr, tr_count
from rockburst.mechanics.ground import Screen
from rockburst.notes import Note, UserError
from rockburst.workspace.case_sets import CaseSet, list_sets
from rockburst.workspace.runs import list_runs
from rockburst.zoning.assumptions import Assumptions
from rockburst_app.common.models import SITE_HELP, Choices, assessor_for, model_choices, pick, setup_of, site_choices
from rockburst_app.common.state import workbench, workspace


def _pick_in_url(label: str, choices: Choices, key: str, **more: Any) -> int | str:
    usual = next(iter(choices))
    if key not in st.session_state:
        text = st.query_params.get(key, usual)
        st.session_state[key] = int(text) if str(text).isdecimal() else text
    choice = pick(label, choices, key, persist_state="session", **more)
    if choice == usual:
        st.query_params.pop(key, None)
    elif st.query_params.get(key) != str(choice):
        st.query_params[key] = str(choice)
    return choice


def choose_model(screen: Screen) -> Assessor:
    models, sites = model_choices(), {"none": str(Phrase("None", "no site calibration")), **site_choices()}
    model = _pick_in_url(tr("Model"), models, "model")
    site = _pick_in_url(tr("This site's cases"), sites, "site", help=str(SITE_HELP))
    if model not in models or site not in sites:
        raise UserError(Note("model.choice_gone"))
    observed = workbench().site_of_set(site) if isinstance(site, int) else None
    calibrated = workbench().calibrate(setup_of(model), observed, Assumptions(screen=screen))
    if left_out := calibrated.left_out:
        st.caption(
            tr_count(
                "Left out of the calibration, as weak ground that did not burst: {count:,} case.",
                "Left out of the calibration, as weak ground that did not burst: {count:,} cases.",
                len(left_out),
            )
        )
    return assessor_for(calibrated.setup)


def has_lapsed(assessor: Assessor, sets: list[CaseSet]) -> bool:
    """Whether another tab or user has deleted its run, or changed the case sets since they were `sets`."""
    run_id = assessor.setup.run_id
    return list_sets(workspace()) != sets or (run_id is not None and run_id not in list_runs(workspace()))
