"""What was stated or assumed for a zoning."""

from rockburst.presenting.criteria import rule_sentence
from rockburst.presenting.sentences import say
from rockburst.presenting.survey import has_specimens, specimen_rule
from rockburst.presenting.tables import as_sentence, screen_facts
from rockburst.presenting.words import counted, form_titles
from rockburst.reading.fields import FIELDS
from rockburst.reading.options import ReadOptions
from rockburst.reading.source import Source
from rockburst.zoning.openings import opening_of
from rockburst.zoning.pieces import STEP_M
from rockburst.zoning.zoning import TunnelZoning, Zoning

_OPENINGS_NAMED = 10


def _answers_to_the_reader(options: ReadOptions) -> str:
    answers = [
        f"{FIELDS[key].title} is in column “{header}”" if header else f"no column holds {FIELDS[key].title}"
        for key, header in options.columns.items()
    ]
    answers += [f"{FIELDS[key].title} is in {unit}" for key, unit in options.units.items()]
    answers += [f"the grade “{text}” is {grade}" for text, grade in options.grades.items()]
    others = {
        f"the numeral Ⅰ is {options.numerals}": options.numerals,
        f"numbered grades run {options.grade_scale}": options.grade_scale,
        f"the decimal mark is a {options.decimal}": options.decimal,
        f"a doubtful fit is “{form_titles().get(options.stress_fit or '', '').lower()}”": options.stress_fit,
        "negative stress is compression": options.compression_negative,
    }
    return "; ".join(answers + [answer for answer, is_given in others.items() if is_given])


def _unit_weights(zoning: Zoning) -> str:
    assumed, used = zoning.assumptions.unit_weight, zoning.sections.unit_weight.dropna()
    own = used[used != assumed]
    if own.empty:
        return f"{assumed:g} kN/m³, where a row and its rock give none"
    span = f"{own.min():g}" if own.min() == own.max() else f"{own.min():g} to {own.max():g}"
    rest = f"; {assumed:g} kN/m³ in the rest" if len(own) < len(used) else ""
    return f"{span} kN/m³ in {counted(len(own), 'row')}, from the tables{rest}"


def _openings(zoning: Zoning) -> str:
    stated, sections = zoning.assumptions.opening, zoning.sections
    used = sections[["shape", "span_m", "height_m"]].dropna(how="all").drop_duplicates()
    if used.empty:
        return "Not stated: a σθ that is worked out is a circle's"
    named = [say(opening_of(row, stated).description) for _, row in used[:_OPENINGS_NAMED].iterrows()]
    if len(used) > _OPENINGS_NAMED:
        named.append(f"and {len(used) - _OPENINGS_NAMED:,} more")
    if (sections["shape"].isna() & sections.span_m.isna() & sections.peak_at.notna()).any():
        named.append("a circle where none is stated")
    return as_sentence("; ".join(named))


def assumption_facts(zoning: Zoning) -> dict[str, str]:
    given = zoning.assumptions
    facts = {
        "Governing rule": rule_sentence(given.governing),
        "k, where a row gives none": "Not stated" if given.k is None else f"{given.k:g}",
        "Unit weight of the cover": _unit_weights(zoning),
        "Opening": _openings(zoning),
        "Ranges": "The worst point within each range governs",
    } | screen_facts(given.screen)
    if isinstance(zoning, TunnelZoning):
        facts["Minimum zone length"] = f"{given.min_zone_m:g} m, merging upward only" if given.min_zone_m else "None"
    if given.azimuth is not None:
        facts["Azimuth, where a row gives none"] = f"{given.azimuth:g}°"
    if has_specimens(zoning):
        facts["Specimens"] = specimen_rule(zoning.source.percentile)
    if isinstance(zoning.source, Source):
        stated = {"the sheet": zoning.source.options}
    else:
        facts["Sections"] = (
            f"Cut at every boundary, and within {STEP_M:g} m of where the grade changes, on the safe side"
        )
        stated = {say(table.title): table.options for table in zoning.source.tables}
    answers = {f"Stated about {name}": _answers_to_the_reader(options) for name, options in stated.items()}
    return facts | {item: answer for item, answer in answers.items() if answer}
