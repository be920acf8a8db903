"""The chapter of a zoning's report that says what it was made from."""

import pandas as pd

from rockburst.language import SEMICOLON, Phrase, joined, paragraph, tr
from rockburst.presenting import survey
from rockburst.presenting.charts.stress import fit_chart
from rockburst.presenting.documents.document import Block, Chapter, Figure, Paragraph, Table, facts_table, titled
from rockburst.presenting.zoning_facts import assumption_facts
from rockburst.reading.ground.source import Source
from rockburst.zoning.zoning import TunnelZoning, Zoning

_KIND_TITLES = {
    "profile": Phrase("Profile"),
    "geology": Phrase("Geology"),
    "stresses": Phrase("Stress tests"),
    "rocks": Phrase("Specimens"),
    "observations": Phrase("Observations"),
}


def _tables_given(zoning: Zoning) -> pd.DataFrame:
    source = zoning.source
    if isinstance(source, Source):
        rows_are = Phrase("Sections") if isinstance(zoning, TunnelZoning) else Phrase("Points", "of a mine")
        sheets = [(rows_are, source.sheet), (Phrase("Rock", "table of its properties"), source.rocks)]
        given = [(kind, sheet.name, sheet.table) for kind, sheet in sheets if sheet]
    else:
        given = [(_KIND_TITLES[table.kind], table.name, table.sheet.table) for table in source.tables]
    table = pd.DataFrame(
        [(str(kind), name, len(rows), joined(rows.columns, SEMICOLON)) for kind, name, rows in given],
        columns=[
            str(Phrase("Table", "its kind")),
            tr("Name"),
            str(Phrase("Rows", "how many")),
            tr("Columns, as given"),
        ],
    )
    return table if any(name for _, name, _ in given) else table.iloc[:, [0, 2, 3]]


def _stress_blocks(zoning: Zoning) -> list[Block]:
    if not (isinstance(zoning, TunnelZoning) and zoning.survey and len(fits := zoning.survey.fits)):
        return []
    charts = [
        Figure(
            fit_chart(zoning.survey, number, 340),
            tr(
                "{stretch}: the stress tests and their fit, dashed where it is extrapolated",
                stretch=survey.fit_title(zoning, fit),
            ),
        )
        for number, (_, fit) in zip(fits.index, fits.iterrows(), strict=True)
    ]
    return [
        Paragraph(paragraph(*survey.fit_findings(zoning))),
        Table(survey.stress_test_table(zoning), tr("The stress tests")),
        Table(survey.fit_table(zoning), tr("The horizontal stresses, fitted against the depth H")),
        *charts,
    ]


def _specimen_blocks(zoning: Zoning) -> list[Block]:
    if not survey.has_specimens(zoning):
        return []
    return [
        Paragraph(tr("{sentence}.", sentence=survey.specimen_rule(zoning.source.percentile))),
        Table(survey.specimen_table(zoning), tr("The specimens, and the values that are used")),
    ]


def data_chapter(zoning: Zoning) -> Chapter:
    """The tables given, the stress fits, the specimens and the assumptions."""
    given = Table(_tables_given(zoning), tr("The tables that the zoning was made from"))
    assumed = Table(facts_table(assumption_facts(zoning)), tr("What was stated or assumed"))
    return Chapter(
        str(Phrase("Data", "chapter")),
        [
            *titled(tr("Tables given"), [given]),
            *titled(tr("Assumptions"), [assumed]),
            *titled(tr("In-situ stress"), _stress_blocks(zoning)),
            *titled(tr("Specimens"), _specimen_blocks(zoning)),
        ],
    )
