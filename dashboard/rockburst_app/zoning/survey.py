"""What the stress tests and the specimens gave."""

from dataclasses import replace

import streamlit as st

from rockburst.language import paragraph, tr
from rockburst.presenting import survey as worded
from rockburst.presenting.charts.stress import azimuth_chart, fit_chart
from rockburst.presenting.words import form_titles
from rockburst.reading.ground.specimens import PERCENTILES
from rockburst.workspace.drafts import Draft
from rockburst.zoning.zoning import TunnelZoning
from rockburst_app.common.layout import chart, grid
from rockburst_app.common.messages import finding, plain
from rockburst_app.common.numbers import Quantity, number_text
from rockburst_app.zoning.session import OnView, answers_of_table, bound
from rockburst_app.zoning.uncertainty import as_issued, offer_for_report, study_of


def show_fits(view: OnView, zoning: TunnelZoning) -> None:
    assert zoning.survey is not None
    fits, (first, *others) = zoning.survey.fits, worded.fit_findings(zoning)
    finding(first)
    if others:
        st.markdown(plain(paragraph(*others)))
    grid(worded.fit_table(zoning))
    if isinstance(view.work, Draft):
        for table in getattr(view.work.source, "tables", ()):
            if form := table.options.stress_fit if table.kind == "stresses" else None:
                answers = answers_of_table(view.work, table)
                answers.box(tr("Where a straight line is in doubt"), "stress_fit", "", form_titles(), form, 300)
    titles = {number: worded.fit_title(zoning, fit) for number, fit in fits.iterrows()}
    number = (
        fits.index[0]
        if len(fits) == 1
        else st.selectbox(tr("Stretch"), list(titles), format_func=titles.__getitem__, width=320)
    )
    drawn, listed = st.columns([3, 2])
    with drawn:
        chart(fit_chart(zoning.survey, number), "stress fit")
        st.caption(tr("A line is solid among its tests, and dashed where it is extrapolated."))
    with listed:
        grid(worded.stress_test_table(zoning)[zoning.survey.tests.fit == number])


def show_azimuths(view: OnView) -> None:
    issued, zoning = as_issued(view), view.zoning
    with st.spinner(tr("Turning the tunnel")):
        table = issued.by_azimuth if issued and len(issued.by_azimuth) else study_of(view).by_azimuth
    finding(worded.azimuth_finding(table, zoning.unit))
    chart(azimuth_chart(table, zoning.unit, zoning.assumptions.azimuth), "by azimuth")
    st.caption(str(worded.AZIMUTH_METHOD))
    offer_for_report(view)


def _store_percentile(latest: Draft, text: str) -> Draft:
    percentile = Quantity(tr("The percentile"), "ratio", PERCENTILES).number(text.strip().lstrip("Pp").replace("%", ""))
    return replace(latest, source=replace(latest.source, percentile=percentile))


def show_specimens(view: OnView) -> None:
    percentile = view.zoning.source.percentile
    finding(tr("{sentence}.", sentence=worded.specimen_rule(percentile)))
    if isinstance(view.work, Draft):
        of_percentile = tr("In place of the mean. A low one is cautious: it takes low strengths, and as high a Wet.")
        binding = bound(view.work, "percentile", number_text(percentile), _store_percentile)
        st.text_input(
            tr("Percentile"), help=of_percentile, placeholder=tr("the mean"), autocomplete="off", width=150, **binding
        )
    grid(worded.specimen_table(view.zoning))
