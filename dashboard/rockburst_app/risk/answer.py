"""The risk page's right-hand side."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from rockburst.assessment.assess import assess
from rockburst.assessment.assessor import Assessor
from rockburst.assessment.cross_section import with_failure
from rockburst.assessment.ranges import assess_ranges
from rockburst.assessment.setup import Site
from rockburst.grades import NOT_ASSESSED, WEAK_GROUND
from rockburst.indicators import INDICATORS
from rockburst.language import SEMICOLON, joined, speaking, tr
from rockburst.mechanics.opening import Opening
from rockburst.mechanics.stress import WallStress
from rockburst.mechanics.wall import solve
from rockburst.notes import Note
from rockburst.presenting.documents.case_report import before_and_after, case_report
from rockburst.presenting.documents.html import as_html
from rockburst.presenting.sentences import say_all
from rockburst.presenting.tables import ground_facts
from rockburst_app.common import assessment as parts
from rockburst_app.common.downloads import download
from rockburst_app.common.language import file_language
from rockburst_app.common.layout import lazy_tabs
from rockburst_app.common.messages import plain
from rockburst_app.common.opening import show_cross_section
from rockburst_app.common.site import show_site_check
from rockburst_app.common.state import remember, workbench
from rockburst_app.risk.batch import show_batch
from rockburst_app.risk.entry import Entered, how_worked_out
from rockburst_app.risk.ground import Ground
from rockburst_app.risk.what_if import show_what_if

_LOAD = ("sigma_v", "sigma_n", "peak_at")


def _show_site(assessor: Assessor, site: Site, answer: pd.Series) -> None:
    st.markdown(plain(before_and_after(assessor, answer)))
    show_site_check(assessor, site.cases)


def _accuracy(assessor: Assessor, answer: pd.Series, entered: Entered, confidence: float) -> list[Note]:
    def measure() -> list[Note]:
        with st.spinner(tr("Measuring the model's accuracy on unseen sites")):
            return workbench().answer_accuracy(assessor, answer, confidence)

    notes = remember("accuracy", (assessor, tuple(entered.inputs), confidence), measure)
    return [*notes, Note("accuracy.from_depth")] if entered.working else notes


def _can_be_drawn(answer: pd.Series, opening: Opening) -> bool:
    return bool(pd.notna(answer.sigma_v) or opening.size)


def _show_cross_section(assessor: Assessor, answer: pd.Series, opening: Opening) -> None:
    if _can_be_drawn(answer, opening):
        show_cross_section(assessor, answer, opening, None, "risk")
    else:
        st.info(
            tr(
                "Choose **From depth** on the left to see the stress round the wall, and state the "
                "**shape and size of the opening** to get its depth of failure."
            )
        )


def _tabs_of_answer(
    assessor: Assessor, answer: pd.Series, entered: Entered, ground: Ground, opening: Opening
) -> dict[str, Callable[[], None]]:
    tabs: dict[str, Callable[[], None]] = {
        tr("Why"): partial(parts.show_why, assessor, answer, "risk"),
        tr("Cross-section"): partial(_show_cross_section, assessor, answer, opening),
        tr("Cross-checks"): partial(parts.show_cross_checks, assessor, answer),
        tr("What if"): partial(
            show_what_if, assessor, {key: answer[key] for key in entered.inputs}, ground.screen_in_force
        ),
    }
    if site := assessor.setup.site:
        tabs[tr("This site")] = partial(_show_site, assessor, site, answer)
    return tabs


def _assessed(assessor: Assessor, entered: Entered, ground: Ground, confidence: float) -> pd.DataFrame:
    ranges = entered.ranges(rock_class=ground.rock_class, kv=ground.best_kv)
    if (ranges.low.to_numpy() < ranges.high.to_numpy()).any():
        return assess_ranges(assessor, ranges, pd.Series([ground.lifted]), None, confidence, ground.screen)
    # The search within ranges would give the same, but this runs at every change of a field.
    return assess(assessor, ranges.high.assign(lifted=ground.lifted), None, confidence, ground.screen)


def _at_opening(assessed: pd.DataFrame, wall: WallStress | None, opening: Opening) -> pd.Series:
    """The one row's answer, with its load and its depth of failure where those are known."""
    if opening.size:
        assessed = with_failure(assessed, solve(opening).radius, wall.kirsch / wall.stress.high if wall else 1.0)
    load = wall.worst.iloc[0][["vertical", "horizontal", "place"]] if wall else [np.nan] * len(_LOAD)
    unknown = dict.fromkeys(("failure_depth_m", "failure_high_m"), np.nan)
    return pd.Series(unknown | assessed.iloc[0].to_dict() | dict(zip(_LOAD, load, strict=True)))


def _input_facts(entered: Entered, ground: Ground, opening: Opening) -> dict[str, str]:
    facts = {tr("How σθ was got"): how_worked_out(entered.working, opening)} if entered.working else {}
    named = {INDICATORS[key].label: ends for key, ends in entered.inputs.items()} | {"Kv": ground.kv}
    if ranges := [f"{name} {ends.text(4)}" for name, ends in named.items() if ends and ends.low < ends.high]:
        facts[tr("Given as ranges")] = joined(ranges, SEMICOLON)
    return facts | ground_facts(ground.rock_class, ground.best_kv, ground.screen)


def _offer_report(make: Callable[[str], bytes]) -> None:
    language = file_language("risk report language")
    with speaking(language):
        name = tr("rockburst assessment.html")
    download(tr("Report (HTML)"), name, partial(make, language))


def show_assessment(
    assessor: Assessor, entered: Entered, ground: Ground, opening: Opening, confidence: float, report: DeltaGenerator
) -> None:
    if entered.faults or ground.fault:
        assessed = _assessed(assessor, Entered(), Ground(), confidence)
    else:
        # The class or Kv alone may show the ground to be weak.
        assessed = _assessed(assessor, entered if entered.is_complete else Entered(), ground, confidence)
    answer = _at_opening(assessed, entered.wall, opening)
    with st.container():
        if answer.grade == NOT_ASSESSED:
            st.info(
                plain(say_all(answer.notes) or tr("There is no answer yet. Fill in or correct the inputs on the left."))
            )
        else:
            parts.show_answer(answer, assessor.entry.caution)
        if answer.grade == WEAK_GROUND:
            st.caption(tr("If a burst was observed here, or to change the limits, open “Rock mass and weak ground”."))
    accuracy_line, is_graded = st.container(), answer.grade >= 0
    tabs = _tabs_of_answer(assessor, answer, entered, ground, opening) if is_graded else {}
    lazy_tabs("risk tabs", tabs | {tr("Assess a sheet"): partial(show_batch, assessor, confidence, ground.screen)})

    accuracy = []
    if is_graded:
        # Last, because the first measurement for a set of cases takes a second or two.
        with accuracy_line:
            accuracy = _accuracy(assessor, answer, entered, confidence)
            st.caption(plain(say_all(accuracy)))
    if answer.grade != NOT_ASSESSED:
        drawn = opening if _can_be_drawn(answer, opening) else None

        def make(language: str) -> bytes:
            with speaking(language):
                return as_html(case_report(assessor, answer, _input_facts(entered, ground, opening), accuracy, drawn))

        with report:
            _offer_report(make)
