"""Notes as sentences. Each code has one whole sentence with named places, in the module for its area."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from string import Formatter
from typing import Any

from rockburst.chainage import worded_place
from rockburst.grades import grade_name
from rockburst.indicators import INDICATORS, symbols
from rockburst.language import AND, OR, SEMICOLON, SPACE, joined, looked_up, tr
from rockburst.notes import AS_ISSUED, Note
from rockburst.presenting.sentences import (
    assessment,
    command,
    criteria,
    diagnosis,
    documents,
    equations,
    evaluation,
    investigation,
    mines,
    models,
    opening,
    outline_files,
    reading,
    revisions,
    workspace,
    zoning,
)
from rockburst.reading.fields import FIELDS

SENTENCES = {
    code: sentence
    for area in (
        reading,
        models,
        evaluation,
        diagnosis,
        assessment,
        opening,
        outline_files,
        equations,
        investigation,
        zoning,
        mines,
        criteria,
        documents,
        revisions,
        workspace,
        command,
    )
    for code, sentence in area.SENTENCES.items()
}


def _level(grades: Sequence[int]) -> str:
    first, *others = map(grade_name, grades)
    return tr("{first}, level with {others},", first=first, others=joined(others, AND)) if others else first


def _quoted(texts: Iterable[str]) -> list[str]:
    return [tr("'{text}'", text=text) for text in texts]


# How a value is written, by the word after the colon in its place: "{key:symbol}". Any other word is Python's own.
STYLES: dict[str, Callable[[Any], str]] = {
    "field": lambda key: FIELDS[key].title,
    "symbol": lambda key: INDICATORS[key].symbol,
    "symbols": symbols,
    "symbols_and": lambda keys: symbols(keys, AND),
    "unit": lambda key: f" {INDICATORS[key].unit}".rstrip(),
    "grade": grade_name,
    "grades_or": lambda grades: joined(map(grade_name, grades), OR),
    "level": _level,
    "list": joined,
    "list_semicolon": lambda items: joined(items, SEMICOLON),
    "list_and": lambda items: joined(items, AND),
    "quoted_and": lambda texts: joined(_quoted(texts), AND),
    "quoted_or": lambda texts: joined(_quoted(texts), OR),
    "sentences": lambda notes: say_all(notes),
    **models.STYLES,
    **evaluation.STYLES,
    **diagnosis.STYLES,
    **assessment.STYLES,
    **opening.STYLES,
    **criteria.STYLES,
}


# A value under one of these names may be the label of a station or a stretch.
_LABELLED = ("place", "first", "whole")


class _Wording(Formatter):
    def get_value(self, key: int | str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        value = super().get_value(key, args, kwargs)
        return worded_place(value) if key in _LABELLED and isinstance(value, str) else value

    def format_field(self, value: Any, format_spec: str) -> str:
        return STYLES[format_spec](value) if format_spec in STYLES else format(value, format_spec)


def say(note: Note) -> str:
    """The note's sentence, in the language in force. A user's text stands in it as it is, so it must be escaped."""
    if AS_ISSUED in note.values:
        return note.values[AS_ISSUED]
    sentence = _Wording().vformat(looked_up(SENTENCES[note.code], note.code), (), note.values).rstrip()
    if "cell" not in note.values:
        return sentence
    column, value = note.values["cell"]
    return say(Note("cell.holds" if value.strip() else "cell.blank", column=column, value=value, remark=sentence))


def say_all(notes: Iterable[Note]) -> str:
    return joined(map(say, notes), SPACE)
