"""A zoning as a workbook, with every row."""

import pandas as pd

from rockburst.language import Phrase, paragraph, tr
from rockburst.presenting import criteria, survey
from rockburst.presenting import zoning_tables as tables
from rockburst.presenting.documents.document import facts_table
from rockburst.presenting.documents.spreadsheets import xlsx_bytes
from rockburst.presenting.documents.zoning_parts import basis_facts, title_entries, variations_of
from rockburst.presenting.mine_tables import level_table
from rockburst.presenting.words import limits
from rockburst.presenting.zoning_facts import assumption_facts
from rockburst.presenting.zoning_findings import headline, warnings_of
from rockburst.reading.ground.source import Source
from rockburst.reading.ground.tables import KINDS, Investigation
from rockburst.reading.sheets.sheet import Sheet
from rockburst.zoning.issued import IssuedZoning
from rockburst.zoning.zoning import MineZoning, TunnelZoning, Zoning

_INPUT_SHEETS = {
    "profile": Phrase("Input, profile", "worksheet"),
    "geology": Phrase("Input, geology", "worksheet"),
    "stresses": Phrase("Input, stresses", "worksheet"),
    "rocks": Phrase("Input, rocks", "worksheet"),
    "observations": Phrase("Input, observations", "worksheet"),
}


def zoning_workbook(issued: IssuedZoning) -> bytes:
    """Every row, as xlsx."""
    zoning, variations = issued.zoning, variations_of(issued)
    facts = (
        {tr("Name"): issued.name}
        | {label: entry for row in title_entries(issued) for label, entry in row.items()}
        | ({tr("Revision note"): issued.revision_note} if issued.revision_note else {})
        | {tr("Zoned on"): issued.date}
        | {tr("Result"): paragraph(headline(zoning), *warnings_of(zoning))}
        | assumption_facts(zoning)
        | basis_facts(issued)
        | _criterion_facts(zoning)
        | {part.title: part.sentence for part in variations if part.sentence}
    )
    sheets = {Phrase("Summary", "worksheet"): tables.totals_table(zoning)}
    if isinstance(zoning, TunnelZoning):
        sheets |= {
            Phrase("Zones", "worksheet"): tables.zone_table(zoning),
            Phrase("Gaps and overlaps", "worksheet"): tables.irregular_table(zoning),
        }
        optional = {
            Phrase("Lines", "worksheet"): tables.line_table(zoning),
            Phrase("Stress fits", "worksheet"): survey.fit_table(zoning),
        }
        sheets |= {name: table for name, table in optional.items() if len(table)}
    if survey.has_specimens(zoning):
        sheets[Phrase("Rock properties", "worksheet")] = survey.specimen_table(zoning)
    if issued.sensitivity and len(turned := issued.sensitivity.by_azimuth):
        sheets[Phrase("By azimuth", "worksheet")] = survey.azimuth_table(turned, zoning.unit)
    if isinstance(zoning, MineZoning) and len(by_level := level_table(zoning)):
        sheets[Phrase("Levels", "worksheet")] = by_level
    sheets |= {
        **_criterion_sheets(zoning),
        Phrase("Sections", "worksheet"): tables.section_table(zoning),
    }
    named = {str(name): table for name, table in sheets.items()}
    named |= {
        **{part.title: part.rows for part in variations if len(part.rows)},
        str(Phrase("Basis", "worksheet")): facts_table(facts),
        str(Phrase("Limits", "worksheet")): pd.DataFrame({str(Phrase("Limits", "of the method")): limits()}),
    }
    return xlsx_bytes(
        named | {name: sheet.table.astype(object) for name, sheet in _input_sheets(zoning.source).items()}
    )


def _input_sheets(source: Source | Investigation) -> dict[str, Sheet]:
    if isinstance(source, Source):
        given = {Phrase("Input", "worksheet"): source.sheet, Phrase("Rock table", "worksheet"): source.rocks}
        return {str(name): sheet for name, sheet in given.items() if sheet}
    return {
        str(_INPUT_SHEETS[kind]) + (f" {number}" if number > 1 else ""): table.sheet
        for kind in KINDS
        for number, table in enumerate(source.of(kind), start=1)
    }


def _criterion_facts(zoning: Zoning) -> dict[str, str]:
    facts = {tr("Criteria side by side"): paragraph(criteria.disagreement_finding(zoning), criteria.AGREEMENT_METHOD)}
    if criterion := zoning.assumptions.governing.criterion:
        name, source = criteria.criterion_name(criterion), criteria.criterion_source(criterion)
        facts[tr("Criterion")] = tr("{criterion}. {source}", criterion=name, source=source)
    return facts


def _criterion_sheets(zoning: Zoning) -> dict[Phrase, pd.DataFrame]:
    sheets = {Phrase("Criteria side by side", "worksheet"): criteria.agreement_table(zoning)}
    if criterion := zoning.assumptions.governing.criterion:
        classes = criteria.class_table(zoning, criterion)
        sheets[Phrase("Criterion classes", "worksheet")] = classes.assign(
            **{tr("Criterion"): criteria.criterion_name(criterion)}
        )
        sheets[Phrase("Disagreements", "worksheet")] = criteria.disagreements(zoning)
    return {name: table for name, table in sheets.items() if len(table)}
