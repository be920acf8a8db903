"""Every remark, problem, question and error, as a code and its values.

Code decides on a note's code and stores the note. Only `rockburst.presenting` words it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from rockburst.language import speaking, spoken

Topic = Literal[
    "azimuth",
    "stress_fit",
    "sheet",
    "column",
    "unit",
    "sign",
    "decimal",
    "grade_scale",
    "numerals",
    "grade",
    "k",
    "encoding",
    "best_class",
    "date_order",
]
# A note that was stored as a sentence keeps that sentence under this name, and is always worded by it.
AS_ISSUED = "as_issued"


def _frozen(value: Any) -> Any:
    """The value as plain, hashable Python, whether it came from NumPy, from pandas or from JSON."""
    if type(value) in (float, str):
        return value  # The usual cases, and a large zoning has hundreds of thousands.
    if isinstance(value, dict):
        return Note.from_json(value)
    if hasattr(value, "tolist"):
        value = value.tolist()
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value


def _as_json(value: Any) -> Any:
    if isinstance(value, Note):
        return value.to_json()
    return list(map(_as_json, value)) if isinstance(value, tuple) else value


@dataclass(frozen=True, init=False)
class Note:
    """A `code` such as "value.not_a_number", and values: numbers, ids, users' text, other notes, or lists of those.

    >>> note = Note("assess.reduced", without=["wet"])
    >>> note.values
    {'without': ('wet',)}
    >>> print(note)
    Assessed without Wet, by a reduced model.
    """

    code: str
    values: dict[str, Any]

    def __init__(self, code: str, /, **values: Any) -> None:
        object.__setattr__(self, "code", code)
        object.__setattr__(self, "values", {name: _frozen(value) for name, value in values.items()})

    def __hash__(self) -> int:
        return hash((self.code, frozenset(self.values.items())))

    def __str__(self) -> str:
        # The one import that points upward, so that a traceback in a notebook reads as a sentence.
        from rockburst.presenting.sentences import say

        return say(self)

    def is_a(self, family: str) -> bool:
        """Whether it has this code, or one of its family: "outside" takes in "outside.depth"."""
        return self.code == family or self.code.startswith(f"{family}.")

    def to_json(self) -> dict[str, Any]:
        return {"code": self.code, "values": {name: _as_json(value) for name, value in self.values.items()}}

    @classmethod
    def from_json(cls, record: dict[str, Any]) -> Note:
        return cls(record["code"], **record["values"])


def notes_to_json(notes: Iterable[Note]) -> list[dict[str, Any]]:
    return [note.to_json() for note in notes]


def notes_from_json(records: Iterable[dict[str, Any]]) -> list[Note]:
    return [Note.from_json(record) for record in records]


class UserError(ValueError):
    """Something that the user can put right. `str(error)` says what, and `error.note.code` names the kind.

    With a `language`, it is worded in that, wherever it is caught.
    """

    language: str | None = None

    def __init__(self, note: Note) -> None:
        super().__init__(note)
        self.note = note

    def __str__(self) -> str:
        with speaking(self.language or spoken()):
            return str(self.note)


class Question(UserError):
    """Input that can be read in more than one way. Nothing is guessed: answer it in `ReadOptions`.

    `topic` names the option that settles it, `subject` is the field or cell asked about, and `choices` are the
    answers that would do. Among several tables, `table` is the id of the one that is asked about.
    """

    def __init__(
        self, note: Note, topic: Topic, subject: str = "", choices: Sequence[str] = (), table: int | None = None
    ) -> None:
        super().__init__(note)
        self.topic = topic
        self.subject = subject
        self.choices = list(choices)
        self.table = table

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.note, self.topic, self.subject, self.choices, self.table), vars(self)
