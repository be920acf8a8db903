"""A zoning as the chapter of a design report."""

from dataclasses import replace

import pandas as pd

from rockburst.chainage import worded_place
from rockburst.grades import grade_name
from rockburst.indicators import MEASUREMENTS
from rockburst.language import Phrase, paragraph, tr, tr_count
from rockburst.mechanics.criteria import IN_SITU_INDEX
from rockburst.mechanics.governing import in_words
from rockburst.presenting import criteria, survey
from rockburst.presenting import zoning_tables as tables
from rockburst.presenting.charts.stress import azimuth_chart
from rockburst.presenting.documents.cross_sections import cross_section_blocks
from rockburst.presenting.documents.document import (
    MAX_TABLE_ROWS,
    Block,
    Bullets,
    Chapter,
    Document,
    Figure,
    Paragraph,
    Table,
    titled,
)
from rockburst.presenting.documents.zoning_inputs import data_chapter
from rockburst.presenting.documents.zoning_method import classical_table, method_chapter, references_chapter
from rockburst.presenting.documents.zoning_parts import title_entries, variations_of
from rockburst.presenting.documents.zoning_places import places_chapter
from rockburst.presenting.words import PRELIMINARY, amount, limits
from rockburst.presenting.zoning_findings import headline, warnings_of
from rockburst.zoning.issued import IssuedZoning
from rockburst.zoning.zoning import TunnelZoning, Zoning

_LONGEST_FOOTER_NAME = 50


def _scope(zoning: Zoning) -> str:
    whole = amount(zoning.whole, zoning.unit)
    if not isinstance(zoning, TunnelZoning):
        return tr("This zoning for rockburst covers {whole}.", whole=whole)
    zones = tr_count("{count:,} zone", "{count:,} zones", len(zoning.zones))
    if (lines := zoning.zones.line.nunique()) > 1:
        return tr(
            "This zoning for rockburst covers {whole} of tunnel on {lines:,} lines, in {zones}.",
            whole=whole,
            lines=lines,
            zones=zones,
        )
    return tr("This zoning for rockburst covers {whole} of tunnel, in {zones}.", whole=whole, zones=zones)


def _worst_zone(zoning: Zoning) -> str:
    if not isinstance(zoning, TunnelZoning) or (grade := zoning.zones.grade.max()) <= 0:
        return ""
    zones = zoning.zones[zoning.zones.grade == grade]
    longest = zones.loc[zones.length_m.idxmax()]
    stretch = worded_place(zoning.stationing.stretch(longest.line, longest.start_m, longest.end_m))
    values = {"grade": grade_name(grade), "stretch": stretch, "length": amount(longest.length_m, "m")}
    if len(zones) == 1:
        return tr("The highest grade adopted is {grade}, from {stretch} ({length}).", **values)
    return tr(
        "The highest grade adopted is {grade}, in {count:,} zones, of which the longest is {stretch} ({length}).",
        count=len(zones),
        **values,
    )


def _worst_class(zoning: Zoning) -> str:
    """A table may have a class beyond our strong, which the four totals would hide."""
    criterion = zoning.assumptions.governing.adopted_criterion
    if criterion is None or not any(zoning.class_totals):
        return ""
    worst = max(position for position, total in enumerate(zoning.class_totals) if total)
    extent = amount(zoning.class_totals[worst], zoning.unit)
    label = in_words(criterion).classes[worst][0]
    return tr("The most severe class that the criterion gives is {label}, for {extent}.", label=label, extent=extent)


def _result_chapter(zoning: Zoning) -> Chapter:
    sentences = [
        _scope(zoning),
        headline(zoning),
        _worst_zone(zoning),
        _worst_class(zoning),
        criteria.disagreement_finding(zoning),
    ]
    return Chapter(
        str(Phrase("Result", "chapter")),
        [
            Paragraph(paragraph(*sentences), "lead"),
            Paragraph(str(PRELIMINARY)),
            *(Paragraph(text, "warning") for text in warnings_of(zoning)),
            Table(tables.totals_table(zoning), tr("Totals by adopted grade")),
        ],
    )


def _cross_section_caption(section: pd.Series) -> str:
    caption = tr(
        "{place}: by the model, the most severe in this opening of those whose σθ was worked out",
        place=worded_place(section.label),
    )
    if section.grade == section.model_grade:
        return caption
    return tr(
        "{caption}. It shows the model's grade, and the adopted one is {grade}",
        caption=caption,
        grade=grade_name(section.grade),
    )


def _cross_section_chapter(issued: IssuedZoning) -> Chapter:
    captions = [_cross_section_caption(issued.zoning.sections.loc[row]) for row in issued.ladders]
    return Chapter(
        str(Phrase("Cross-sections", "chapter")),
        cross_section_blocks(list(zip(captions, issued.cross_sections, strict=True))),
    )


