"""Gets the first answer ready while the browser is still loading Streamlit's own scripts."""

import gc
import threading
from contextlib import suppress
from importlib import import_module

from rockburst.notes import UserError

# The server holds it while it loads what the first page needs. Two threads that import one package can each get half.
LOADING = threading.Lock()
_FIRST_PAGE_NEEDS = (
    "rockburst_app.navigation",
    "rockburst_app.risk.answer",
    "rockburst_app.risk.inputs",
    "rockburst_app.risk.model_choice",
    "rockburst.workflows",
    # Streamlit loads it for the first label that is not ASCII.
    "streamlit.emojis",
)
_CASE = {"sigma_theta": [60.0], "sigma_c": [150.0], "sigma_t": [8.0], "wet": [4.0]}


def load_pages() -> None:
    """Releases LOADING, which the caller has taken.

    Libraries stay for good, so the collector need not search them, now or later.
    """
    gc.disable()
    try:
        for module in _FIRST_PAGE_NEEDS:
            import_module(module)
    finally:
        gc.freeze()
        gc.enable()
        LOADING.release()


def answer_once() -> None:
    """Whatever goes wrong here goes wrong again on the page, which reports it."""
    import pandas as pd

    from rockburst.assessment.assess import assess
    from rockburst.assessment.explain import explain
    from rockburst.models.distribution import DEFAULT_CONFIDENCE
    from rockburst.presenting.documents.answer import answer_card
    from rockburst.presenting.documents.waterfall import waterfall
    from rockburst_app.common.state import workbench

    with suppress(UserError, ImportError):
        assessor = workbench().assessor(workbench().choose_model(None))
        answer = assess(assessor, pd.DataFrame(_CASE)).iloc[0]
        if answer.grade >= 0:
            answer_card(answer, assessor.entry.caution)
            waterfall(explain(assessor, answer), "risk_score")
            workbench().answer_accuracy(assessor, answer, DEFAULT_CONFIDENCE)
