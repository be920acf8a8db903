"""A zoning's results as tables and sentences."""

import pandas as pd

from rockburst.assessment.assess import FROM_RATIOS, count_reduced
from rockburst.grades import PROBABILITY_COLUMNS
from rockburst.indicators import MEASUREMENTS
from rockburst.mechanics.criteria import CRITERIA
from rockburst.mechanics.ground import ROCK_CLASSES
from rockburst.presenting.tables import HEADERS, grade_words, screen_facts
from rockburst.presenting.words import TOTAL_TITLES, amount, counted
from rockburst.reading.chainage import format_chainage
from rockburst.zoning.extent import TOTAL_KEYS, Tunnel
from rockburst.zoning.grading import BELOW_IN_SITU
from rockburst.zoning.zoning import Zoning, moderate_or_above

_PLACES = {"line": "Line", "start_m": "From (m)", "end_m": "To (m)", "x": "x (m)", "y": "y (m)", "z": "z (m)"}


def amount_header(zoning: Zoning) -> str:
    return "Length (m)" if zoning.is_tunnel else "Points"


def headline(zoning: Zoning) -> str:
    worrying = moderate_or_above(zoning.totals)
    weak = zoning.totals["weak_ground"]
    of_weak = f"Weak ground: {amount(weak, zoning.unit)}. " if weak else ""
    return (
        f"Moderate or strong: {amount(worrying, zoning.unit)} of {amount(zoning.whole, zoning.unit)} "
        f"({worrying / zoning.whole:.0%}). "
        f"Strong: {amount(zoning.totals['strong'], zoning.unit)}. {of_weak}Not assessed: "
        f"{amount(zoning.totals['not_assessed'], zoning.unit)}."
    )


def alarms_of(zoning: Zoning) -> list[str]:
    """The hazards that the totals of the four grades leave out."""
    found = []
    if len(zoning.unplaced):
        rows = ", ".join(map(str, zoning.unplaced.index[:10]))
        found.append(
            f"{len(zoning.unplaced):,} of the rows could not be placed (row {rows}), and are in no total. Their "
            "notes say why."
        )
    if weak := zoning.totals["weak_ground"]:
        found.append(
            f"Weak ground, {amount(weak, zoning.unit)} in all, has no rockburst grade. "
            "Check it for squeezing or caving."
        )
    if len(under := zoning.under_called):
        found.append(
            f"In {counted(len(under), 'row')} a higher grade was observed than is adopted (row "
            f"{', '.join(map(str, under.index[:10]))}). Override them, or calibrate to the observed grades."
        )
    return found


def remarks_of(zoning: Zoning) -> list[str]:
    sections, found = zoning.sections, []
    counts = {
        "outside the cases": (sections.outside != "").sum(),
        "assessed without σt or Wet": count_reduced(sections),
        "assessed from ratios alone": sections.notes.str.contains(FROM_RATIOS).sum(),
        "with σθ below their own σ1": sections.notes.str.contains(BELOW_IN_SITU).sum(),
        "read as 100-ft stations": sections.notes.str.contains("read as 100-ft").sum(),
        "overridden": (sections.override_reason != "").sum(),
    }
    if listed := [f"{count:,} {what}" for what, count in counts.items() if count]:
        found.append(f"Of {counted(len(sections), 'row')}: {'; '.join(listed)}.")
    return found + zoning.notices


def warnings_of(zoning: Zoning) -> list[str]:
    return alarms_of(zoning) + remarks_of(zoning)


def totals_table(zoning: Zoning) -> pd.DataFrame:
    totals = {TOTAL_TITLES[key]: zoning.totals[key] for key in TOTAL_KEYS}
    totals |= {"Whole": zoning.whole, "Of which moderate or strong": moderate_or_above(zoning.totals)}
    rows = [(name, round(value, 3), round(100 * value / zoning.whole, 1)) for name, value in totals.items()]
    return pd.DataFrame(rows, columns=["Grade", amount_header(zoning), "Share (%)"])


def _stretches(rows: pd.DataFrame) -> pd.DataFrame:
    ends = {
        header: [format_chainage(metres, line) for metres, line in zip(rows[end], rows.line, strict=True)]
        for header, end in (("From", "start_m"), ("To", "end_m"))
    }
    return pd.DataFrame({**ends, "Length (m)": rows.length_m})


def zone_table(zoning: Zoning) -> pd.DataFrame:
    return _stretches(zoning.zones).assign(Grade=grade_words(zoning.zones.grade))


def irregular_table(zoning: Zoning) -> pd.DataFrame:
    meanings = {"gap": "Gap: not assessed", "overlap": "Overlap: counted once, at the higher grade"}
    return _stretches(zoning.irregular).assign(What=zoning.irregular.kind.map(meanings))


def moved_table(changes: pd.DataFrame, before: str, after: str) -> pd.DataFrame:
    return pd.DataFrame(
        {"Place": changes.index, before: grade_words(changes.before), after: grade_words(changes.after)}
    )


def section_table(zoning: Zoning) -> pd.DataFrame:
    sections = zoning.sections
    grades = {"grade": "Adopted grade", "model_grade": "Model's grade", "observed": "Observed grade"}
    ranges = {"range_low": "Likely range from", "range_high": "Likely range to"}
    criteria = {name: criterion.title for name, criterion in CRITERIA.items()}
    numbers = ["depth_m", *MEASUREMENTS, "scf", *PROBABILITY_COLUMNS, "risk_score", "p_moderate_or_above"]
    headers = {
        "label": "Place",
        "lithology": "Lithology",
        **grades,
        "override_reason": "Reason for override",
        **{key: HEADERS[key] for key in numbers},
        "rock_class": "Rock-mass class",
        "kv": "Kv",
        **ranges,
        **criteria,
        "stress_from": "How σθ was got",
        "notes": "Notes",
        **{key: header for key, header in _PLACES.items() if key in sections},
    }
    worded = sections.assign(**{key: grade_words(sections[key]) for key in (*grades, *ranges, *criteria)})
    worded["rock_class"] = sections.rock_class.map(dict(enumerate(ROCK_CLASSES, start=1)))
    labelled = sections.observed_label != ""
    worded["observed"] = worded.observed.mask(labelled, worded.observed + " (" + sections.observed_label + ")")
    if zoning.is_tunnel and zoning.assumptions.min_zone_m:
        raised = pd.Series(
            Tunnel(sections, zoning.assumptions.min_zone_m).raised_to(sections.grade.to_numpy()), sections.index
        )
        worded["grade"] = worded.grade.mask(raised > 0, worded.grade + ", in a zone raised to " + grade_words(raised))
    return worded[list(headers)].round(3).rename(columns=headers).rename_axis("Row").reset_index()


def assumption_facts(zoning: Zoning) -> dict[str, str]:
    given = zoning.assumptions
    facts = {
        "k, where a row gives none": "Not stated" if given.k is None else f"{given.k:g}",
        "Unit weight of the cover": f"{given.unit_weight:g} kN/m³",
        "Ranges": "The worst point within each range governs",
    } | screen_facts(given.screen)
    if zoning.is_tunnel:
        facts["Minimum zone length"] = f"{given.min_zone_m:g} m, merging upward only" if given.min_zone_m else "None"
    return facts
