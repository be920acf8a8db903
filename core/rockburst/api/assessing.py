"""Assessing and explaining rows from Python."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from rockburst.api.language import takes_language
from rockburst.api.model import model_setup, read_site, workbench_for
from rockburst.api.tables import PathLike, TableLike, as_frame, in_memory, read_options, require
from rockburst.assessment.assessor import Assessor
from rockburst.assessment.explain import OUTPUTS, explain_rows
from rockburst.assessment.sheets import assess_sheet
from rockburst.grades import NOT_ASSESSED
from rockburst.language import ENGLISH
from rockburst.mechanics.ground import USUAL_SCREEN, Screen
from rockburst.models.distribution import DEFAULT_CONFIDENCE
from rockburst.notes import Note, UserError
from rockburst.presenting.tables import prediction_table, screen_facts
from rockburst.progress import Watcher
from rockburst.reading.files import open_inputs
from rockburst.reading.input_sheet import read_input_sheet
from rockburst.reading.options import ReadOptions
from rockburst.reading.sheets.grids import read_bytes
from rockburst.workflows import Workbench
from rockburst.zoning.assumptions import Assumptions

if TYPE_CHECKING:
    import shap


@dataclass(frozen=True)
class _Assessed:
    given: pd.DataFrame
    answers: pd.DataFrame
    workbench: Workbench
    assessor: Assessor


def _assessed(
    table: TableLike,
    *,
    cases: TableLike | None = None,
    site_cases: TableLike | None = None,
    run: int | None = None,
    workspace: PathLike | None = None,
    confidence: float = DEFAULT_CONFIDENCE,
    screen: Screen = USUAL_SCREEN,
    k: float | None = None,
    options: ReadOptions | None = None,
) -> _Assessed:
    require("screen", screen, Screen)
    stated = read_options(options)
    if isinstance(table, str | os.PathLike):
        sheet, options = open_inputs(read_bytes(Path(table)), stated), stated
        given = sheet.table.reset_index(drop=True)
    else:
        given = as_frame(table)
        sheet, options = in_memory(given, stated)
    inputs = read_input_sheet(sheet, options, screen)
    workbench = workbench_for(cases, run, workspace)
    site = None if site_cases is None else read_site(site_cases, stated.about_grades())
    assessor = workbench.assessor(model_setup(workbench, run, site, Assumptions(k=k, screen=screen)))
    return _Assessed(given, assess_sheet(assessor, inputs, confidence), workbench, assessor)


@takes_language
def assess(
    table: TableLike,
    *,
    cases: TableLike | None = None,
    site_cases: TableLike | None = None,
    run: int | None = None,
    workspace: PathLike | None = None,
    confidence: float = DEFAULT_CONFIDENCE,
    screen: Screen = USUAL_SCREEN,
    k: float | None = None,
    options: ReadOptions | None = None,
    language: str = ENGLISH,
) -> pd.DataFrame:
    """The table with the columns that `rockburst predict` adds: probabilities, risk score, grade, range and notes.

    `table` is a DataFrame, a dictionary or a path, with σθ and σc in MPa and, if tested, σt and Wet; or their
    ratios. A row that is impossible, incomplete or weak ground has empty answers, and `notes` says why.

    The default model learns from the bundled cases; or from `cases`; or from the sets in use in the folder
    `workspace`. `run` takes a saved run instead. `site_cases` calibrates it, and `k` serves those of them that give
    a depth. `options` answers any `Question` about the table. `language`, such as "zh", is that of the notes,
    warnings and errors; column names and grades are the same in every language.

    >>> rows = assess({"sigma_theta": [150, 60], "sigma_c": [117, 8], "sigma_t": [4.8, 150], "wet": [3.2, 4]})
    >>> rows.predicted_grade[0]
    'strong'
    >>> rows.notes[1]
    "Not assessed. Column 'sigma_t' holds '150': σt must be below σc. Check that the two are not swapped."
    """
    done = _assessed(
        table,
        cases=cases,
        site_cases=site_cases,
        run=run,
        workspace=workspace,
        confidence=confidence,
        screen=screen,
        k=k,
        options=options,
    )
    return prediction_table(done.given, done.answers)


@takes_language
def explain(
    table: TableLike, *, output: str = "risk_score", language: str = ENGLISH, **model: Any
) -> "shap.Explanation":  # noqa: UP037 (shap is not loaded yet, and inspect.signature would look for it)
    """Each input's exact SHAP share of the risk score, or of an `output` such as "p_strong", for every row.

    It takes the arguments of `assess`. A row's base value and shares add up to its answer; those of a row that has
    no answer are NaN. `shap.plots` draws the result.

    >>> case = {"sigma_theta": 90, "sigma_c": 150, "sigma_t": 8, "wet": 6}
    >>> reasons = explain(case)
    >>> reasons.feature_names
    ['sigma_theta', 'sigma_c', 'sigma_t', 'wet']
    >>> bool(abs(reasons.base_values[0] + reasons.values[0].sum() - assess(case).risk_score[0]) < 1e-6)
    True
    """
    import shap

    if output not in OUTPUTS:
        raise UserError(Note("explain.no_output", output=output, outputs=OUTPUTS))
    done = _assessed(table, **model)
    answered = done.answers[done.answers.grade >= 0]
    if answered.empty:
        raise UserError(Note("assess.no_answer", why=done.answers.notes.iloc[0]))
    shares = explain_rows(done.assessor, answered, Watcher(), output).fillna(0.0).reindex(done.answers.index)
    base = shares.pop("base")
    keys = list(shares.columns)
    return shap.Explanation(shares.to_numpy(), base.to_numpy(), done.answers[keys].to_numpy(), feature_names=keys)


@takes_language
def report_case(case: TableLike, *, language: str = ENGLISH, **model: Any) -> str:
    """The risk page's report of one case, as an HTML file that opens offline. It takes the arguments of `assess`.

    >>> "Nearest real cases" in report_case({"sigma_theta": 90, "sigma_c": 150})
    True
    """
    from rockburst.presenting.documents.case_report import case_report
    from rockburst.presenting.documents.html import as_html

    done = _assessed(case, **model)
    if len(done.answers) != 1:
        raise UserError(Note("assess.one_case", count=len(done.answers)))
    answer = done.answers.iloc[0]
    if answer.grade == NOT_ASSESSED:
        raise UserError(Note("assess.no_answer", why=answer.notes))
    confidence = model.get("confidence", DEFAULT_CONFIDENCE)
    accuracy = done.workbench.answer_accuracy(done.assessor, answer, confidence) if answer.grade >= 0 else []
    facts = screen_facts(model.get("screen", USUAL_SCREEN))
    return as_html(case_report(done.assessor, answer, facts, accuracy)).decode()
