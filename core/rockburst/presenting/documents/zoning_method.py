"""The method of a zoning's report, and its references: only the steps that this zoning took."""

import pandas as pd

from rockburst.assessment.setup import ModelSetup
from rockburst.grades import GRADES, grade_title
from rockburst.language import Phrase, paragraph, tr, tr_count
from rockburst.mechanics.criteria import CRITERIA, IN_SITU_INDEX, Criterion
from rockburst.mechanics.failure import DATA_END, ONSET
from rockburst.mechanics.governing import in_words
from rockburst.models.catalogue import DEFAULT_MODEL
from rockburst.presenting import criteria
from rockburst.presenting.documents.document import Block, Bullets, Chapter, Paragraph, Table, facts_table, titled
from rockburst.presenting.documents.zoning_parts import basis_facts
from rockburst.presenting.words import amount, describe_rule
from rockburst.reading.ground.tables import Investigation
from rockburst.zoning.issued import IssuedZoning
from rockburst.zoning.pieces import STEP_M
from rockburst.zoning.zoning import TunnelZoning, Zoning

_STRESS_SOURCES = {
    "given": Phrase("from the table, as given: {rows}"),
    "ratio": Phrase("from the given σθ/σc: {rows}"),
    "modelled": Phrase(
        "from a numerical model's major principal compression, which is σθ only at the wall, in an elastic run: {rows}"
    ),
    "measured": Phrase("from the row's own σH and σh: {rows}"),
    "fitted": Phrase("from σH and σh as fitted to the stress tests: {rows}"),
    "depth": Phrase("from σv and k: {rows}"),
}
_DONG = "Dong, Li and Peng (2013). Trans. Nonferrous Met. Soc. China 23, 472-477."
_WANG_YU = "Wang Yu et al. (2013). J. Jilin Univ., Earth Science 43(6)."
_MARTIN = (
    "Martin, C. D., Kaiser, P. K. and McCreath, D. R. (1999). Hoek-Brown parameters for predicting the depth of "
    "brittle failure around tunnels. Canadian Geotechnical Journal 36, 136-151."
)
_TABULATED_IN = {"russenes": _DONG, "wang": _DONG, "tao": _DONG, "brittleness": _WANG_YU, "energy-index": _WANG_YU}


def _formula(lead: str, formula: str) -> list[Block]:
    return [Paragraph(lead), Paragraph(formula, "formula")]


def _rows(zoning: Zoning, count: int) -> str:
    if isinstance(zoning, TunnelZoning):
        return tr_count("{count:,} section", "{count:,} sections", count)
    return amount(count, zoning.unit)


def _stress_blocks(zoning: Zoning) -> list[Block]:
    sections = zoning.sections
    used = sections.stress_source[sections.sigma_theta.notna() | sections.scf.notna()].value_counts()
    ways = [way.format(rows=_rows(zoning, used[key])) for key, way in _STRESS_SOURCES.items() if key in used]
    if not ways:
        return []
    blocks: list[Block] = [
        Paragraph(tr("σθ is the greatest stress along the wall of the opening. It comes:")),
        Bullets(ways),
    ]
    if sections.unit_weight.notna().any():
        blocks += _formula(
            tr("Unless it is given, the vertical stress is that of a cover H of unit weight γ:"), "σv = γ H"
        )
    if "depth" in used:
        blocks += _formula(tr("With k, the horizontal stress across the opening is:"), "σn = k σv")
    if "fitted" in used:
        blocks.append(
            Paragraph(
                tr(
                    "The major and minor horizontal stresses, σH and σh, are each fitted against depth, as set out "
                    "above. A negative stress counts as zero. Terrain enters only through the cover, so the stress "
                    "under a valley or a steep flank is not modelled."
                )
            )
        )
    if "fitted" in used or "measured" in used:
        lead = tr("With an angle α between σH and the axis, the horizontal stress across the opening is:")
        blocks += _formula(lead, "σn = σH sin²α + σh cos²α")
    return blocks + _opening_blocks(sections["shape"][sections.peak_at.notna()].fillna("circle"))


