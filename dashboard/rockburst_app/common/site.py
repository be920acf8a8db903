"""What site calibration did, and whether it helped."""

import pandas as pd
import streamlit as st

from rockburst.assessment.assessor import Assessor
from rockburst.assessment.site_check import MAX_REFITS, check_site
from rockburst.columns import CASE, Column
from rockburst.language import Phrase, paragraph, tr
from rockburst.presenting.tables import worded
from rockburst_app.common.layout import grid
from rockburst_app.common.messages import finding
from rockburst_app.common.state import remember

_COLUMNS = CASE | {
    "before": Column(Phrase("Before calibration"), kind="grade"),
    "after": Column(Phrase("After calibration"), kind="grade"),
}


def show_site_check(assessor: Assessor, site: pd.DataFrame) -> None:
    with st.spinner(tr("Leaving out each observation in turn")):
        check = remember("site check", assessor.setup.key, lambda: check_site(assessor, site))
    finding(str(check.temperature))
    count = len(site)

    def of_all(part: float) -> str:
        return tr("{part:.0f} of {count}", part=part, count=count)

    rows = [
        {
            tr("Model"): _COLUMNS[column].title,
            tr("Exactly right"): of_all(scores["accuracy"] * count),
            tr("Too low"): of_all((check.cases[column] < check.cases.grade).sum()),
            tr("Too low by two or more"): of_all(scores["under_call_rate"] * count),
            tr("RPS (lower is better)"): f"{scores['rps']:.3f}",
        }
        for column, scores in (("before", check.before), ("after", check.after))
    ]
    st.table(pd.DataFrame(rows), hide_index=True, border="horizontal")
    if count <= MAX_REFITS:
        how = tr("Each observation is predicted by a calibration that was not shown it or its twins.")
    else:
        how = tr(
            "In {groups} groups, the observations are predicted by a calibration that was not shown it or its twins.",
            groups=MAX_REFITS,
        )
    st.caption(paragraph(how, tr("With few observations the model stays close to the general one.")))
    grid(worded(check.cases[["case_id", "grade", "before", "after", "scf", "wet", "sigma_c"]], _COLUMNS, 2))
