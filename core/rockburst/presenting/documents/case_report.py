"""The report of one assessment."""

from collections.abc import Mapping

import pandas as pd

from rockburst.assessment.assessor import Assessor
from rockburst.assessment.explain import explain
from rockburst.grades import WEAK_GROUND
from rockburst.indicators import INDICATORS
from rockburst.presenting.charts.risk import waterfall
from rockburst.presenting.documents.answer import answer_card
from rockburst.presenting.documents.document import basis_facts, chart, document, facts_table, paragraph, table
from rockburst.presenting.tables import criteria_table, nearest_table
from rockburst.presenting.words import read_out
from rockburst.workspace.versions import current_versions


def case_report(
    assessor: Assessor, assessment: pd.Series, ground: Mapping[str, str], working: str, accuracy: str
) -> bytes:
    indicators = assessment[list(INDICATORS)].astype(float)
    inputs = {
        f"{indicator.name}, {indicator.symbol}": "not given"
        if pd.isna(indicators[key])
        else indicator.quote(indicators[key])
        for key, indicator in INDICATORS.items()
    }
    caution = assessor.entry.caution
    chapters = [
        (
            "Answer",
            [
                answer_card(assessment, caution),
                *[paragraph(assessment.notes, "warning")] * bool(assessment.notes),
            ],
        ),
        ("Inputs and assumptions", [table(facts_table({**inputs, **ground})), *[paragraph(working)] * bool(working)]),
    ]
    if assessment.grade == WEAK_GROUND:
        return document("Rockburst assessment", "one case", chapters)
    explanation = explain(assessor, indicators)
    chapters += [
        ("Why", [paragraph(read_out(explanation, "risk_score")), chart(waterfall(explanation, "risk_score"))]),
        ("Classical criteria", [table(criteria_table(indicators))]),
        ("Nearest real cases", [table(nearest_table(assessor.neighbourhood.nearest(indicators.to_frame().T)))]),
        ("Basis", [table(facts_table(basis_facts(assessor.basis, caution, accuracy, current_versions())))]),
    ]
    return document("Rockburst assessment", "one case", chapters)
