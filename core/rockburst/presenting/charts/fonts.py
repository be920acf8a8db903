"""Fonts for a picture: matplotlib's own, and then one of the system's for Chinese."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from matplotlib import font_manager

from rockburst.grades import GRADES, grade_name
from rockburst.notes import Note, UserError

_USUAL = "DejaVu Sans"
# Of a file that holds several regional forms, matplotlib may know only the first, which is Japanese.
_CHINESE = (
    *("Microsoft YaHei", "SimHei", "SimSun", "PingFang SC", "Hiragino Sans GB", "Heiti TC", "Arial Unicode MS"),
    *("Noto Sans CJK SC", "Noto Sans SC", "Source Han Sans SC", "Noto Sans CJK JP", "Noto Serif CJK JP"),
    *("WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "Droid Sans Fallback", "AR PL UMing CN"),
)


@cache
def _characters(family: str) -> frozenset[str]:
    font = font_manager.get_font(font_manager.findfont(font_manager.FontProperties(family=[family])))
    return frozenset(map(chr, font.get_charmap()))


def _best_known() -> list[str]:
    known = {
        font.name for font in font_manager.fontManager.ttflist if font.name in _CHINESE and Path(font.fname).exists()
    }
    return [family for family in _CHINESE if family in known][:1]


def _add_new_fonts() -> None:
    """matplotlib lists the system's fonts once, in a file that it keeps, and so misses any installed later."""
    manager = font_manager.fontManager
    for path in set(font_manager.findSystemFonts()) - {font.fname for font in manager.ttflist}:
        # Some are damaged, and some hold only bitmaps.
        with suppress(OSError, RuntimeError, ValueError):
            manager.addfont(path)


def chinese_fonts() -> list[str]:
    """The best that is installed, or none."""
    if not _best_known():
        _add_new_fonts()
    return _best_known()


def own_fonts() -> list[str]:
    """The families that write the language in force, or else a UserError. The grades' names stand for its script."""
    lacking = set("".join(map(grade_name, range(len(GRADES))))) - _characters(_USUAL)
    families = [_USUAL, *chinese_fonts()] if lacking else [_USUAL]
    if not lacking <= _characters(families[-1]):
        raise UserError(Note("picture.no_font"))
    return families


def heading_weight() -> str:
    """Many Chinese fonts have no bold, and matplotlib prints a warning when it is asked for."""
    return "bold" if own_fonts() == [_USUAL] else "normal"


class Lettering:
    """Writes the labels of one picture. A user's that no font can write is left out, rather than drawn as boxes."""

    def __init__(self, size: float) -> None:
        self._families = own_fonts()
        self._size = size
        self.has_left_out = False

    @property
    def font(self) -> dict[str, Any]:
        """The properties of a text that has been `written`."""
        return {"fontfamily": list(self._families), "fontsize": self._size}

    def written(self, label: str) -> str:
        """The label, or nothing."""
        lacking = set(label) - _characters(_USUAL)
        if lacking and self._families == [_USUAL] and not self.has_left_out:
            self._families = [_USUAL, *chinese_fonts()]
        if lacking <= _characters(self._families[-1]):
            return label
        self.has_left_out = True
        return ""
