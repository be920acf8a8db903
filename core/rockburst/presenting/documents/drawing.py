"""A zoning as a DXF: bands to lay under a tunnel's long section, or a mine's points where they lie."""

import math

import numpy as np
import pandas as pd
from scipy.optimize import isotonic_regression

from rockburst.arrays import FloatArray
from rockburst.chainage import Stationing, worded_place
from rockburst.grades import GRADES, NOT_ASSESSED, WEAK_GROUND, grade_title
from rockburst.language import SEMICOLON, joined, tr
from rockburst.mechanics.ground import NO_SCREEN
from rockburst.notes import Note
from rockburst.presenting.charts.style import GRADE_INKS
from rockburst.presenting.criteria import rule_sentence
from rockburst.presenting.documents.drawing_sheet import (
    CHAINAGE,
    LABELS,
    LEGEND,
    DrawingSheet,
    Point,
    rectangle,
    text_width,
)
from rockburst.presenting.sentences import say
from rockburst.presenting.words import PRELIMINARY, amount, total_titles
from rockburst.presenting.zoning_findings import alarms_of
from rockburst.presenting.zoning_tables import line_title
from rockburst.widths import wrapped
from rockburst.zoning.extent import TOTAL_KEYS
from rockburst.zoning.issued import IssuedZoning
from rockburst.zoning.zoning import TunnelZoning, Zoning, with_sum

# Sizes are in heights of ordinary text, of which so many make the drawing's width.
_LETTERS_ACROSS = 150
_BAND, _LEADER, _LINE_SPACING = 4, 4, 2
_NOTES_FROM, _NOTE_LETTERS = 42, 120
_GRADE_OF_TOTAL = dict(zip(TOTAL_KEYS, (*range(len(GRADES)), WEAK_GROUND, NOT_ASSESSED), strict=True))


def _spread(places: FloatArray, pitch: float) -> FloatArray:
    """Rising places, moved as little as will leave `pitch` between neighbours."""
    steps = pitch * np.arange(len(places))
    return isotonic_regression(places - steps).x + steps


def _round_step(least: float) -> float:
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= least)


def _zone_labels(zones: pd.DataFrame, stationing: Stationing) -> list[str]:
    return [
        tr(
            "{grade}, {length}: {stretch}",
            grade=grade_title(grade),
            length=amount(length, "m"),
            stretch=worded_place(stationing.stretch(line, start, end)),
        )
        for line, start, end, length, grade in zones[["line", "start_m", "end_m", "length_m", "grade"]].to_numpy()
    ]


def _label_height(zones: pd.DataFrame, letter: float) -> float:
    """Smaller where the zones are so many that their labels would not fit side by side."""
    return letter * min(0.8, _LETTERS_ACROSS / (1.25 * _LINE_SPACING * len(zones)))


def _draw_labels(sheet: DrawingSheet, zones: pd.DataFrame, labels: list[str], band_top: float) -> None:
    """Each stands on a leader from the middle of its zone, so that the shortest zone has as much room as any."""
    height = _label_height(zones, sheet.letter)
    rise = min(_LEADER * sheet.letter, 20 * height)
    middles = ((zones.start_m + zones.end_m) / 2).to_numpy()
    for label, middle, place in zip(labels, middles, _spread(middles, _LINE_SPACING * height), strict=True):
        bends = [(middle, band_top + 0.15 * rise), (place, band_top + 0.85 * rise)]
        sheet.line([(middle, band_top), *bends, (place, band_top + rise)], LABELS)
        sheet.text(label, (place, band_top + rise + height / 2), LABELS, height=height, is_upright=True)


def _draw_band(sheet: DrawingSheet, zones: pd.DataFrame, bottom: float) -> None:
    top = bottom + _BAND * sheet.letter
    for start, end, grade in zones[["start_m", "end_m", "grade"]].itertuples(index=False):
        sheet.fill(rectangle(start, bottom, end, top), grade)
        title = grade_title(grade)
        if (text_width(title) + 1) * sheet.letter < end - start:
            ink = {**dict(enumerate(GRADE_INKS)), WEAK_GROUND: "#ffffff"}.get(grade)
            sheet.text(title, ((start + end) / 2, (bottom + top) / 2), LABELS, "MIDDLE_CENTER", colour=ink)
    sheet.line(rectangle(zones.start_m.min(), bottom, zones.end_m.max(), top), CHAINAGE, is_closed=True)


def _draw_chainage(sheet: DrawingSheet, stationing: Stationing, line: str, ends: Point, y: float) -> None:
    letter = sheet.letter
    equations = [each for each in stationing.equations if each.line == line and ends[0] <= each.at_m <= ends[1]]
    samples = [stationing.label(place, line) for place in (*ends, *(each.at_m for each in equations))]
    widest = max(text_width(worded_place(label)) for label in samples)
    for place, label in stationing.ticks(line, ends, _round_step(1.5 * widest * letter)):
        sheet.line([(place, y), (place, y - letter)], CHAINAGE)
        sheet.text(worded_place(label), (place, y - 2 * letter), CHAINAGE, "MIDDLE_CENTER")
    for equation in equations:
        behind, ahead = (worded_place(stationing.label(equation.at_m, line, is_end)) for is_end in (True, False))
        sheet.line([(equation.at_m, y + _BAND * letter), (equation.at_m, y)], CHAINAGE)
        sheet.line([(equation.at_m, y - 3 * letter), (equation.at_m, y - 4 * letter)], CHAINAGE)
        sheet.text(
            f"{behind} = {ahead}", (equation.at_m, y - 5 * letter), CHAINAGE, "MIDDLE_CENTER", height=0.7 * letter
        )


