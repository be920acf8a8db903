"""What site calibration did, and whether it helped."""

import pandas as pd
import streamlit as st

from rockburst.assessment.assessor import Assessor
from rockburst.assessment.site_check import MAX_REFITS, check_site
from rockburst.columns import CASE, Column
from rockburst.presenting.tables import worded
from rockburst_app.common.layout import grid
from rockburst_app.common.messages import finding
from rockburst_app.common.state import remember

_COLUMNS = CASE | {when: Column(f"{when.capitalize()} calibration", kind="grade") for when in ("before", "after")}


def show_site_check(assessor: Assessor, site: pd.DataFrame) -> None:
    with st.spinner("Leaving out each observation in turn"):
        check = remember("site check", assessor.setup.key, lambda: check_site(assessor, site))
    finding(str(check.temperature))
    count = len(site)
    rows = [
        {
            "Model": name,
            "Exactly right": f"{scores['accuracy'] * count:.0f} of {count}",
            "Too low": f"{(check.cases[column] < check.cases.grade).sum()} of {count}",
            "Too low by two grades": f"{scores['under_call_rate'] * count:.0f} of {count}",
            "RPS (lower is better)": f"{scores['rps']:.3f}",
        }
        for name, column, scores in (
            ("Before calibration", "before", check.before),
            ("After calibration", "after", check.after),
        )
    ]
    st.table(pd.DataFrame(rows), hide_index=True, border="horizontal")
    how = "Each observation is" if count <= MAX_REFITS else f"In {MAX_REFITS} groups, the observations are"
    st.caption(
        f"{how} predicted by a calibration that was not shown it or its twins. With few observations the model "
        "stays close to the general one."
    )
    grid(worded(check.cases[["case_id", "grade", "before", "after", "scf", "wet", "sigma_c"]], _COLUMNS, 2))
