"""Sentences about the diagnosis of a case table."""

from collections.abc import Callable
from typing import Any

from rockburst.language import Phrase

_GROUPINGS = {
    "grade": Phrase("grade", "what cases are grouped by"),
    "source": Phrase("source", "what cases are grouped by"),
    "study": Phrase("study", "what cases are grouped by"),
}
STYLES: dict[str, Callable[[Any], str]] = {"grouping": lambda column: str(_GROUPINGS[column])}
_FINDINGS = {
    "diagnosis.heading": "Diagnosis of {count:,} cases, by {group:grouping}",
    "diagnosis.grades.rarest": (
        "Of {count:,} cases, {commonest:level} is the commonest grade ({commonest_share:.0%}) and {rarest:level} is "
        "the rarest ({rarest_share:.0%}); {largest} supplies {largest_share:.0%} of them."
    ),
    "diagnosis.grades.even": (
        "Of {count:,} cases, each grade has a quarter; {largest} supplies {largest_share:.0%} of them."
    ),
    "diagnosis.grades.absent": (
        "Of {count:,} cases, {commonest:level} is the commonest grade ({commonest_share:.0%}) and there is no "
        "{absent:grades_or} case; {largest} supplies {largest_share:.0%} of them."
    ),
    "diagnosis.differences.untestable": (
        "There is only one {group:grouping}, or nothing varies, so there is nothing to compare."
    ),
    "diagnosis.differences.none": (
        "No indicator differs by {group:grouping} more than chance would give (Kruskal-Wallis, p ≥ {level})."
    ),
    "diagnosis.differences.some": (
        "{count} of {tested} indicators differ by {group:grouping} (Kruskal-Wallis, p < {level}): {indicators:symbols}."
    ),
    "diagnosis.overlap.undefined": (
        "No overlap can be measured: that needs two adjacent grades with two different values each."
    ),
    "diagnosis.overlap.one": (
        "Only {indicator:symbol} can be compared, and its densities for adjacent grades overlap by {overlap:.0%} "
        "on average."
    ),
    "diagnosis.overlap.range": (
        "{best:symbol} separates adjacent grades best, and even its densities overlap by {least:.0%} on average; "
        "those of {worst:symbol} overlap by {most:.0%}."
    ),
    "diagnosis.statistics.one_grade": "All the cases have one grade, so no trend can be seen.",
    "diagnosis.statistics.no_trend": "No indicator's median rises with every step in grade.",
    "diagnosis.statistics.rising": "The median rises with every step in grade for {indicators:symbols}.",
    "diagnosis.correlation.undefined": "Correlation needs the grade and at least two indicators to vary.",
    "diagnosis.correlation.closest": (
        "{best:symbol} follows the grade most closely (r = {best_r:.2f}), and {pair:symbols_and} are the most "
        "redundant pair (r = {pair_r:.2f})."
    ),
    "diagnosis.variance": (
        "{needed} of {total} components are needed for {enough:.0%} of the variance; they hold {held:.1%}."
    ),
    "diagnosis.projection.spread": (
        "The plane holds {held:.0%} of the variance, and the {group:grouping} accounts for {between:.0%} of the spread "
        "within it."
    ),
    "diagnosis.shift.undefined": (
        "A shift needs more than one {group:grouping} with two cases or more, so there is nothing to compare."
    ),
    "diagnosis.shift.pairs": (
        "{differing} of {pairs} pairs differ by more than chance (p < {level}); {names:list_and} differ most "
        "(MMD² = {mmd:.2f})."
    ),
    "diagnosis.ambiguity.all_neighbours": (
        "With only {count} cases, every other case is a neighbour, so ρ reflects only how common each grade is."
    ),
    "diagnosis.ambiguity.few_cases": (
        "A case's {neighbours} nearest neighbours are most of these {count} cases, so ρ says little here."
    ),
    "diagnosis.ambiguity.share": (
        "For {share:.0%} of the cases, most of the nearest neighbours have another grade (mean ρ = {mean:.2f})."
    ),
    "diagnosis.quality.clean": "No case is flagged by any check.",
    "diagnosis.quality.flagged": (
        "{count:,} of {total:,} cases are worth a second look; the check “{check}” flags the most ({most:,})."
    ),
}
_REMARKS = {
    "diagnosis.used": "Computed from {indicators:symbols} in {count:,} cases.",
    "diagnosis.left_out.cases": "Left out for a blank in {indicators:symbols}: {count:,} of the {total:,} cases.",
    "diagnosis.left_out.groups": "That includes every case of {names:quoted_and}.",
    "diagnosis.left_out.many_groups": "That includes every case of {names:list}, and of {more:,} more.",
    "diagnosis.left_out.scarce": "Not used, being blank in too many cases: {indicators:symbols}.",
    "diagnosis.left_out.constant": "Not used, being the same in every case compared: {indicators:symbols}.",
    "diagnosis.blanks.all": "No case gives {indicators:symbols}.",
    "diagnosis.blanks.some": (
        "The figures for {indicators:symbols} leave out {count:,} of the {total:,} cases, where they are blank."
    ),
    "diagnosis.respelt": (
        "Spellings that differ only in case, spacing, punctuation or a chainage count as one {group:grouping}, as "
        "they do in scoring ({others:,} merged, leaving {names:,})."
    ),
    "diagnosis.shift.largest_only": "Only the {compared} largest of {groups} groups are compared.",
    "diagnosis.shift.sampled": "Groups of more than {size} cases are compared on a random sample of {size}.",
    "diagnosis.shift.single_cases": (
        "{count} of the groups have one case, and a discrepancy needs two, so they are not compared."
    ),
    "diagnosis.quality.fewer_ratios": (
        "B1 or Wet is blank in {count:,} of the {total:,} cases, whose twins are found on σc and the ratios that "
        "they have."
    ),
    "diagnosis.quality.no_overburden": (
        "The overburden check leaves out {count:,} of the {total:,} cases, where the depth or σθ is blank."
    ),
}
_CHECKS = {
    "diagnosis.check.twins_across_groups": "Twins in more than one {group:grouping}",
    "diagnosis.check.conflicting_twins": "Twins with conflicting grades",
    "diagnosis.check.outliers": "Outliers",
    "diagnosis.check.stress_above_strength": "σθ above σc",
    "diagnosis.check.stress_below_overburden": "σθ below the overburden",
    "diagnosis.check.missing_inputs": "Missing inputs",
    "diagnosis.detail.indicators": "{indicators:symbols}",
    "diagnosis.detail.twin_group": "Twin group {number}",
    "diagnosis.detail.overburden": "Overburden {stress:.3g} MPa",
}
_ERRORS = {
    "diagnosis.too_few_cases": "This view needs at least three cases whose indicators differ.",
    "diagnosis.projection.one_indicator": "A projection needs at least two of SCF, B1 and Wet to vary.",
    "diagnosis.overlap.no_spread": (
        "The overlap of {lower:grade} and {upper:grade} needs two different values of {indicator:symbol} in each."
    ),
    "diagnosis.unknown_grouping": "Cases are grouped by {choices:quoted_or}, not by '{given}'.",
    "diagnosis.unknown_choice": "There is no '{given}' here. Choose from: {choices:list}.",
    "diagnosis.missing_columns": "This is not a case table: it lacks {columns:list}. Read the file with read_cases.",
    "diagnosis.no_cases": "There is no case to diagnose.",
    "diagnosis.unlabelled_cases": "Every case needs a source, a study and a grade from 0 to 3.",
}
SENTENCES: dict[str, str] = _FINDINGS | _REMARKS | _CHECKS | _ERRORS
