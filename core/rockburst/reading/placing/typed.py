"""A stretch of chainage that is typed on the page or passed from Python."""

import re
from collections.abc import Iterable

from rockburst.chainage import Stationing, likeliest_passes
from rockburst.notes import Note, UserError
from rockburst.reading.numbers import NARROW
from rockburst.reading.placing.chainage import MAX_CHAINAGE_KM, PASS, in_full, parse_place, parse_station

_LONGEST_TEXT = 400
_NUMBER = r"\d{1,6} ?\+ ?\d{2,3}(?:[.,]\d+)?|(?:\+ ?|-)?\d{1,8}(?:\.\d+)?"
_BETWEEN = r" ?(?:[~–—―至-]+?|to) ?"


def _tidy(text: str) -> str:
    return " ".join(text.translate(NARROW).upper().split())


def _heads(line: str, stationing: Stationing) -> dict[str, str | None]:
    """What may stand before a number to name this line, with the prefix of the reaches that it stands for."""
    heads: dict[str, str | None] = {}
    for reach in stationing.reaches(line):
        name = stationing.name_in(reach, line)
        names = [name, name.rpartition(" ")[2]] if name.endswith("K") else [name, f"{name} K", f"{name}K"]
        if reach.prefix:
            names += [reach.prefix, f"{line} {reach.prefix}"]
        heads |= {_tidy(each): reach.prefix for each in names if each}
    return heads


def _match(text: str, heads: Iterable[str]) -> re.Match[str] | None:
    # A name that ends in a digit is set off from the number by a space.
    head = "|".join(re.escape(each) + (r"(?= )" if each[-1].isdigit() else "") for each in (*heads, "K"))

    def end(side: str) -> str:
        number = rf"(?P<{side}>(?:{_NUMBER})(?: ?(?:k?m|ft))?)"
        return rf"(?P<{side}_head>{head})? ?{number}(?P<{side}_pass>{PASS})?"

    return re.fullmatch(end("start") + _BETWEEN + end("end"), text, re.IGNORECASE)


def _line_of(text: str, stationing: Stationing, lines: list[str]) -> tuple[str, re.Match[str]]:
    matches = {line: found for line in lines if (found := _match(_tidy(text), _heads(line, stationing)))}
    if not matches:
        named = [line for line in lines if line]
        code = "typed.not_on_lines" if named else "typed.no_stretch"
        raise UserError(Note(code, text=text, lines=named))
    named = [line for line, found in matches.items() if {found["start_head"], found["end_head"]} - {None, "K"}]
    fitting = named or ([""] if "" in matches else list(matches))
    if len(fitting) > 1:
        raise UserError(Note("typed.which_line", text=text, lines=fitting))
    return fitting[0], matches[fitting[0]]


def _written(text: str, found: re.Match[str]) -> list[float]:
    start, end = found["start"], in_full(found["start"], found["end"])
    is_short = end != found["end"]
    unit = "".join(re.findall(r"(?:KM|FT)$", end)).lower()
    has_k = (found["start_head"] or "").endswith("K")
    metres = []
    for number in (start, end):
        number = f"K{number}" if has_k and "+" in number else number
        place, station = parse_place(number, unit), parse_station(number, unit)
        # 12+50 may count hundreds of metres or of feet, and K1.5 kilometres or metres.
        is_in_doubt = station.unit == "" if station else has_k and number[-1].isdigit() and abs(float(number)) < 1000
        if place is None or is_in_doubt or abs(place.metres) > 1000 * MAX_CHAINAGE_KM:
            raise UserError(Note("typed.no_stretch", text=text))
        metres.append(place.metres)
    if is_short and metres[1] < metres[0]:
        raise UserError(Note("typed.no_stretch", text=text))
    return metres


def typed_stretch(text: str, stationing: Stationing, lines: Iterable[str]) -> tuple[str, float, float]:
    """The line, and the start and end in running metres. Every label of a stretch reads back.

    >>> typed_stretch("ZK1+200 ~ 450", Stationing(), ["YK", "ZK"])
    ('ZK', 1200.0, 1450.0)
    """
    text = text.strip()[:_LONGEST_TEXT]
    line, found = _line_of(text, stationing, list(dict.fromkeys(lines)) or [""])
    heads, written = _heads(line, stationing), _written(text, found)
    end_head = found["end_head"] or found["start_head"]
    options = []
    for side, head, metres in zip(("start", "end"), (found["start_head"], end_head), written, strict=True):
        passes = stationing.passes(line, metres, heads.get(head))
        if mark := found[f"{side}_pass"]:
            number = int(re.sub(r"\D", "", mark))
            passes = passes[number - 1 : number]
        if not passes:
            raise UserError(
                Note("typed.not_there", text=text, chainage=f"{head or ''}{found[side]}{(mark or '').lower()}")
            )
        options.append((passes, metres))
    options.sort(key=lambda option: option[0][0].running(option[1]))
    starts, ends = (
        {reach.running(metres) for reach in likeliest_passes(passes, metres, is_end)}
        for (passes, metres), is_end in zip(options, (False, True), strict=True)
    )
    has_passes = any(len(passes) > 1 for passes, _ in options)
    if len(starts) > 1 or len(ends) > 1 or (starts == ends and has_passes):
        raise UserError(Note("typed.which_pass", text=text))
    if starts == ends:
        raise UserError(Note("typed.no_length", text=text))
    return line, min(starts | ends), max(starts | ends)


def is_typed_downward(text: str, stationing: Stationing, lines: Iterable[str]) -> bool:
    """Whether a stretch that `typed_stretch` reads is written from its higher chainage."""
    first, second = _written(text, _line_of(text, stationing, list(lines))[1])
    return first > second
