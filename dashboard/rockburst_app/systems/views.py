"""The indicator study's views."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from rockburst.diagnosis.correlation import derive_systems
from rockburst.evaluation import analysis, tradeoffs
from rockburst.evaluation.metrics import METRICS
from rockburst.evaluation.protocols import best_protocol
from rockburst.evaluation.result import MIN_STUDIES_TO_RESAMPLE, Evaluation
from rockburst.evaluation.study import Study
from rockburst.indicators import INDICATORS, MEASUREMENTS, symbols
from rockburst.language import CLAUSE, Phrase, joined, paragraph, tr
from rockburst.models.catalogue import MODELS
from rockburst.notes import Note
from rockburst.presenting.charts import study as charts
from rockburst.presenting.documents.spreadsheets import xlsx_bytes
from rockburst.presenting.sentences.evaluation import MEASUREMENT_SET_TITLES
from rockburst.presenting.verdicts import (
    grouped_by_verdict,
    interval,
    lead_finding,
    noise_verdict,
    quote_interval,
    race_verdict,
    study_table,
)
from rockburst.systems import PAPER_SYSTEMS, system_title
from rockburst.workspace.runs import cell_as_run
from rockburst_app.common.choices import kept
from rockburst_app.common.downloads import download
from rockburst_app.common.jobs import start_runs, times_started
from rockburst_app.common.layout import chart, grid
from rockburst_app.common.messages import finding, friendly
from rockburst_app.common.state import show_value, workspace
from rockburst_app.navigation import page_file


def _cell_table(study: Study) -> pd.DataFrame:
    return pd.DataFrame(
        {
            tr("Model"): cell.recipe.entry.title,
            str(Phrase("System", "of indicators")): system_title(cell.recipe.system),
            tr("PCA"): cell.recipe.pca,
            tr("Protocol"): cell.recipe.protocol_title,
        }
        | {metric.title: cell.mean(name) for name, metric in METRICS.items()}
        for cell in study.cells.values()
    )


def _workbook(study: Study, metric: str) -> bytes:
    heading = joined([METRICS[metric].title, study.plan.grid[-1].protocol_title], CLAUSE)
    sheets = {
        str(Phrase("Grid", "of a study")): study_table(study, metric).rename_axis(heading).reset_index(),
        tr("All cells"): _cell_table(study),
        tr("PCA"): _pca_table(study),
        str(Phrase("Measurements", "of a study")): _loss_table(study, metric),
        tr("Notices"): pd.DataFrame({tr("Notice"): list(map(str, study.notices + study.remarks))}),
    }
    return xlsx_bytes({name: table for name, table in sheets.items() if len(table)})


def _pick_cell(order: list[Evaluation]) -> Evaluation:
    """The leader, until the user picks another."""
    cells = {(cell.recipe.model, cell.recipe.system): cell for cell in order}
    picked = st.session_state.get("cell picked")
    show_value("cell shown", picked if picked in cells else next(iter(cells)))
    shown = st.selectbox(
        tr("Cell, best first"),
        list(cells),
        format_func=lambda place: cells[place].recipe.cell_title,
        key="cell shown",
        on_change=lambda: st.session_state.update({"cell picked": st.session_state["cell shown"]}),
        width=340,
    )
    return cells[shown]


def _offer_nested_scoring(cell: Evaluation, sets: Note) -> None:
    key = f"nested {times_started()}"
    with st.popover(tr("Send for nested scoring"), disabled=not cell.recipe.entry.space, key=key), friendly():
        recipe = cell.recipe.under(best_protocol(cell.cases))
        st.caption(
            tr(
                "Tunes inside each training part, so that no test case has a say. It takes minutes. "
                "Protocol: {protocol}.",
                protocol=recipe.protocol_title,
            )
        )
        trials = st.number_input(tr("Trials per training part"), value=20, **kept("nested trials"))
        if st.button(tr("Start nested scoring"), type="primary", disabled=not trials) and trials:
            start_runs([replace(recipe, trials=trials)], cell.cases, sets)


def show_grid(study: Study, metric: str, sets: Note) -> None:
    with st.spinner(tr("Comparing the cells")):
        order = analysis.ranked(study.grid, metric)
    verdicts = [race_verdict(cell, order[0], metric) for cell in order]
    leader = tr(
        "{cell} leads with {score}.",
        cell=order[0].recipe.cell_title,
        score=METRICS[metric].quote(order[0].mean(metric)),
    )
    finding(paragraph(leader, lead_finding(order, metric)))
    chart(charts.grid_chart(study, metric), "grid")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        cell = _pick_cell(order)
        if st.button(tr("Open as a run")):
            number = cell_as_run(workspace(), cell, sets, study.versions)
            st.switch_page(page_file("runs"), query_params={"run": str(number)})
        _offer_nested_scoring(cell, sets)
        download(tr("Export the tables"), tr("indicator study") + ".xlsx", lambda: _workbook(study, metric))
    with st.expander(tr("Every cell against the leader")):
        grid(
            pd.DataFrame(
                {
                    str(Phrase("Cell", "of a study")): cell.recipe.cell_title,
                    METRICS[metric].title: METRICS[metric].quote(cell.mean(metric)),
                    tr("95% interval"): interval(cell, metric),
                    tr("Verdict"): said,
                }
                for cell, said in zip(order, verdicts, strict=True)
            )
        )


def show_sizes(study: Study, metric: str) -> None:
    model = st.selectbox(
        tr("Model"),
        list(dict.fromkeys(cell.recipe.model for cell in study.grid)),
        format_func=lambda name: MODELS[name].title,
        width=240,
        **kept("model by size"),
    )
    full = study.cell(model, "all-7")
    smaller = [cell for cell in study.grid if cell.recipe.model == model and cell is not full]
    if full and smaller:
        gaps = {system_title(cell.recipe.system): analysis.difference(cell, full, metric) for cell in smaller}
        finding(paragraph(tr("Each smaller system against all seven indicators."), grouped_by_verdict(gaps)))
    chart(charts.size_chart(study, model, metric), "sizes")
    bars = tr("Bars are 95% intervals over studies.")
    if study.cases.study.nunique() < MIN_STUDIES_TO_RESAMPLE:
        bars = tr("With fewer than {least} sites there are no intervals.", least=MIN_STUDIES_TO_RESAMPLE)
    families = tr("I-I drops indicators that correlate with others; I-R keeps those that correlate with the grade.")
    st.caption(paragraph(bars, families))


def _loss_table(study: Study, metric: str) -> pd.DataFrame:
    quote = METRICS[metric].quote
    return pd.DataFrame(
        {
            str(Phrase("Measurements", "of a study")): str(MEASUREMENT_SET_TITLES[name]),
            METRICS[metric].title: quote(row.score),
            str(Phrase("Change", "of a score")): quote(row.change),
            tr("95% interval of the change"): quote_interval(row.difference.low, row.difference.high, metric),
            tr("The change is"): noise_verdict(row.difference)
            if row.change
            else str(Phrase("none", "change of a score")),
            tr("Graded two too low"): f"{row.under_call_rate:.1%}",
        }
        for name, row in tradeoffs.measurement_losses(study, metric).iterrows()
    )


def show_costs(study: Study, metric: str) -> None:
    losses, about = tradeoffs.measurement_losses(study, metric), METRICS[metric]
    if losses.empty:
        st.info(tr("The direct comparison of measurements comes with a finished quick study."))
    else:
        sentences = [
            tr(
                "Without {symbol}, {score} goes from {before} to {after}, which is {verdict}.",
                symbol=symbol,
                score=about.title,
                before=about.quote(losses.score.iloc[0]),
                after=about.quote(losses.score[name]),
                verdict=noise_verdict(losses.difference[name]),
            )
            for name, symbol in (("no_wet", "Wet"), ("no_sigma_t", "σt"))
        ]
        finding(paragraph(*sentences))
        st.table(_loss_table(study, metric), hide_index=True, border="horizontal")
    with st.container(horizontal=True):
        costs = {
            key: st.number_input(
                tr("Relative cost of {symbol}", symbol=INDICATORS[key].symbol),
                0.0,
                1e9,
                1.0,
                0.5,
                "%g",
                width=170,
                **kept(f"cost {key}"),
            )
            for key in MEASUREMENTS
        }
    st.caption(tr("The costs start equal: enter your own. SCF, B1 and B2 are free once their measurements are known."))
    front = tradeoffs.cost_front(study, metric, costs)
    left, right = st.columns(2)
    with left:
        chart(charts.cost_chart(front, metric), "costs")
    with right:
        grid(
            pd.DataFrame(
                {
                    str(Phrase("System", "of indicators")): system_title(system),
                    str(Phrase("Needs", "of indicators")): symbols(row.needs),
                    tr("Cost"): row.cost,
                    tr("Best model"): MODELS[row.model].title,
                    about.title: about.quote(row.score),
                    tr("On the front"): row.on_front,
                }
                for system, row in front.iterrows()
            )
        )


def _pca_table(study: Study) -> pd.DataFrame:
    return pd.DataFrame(
        {tr("Model"): MODELS[model].title}
        | {METRICS[name].title: f"{row[name]:+.1%}" for name in tradeoffs.PCA_METRICS}
        | {tr("The change in accuracy is"): noise_verdict(row.difference)}
        for model, row in tradeoffs.pca_changes(study).iterrows()
    )


def show_pca(study: Study) -> None:
    changes = tradeoffs.pca_changes(study)
    if changes.empty:
        st.info(tr("This study has no finished PCA cells."))
        return
    gaps = {MODELS[model].title: found for model, found in changes.difference.items()}
    lowered = tr(
        "PCA lowers accuracy for {count} of {total} models.", count=(changes.accuracy < 0).sum(), total=len(changes)
    )
    finding(paragraph(lowered, grouped_by_verdict(gaps)))
    st.table(_pca_table(study), hide_index=True, border="horizontal")
    st.caption(tr("The relative change from all seven indicators to the components that hold 95% of their variance."))


def show_derived(cases: pd.DataFrame) -> None:
    derived = derive_systems(cases)
    same = {system: set(keys) == set(PAPER_SYSTEMS[system]) for system, keys in derived.items()}
    finding(
        tr(
            "Derived from the cases in use, {count} of the {total} systems equal the paper's.",
            count=sum(same.values()),
            total=len(same),
        )
    )
    rows = [
        {
            str(Phrase("System", "of indicators")): system_title(system),
            tr("The paper's"): symbols(PAPER_SYSTEMS[system]),
            tr("From the cases in use"): symbols(keys),
            str(Phrase("Same", "of indicators")): tr("yes") if same[system] else tr("no"),
        }
        for system, keys in derived.items()
    ]
    st.table(pd.DataFrame(rows), hide_index=True, border="horizontal")
    st.caption(
        tr(
            "I-I drops, of the most correlated pair, the indicator that follows the grade less. I-R keeps those that "
            "follow the grade most. "
            "They are chosen on all the cases, so the score of a derived system is a little optimistic."
        )
    )
