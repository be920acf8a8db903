"""Sentences about the shape of an opening, the stress round it and how deep it fails."""

from collections.abc import Callable
from typing import Any

from rockburst.language import Phrase

SHAPE_NAMES = {
    "circle": Phrase("circle", "shape"),
    "ellipse": Phrase("ellipse", "shape"),
    "d-shape": Phrase("D-shape", "shape"),
    "horseshoe": Phrase("horseshoe", "shape"),
    "rectangle": Phrase("rectangle", "shape"),
    "outline": Phrase("own outline", "shape"),
}
_BETWEEN = "must lie between {least:g} and {greatest:g} m, not {value:g}."


def shape_name(shape: str) -> str:
    return str(SHAPE_NAMES[shape])


STYLES: dict[str, Callable[[Any], str]] = {"shape": shape_name}
SENTENCES = {
    "opening.unsized": "{shape:shape}",
    "opening.round": "circle, {diameter:.4g} m across",
    "opening.sized": "{shape:shape}, {span:.4g} m wide and {height:.4g} m high",
    "opening.rounded": "{shape:shape}, {span:.4g} m wide and {height:.4g} m high, corners rounded to {radius:g} m",
    "opening.scaled": "{opening}, scaled from a drawing {drawn:.4g} wide",
    "opening.outline_height": "The outline is {own:.4g} m high at this span, and cannot take the row's height of "
    "{height:g} m. Give the row a shape of its own.",
    "opening.not_one": "opening must be an Opening. For an own outline, write Opening(outline=read_outline(path)).",
    "opening.no_such_shape": "There is no shape '{shape}'. Choose {shapes:quoted_or}.",
    "opening.bad_span": f"The span {_BETWEEN}",
    "opening.bad_height": f"The height {_BETWEEN}",
    "opening.bad_corner_radius": f"The corner radius {_BETWEEN}",
    "opening.needs_size": "The {shape:shape} needs its span and its height.",
    "opening.needs_shape": "An opening {span:g} m wide and {height:g} m high is no circle. State its shape.",
    "opening.uneven_circle": "A circle cannot be {span:g} m wide and {height:g} m high. Give its diameter alone, or "
    "choose the ellipse.",
    "opening.too_slender": "An opening {span:.4g} m wide and {height:.4g} m high is a slot: one side may be at most "
    "{limit:g} times the other.",
    "opening.radius_too_large": "The corner radius of {radius:g} m must be under {limit:.4g} m, half the shorter side.",
    "opening.radius_does_not_fit": "A corner radius of {radius:g} m does not fit inside this opening.",
    "opening.acute_corner": "This opening has a corner of {angle:.0f}°. So sharp a corner has no meaningful σθ, and "
    "cannot be dug: state the corner radius.",
    "opening.no_outline": "The outline's file is needed: a table of x and y, or a DXF.",
    "opening.outline_size": "The outline is {span:,.4g} m wide as it was read, so it is in another unit. State its "
    "span in metres, and it is scaled to that.",
    "opening.shape_and_outline": "An outline has its own shape and height. Give it alone, or with a span to scale to.",
    "opening.too_many": "The rows have {count:,} different shapes and sizes, and the limit is {limit:,}. Round the "
    "spans and heights.",
    "opening.taken_as_round": "No shape is stated, so σθ is a circle's, although the span and the height differ.",
    "value.no_shape": "this is no known shape. Write circle, ellipse, D-shape, horseshoe or rectangle.",
    "value.no_size": "a span or a height is one number between {least:g} and {greatest:g} m.",
    "outline.too_many_points": "The outline has {count:,} points, and the limit is {limit:,}.",
    "outline.no_area": "The outline encloses nothing: it needs three or more points that are not on one line.",
    "outline.crosses_itself": "The outline crosses or touches itself. List its points in order, once round the wall.",
    "outline.too_rough": "The outline has {count:,} sharp corners, and the limit is {limit:,}. Give the design "
    "profile, or smooth the survey.",
    "section.no_load": "The stress round the wall follows only from depth and k, or from measured in-situ stress. "
    "The shape does not change a σθ that is given.",
    "section.not_graded": "There is no row {row} that the model has graded.",
    "section.peak": "The peak is σθ = {of_vertical:factor} σv {of_horizontal:term} σn = {stress:.4g} MPa, {peak:peak}.",
    "section.corner": "At a corner σθ is the mean over a twentieth of the perimeter, and the graph is cut off there. "
    "That mean is no guide to a corner's radius: rounding lowers the true peak, but can raise the mean.",
    "section.tension": "{share:.0%} of the wall is in tension, where rock loosens and falls rather than bursts.",
    "failure.no_size": "State the opening's size to get its depth of failure.",
    "failure.working": "The depth of failure is (0.49 + 1.25 × {ratio:.3f} − 1) × {radius:.3f} m = {depth:.2f} m, with "
    "a band of {low:.2f} to {high:.2f} m. {source}",
    "failure.working_none": "At σmax/σc = {ratio:.3f} no brittle failure is expected; the band reaches {high:.2f} m. "
    "{source}",
    "failure.source.circle": "σmax is the circle's peak.",
    "failure.source.equal_area": "σmax and the radius are those of the circle of equal area.",
    "failure.own_peak": "This shape's own peak is higher than that circle's. Put in its place, it would give "
    "{depth:.2f} m, for which the method was not made.",
    "failure.source.given": "σθ stands in for a circle's peak σmax, and the radius is that of equal area.",
    "failure.limits": "The depth of failure is Martin, Kaiser and McCreath's (1999) for massive, brittle rock round a "
    "circular opening: Rf/a = 0.49 + 1.25 σmax/σc, from σmax/σc ≈ {onset:g}. Its band of ± 0.1 a, and the end of its "
    "data near σmax/σc = {data_end:g}, have not been checked against the paper. It is the depth of spalling, violent "
    "or not, and no advice on support. "
    "The notch in the picture is a sketch: only its greatest depth is worked out.",
    "failure.too_shallow": "The depth of failure is that of the circle of equal area. This shape's peak stress is well "
    "above that circle's, so the rock will fail deeper there.",
    "failure.no_opening": "It has no depth of failure. {why}",
    "failure.beyond_data": "The depth of failure is extrapolated: σmax/σc is above {limit:g}, near where its data end.",
}
