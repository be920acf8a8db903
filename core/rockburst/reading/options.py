"""The user's answers to the reader's questions."""

from dataclasses import dataclass, field, replace

from rockburst.mechanics.stress_fit import FORMS
from rockburst.notes import Note, Topic, UserError

_CHOICES = {
    "grade_scale": ("0-3", "1-4"),
    "decimal": ("point", "comma"),
    "compression_negative": (True, False),
    "numerals": ("none", "slight"),
    "stress_fit": FORMS,
    "date_order": ("day-first", "month-first"),
}


@dataclass(frozen=True)
class ReadOptions:
    """Answers to the reader's questions. Each has the meaning of the command's option of that name.

    `columns` maps a field to its header, or to "" for none, and `units` a field to its unit. `grades` maps a cell's
    text to a grade. `grade_scale` is "0-3" or "1-4", `numerals` is "none" or "slight", and `decimal` is "point" or
    "comma". `compression_negative` is True or False, as compression is negative or positive in a numerical model's
    stress; True also reverses any other stress column that is mostly negative. `encoding` is that of a text file,
    such as "windows-1251". `best_class` is "I" or "VI": the best rock-mass class. `stress_fit` is "line",
    "proportional" or "constant": how measured stress changes with depth, where a straight line is in doubt.
    `date_order` is "day-first" or "month-first", for dates such as 03/04/2026.

    >>> ReadOptions(columns={"sigma_c": "Strength"}).answered("unit", "sigma_c", "kPa").units
    {'sigma_c': 'kPa'}
    """

    sheet: str | None = None
    columns: dict[str, str] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)
    grades: dict[str, str] = field(default_factory=dict)
    grade_scale: str | None = None
    decimal: str | None = None
    compression_negative: bool | None = None
    numerals: str | None = None
    encoding: str | None = None
    best_class: str | None = None
    stress_fit: str | None = None
    date_order: str | None = None

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if (value := getattr(self, name)) not in (None, *choices):
                raise UserError(
                    Note("argument.no_such", name=name, value=repr(value), choices=list(map(repr, choices)))
                )

    def about_grades(self) -> ReadOptions:
        """The answers that a second file may share. A unit or sign meant for one would silently corrupt another."""
        return ReadOptions(
            grades=self.grades, grade_scale=self.grade_scale, numerals=self.numerals, best_class=self.best_class
        )

    def answered(self, topic: Topic, subject: str, answer: str) -> ReadOptions:
        """These options with the answer to one more `Question`. Its sign is answered "yes" or "no"."""
        match topic:
            case "column":
                return replace(self, columns=self.columns | {subject: answer})
            case "unit":
                return replace(self, units=self.units | {subject: answer})
            case "grade":
                return replace(self, grades=self.grades | {subject: answer})
            case "sign":
                return replace(self, compression_negative=answer == "yes")
        return replace(self, **{topic: answer})  # type: ignore[arg-type]
