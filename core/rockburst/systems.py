"""Indicator systems: Table 4 of the indicator paper, the ordinal paper's three, or the user's own."""

from collections.abc import Iterable

from rockburst.indicators import INDICATORS, MEASUREMENTS, RATIOS, symbols
from rockburst.language import tr
from rockburst.notes import Note, UserError

PAPER_SYSTEMS = {
    "all-7": tuple(INDICATORS),
    "ii-6": ("sigma_theta", "sigma_c", "sigma_t", "b1", "b2", "wet"),
    "ii-5": ("sigma_theta", "sigma_c", "sigma_t", "b1", "wet"),
    "ii-4": ("sigma_theta", "sigma_c", "sigma_t", "wet"),
    "ii-3": ("sigma_theta", "sigma_c", "wet"),
    "ir-6": ("sigma_theta", "sigma_c", "sigma_t", "scf", "b2", "wet"),
    "ir-5": ("sigma_theta", "sigma_c", "sigma_t", "scf", "wet"),
    "ir-4": ("sigma_theta", "sigma_t", "scf", "wet"),
    "ir-3": ("sigma_theta", "scf", "wet"),
}
SYSTEMS = {**PAPER_SYSTEMS, "sc-bc-eei": RATIOS}


def indicators_of(system: str) -> tuple[str, ...]:
    """The indicators of a named system, or of the user's own, written as keys joined by `+`."""
    if system in SYSTEMS:
        return SYSTEMS[system]
    keys = system.split("+")
    if not set(keys) <= set(INDICATORS):
        raise UserError(Note("system.unknown", system=system, systems=list(SYSTEMS), keys=list(INDICATORS)))
    return tuple(key for key in INDICATORS if key in keys)


def system_of(indicators: Iterable[str]) -> str:
    """The name for a set of indicators: the papers' where there is one."""
    wanted = set(indicators)
    named = (name for name, keys in SYSTEMS.items() if set(keys) == wanted)
    return next(named, "+".join(key for key in INDICATORS if key in wanted))


def system_title(system: str) -> str:
    if system == "all-7":
        return tr("All seven")
    if system in PAPER_SYSTEMS:
        return f"I-{system[1].upper()} {system[-1]}"
    return system.upper() if system in SYSTEMS else symbols(indicators_of(system))


def measurements_for(system: str) -> tuple[str, ...]:
    """What must be measured to know every indicator of a system."""
    needed = {need for key in indicators_of(system) for need in INDICATORS[key].needs}
    return tuple(key for key in MEASUREMENTS if key in needed)
