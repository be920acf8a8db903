"""The columns of a zoning's table of sections or points."""

from rockburst.columns import ANSWER, DEPTH, OBSERVED, Column, Columns
from rockburst.language import Phrase
from rockburst.mechanics.criteria import CRITERIA, PHRASES

TUNNEL_PLACE: Columns = {
    "line": Column(Phrase("Line", "of a tunnel"), kind="text"),
    "start_m": Column(Phrase("From"), "m"),
    "end_m": Column(Phrase("To"), "m"),
}
MINE_PLACE: Columns = {
    "x": Column("x", "m"),
    "y": Column("y", "m"),
    "z": Column("z", "m"),
    "level": Column(Phrase("Level", "of a mine"), kind="text"),
}
# What a zoning knows of each section or point, besides its place. `label` is blank for one that has no place.
SECTION: Columns = {
    "label": Column(Phrase("Place"), kind="text"),
    "lithology": Column(Phrase("Lithology"), kind="text"),
    "rock_class": Column(Phrase("Rock-mass class")),
    "kv": Column("Kv"),
    "depth_m": DEPTH,
    "unit_weight": Column("γ", "kN/m³"),
    "sigma_1": Column("σ1", "MPa"),
    "bearing": Column(Phrase("Bearing of σH"), "°"),
    "stress_scatter": Column(Phrase("Scatter of the stress fit")),
    "shape": Column(Phrase("Shape"), kind="text"),
    "span_m": Column(Phrase("Span"), "m"),
    "height_m": Column(Phrase("Height"), "m"),
    "sigma_v": Column("σv", "MPa"),
    "sigma_n": Column("σn", "MPa"),
    "peak_at": Column(Phrase("Peak at"), kind="text"),
    "failure_ratio": Column("σmax/σc"),
    "failure_depth_m": Column(Phrase("Depth of failure"), "m"),
    "failure_low_m": Column(Phrase("Depth of failure, low"), "m"),
    "failure_high_m": Column(Phrase("Depth of failure, high"), "m"),
    "stress_source": Column(Phrase("Source of σθ"), kind="text"),
    "working": Column(Phrase("How σθ was got"), kind="notes"),
    **ANSWER,
    "grade": Column(Phrase("Adopted grade"), kind="grade"),
    "model_grade": Column(Phrase("Model's grade"), kind="grade"),
    "criterion_grade": Column(Phrase("Criterion's grade"), kind="grade"),
    "criterion_class": Column(Phrase("Criterion's class"), kind="text"),
    "criterion_index": Column(Phrase("Criterion's index")),
    "override_reason": Column(Phrase("Reason for override"), kind="text"),
    "observed": OBSERVED,
    "observed_label": Column(Phrase("Observed grade as labelled"), kind="text"),
    **{
        name: Column(PHRASES.get(criterion.title, criterion.title), kind="grade")
        for name, criterion in CRITERIA.items()
    },
}
# `zone_grade` is the highest grade of the zones that a section lies in.
TUNNEL_SECTION: Columns = TUNNEL_PLACE | SECTION | {"zone_grade": Column(Phrase("Grade of its zone"), kind="grade")}
MINE_POINT: Columns = MINE_PLACE | SECTION
