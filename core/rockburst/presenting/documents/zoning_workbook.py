"""A zoning as a workbook, with every row."""

import pandas as pd

from rockburst.presenting import criteria, survey
from rockburst.presenting import zoning_tables as tables
from rockburst.presenting.documents.document import facts_table
from rockburst.presenting.documents.spreadsheets import xlsx_bytes
from rockburst.presenting.documents.zoning_parts import basis_facts, title_entries, variations_of
from rockburst.presenting.mine_tables import level_table
from rockburst.presenting.words import limits
from rockburst.presenting.zoning_facts import assumption_facts
from rockburst.presenting.zoning_findings import headline, warnings_of
from rockburst.reading.sheet import Sheet
from rockburst.reading.source import Source
from rockburst.reading.tables import KINDS, Investigation
from rockburst.zoning.issued import IssuedZoning
from rockburst.zoning.zoning import MineZoning, TunnelZoning, Zoning


def zoning_workbook(issued: IssuedZoning) -> bytes:
    """Every row, as xlsx."""
    zoning, variations = issued.zoning, variations_of(issued)
    facts = (
        {"Name": issued.name}
        | {label: entry for row in title_entries(issued) for label, entry in row.items()}
        | ({"Revision note": issued.revision_note} if issued.revision_note else {})
        | {"Zoned on": issued.date}
        | {"Result": " ".join([headline(zoning), *warnings_of(zoning)])}
        | assumption_facts(zoning)
        | basis_facts(issued)
        | _criterion_facts(zoning)
        | {part.title: part.sentence for part in variations if part.sentence}
    )
    sheets = {"Summary": tables.totals_table(zoning)}
    if isinstance(zoning, TunnelZoning):
        sheets |= {"Zones": tables.zone_table(zoning), "Gaps and overlaps": tables.irregular_table(zoning)}
        optional = {"Lines": tables.line_table(zoning), "Stress fits": survey.fit_table(zoning)}
        sheets |= {name: table for name, table in optional.items() if len(table)}
    if survey.has_specimens(zoning):
        sheets["Rock properties"] = survey.specimen_table(zoning)
    if issued.sensitivity and len(turned := issued.sensitivity.by_azimuth):
        sheets["By azimuth"] = survey.azimuth_table(turned, zoning.unit)
    if isinstance(zoning, MineZoning) and len(by_level := level_table(zoning)):
        sheets["Levels"] = by_level
    sheets |= {
        **_criterion_sheets(zoning),
        "Sections": tables.section_table(zoning),
        **{part.title: part.rows for part in variations if len(part.rows)},
        "Basis": facts_table(facts),
        "Limits": pd.DataFrame({"Limits": limits()}),
    }
    return xlsx_bytes(
        sheets | {name: sheet.table.astype(object) for name, sheet in _input_sheets(zoning.source).items()}
    )


def _input_sheets(source: Source | Investigation) -> dict[str, Sheet]:
    if isinstance(source, Source):
        return {name: sheet for name, sheet in (("Input", source.sheet), ("Rock table", source.rocks)) if sheet}
    return {
        f"Input, {kind}" + (f" {number}" if number > 1 else ""): table.sheet
        for kind in KINDS
        for number, table in enumerate(source.of(kind), start=1)
    }


def _criterion_facts(zoning: Zoning) -> dict[str, str]:
    facts = {"Criteria side by side": f"{criteria.disagreement_finding(zoning)} {criteria.AGREEMENT_METHOD}".strip()}
    if criterion := zoning.assumptions.governing.criterion:
        facts["Criterion"] = f"{criteria.criterion_name(criterion)}. {criteria.criterion_source(criterion)}"
    return facts


def _criterion_sheets(zoning: Zoning) -> dict[str, pd.DataFrame]:
    sheets = {"Criteria side by side": criteria.agreement_table(zoning)}
    if criterion := zoning.assumptions.governing.criterion:
        classes = criteria.class_table(zoning, criterion)
        sheets["Criterion classes"] = classes.assign(Criterion=criteria.criterion_name(criterion))
        sheets["Disagreements"] = criteria.disagreements(zoning)
    return {name: table for name, table in sheets.items() if len(table)}
