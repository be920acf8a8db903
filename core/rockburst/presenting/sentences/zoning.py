"""Sentences about a zoning."""

SENTENCES = {
    "assumption.k": "k must lie between {least:g} and {greatest:g}, not {value:g}.",
    "assumption.unit_weight": "The unit weight must lie between {least:g} and {greatest:g} kN/m³, not {value:g}.",
    "assumption.caution": "The caution must lie between {least:g} and {greatest:g}, not {value:g}.",
    "assumption.min_zone_m": "The shortest zone must lie between {least:g} and {greatest:,g} m, not {value:g}.",
    "stress.needs_k": "σθ must be worked out from depth in {count:,} of the rows (first in row {row}). That needs k, "
    "the ratio of horizontal to vertical stress, which has no safe default. What is k?",
    "stress.none": "The row gives neither σθ nor a depth.",
    "stress.incomplete": "Measured stresses need σH, σh and their angle to the axis, all three.",
    "stress.huge": "σθ works out above {limit:,.0f} MPa: check the depth's unit and k.",
    "stress.below_in_situ": "σθ is below the row's own σ1, so it is probably too low.",
    "zoning.no_strength": "σc is needed, in the row or in a rock table.",
    "zoning.nothing_placed": "No row could be placed. Row {row}: {why:sentences}",
    "zoning.no_line": "Name one of the lines: {lines:quoted_or}.",
    "override.incomplete": "An override needs a grade and a reason.",
    "override.no_row": "There is no placed row {row} to override.",
    "override.lapsed": "The override of {place} no longer applies: its row has gone. Its reason was: {reason}",
    "override.outvoted": "The override of {place} to {grade:grade} is outvoted: some or all of that stretch counts as "
    "{counted:grade}, by an overlap or the shortest zone.",
    "observation.left_out": "The observation in row {row} is left out. {why:sentences}",
    "observation.too_wide": "Its ranges are too wide to say under what stress it was observed.",
    "scenario.as_zoned": "As zoned",
    "scenario.named": "{name} ({changes:list})",
    "scenario.k": "k = {k:g}",
    "scenario.stress": "stress × {factor:g}",
    "scenario.strength": "strength × {factor:g}",
    "scenario.no_change": "no change",
    "scenario.needs_answer": "Scenarios read the sheet afresh, which raises a question. {question} Press Edit above "
    "to answer it.",
    "scenario.another_k": "Another k",
    "scenario.more_stress": "More stress",
    "scenario.weaker_rock": "Weaker rock",
    "scenario.before_calibration": "Before calibration",
    "scenario.after_calibration": "After calibration",
    "scatter.progress": "Drawing {draws:,} versions of the ground",
}
