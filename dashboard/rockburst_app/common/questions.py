"""The reader's questions as widgets, and what it understood, open to correction."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial

import streamlit as st

from rockburst.grades import GRADES, grade_name
from rockburst.language import Phrase, joined, tr
from rockburst.notes import Question, Topic, UserError
from rockburst.presenting.words import form_titles
from rockburst.reading.fields import FIELDS, MODELLED_FIELDS
from rockburst.reading.grade_cells import NUMERALS, SCALES, is_numeral
from rockburst.reading.options import ReadOptions
from rockburst.reading.reading import Reading
from rockburst.reading.rock_mass import BEST_CLASSES
from rockburst_app.common.messages import plain
from rockburst_app.common.state import show_value

_NO_COLUMN, _NOT_UNDERSTOOD = "(no such column)", "(not understood)"
_SIGNS = {"yes": Phrase("Yes: compression is negative"), "no": Phrase("No: those values are wrong")}
_MODEL_SIGNS = {"yes": Phrase("Compression is negative"), "no": Phrase("Compression is positive")}
_TITLES = {
    "column": {_NO_COLUMN: Phrase("(no such column)")},
    "sheet": {"*": Phrase("All of them, each as a line")},
    "decimal": {"point": Phrase("point", "decimal mark"), "comma": Phrase("comma", "decimal mark")},
    "numerals": {"none": Phrase("none", "grade"), "slight": Phrase("slight", "grade")},
    "date_order": {"day-first": Phrase("day-first"), "month-first": Phrase("month-first")},
}
_MAX_GRADE_SPELLINGS = 24
_BOX_WIDTH = 185


def _titles(topic: Topic, subject: str) -> Mapping[str, Phrase | str]:
    """Of the choices that are not the user's own text, or a symbol."""
    if topic == "sign":
        return _MODEL_SIGNS if subject in MODELLED_FIELDS else _SIGNS
    if topic == "grade":
        return {key: grade_name(grade) for grade, key in enumerate(GRADES)} | {_NOT_UNDERSTOOD: tr("(not understood)")}
    return form_titles() if topic == "stress_fit" else _TITLES.get(topic, {})


@dataclass(frozen=True)
class Answers:
    """The answers so far, a `key` that is theirs alone, and the call that changes them where they are kept."""

    options: ReadOptions
    key: str
    change: Callable[[Callable[[ReadOptions], ReadOptions]], None]

    def box(
        self, label: str, topic: Topic, subject: str, choices: Iterable[str], shown: str | None, width: int
    ) -> None:
        """It always shows what the reader understood, and a choice in it becomes the answer."""
        key = f"{self.key} {'question' if shown is None else 'answer'} {topic} {subject}"

        def record() -> None:
            if (answer := st.session_state[key]) not in (None, _NOT_UNDERSTOOD):
                self.change(lambda options: options.answered(topic, subject, "" if answer == _NO_COLUMN else answer))

        show_value(key, shown)
        titles, index = _titles(topic, subject), None if shown is None else 0
        st.selectbox(
            plain(label),
            list(choices),
            index,
            lambda choice: str(titles.get(choice, choice)),
            key,
            on_change=record,
            placeholder=tr("Choose an option"),
            width=width,
        )


def session_answers(key: str) -> Answers:
    """Answers that last as long as the session."""
    slot = f"{key} options"

    def change(function: Callable[[ReadOptions], ReadOptions]) -> None:
        st.session_state[slot] = function(st.session_state[slot])

    return Answers(st.session_state.setdefault(slot, ReadOptions()), key, change)


def settle[Result](attempt: Callable[[], Result], answers: Answers | Callable[[Question], Answers]) -> Result | None:
    """The attempt's result; or None, with its question or error on the page. The answers may go by the question."""
    try:
        return attempt()
    except Question as question:
        st.warning(plain(question))
        if question.topic == "k":
            st.caption(tr("Enter k above, or give the rows a k of their own."))
        elif question.topic == "azimuth":
            st.caption(tr("Enter the azimuth above, or give the rows a column Azimuth."))
        elif question.topic == "encoding":
            st.caption(tr("Choose another encoding above."))
        else:
            choices = [*question.choices, _NO_COLUMN] if question.topic == "column" else question.choices
            own = answers if isinstance(answers, Answers) else answers(question)
            own.box(tr("Your answer"), question.topic, question.subject, choices, None, 420)
    except UserError as error:
        st.error(plain(error))
    return None


def show_columns(reading: Reading, fields: Iterable[str], answers: Answers) -> None:
    headers, box = [_NO_COLUMN, *reading.sheet.table.columns], partial(answers.box, width=_BOX_WIDTH)
    with st.container(horizontal=True):
        for key in fields:
            field = FIELDS[key]
            with st.container(width=_BOX_WIDTH):
                box(field.title, "column", key, headers, reading.columns.get(key, _NO_COLUMN))
                if key in reading.units and (field.kind in ("stress", "length") or key in answers.options.units):
                    box(tr("Unit of {field}", field=field.title), "unit", key, field.units, reading.units[key])
                if key == "rock_class" and key in reading.columns:
                    box(tr("Best class"), "best_class", "", BEST_CLASSES, answers.options.best_class or BEST_CLASSES[0])
        if modelled := [key for key in MODELLED_FIELDS if key in reading.columns]:
            sign = "yes" if answers.options.compression_negative else "no"
            answers.box(tr("Sign of the modelled stress"), "sign", modelled[0], _MODEL_SIGNS, sign, 240)
    if reading.unused:
        st.caption(plain(tr("Kept as they are: {columns}.", columns=joined(reading.unused))))


def show_grades(reading: Reading, answers: Answers) -> None:
    """Numerals have one box between them, so that no two can disagree."""
    options, box = answers.options, partial(answers.box, width=_BOX_WIDTH)
    with st.container(horizontal=True):
        if options.numerals:
            box(tr("Ⅰ means"), "numerals", "", NUMERALS, options.numerals)
        if options.grade_scale:
            box(tr("Numbered grades run"), "grade_scale", "", SCALES, options.grade_scale)
        for text, grade in sorted(reading.grade_mapping.items())[:_MAX_GRADE_SPELLINGS]:
            label = tr("Grade “{text}” means", text=text)
            if grade is None:
                box(label, "grade", text, [*GRADES, _NOT_UNDERSTOOD], _NOT_UNDERSTOOD)
            elif not (options.numerals and is_numeral(text)) or text in options.grades:
                box(label, "grade", text, GRADES, GRADES[grade])


def start_over(answers: Answers) -> None:
    def of_file(options: ReadOptions) -> ReadOptions:
        return ReadOptions(sheet=options.sheet, encoding=options.encoding)

    if answers.options != of_file(answers.options):
        forget = partial(answers.change, of_file)
        st.button(tr("Forget my answers and corrections"), f"{answers.key} forget", on_click=forget, type="tertiary")
