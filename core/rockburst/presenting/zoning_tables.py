"""A zoning's results as tables."""

from dataclasses import replace

import numpy as np
import pandas as pd

from rockburst.chainage import worded_place
from rockburst.grades import PROBABILITY_COLUMNS
from rockburst.indicators import MEASUREMENTS
from rockburst.language import Phrase, tr
from rockburst.mechanics.criteria import CRITERIA
from rockburst.mechanics.governing import class_words, in_words
from rockburst.mechanics.ground import ROCK_CLASSES
from rockburst.presenting.criteria import criterion_name
from rockburst.presenting.sentences.opening import shape_name
from rockburst.presenting.tables import grade_words, worded
from rockburst.presenting.words import total_titles
from rockburst.zoning.columns import TUNNEL_PLACE
from rockburst.zoning.extent import TOTAL_KEYS, greatest_within
from rockburst.zoning.zoning import TunnelZoning, Zoning, moderate_or_above, with_sum

_MOST_LINES_ACROSS = 4
_PEAK_PLACES = {
    "crown": Phrase("crown", "place on the wall"),
    "shoulder": Phrase("shoulder", "place on the wall"),
    "wall": Phrase("wall", "place on the wall"),
    "corner": Phrase("corner", "place on the wall"),
    "floor": Phrase("floor", "place on the wall"),
    "all_round": Phrase("all round", "place on the wall"),
}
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
    totals |= {tr("Whole"): zoning.whole, tr("Of which moderate or strong"): moderate_or_above(zoning.totals)}
    shares = {name: 100 * value / zoning.whole for name, value in totals.items()}
    # A share that is not nothing never reads as 0.
    rows = [(name, round(totals[name], 3), round(part, 1) or float(f"{part:.1g}")) for name, part in shares.items()]
    table = pd.DataFrame(
        rows,
        columns=[
            tr("Grade"),
            tr("Length (m)") if isinstance(zoning, TunnelZoning) else str(Phrase("Points", "how many")),
            tr("Share (%)"),
        ],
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
    return tr("Line {line}", line=line) if line else tr("Unnamed line")


def line_table(zoning: TunnelZoning) -> pd.DataFrame:
    """A row for each line, where there are too many to stand beside the totals."""
    by_line = zoning.totals_by_line
    rows = [
        {
            TUNNEL_PLACE["line"].title: line,
            **{f"{total_titles()[key]} (m)": metres for key, metres in with_sum(totals).items()},
        }
        for line, totals in by_line.items()
    ]
    return pd.DataFrame(rows if len(by_line) > _MOST_LINES_ACROSS else [])


def stretch_table(zoning: TunnelZoning, rows: pd.DataFrame) -> pd.DataFrame:
    ends = {
        header: [
            worded_place(zoning.stationing.label(metres, line, end == "end_m"))
            for metres, line in zip(rows[end], rows.line, strict=True)
        ]
        for header, end in ((tr("From"), "start_m"), (tr("To"), "end_m"))
    }
    return pd.DataFrame({**ends, tr("Length (m)"): rows.length_m})


def zone_table(zoning: TunnelZoning) -> pd.DataFrame:
    table = stretch_table(zoning, zoning.zones).assign(**{tr("Grade"): grade_words(zoning.zones.grade)})
    sections = zoning.sections
    if criterion := zoning.assumptions.governing.criterion:
        positions = sections.assign(position=criterion.class_of(sections.criterion_index.to_numpy(dtype=float)))
        labels = {float(position): label for position, (label, _) in enumerate(in_words(criterion).classes)}
        table[tr("Worst class of {criterion}", criterion=criterion_name(criterion))] = greatest_within(
            zoning.zones, positions, "position"
        ).map(labels)
    if sections.failure_depth_m.isna().all():
        return table
    # A zone's greatest depth is known only if that of each of its graded sections is.
    depths = sections.assign(
        depth=sections.failure_depth_m.mask(sections.failure_depth_m.isna() & (sections.model_grade >= 0), np.inf)
    )
    greatest = greatest_within(zoning.zones, depths, "depth").replace(np.inf, np.nan)
    return table.assign(**{tr("Greatest depth of failure (m)"): greatest.round(2)})


def irregular_table(zoning: TunnelZoning) -> pd.DataFrame:
    meanings = {"gap": tr("Gap: not assessed"), "overlap": tr("Overlap: counted once, at the higher grade")}
    return stretch_table(zoning, zoning.irregular).assign(**{tr("What"): zoning.irregular.kind.map(meanings)})


def moved_table(changes: pd.DataFrame, before: str, after: str) -> pd.DataFrame:
    return pd.DataFrame(
        {tr("Place"): changes.label.map(worded_place)}
        | ({tr("Length (m)"): changes.length_m} if "length_m" in changes else {})
        | {before: grade_words(changes.before), after: grade_words(changes.after)}
    )


def with_label(grade: str, label: str) -> str:
    """An observed grade, and how the user wrote it if that says more."""
    return tr("{grade} ({label})", grade=grade, label=label) if label else grade


def section_table(zoning: Zoning, keys: list[str] | None = None, digits: int = 3) -> pd.DataFrame:
    """The row's number, then the columns with these keys; by default all that an engineer reads."""
    sections, columns = zoning.sections, dict(zoning.columns)
    adopted, observed = grade_words(sections.grade), grade_words(sections.observed)
    if isinstance(zoning, TunnelZoning):
        raised = sections.zone_grade > sections.grade
        adopted[raised] = [
            tr("{grade}, reaching into a zone of {zone_grade}", grade=own, zone_grade=of_zone)
            for own, of_zone in zip(adopted[raised], grade_words(sections.zone_grade[raised]), strict=True)
        ]
    texts = {
        "label": sections.label.map(worded_place, na_action="ignore"),
        "grade": adopted,
        "observed": list(map(with_label, observed.tolist(), sections.observed_label.fillna("").tolist(), strict=True)),
        "rock_class": sections.rock_class.map(dict(enumerate(ROCK_CLASSES, start=1))),
        "shape": sections["shape"].map(shape_name, na_action="ignore"),
        "peak_at": sections.peak_at.map({place: str(name) for place, name in _PEAK_PLACES.items()}),
    }
    if criterion := zoning.assumptions.governing.criterion:
        texts["criterion_class"] = sections.criterion_class.map(class_words(criterion))
    columns |= {key: replace(columns[key], kind="text") for key in texts}
    unused = [key for key in WALL_KEYS if sections[key].isna().all()]
    unused += [] if criterion else CRITERION_KEYS
    table = sections.assign(**texts)[
        [key for key in keys or [*_SECTION_KEYS, *zoning.place_columns] if key not in unused]
    ]
    return worded(table, columns, digits).rename_axis(tr("Row")).reset_index()
