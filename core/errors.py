"""Errors whose message is written for the user, and is shown without a traceback."""

from collections.abc import Sequence
from typing import Literal

Topic = Literal["sheet", "column", "unit", "sign", "decimal", "grade_scale", "numerals", "grade", "k"]


class UserError(Exception):
    """Something that the user can put right."""


class Question(UserError):
    """Input with more than one reading. A page asks; a command names the option that settles it.

    `subject` is the field or value asked about, and `choices` are the answers that would settle it.
    """

    def __init__(self, message: str, topic: Topic, subject: str = "", choices: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.topic = topic
        self.subject = subject
        self.choices = list(choices)