def _opening_blocks(shapes: pd.Series) -> list[Block]:
    blocks = []
    if (shapes == "circle").any():
        lead = tr("Round a circle, Kirsch's elastic solution has its peak at the wall or the crown:")
        blocks += _formula(lead, "σθ = max(3σv − σn, 3σn − σv)")
    if (shapes != "circle").any():
        lead = tr(
            "A shape other than a circle is solved as a deep opening in plane elastic rock, for a unit σv and a unit "
            "σn. The working gives the two factors, fv and fn, at the peak:"
        )
        blocks += _formula(lead, "σθ = fv σv + fn σn")
    if (shapes == "ellipse").any():
        blocks.append(Paragraph(tr("An ellipse's factors are from Inglis's closed form.")))
    if not shapes.isin(["circle", "ellipse"]).all():
        blocks.append(
            Paragraph(
                tr(
                    "Where there is no closed form, the factors come from boundary elements. A sharp corner's elastic "
                    "stress is infinite, so σθ is the greatest of the stress at the crown, the walls and the floor, "
                    "and the mean over any twentieth of the perimeter. That definition is the Workbench's own."
                )
            )
        )
    return blocks


def _model_sentences(setup: ModelSetup) -> list[str]:
    said = [
        tr(
            "The model is fitted to case histories, and gives the probability of each grade. Its inputs are drawn from "
            "σθ, the compressive strength σc, the tensile strength σt, the elastic energy index Wet, and their ratios."
        )
    ]
    if setup.recipe.model == DEFAULT_MODEL:
        said.append(
            tr(
                "It averages a proportional-odds logit, boosted trees and, where it has σθ/σc and Wet, a prior from "
                "the classical criteria. Limits of the Workbench's own keep it low under a very low stress, and high "
                "where strong rock is overstressed."
            )
        )
    if setup.site:
        said.append(tr("Its probabilities are then calibrated to the grades observed at the site."))
    return said


def _model_blocks(issued: IssuedZoning) -> list[Block]:
    zoning, blocks = issued.zoning, list[Block]()
    if zoning.sections.risk_score.notna().any():
        blocks.append(Paragraph(paragraph(*_model_sentences(zoning.setup))))
        lead = tr("The model's grade is {rule}. Its risk score, from 0 to 3, is:", rule=describe_rule(zoning.caution))
        blocks += _formula(lead, tr("R = P(light) + 2 P(moderate) + 3 P(strong)"))
    elif (zoning.sections.model_grade >= 0).any():
        blocks.append(Paragraph(tr("The model gives a grade only, with no probabilities.")))
    elif isinstance(zoning, TunnelZoning):
        blocks.append(Paragraph(tr("The model grades no section here.")))
    else:
        blocks.append(Paragraph(tr("The model grades no point here.")))
    facts = {item: text for item, text in basis_facts(issued).items() if text} | {tr("Zoned on"): issued.date}
    return [*blocks, Table(facts_table(facts), tr("The model and its basis"))]


def _conditions(criterion: Criterion) -> list[str]:
    return [f"{sign} {limit:g}" for sign, limit in criterion.steps]


def _rule_blocks(zoning: Zoning) -> list[Block]:
    governing = zoning.assumptions.governing
    said = [criteria.rule_sentence(governing)]
    if governing.adopted_criterion and governing.rule == "higher":
        said.append(tr("Where one gives none and the other no grade at all, the ground is not assessed."))
    if zoning.totals["weak_ground"]:
        said.append(tr("Weak ground, as the assumptions define it, is screened out first and gets no grade."))
    if (zoning.sections.override_reason != "").any():
        said.append(tr("An override comes before that rule."))
    blocks: list[Block] = [Paragraph(paragraph(*said))]
    if not (criterion := governing.criterion):
        return blocks
    name = criteria.criterion_name(criterion)
    source = criteria.criterion_source(criterion)
    about = tr("{criterion} reads {index}. Source: {source}", criterion=name, index=criterion.index, source=source)
    if criterion.key == IN_SITU_INDEX:
        in_situ = tr(
            "σ1 is the major stress in situ: as given, or else the greater of the vertical and the horizontal stress."
        )
        about = paragraph(about, in_situ)
    classes = criteria.class_table(zoning, criterion)
    classes.insert(2, tr("Reached at"), ["", *_conditions(criterion)])
    caption = tr("The classes of {criterion}, and what it alone puts in each", criterion=name)
    return [*blocks, Paragraph(about), Table(classes, caption)]


