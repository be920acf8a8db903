"""A zoning's results as tables."""

from dataclasses import replace

import numpy as np
import pandas as pd

from rockburst.grades import PROBABILITY_COLUMNS
from rockburst.indicators import MEASUREMENTS
from rockburst.mechanics.criteria import CRITERIA
from rockburst.mechanics.ground import ROCK_CLASSES
from rockburst.presenting.criteria import criterion_name
from rockburst.presenting.sentences.opening import SHAPE_NAMES
from rockburst.presenting.tables import grade_words, worded
from rockburst.presenting.words import total_titles
from rockburst.zoning.extent import TOTAL_KEYS, greatest_within
from rockburst.zoning.zoning import TunnelZoning, Zoning, moderate_or_above, with_sum

_MOST_LINES_ACROSS = 4
CRITERION_KEYS = ["criterion_grade", "criterion_class", "criterion_index"]
WALL_KEYS = [
    *("shape", "span_m", "height_m", "sigma_v", "sigma_n", "peak_at"),
    *("failure_ratio", "failure_depth_m", "failure_low_m", "failure_high_m"),
]
_SECTION_KEYS = [
    *(
        "label",
        "lithology",
        "grade",
        "model_grade",
        *CRITERION_KEYS,
        "observed",
        "override_reason",
        "depth_m",
        "unit_weight",
    ),
    *(*MEASUREMENTS, "scf", *PROBABILITY_COLUMNS, "risk_score", "p_moderate_or_above"),
    *WALL_KEYS,
    *("rock_class", "kv", "sigma_1", "range_low", "range_high", *CRITERIA, "working", "notes"),
]


def totals_table(zoning: Zoning) -> pd.DataFrame:
    totals = {total_titles()[key]: zoning.totals[key] for key in TOTAL_KEYS}
    totals |= {"Whole": zoning.whole, "Of which moderate or strong": moderate_or_above(zoning.totals)}
    shares = {name: 100 * value / zoning.whole for name, value in totals.items()}
    # A share that is not nothing never reads as 0.
    rows = [(name, round(totals[name], 3), round(part, 1) or float(f"{part:.1g}")) for name, part in shares.items()]
    table = pd.DataFrame(
        rows, columns=["Grade", "Length (m)" if isinstance(zoning, TunnelZoning) else "Points", "Share (%)"]
    )
    by_line = zoning.totals_by_line if isinstance(zoning, TunnelZoning) else {}
    if not 1 < len(by_line) <= _MOST_LINES_ACROSS:
        return table
    columns = {
        f"{line_title(line)} (m)": [*own.values(), round(sum(own.values()), 3), moderate_or_above(own)]
        for line, own in by_line.items()
    }
    return table.assign(**columns)


def line_title(line: str) -> str:
    return f"Line {line}" if line else "Unnamed line"


def line_table(zoning: TunnelZoning) -> pd.DataFrame:
    """A row for each line, where there are too many to stand beside the totals."""
    by_line = zoning.totals_by_line
    rows = [
        {"Line": line, **{f"{total_titles()[key]} (m)": metres for key, metres in with_sum(totals).items()}}
        for line, totals in by_line.items()
    ]
    return pd.DataFrame(rows if len(by_line) > _MOST_LINES_ACROSS else [])


def stretch_table(zoning: TunnelZoning, rows: pd.DataFrame) -> pd.DataFrame:
    ends = {
        header: [
            zoning.stationing.label(metres, line, end == "end_m")
            for metres, line in zip(rows[end], rows.line, strict=True)
        ]
        for header, end in (("From", "start_m"), ("To", "end_m"))
    }
    return pd.DataFrame({**ends, "Length (m)": rows.length_m})


def zone_table(zoning: TunnelZoning) -> pd.DataFrame:
    table = stretch_table(zoning, zoning.zones).assign(Grade=grade_words(zoning.zones.grade))
    sections = zoning.sections
    if criterion := zoning.assumptions.governing.criterion:
        positions = sections.assign(position=criterion.class_of(sections.criterion_index.to_numpy(dtype=float)))
        labels = {float(position): label for position, (label, _) in enumerate(criterion.classes)}
        table[f"Worst class of {criterion_name(criterion)}"] = greatest_within(zoning.zones, positions, "position").map(
            labels
        )
    if sections.failure_depth_m.isna().all():
        return table
    # A zone's greatest depth is known only if that of each of its graded sections is.
    depths = sections.assign(
        depth=sections.failure_depth_m.mask(sections.failure_depth_m.isna() & (sections.model_grade >= 0), np.inf)
    )
    greatest = greatest_within(zoning.zones, depths, "depth").replace(np.inf, np.nan)
    return table.assign(**{"Greatest depth of failure (m)": greatest.round(2)})


def irregular_table(zoning: TunnelZoning) -> pd.DataFrame:
    meanings = {"gap": "Gap: not assessed", "overlap": "Overlap: counted once, at the higher grade"}
    return stretch_table(zoning, zoning.irregular).assign(What=zoning.irregular.kind.map(meanings))


def moved_table(changes: pd.DataFrame, before: str, after: str) -> pd.DataFrame:
    return pd.DataFrame(
        {"Place": changes.label}
        | ({"Length (m)": changes.length_m} if "length_m" in changes else {})
        | {before: grade_words(changes.before), after: grade_words(changes.after)}
    )


def section_table(zoning: Zoning, keys: list[str] | None = None, digits: int = 3) -> pd.DataFrame:
    """The row's number, then the columns with these keys; by default all that an engineer reads."""
    sections, columns = zoning.sections, dict(zoning.columns)
    adopted, observed = grade_words(sections.grade), grade_words(sections.observed)
    if isinstance(zoning, TunnelZoning):
        raised = sections.zone_grade > sections.grade
        adopted = adopted.mask(raised, adopted + ", reaching into a zone of " + grade_words(sections.zone_grade))
    in_words = {
        "grade": adopted,
        "observed": observed.mask(sections.observed_label != "", observed + " (" + sections.observed_label + ")"),
        "rock_class": sections.rock_class.map(dict(enumerate(ROCK_CLASSES, start=1))),
        "shape": sections["shape"].map(SHAPE_NAMES),
        "peak_at": sections.peak_at.str.replace("_", " "),
    }
    columns |= {key: replace(columns[key], kind="text") for key in in_words}
    unused = [key for key in WALL_KEYS if sections[key].isna().all()]
    unused += [] if zoning.assumptions.governing.criterion else CRITERION_KEYS
    table = sections.assign(**in_words)[
        [key for key in keys or [*_SECTION_KEYS, *zoning.place_columns] if key not in unused]
    ]
    return worded(table, columns, digits).rename_axis("Row").reset_index()
