"""A zoning to hand in: a workbook and an HTML report."""

import pandas as pd

from rockburst.presenting.charts.plan import plan_map
from rockburst.presenting.charts.strip import strip_chart
from rockburst.presenting.documents import sensitivity as worded
from rockburst.presenting.documents.document import basis_facts, chart, document, facts_table, paragraph, table
from rockburst.presenting.documents.spreadsheets import xlsx_bytes
from rockburst.presenting.documents.zoning_tables import (
    assumption_facts,
    headline,
    irregular_table,
    section_table,
    totals_table,
    warnings_of,
    zone_table,
)
from rockburst.presenting.words import LIMITS
from rockburst.workspace.zonings import SavedZoning

_MAX_LINES_DRAWN = 20
_SECTION_COLUMNS = [
    "Place",
    "Lithology",
    "σθ (MPa)",
    "σc (MPa)",
    "σt (MPa)",
    "Wet",
    "R (0-3)",
    "P(≥ moderate)",
    "Model's grade",
    "Adopted grade",
]


def _basis(issued: SavedZoning) -> dict[str, str]:
    return basis_facts(issued.zoning.basis, issued.zoning.caution, issued.accuracy, issued.versions)


def _sensitivity(issued: SavedZoning) -> list[tuple[str, str, pd.DataFrame]]:
    """Title, sentence and table of each part that was asked for."""
    given, found, unit = issued.variations, issued.sensitivity, issued.zoning.unit
    if given is None or found is None:
        return []
    scatter = f"{worded.scatter_finding(found.bands, unit)} {worded.scatter_method(given.scatter, found.draws)}"
    tests = f"{worded.missing_test_finding(found.tests, unit)} {worded.TEST_METHOD}"
    return [
        ("Scenarios", worded.SCENARIO_METHOD, worded.comparison_table(found.comparison, unit)),
        ("Changes by scenario", "", worded.changes_table(found.comparison)),
        ("Scatter", scatter, worded.scatter_table(found.bands, unit)),
        ("Missing tests", tests, worded.missing_test_table(found.tests, unit)),
    ]


def zoning_workbook(issued: SavedZoning) -> bytes:
    zoning, source = issued.zoning, issued.zoning.source
    sensitivity = _sensitivity(issued)
    facts = (
        {"Name": issued.name, "Result": " ".join([headline(zoning), *warnings_of(zoning)])}
        | assumption_facts(zoning)
        | _basis(issued)
        | {title: sentence for title, sentence, _ in sensitivity if sentence}
    )
    sheets = {"Summary": totals_table(zoning)}
    if zoning.is_tunnel:
        sheets |= {"Zones": zone_table(zoning), "Gaps and overlaps": irregular_table(zoning)}
    sheets |= {
        "Sections": section_table(zoning),
        **{title: rows for title, _, rows in sensitivity if len(rows)},
        "Basis": facts_table(facts),
        "Limits": pd.DataFrame({"Limits": LIMITS}),
    }
    sheets |= {name: sheet.table for name, sheet in (("Input", source.sheet), ("Rock table", source.rocks)) if sheet}
    return xlsx_bytes(sheets)


def zoning_report(issued: SavedZoning) -> bytes:
    zoning = issued.zoning
    sections = section_table(zoning)
    observed = ["Observed grade"] * bool(zoning.sections.observed.notna().any())
    overridden = sections.loc[
        sections["Reason for override"] != "", ["Place", "Model's grade", "Adopted grade", "Reason for override"]
    ]
    chapters = [
        (
            "Result",
            [
                paragraph(headline(zoning), "lead"),
                *(paragraph(text, "warning") for text in warnings_of(zoning)),
                table(totals_table(zoning)),
            ],
        )
    ]
    if zoning.is_tunnel:
        lines = list(zoning.zones.line.unique())
        chapters += [
            (f"Along line {line}" if line else "Along the tunnel", [chart(strip_chart(zoning, line))])
            for line in lines[:_MAX_LINES_DRAWN]
        ]
        undrawn = [paragraph(f"Only the first {_MAX_LINES_DRAWN} of {len(lines)} lines are drawn.", "warning")] * (
            len(lines) > _MAX_LINES_DRAWN
        )
        chapters += [
            ("Zones", [*undrawn, table(zone_table(zoning))]),
            ("Gaps and overlaps", [table(irregular_table(zoning))] * bool(len(zoning.irregular))),
        ]
    else:
        chapters.append(("Plan, all levels", [chart(plan_map(zoning.sections))]))
    chapters += [
        ("Overrides", [table(overridden)] * bool(len(overridden))),
        *(
            (title, [paragraph(sentence)] * bool(sentence) + [table(rows)] * bool(len(rows)))
            for title, sentence, rows in _sensitivity(issued)
        ),
        ("Sections, at their governing values", [table(sections[_SECTION_COLUMNS + observed].round(2))]),
        ("Working and notes", [table(sections[["Row", "Place", "How σθ was got", "Notes"]])]),
        ("Assumptions", [table(facts_table(assumption_facts(zoning)))]),
        ("Basis", [table(facts_table(_basis(issued)))]),
    ]
    return document(issued.name, "preliminary zoning", chapters)
