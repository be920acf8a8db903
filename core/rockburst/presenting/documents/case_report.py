"""The report of one assessment."""

from collections.abc import Mapping, Sequence
from datetime import date

import pandas as pd

from rockburst.assessment.assessor import Assessor
from rockburst.assessment.cross_section import CrossSection, grade_ladder
from rockburst.assessment.explain import explain
from rockburst.assessment.setup import Site
from rockburst.grades import WEAK_GROUND, grade_name
from rockburst.indicators import INDICATORS, MEASUREMENTS
from rockburst.language import tr
from rockburst.mechanics.opening import Opening
from rockburst.models.distribution import adopt_grade, risk_score
from rockburst.notes import Note
from rockburst.presenting.documents.cross_sections import cross_section_blocks
from rockburst.presenting.documents.document import (
    Answer,
    Bullets,
    Chapter,
    Document,
    Paragraph,
    Reasons,
    Table,
    facts_table,
    model_facts,
)
from rockburst.presenting.sentences import say_all
from rockburst.presenting.tables import case_table, criteria_table, nearest_table
from rockburst.presenting.words import limits, read_out
from rockburst.workspace.versions import current_versions


def before_and_after(assessor: Assessor, assessment: pd.Series) -> str:
    """What site calibration did to one answer."""
    general = assessor.general_probabilities(assessment[list(INDICATORS)].astype(float).to_frame().T)
    return tr(
        "Before calibration this case is {before} (R = {risk_before:.2f}); after it, {after} (R = {risk_after:.2f}).",
        before=grade_name(adopt_grade(general, assessor.entry.caution).item()),
        risk_before=risk_score(general).item(),
        after=grade_name(assessment.grade),
        risk_after=assessment.risk_score,
    )


def observations_table(site: Site) -> pd.DataFrame:
    return case_table(site.cases, ["case_id", "grade", *MEASUREMENTS, "scf"], 2)


def _reasons(assessor: Assessor, assessment: pd.Series, accuracy: Sequence[Note]) -> list[Chapter]:
    indicators, setup = assessment[list(INDICATORS)].astype(float), assessor.setup
    explanation, nearest = explain(assessor, indicators), assessor.neighbourhood.nearest(indicators.to_frame().T)
    chapters = [
        Chapter(tr("Why"), [Paragraph(read_out(explanation, "risk_score")), Reasons(explanation)]),
        Chapter(tr("Classical criteria"), [Table(criteria_table(indicators))]),
        Chapter(tr("Nearest real cases"), [Table(nearest_table(nearest))]),
    ]
    if setup.site:
        effect = Paragraph(before_and_after(assessor, assessment))
        chapters.append(Chapter(tr("Site calibration"), [effect, Table(observations_table(setup.site))]))
    facts = model_facts(setup, assessor.entry.caution, accuracy, current_versions())
    return [*chapters, Chapter(tr("Basis"), [Table(facts_table(facts))])]


def case_report(
    assessor: Assessor,
    assessment: pd.Series,
    more_inputs: Mapping[str, str],
    accuracy: Sequence[Note],
    opening: Opening | None = None,
) -> Document:
    """`more_inputs` are listed after the indicators, each under its title. An `opening` is drawn."""
    inputs = {
        tr("{name}, {symbol}", name=indicator.name, symbol=indicator.symbol): tr("not given")
        if pd.isna(assessment[key])
        else indicator.quote(assessment[key])
        for key, indicator in INDICATORS.items()
    }
    chapters = [
        Chapter(
            tr("Answer"), [Answer(assessment, assessor.entry.caution), Paragraph(say_all(assessment.notes), "warning")]
        ),
        Chapter(tr("Inputs and assumptions"), [Table(facts_table({**inputs, **more_inputs}))]),
    ]
    if opening and assessment.grade != WEAK_GROUND:
        section = CrossSection(opening, assessment, grade_ladder(assessor, assessment, None))
        chapters.append(
            Chapter(tr("Cross-section"), cross_section_blocks([(tr("The opening in cross-section"), section)]))
        )
    if assessment.grade != WEAK_GROUND:
        chapters += _reasons(assessor, assessment, accuracy)
    chapters.append(Chapter(tr("Limits"), [Bullets(limits())]))
    return Document(tr("Rockburst assessment"), tr("one case"), date.today().isoformat(), chapters)
