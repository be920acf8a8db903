"""The report of one assessment."""

from collections.abc import Mapping

import pandas as pd

from core.assessment.assessor import Assessor
from core.assessment.explain import explain
from core.cases.grades import WEAK_GROUND
from core.cases.indicators import INDICATORS
from core.workspace.versions import current_versions
from dashboard.charts.risk import waterfall
from dashboard.reports.answer import answer_card
from dashboard.reports.document import basis_facts, chart, document, facts_table, paragraph, table
from dashboard.tables import criteria_table, nearest_table
from dashboard.words import read_out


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
