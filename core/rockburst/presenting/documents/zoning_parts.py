"""What a zoning's report and its workbook both hold."""

from typing import NamedTuple

import pandas as pd

from rockburst.language import Phrase, paragraph, tr
from rockburst.presenting import sensitivity as worded
from rockburst.presenting.documents.document import model_facts
from rockburst.zoning.issued import IssuedZoning


class Variation(NamedTuple):
    """One study of sensitivity: its title, the caption of its table, and what is said of it."""

    title: str
    caption: str
    sentence: str
    rows: pd.DataFrame


def basis_facts(issued: IssuedZoning) -> dict[str, str]:
    """The model, its cases, its accuracy and the versions."""
    return model_facts(issued.zoning.setup, issued.zoning.caution, issued.accuracy, issued.versions)


def variations_of(issued: IssuedZoning) -> list[Variation]:
    """Scenarios, scatter and missing tests, if they were asked for."""
    given, found, unit = issued.variations, issued.sensitivity, issued.zoning.unit
    if given is None or found is None:
        return []
    scatter = paragraph(
        worded.scatter_finding(found.bands, unit), worded.scatter_method(issued.zoning, given, found.draws)
    )
    tests = paragraph(worded.missing_test_finding(found.tests, unit), worded.TEST_METHOD)
    return [
        Variation(
            tr("Scenarios"),
            tr("The totals under each scenario"),
            str(worded.SCENARIO_METHOD),
            worded.comparison_table(found.comparison, unit),
        ),
        Variation(
            tr("Changes by scenario"), tr("The places whose grade changes"), "", worded.changes_table(found.comparison)
        ),
        Variation(
            tr("Scatter"),
            tr("The totals under scatter in the inputs"),
            scatter,
            worded.scatter_table(found.bands, unit),
        ),
        Variation(
            tr("Missing tests"),
            tr("What hangs on each missing test"),
            tests,
            worded.missing_test_table(found.tests, unit),
        ),
    ]


def title_entries(issued: IssuedZoning) -> list[dict[str, str]]:
    """The rows of the title block. What the user left blank stays blank, but for the date."""
    block = issued.title_block
    return [
        {str(Phrase("Project", "title block")): block.project},
        {tr("Document number"): block.number, tr("Revision"): block.revision, tr("Date"): block.date or issued.date},
        {
            str(Phrase("Prepared", "title block")): block.prepared,
            str(Phrase("Checked", "title block")): block.checked,
            str(Phrase("Approved", "title block")): block.approved,
        },
    ]
