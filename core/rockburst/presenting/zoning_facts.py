"""What was stated or assumed for a zoning."""

from rockburst.grades import GRADES, grade_name
from rockburst.language import SEMICOLON, Phrase, joined, tr, tr_count
from rockburst.presenting.criteria import rule_sentence
from rockburst.presenting.sentences import say
from rockburst.presenting.survey import has_specimens, specimen_rule
from rockburst.presenting.tables import as_sentence, screen_facts
from rockburst.reading.fields import FIELDS
from rockburst.reading.ground.source import Source
from rockburst.reading.options import ReadOptions
from rockburst.zoning.openings import opening_of
from rockburst.zoning.pieces import STEP_M
from rockburst.zoning.zoning import TunnelZoning, Zoning

_OPENINGS_NAMED = 10
_NUMERALS = {"none": Phrase("the numeral Ⅰ is none"), "slight": Phrase("the numeral Ⅰ is slight")}
_DECIMALS = {"point": Phrase("the decimal mark is a point"), "comma": Phrase("the decimal mark is a comma")}
_DOUBTFUL_FITS = {
    "line": Phrase("a doubtful fit is “a straight line, as fitted”"),
    "proportional": Phrase("a doubtful fit is “in proportion to depth”"),
    "constant": Phrase("a doubtful fit is “the same at every depth”"),
}


def _column_answer(field: str, header: str) -> str:
    if header:
        return tr("{field} is in column “{header}”", field=field, header=header)
    return tr("no column holds {field}", field=field)


def _answers_to_the_reader(options: ReadOptions) -> str:
    names = {key: grade_name(grade) for grade, key in enumerate(GRADES)}
    answers = [
        *(_column_answer(FIELDS[key].title, header) for key, header in options.columns.items()),
        *(tr("{field} is in {unit}", field=FIELDS[key].title, unit=unit) for key, unit in options.units.items()),
        *(
            tr("the grade “{text}” is {grade}", text=text, grade=names.get(grade, grade))
            for text, grade in options.grades.items()
        ),
        options.numerals and _NUMERALS[options.numerals],
        options.grade_scale and tr("numbered grades run {scale}", scale=options.grade_scale),
        options.decimal and _DECIMALS[options.decimal],
        options.stress_fit and _DOUBTFUL_FITS[options.stress_fit],
        options.compression_negative and tr("negative stress is compression"),
    ]
    return joined(filter(None, answers), SEMICOLON)


def _unit_weights(zoning: Zoning) -> str:
    assumed, used = zoning.assumptions.unit_weight, zoning.sections.unit_weight.dropna()
    own = used[used != assumed]
    if own.empty:
        return tr("{weight:g} kN/m³, where a row and its rock give none", weight=assumed)
    least, most = own.min(), own.max()
    span = f"{least:g}" if least == most else tr("{low} to {high}", low=f"{least:g}", high=f"{most:g}")
    parts = [
        tr_count(
            "{weight} kN/m³ in {count:,} row, from the tables",
            "{weight} kN/m³ in {count:,} rows, from the tables",
            len(own),
            weight=span,
        )
    ]
    if len(own) < len(used):
        parts.append(tr("{weight:g} kN/m³ in the rest", weight=assumed))
    return joined(parts, SEMICOLON)


def _openings(zoning: Zoning) -> str:
    stated, sections = zoning.assumptions.opening, zoning.sections
    used = sections[["shape", "span_m", "height_m"]].dropna(how="all").drop_duplicates()
    if used.empty:
        return tr("Not stated: a σθ that is worked out is a circle's")
    named = [say(opening_of(row, stated).description) for _, row in used[:_OPENINGS_NAMED].iterrows()]
    if len(used) > _OPENINGS_NAMED:
        named.append(Phrase("and {count:,} more", "openings").format(count=len(used) - _OPENINGS_NAMED))
    if (sections["shape"].isna() & sections.span_m.isna() & sections.peak_at.notna()).any():
        named.append(tr("a circle where none is stated"))
    return as_sentence(joined(named, SEMICOLON))


def assumption_facts(zoning: Zoning) -> dict[str, str]:
    given = zoning.assumptions
    facts = {
        tr("Governing rule"): rule_sentence(given.governing),
        tr("k, where a row gives none"): tr("Not stated") if given.k is None else f"{given.k:g}",
        tr("Unit weight of the cover"): _unit_weights(zoning),
        tr("Opening"): _openings(zoning),
        tr("Ranges"): tr("The worst point within each range governs"),
    } | screen_facts(given.screen)
    if isinstance(zoning, TunnelZoning):
        merging = tr("{length:g} m, merging upward only", length=given.min_zone_m) if given.min_zone_m else ""
        facts[tr("Minimum zone length")] = merging or str(Phrase("None", "nothing is set"))
    if given.azimuth is not None:
        facts[tr("Azimuth, where a row gives none")] = f"{given.azimuth:g}°"
    if has_specimens(zoning):
        facts[tr("Specimens")] = specimen_rule(zoning.source.percentile)
    if isinstance(zoning.source, Source):
        stated = {tr("Stated about the sheet"): zoning.source.options}
    else:
        facts[tr("Sections")] = tr(
            "Cut at every boundary, and within {step:g} m of where the grade changes, on the safe side", step=STEP_M
        )
        stated = {tr("Stated about {table}", table=say(table.title)): table.options for table in zoning.source.tables}
    answers = {item: _answers_to_the_reader(options) for item, options in stated.items()}
    return facts | {item: answer for item, answer in answers.items() if answer}