def _failure_blocks(zoning: Zoning) -> list[Block]:
    if zoning.sections.failure_depth_m.isna().all():
        return []
    lead = tr("After Martin, Kaiser and McCreath (1999), massive, brittle rock spalls to a depth of Rf − a, where:")
    return [
        *_formula(lead, "Rf / a = 0.49 + 1.25 σmax / σc ± 0.1"),
        Paragraph(
            tr(
                "Here a is the radius of the circle of equal area, and σmax is a circle's peak stress; a σθ that is "
                "not worked out from the in-situ stress stands in for it. Failure starts at σmax/σc ≈ {onset:g}, and "
                "above {end:g} the line is extrapolated. It is taken from others' transcriptions: its band and the end "
                "of its data have not been checked against the paper.",
                onset=ONSET,
                end=DATA_END,
            )
        ),
    ]


def _zone_sentences(zoning: Zoning) -> list[str]:
    if not isinstance(zoning, TunnelZoning):
        return [tr("Each point is graded by itself. Points are counted, and no length or volume is claimed.")]
    if isinstance(zoning.source, Investigation):
        said = [
            tr(
                "The tunnel is cut at every station and boundary, and every {step:g} m along any profile. "
                "Each piece is graded at its more stressed end. Neighbours of the same ground and grade "
                "are merged into one section, which shows the values of its worst piece.",
                step=STEP_M,
            )
        ]
    else:
        said = [tr("Each row of the sheet is one section.")]
    said.append(tr("Neighbouring sections of the same adopted grade make one zone."))
    if len(zoning.irregular):
        said.append(tr("A gap is not assessed, and an overlap counts once, at the higher grade."))
    if shortest := zoning.assumptions.min_zone_m:
        said.append(
            tr(
                "A zone shorter than {shortest:g} m is raised to the grade of its next higher neighbour, if it has "
                "one. None is lowered.",
                shortest=shortest,
            )
        )
    return said


def method_chapter(issued: IssuedZoning) -> Chapter:
    """From the stress to the zones, with each formula that was used."""
    zoning = issued.zoning
    return Chapter(
        str(Phrase("Method", "chapter")),
        [
            *titled(tr("Stress at the wall"), _stress_blocks(zoning)),
            *titled(tr("The model"), _model_blocks(issued)),
            *titled(tr("The adopted grade"), _rule_blocks(zoning)),
            *titled(tr("Depth of failure"), _failure_blocks(zoning)),
            *titled(
                tr("Sections and zones") if isinstance(zoning, TunnelZoning) else str(Phrase("Points", "of a mine")),
                [Paragraph(paragraph(*_zone_sentences(zoning)))],
            ),
        ],
    )


def _classical(zoning: Zoning) -> dict[str, Criterion]:
    """Those that grade something here."""
    return {name: criterion for name, criterion in CRITERIA.items() if (zoning.sections[name] >= 0).any()}


def classical_table(zoning: Zoning) -> pd.DataFrame:
    """The limits and the source of each classical criterion that grades something here."""
    return pd.DataFrame(
        [
            (in_words(criterion).title, criterion.index, *_conditions(criterion), criteria.criterion_source(criterion))
            for criterion in _classical(zoning).values()
        ],
        columns=[tr("Criterion"), tr("Index"), *map(grade_title, range(1, len(GRADES))), tr("Source")],
    )


def references_chapter(zoning: Zoning) -> Chapter:
    """The sources of the formulas and the tables that this zoning used."""
    own, sections = zoning.assumptions.governing.criterion, zoning.sections
    names = [name for name, criterion in CRITERIA.items() if name in _classical(zoning) or criterion == own]
    cited = {
        tr("{reference} The original publications that it tabulates were not seen.", reference=_TABULATED_IN[name])
        for name in names
    }
    if sections.failure_depth_m.notna().any():
        cited.add(tr("{reference} As others have transcribed it.", reference=_MARTIN))
    if own and own.citation and own not in CRITERIA.values():
        cited.add(
            tr(
                "{criterion}: {citation}.",
                criterion=criteria.criterion_name(own),
                citation=in_words(own).citation.rstrip(".。"),
            )
        )
    return Chapter(tr("References"), [Paragraph(text, "reference") for text in sorted(cited)])