def _draw_tunnel(zoning: TunnelZoning) -> tuple[DrawingSheet, Point]:
    """The first line's band stands on y = 0, and the others follow downward. Gives the legend's corner too."""
    left, right = zoning.zones.start_m.min(), zoning.zones.end_m.max()
    sheet = DrawingSheet((right - left) / _LETTERS_ACROSS)
    letter, bottom = sheet.letter, 0.0
    for position, (line, zones) in enumerate(zoning.zones.groupby("line")):
        labels = _zone_labels(zones, zoning.stationing)
        if position:
            bottom -= (_BAND + _LEADER + 8) * letter + max(map(text_width, labels)) * _label_height(zones, letter)
        _draw_band(sheet, zones, bottom)
        _draw_labels(sheet, zones, labels, bottom + _BAND * letter)
        _draw_chainage(sheet, zoning.stationing, line, (zones.start_m.min(), zones.end_m.max()), bottom)
        if zoning.zones.line.any():
            beside = (zones.start_m.min() - 2 * letter, bottom + _BAND * letter / 2)
            sheet.text(line_title(line), beside, LABELS, "MIDDLE_RIGHT")
    return sheet, (left, bottom - 10 * letter)


def _draw_mine(zoning: Zoning) -> tuple[DrawingSheet, Point]:
    """Higher grades are drawn last, so that none hides under a lower one. Gives the legend's corner too."""
    points = zoning.placed.fillna({"z": 0.0})
    sheet = DrawingSheet((max(np.ptp(points.x), np.ptp(points.y)) or _LETTERS_ACROSS) / _LETTERS_ACROSS)
    for grade in (0, WEAK_GROUND, NOT_ASSESSED, *range(1, len(GRADES))):
        sheet.points(points.loc[points.grade == grade, ["x", "y", "z"]].itertuples(index=False), grade)
    return sheet, (points.x.min(), points.y.min() - 8 * sheet.letter)


def _notes(issued: IssuedZoning) -> list[str]:
    zoning, block = issued.zoning, issued.title_block
    entries = [
        block.project and tr("Project: {project}", project=block.project),
        block.number and tr("Document: {number}", number=block.number),
        block.revision and tr("Revision: {revision}", revision=block.revision),
        tr("Date: {date}", date=block.date or issued.date),
    ]
    if isinstance(zoning, TunnelZoning):
        scale = [Note("drawing.running_metres" if zoning.stationing.equations else "drawing.chainage")]
    else:
        scale = [Note("drawing.coordinates")]
        if count := int(zoning.placed.z.isna().sum()):
            scale.append(Note("drawing.no_z", count=count))
    return [
        joined(filter(None, entries), SEMICOLON),
        rule_sentence(zoning.assumptions.governing),
        str(PRELIMINARY),
        *alarms_of(zoning),
        *map(say, scale),
    ]


def _draw_legend(sheet: DrawingSheet, issued: IssuedZoning, corner: Point) -> None:
    """Its swatches are on the legend's own layer, so that a grade's layer measures that grade's total."""
    (left, top), letter, zoning = corner, sheet.letter, issued.zoning

    def row(number: int) -> float:
        return top - (number + 2) * _LINE_SPACING * letter

    sheet.text(say(Note("drawing.title", name=issued.name)), corner, LEGEND, height=1.6 * letter)
    totals = {key: amount(total, zoning.unit) for key, total in with_sum(zoning.totals).items()}
    if zoning.assumptions.screen == NO_SCREEN:
        totals["weak_ground"] = tr("Not screened")
    for number, key in enumerate([*TOTAL_KEYS, "moderate_or_above"]):
        y = row(number)
        if (grade := _GRADE_OF_TOTAL.get(key)) is not None:
            swatch = rectangle(left, y - 0.7 * letter, left + 3 * letter, y + 0.7 * letter)
            sheet.fill(swatch, grade, LEGEND)
            sheet.line(swatch, LEGEND, is_closed=True)
        sheet.text(total_titles()[key], (left + 4 * letter, y), LEGEND)
        sheet.text(totals[key], (left + (_NOTES_FROM - 8) * letter, y), LEGEND, "MIDDLE_RIGHT")
    lines = [line for note in _notes(issued) for line in wrapped(note, _NOTE_LETTERS)]
    for number, line in enumerate(lines):
        sheet.text(line, (left + _NOTES_FROM * letter, row(number)), LEGEND)


def zoning_drawing(issued: IssuedZoning) -> bytes:
    """A DXF in metres, with a layer for each grade. Along a tunnel, x is the chainage in running metres."""
    zoning = issued.zoning
    sheet, corner = _draw_tunnel(zoning) if isinstance(zoning, TunnelZoning) else _draw_mine(zoning)
    _draw_legend(sheet, issued, corner)
    return sheet.to_bytes()
