"""A DXF to draw on: a layer for each grade, and text that stays text."""

import io
import re
import unicodedata
from collections.abc import Iterable

from ezdxf import colors, units
from ezdxf.enums import TextEntityAlignment
from ezdxf.filemanagement import new

from rockburst.grades import NOT_ASSESSED, WEAK_GROUND, grade_key
from rockburst.presenting.charts.style import GRADE_COLOURS, NEUTRAL, WEAK_COLOUR
from rockburst.widths import is_wide

Point = tuple[float, float]

COLOURS = {**dict(enumerate(GRADE_COLOURS)), WEAK_GROUND: WEAK_COLOUR, NOT_ASSESSED: NEUTRAL}
LABELS, CHAINAGE, LEGEND = "ROCKBURST-LABELS", "ROCKBURST-CHAINAGE", "ROCKBURST-LEGEND"
# For programs that know only AutoCAD's numbered colours.
_NUMBERED_COLOURS = {0: 151, 1: 40, 2: 22, 3: 234, WEAK_GROUND: 115, NOT_ASSESSED: 8}
_LATIN, _CHINESE = "ROCKBURST", "ROCKBURST-CJK"
_MAY_START_A_CODE = re.compile(
    r"""
    \\              # \U+4E2D, and in some programs \P
    | \^            # ^J
    | % (?=[%<])    # %%d, and the field %<...>%
    """,
    re.VERBOSE,
)
_TO_FULL_WIDTH = ord("％") - ord("%")
# Generous widths of a character, in heights of a capital.
_NARROW, _WIDE = 0.85, 1.45
# The distance between the lines of the pattern ANSI31, at a scale of 1.
_PATTERN_SPACING = 3.175


def grade_layer(grade: int) -> str:
    return f"ROCKBURST-{grade_key(grade).upper().replace(' ', '-')}"


def literal(text: str) -> str:
    """One line in which no code acts. CAD programs agree on no escape, so a code's sign takes its full-width form.

    >>> literal("45%%d and\\n5% of x^2")
    '45％%d and 5% of x＾2'
    """
    printable = "".join(" " if unicodedata.category(char) in ("Cc", "Cs") else char for char in text)
    return _MAY_START_A_CODE.sub(lambda sign: chr(ord(sign[0]) + _TO_FULL_WIDTH), " ".join(printable.split()))


def text_width(text: str) -> float:
    """An estimate, in heights of the text, since the reader's program chooses the font."""
    return sum(_WIDE if is_wide(char) else _NARROW for char in literal(text))


def _rgb(colour: str) -> colors.RGB:
    return colors.RGB.from_hex(colour)


class DrawingSheet:
    """In metres. `letter` is the height of ordinary text, and the measure of the whole layout."""

    def __init__(self, letter: float) -> None:
        self.letter = letter
        self._document = new("R2010", units=units.M)
        self._space = self._document.modelspace()
        self._reached: list[Point] = []
        self._document.styles.add(_LATIN, font="arial.ttf")
        self._document.styles.add(_CHINESE, font="simhei.ttf")
        for grade, colour in COLOURS.items():
            self._document.layers.add(grade_layer(grade), color=_NUMBERED_COLOURS[grade]).rgb = _rgb(colour)
        for name in (LABELS, CHAINAGE, LEGEND):
            self._document.layers.add(name)

    def text(
        self,
        text: str,
        at: Point,
        layer: str,
        align: str = "MIDDLE_LEFT",
        *,
        height: float | None = None,
        is_upright: bool = False,
        colour: str | None = None,
    ) -> None:
        """A TEXT entity, which knows none of MTEXT's formatting. `is_upright` text reads from the bottom up."""
        shown, height = literal(text), height or self.letter
        style = _CHINESE if any(map(is_wide, shown)) else _LATIN
        entity = self._space.add_text(
            shown, height=height, rotation=90 if is_upright else 0, dxfattribs={"layer": layer, "style": style}
        )
        entity.set_placement(at, align=TextEntityAlignment[align])
        if colour:
            entity.rgb = _rgb(colour)
        (x, y), length = at, text_width(text) * height
        if is_upright:
            self._reached += [at, (x, y + length)]
        else:
            left = x - length * {"LEFT": 0, "CENTER": 0.5, "RIGHT": 1}[align.partition("_")[2]]
            self._reached += [(left, y - height), (left + length, y + height)]

    def line(self, points: list[Point], layer: str, is_closed: bool = False) -> None:
        self._space.add_lwpolyline(points, close=is_closed, dxfattribs={"layer": layer})
        self._reached += points

    def fill(self, corners: list[Point], grade: int, layer: str | None = None) -> None:
        """On the grade's layer, unless another is named. What is not assessed is hatched, and the rest is solid."""
        hatch = self._space.add_hatch(colors.BYLAYER, dxfattribs={"layer": layer or grade_layer(grade)})
        if grade == NOT_ASSESSED:
            hatch.set_pattern_fill("ANSI31", colors.BYLAYER, scale=self.letter / _PATTERN_SPACING)
        if layer:
            hatch.rgb = _rgb(COLOURS[grade])
        hatch.paths.add_polyline_path(corners, is_closed=True)
        self._reached += corners

    def points(self, places: Iterable[tuple[float, float, float]], grade: int) -> None:
        """Shown as small circles, whose size the reader's program can change at once."""
        self._document.header["$PDMODE"], self._document.header["$PDSIZE"] = 34, self.letter
        for x, y, z in places:
            self._space.add_point((x, y, z), dxfattribs={"layer": grade_layer(grade)})
            self._reached.append((x, y))

    def to_bytes(self) -> bytes:
        """It opens with the whole drawing in view, however far that lies from the origin."""
        xs, ys = zip(*self._reached, strict=True)
        left, right, bottom, top = min(xs), max(xs), min(ys), max(ys)
        self._space.reset_extents((left, bottom, 0), (right, top, 0))
        view_height = max(1.1 * (top - bottom), 0.7 * (right - left))
        self._document.set_modelspace_vport(view_height, ((left + right) / 2, (bottom + top) / 2))
        stream = io.StringIO()
        self._document.write(stream)
        return self._document.encode(stream.getvalue())


def rectangle(left: float, bottom: float, right: float, top: float) -> list[Point]:
    return [(left, bottom), (right, bottom), (right, top), (left, top)]
