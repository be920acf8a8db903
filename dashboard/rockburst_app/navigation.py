"""The pages, in the order of the menu."""

from datetime import timedelta
from importlib.resources import files
from pathlib import Path

import streamlit as st

from rockburst.language import Phrase, speaking, tr
from rockburst.presenting.documents.templates import asset
from rockburst_app.common.language import choose_language, is_switching, language_script
from rockburst_app.common.messages import friendly

PAGES = {
    "risk": Phrase("Risk", "page"),
    "zoning": Phrase("Zoning", "page"),
    "cases": Phrase("Cases", "page"),
    "diagnosis": Phrase("Diagnosis", "page"),
    "training": Phrase("Training", "page"),
    "runs": Phrase("Runs", "page"),
    "systems": Phrase("Indicator systems", "page"),
    "model_card": Phrase("Model card", "page"),
}
# A table's own CSV download is hidden: unlike ours, it would let a user's text become a formula.
_PAGE_STYLE = """
[data-testid="stMainBlockContainer"] { padding-inline: 2rem; max-width: 1600px; }
[data-testid="stElementToolbarButton"]:has([aria-label="Download as CSV"]) { display: none; }
[data-testid="stLayoutWrapper"]:has(> [class*="st-key-hidden-"]) { display: none; }
[data-testid="stLayoutWrapper"]:has(> .st-key-language-switch) {
  position: fixed; top: 0.85rem; right: 3.4rem; width: auto; z-index: 999991;
}
[data-testid="stMainMenu"] { margin-left: 9.5rem; }
.st-key-risk-fields { display: grid; grid-template-columns: 1.25fr 1fr; align-items: center; column-gap: 0.5rem; }
.st-key-risk-fields > :has([data-testid="stAlert"]) { grid-column: 1 / -1; }
"""


def page_file(name: str) -> Path:
    return Path(__file__).parent / name / f"{name}.py"


@st.fragment(run_every=timedelta(days=1))
def _rerun_on_reconnecting() -> None:
    """A browser runs the page again on reconnecting only if it has a timer.

    Without that run, a restarted server would know none of the fields, and would drop the first entry.
    """


def _show_frame() -> st.Page:
    """What all pages have round them. It returns the page that is asked for."""
    logo = str(files("rockburst_assets") / "logo.svg")
    st.set_page_config(page_title=tr("Rockburst Workbench"), page_icon=logo, layout="wide")
    st.logo(logo, size="large")
    st.html(f"<style>{_PAGE_STYLE}{asset('answer.css')}</style>")
    with st.container(key="hidden-script"):
        scripts = language_script() + asset("decimal-comma.js") + asset("unsent-forms.js")
        st.html(f"<script>{scripts}</script>", unsafe_allow_javascript=True)
        _rerun_on_reconnecting()
    pages = [st.Page(page_file(name), title=str(title), default=name == "risk") for name, title in PAGES.items()]
    return st.navigation(pages, position="top")


def show_page() -> None:
    with speaking(choose_language()), friendly():
        page = _show_frame()
        if not is_switching():
            page.run()
