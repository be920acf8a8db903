"""Units that a header or a cell may name, and their size in MPa, metres or degrees."""

import re

from rockburst.text import fold

UNITS = {
    "stress": {
        "MPa": 1.0,
        "kPa": 1e-3,
        "Pa": 1e-6,
        "GPa": 1e3,
        "psi": 0.006894757293168,
        "ksi": 6.894757293168,
        "bar": 0.1,
        "kgf/cm²": 0.0980665,
        "tf/m²": 0.00980665,
        "psf": 4.788025898e-5,
        "ksf": 0.04788025898,
        "tsf": 0.09576051796,  # short tons
    },
    "length": {"m": 1.0, "km": 1e3, "ft": 0.3048},
    "angle": {"°": 1.0},
    "weight": {"kN/m³": 1.0},
    "ratio": {"-": 1.0, "%": 0.01},
}
# Stresses and lengths that would be misread as MPa or metres.
CONVERTED_UNITS = {unit for kind in ("stress", "length") for unit, size in UNITS[kind].items() if size != 1}
_OTHER_SPELLINGS = {
    "n/mm2": "MPa",
    "mn/m2": "MPa",
    "兆帕": "MPa",
    "kn/m2": "kPa",
    "千帕": "kPa",
    "n/m2": "Pa",
    "kg/cm2": "kgf/cm²",
    "t/m2": "tf/m²",
    "米": "m",
    "metres": "m",
    "meters": "m",
    "feet": "ft",
    "deg": "°",
    "degrees": "°",
    "度": "°",
    "–": "-",
    "—": "-",
    "dimensionless": "-",
    "unitless": "-",
    "无量纲": "-",
}


UNIT_SPELLINGS = {fold(unit): unit for units in UNITS.values() for unit in units} | _OTHER_SPELLINGS


# As in "(kPa)", "in feet" or "单位：ksi", but not "km 12" or "a 9 km tunnel".
_STATED = re.compile(
    r"""
    (?: [(\[:/] | \bin\b | 单位 ) \s*
    ( kpa | gpa | pa | psi | ksi | [pkt]sf | bar | kgf?/cm2 | tf?/m2 | km | ft | feet ) (?! \w | \s*\d )
    """,
    re.VERBOSE,
)


def units_stated_in(text: str) -> tuple[str, ...]:
    """Units other than MPa and metres that a title names."""
    return tuple(dict.fromkeys(UNIT_SPELLINGS[unit] for unit in _STATED.findall(fold(text))))
