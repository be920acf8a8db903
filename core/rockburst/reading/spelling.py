"""Which field a header names, and in what unit."""

import re
import unicodedata
from functools import cache, lru_cache

from rockburst.language import Phrase
from rockburst.reading.fields import FIELDS
from rockburst.reading.units import UNIT_SPELLINGS
from rockburst.text import fold

_UNIT = "|".join(re.escape(unit) for unit in sorted(UNIT_SPELLINGS, key=len, reverse=True))
_UNIT_AT_END = re.compile(
    rf"""
    (?P<name> .*? )
    (?: ^ | \s+ in \s+ | [\s/_,(\[]+ | (?<= [一-鿿] ) (?= [a-z°] ) )    # what sets the unit off, if anything does
    (?P<unit> {_UNIT} ) [\s)\]]*
    """,
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_FILLER = re.compile(r"[\s_\-−–.,:;()\[\]{}$\\*#]")
_LONGEST_HEADER = 120
_UNIT_LIKE_END = re.compile(
    r"""
    (?: [(\[] | / (?= [^()\[\]]* $ ) | \s in \s ) \s*
    (?P<unit> [a-z]{1,4} (?: [/·] [a-z]{1,4} [-^]? \d? | \^? [23] )? | \w* [帕米吨斤尺] \w* )
    \s* [)\]]? $
    """,
    re.VERBOSE | re.IGNORECASE,
)
# Short words that stand in a header's brackets, or in a row of units, and are no unit.
_QUALIFIERS = re.compile(
    r"avg|ave|mean|min|max|low|high|peak|est|calc|used|new|old|lab|test|core|rock|site|dry|sat|wall|roof|left|"
    r"fem|isrm|astm|n/?a|none|nil"
)
# Copied out of the Symbol font, σ arrives as s and θ as q.
_LOST_SIGMAS = {"sq": "σθ", "sc": "σc", "st": "σt", "sq/sc": "σθ/σc", "sc/st": "σc/σt"}


def split_unit(header: str) -> tuple[str, str | None]:
    """A header's name and the unit that it ends in, if any."""
    text = unicodedata.normalize("NFKC", header).strip()[:_LONGEST_HEADER]
    found = _UNIT_AT_END.fullmatch(text)
    return (found["name"], UNIT_SPELLINGS[fold(found["unit"])]) if found else (text, None)


def _squash(name: str) -> str:
    return _FILLER.sub("", fold(name))


def unit_like_end(header: str) -> str | None:
    """What stands where a header's unit would and is shaped like one, whether or not it is known.

    >>> [unit_like_end(header) for header in ("σc (kp/mm2)", "Cover/yd", "σc (mean)", "Strength (UCS)")]
    ['kp/mm2', 'yd', None, None]
    """
    found = _UNIT_LIKE_END.search(unicodedata.normalize("NFKC", header).strip()[-_LONGEST_HEADER:])
    if not found:
        return None
    unit = found["unit"]
    is_word = len(unit) == 1 or _QUALIFIERS.fullmatch(fold(unit)) or recognise(unit, tuple(FIELDS))
    return None if is_word else unit


def with_sigmas(names: list[str]) -> list[str]:
    """A header's names, with σ put back if several have lost it. Alone, SC is the stress coefficient."""
    parts = [split_unit(name) if name[:1] in ("s", "S") else ("", None) for name in names]
    lost = {_squash(name) for name, _ in parts} & set(_LOST_SIGMAS)
    if len(lost) < 2 or any(recognise(name, ("sigma_c",)) for name in names):
        return names
    return [
        f"{_LOST_SIGMAS[_squash(bare)]} {unit or ''}".strip() if _squash(bare) in lost else name
        for name, (bare, unit) in zip(names, parts, strict=True)
    ]


@cache
def _spellings(key: str) -> frozenset[str]:
    """A field's spellings, alone or two together, as in "埋深 H" or "Tensile strength σt"."""
    single = {_squash(spelling) for spelling in FIELDS[key].spellings.split("|")}
    return frozenset(single | {a + b for a in single for b in single if len(a + b) > 2})


@lru_cache(maxsize=4096)
def recognise(header: str, keys: tuple[str, ...]) -> str | None:
    """The field among `keys` that a header names."""
    name, unit = split_unit(header)
    squashed = _squash(name)
    # σH and σh differ by case alone.
    if re.fullmatch(r"(σ|sigma|s)h", squashed):
        squashed = "σhmax" if name.rstrip(" )}").endswith("H") else "σhmin"
    for key in keys:
        if squashed in _spellings(key) and unit in (None, "-", *FIELDS[key].units):
            return key
    return None


def readable_header(header: Phrase) -> str:
    """In the language in force if the reader takes that for the same field, and else in English."""
    worded, keys = str(header), tuple(FIELDS)
    return worded if recognise(worded, keys) == recognise(header.english, keys) else header.english


def header_of(key: str) -> str:
    """A field's title, for a column that is added to a sheet."""
    label = FIELDS[key].label
    return readable_header(label) if isinstance(label, Phrase) else label