def _criteria_chapter(zoning: Zoning) -> Chapter:
    agreement, criterion = criteria.agreement_table(zoning), zoning.assumptions.governing.criterion
    said = [criteria.disagreement_finding(zoning), criteria.AGREEMENT_METHOD if len(agreement) else ""]
    blocks: list[Block] = [
        Paragraph(paragraph(*said)),
        Table(agreement, tr("What the model and each criterion give, and how far each departs from the adopted grade")),
        Table(classical_table(zoning), tr("The limits of the classical criteria")),
    ]
    if criterion:
        caption = tr("Where the model and {criterion} disagree", criterion=criteria.criterion_name(criterion))
        blocks.append(Table(criteria.disagreements(zoning), caption))
    return Chapter(tr("Criteria side by side"), blocks)


def _section_table(zoning: Zoning, keys: list[str], digits: int = 2) -> pd.DataFrame:
    """Without the columns that are blank throughout."""
    table = tables.section_table(zoning, ["label", *keys], digits)
    return table.loc[:, (table.notna() & (table != "")).any()]


def _naming_criterion(zoning: Zoning, caption: str) -> str:
    criterion = zoning.assumptions.governing.criterion
    if criterion is None:
        return caption
    return tr("{caption}. The criterion is {criterion}", caption=caption, criterion=criteria.criterion_name(criterion))


def _override_chapter(zoning: Zoning) -> Chapter:
    is_overridden = (zoning.sections.override_reason != "").to_numpy()
    if not is_overridden.any():
        return Chapter(tr("Overrides"), [Paragraph(tr("No grade is overridden."))])
    rows = _section_table(zoning, ["model_grade", "criterion_grade", "grade", "override_reason"])[is_overridden]
    return Chapter(
        tr("Overrides"), [Table(rows, _naming_criterion(zoning, tr("Grades that the engineer has set, and why")))]
    )


def _sensitivity_chapter(issued: IssuedZoning) -> Chapter:
    zoning, blocks = issued.zoning, []
    for part in variations_of(issued):
        blocks += titled(part.title, [Paragraph(part.sentence), Table(part.rows, part.caption)])
    if issued.sensitivity and len(turned := issued.sensitivity.by_azimuth):
        said = Paragraph(paragraph(survey.azimuth_finding(turned, zoning.unit), survey.AZIMUTH_METHOD))
        chart = azimuth_chart(turned, zoning.unit, zoning.assumptions.azimuth)
        blocks += titled(
            tr("Which way to drive"), [said, Figure(chart, tr("The higher grades against the tunnel's azimuth"))]
        )
    return Chapter(
        str(Phrase("Sensitivity", "chapter")),
        blocks or [Paragraph(tr("No study of sensitivity is included in this report."))],
    )


def _with_notes_of_printed_rows(zoning: Zoning) -> Zoning:
    """A long table is cut short, and wording the notes of the rest would take longer than all the report."""
    sections = zoning.sections
    unprinted = [()] * (len(sections) - MAX_TABLE_ROWS)
    kept = {key: [*sections[key].iloc[:MAX_TABLE_ROWS], *unprinted] for key in ("working", "notes")}
    return replace(zoning, sections=sections.assign(**kept))


def _appendices(zoning: Zoning) -> list[Chapter]:
    is_tunnel = isinstance(zoning, TunnelZoning)
    criterion = zoning.assumptions.governing.criterion
    in_situ = ["sigma_1"] if criterion and criterion.key == IN_SITU_INDEX else []
    values = _section_table(zoning, ["lithology", "depth_m", *in_situ, *MEASUREMENTS, "scf", "failure_depth_m"])
    by_model = ["risk_score", "p_moderate_or_above", "model_grade"]
    grades = _section_table(zoning, [*by_model, "criterion_index", "criterion_class", "grade", "observed"], 3)
    working = _section_table(_with_notes_of_printed_rows(zoning), ["working", "notes"])
    return [
        Chapter(
            tr("Sections, at their governing values") if is_tunnel else tr("Points, at their governing values"),
            [
                Table(values, tr("Ground and stress")),
                Table(grades, _naming_criterion(zoning, str(Phrase("Grades", "caption")))),
            ],
            is_appendix=True,
        ),
        Chapter(
            tr("Working and notes"), [Table(working, tr("The steps to each σθ, with any notes"))], is_appendix=True
        ),
    ]


def _footer(issued: IssuedZoning) -> str:
    block = issued.title_block
    parts = [block.number or issued.name, block.revision and tr("Revision {revision}", revision=block.revision)]
    return " · ".join(
        part if len(part) <= _LONGEST_FOOTER_NAME else f"{part[:_LONGEST_FOOTER_NAME]}…" for part in parts if part
    )


def zoning_report(issued: IssuedZoning) -> Document:
    """The report that `as_html` and `as_docx` both render."""
    zoning, note = issued.zoning, issued.revision_note
    chapters = [
        _result_chapter(zoning),
        data_chapter(zoning),
        method_chapter(issued),
        places_chapter(zoning),
        _cross_section_chapter(issued),
        _criteria_chapter(zoning),
        _override_chapter(zoning),
        _sensitivity_chapter(issued),
        Chapter(str(Phrase("Limits", "of the method")), [Bullets(limits())]),
        references_chapter(zoning),
        *_appendices(zoning),
    ]
    return Document(
        issued.name,
        tr("preliminary zoning"),
        issued.title_block.date or issued.date,
        chapters,
        title_entries(issued),
        remark=note and tr("Revision note: {note}", note=note),
        footer=_footer(issued),
    )
