"""The `rockburst` command. A command's libraries load only once it is chosen, so help is instant."""

import atexit
import gc
import sys
from collections.abc import Sequence
from importlib import import_module

from rockburst.language import OR, Phrase, joined, paragraph, speaking, tr
from rockburst.notes import Question, UserError
from rockburst_app.cli.arguments import build_parser, language_in
from rockburst_app.cli.console import checked_output, note
from rockburst_app.cli.help_text import argparse_translated

_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_SETTLED_BY = {
    "sheet": ["--sheet NAME"],
    "unit": ["--unit {subject}=UNIT"],
    "sign": ["--compression-negative", "--compression-positive"],
    "decimal": ["--decimal point", "--decimal comma"],
    "grade_scale": ["--grade-scale 0-3", "--grade-scale 1-4"],
    "numerals": ["--numerals none", "--numerals slight"],
    "grade": ['--grade "{subject}=GRADE"'],
    "encoding": ["--encoding NAME"],
    "best_class": ["--best-class I", "--best-class VI"],
    "stress_fit": ["--stress-fit FORM"],
    "date_order": ["--date-order ORDER"],
}
_OTHER_ADVICE = {
    "column": Phrase('Answer with --column {subject}="HEADER" (or --column {subject}= if there is none).'),
    "azimuth": Phrase("Answer with --azimuth DEGREES, or give the rows a column Azimuth."),
    "k": Phrase("Answer with --k, or give the sheet a column k."),
}


def _advice(question: Question) -> str:
    if question.topic in _OTHER_ADVICE:
        return _OTHER_ADVICE[question.topic].format(subject=question.subject)
    options = [option.format(subject=question.subject) for option in _SETTLED_BY[question.topic]]
    return tr("Answer with {options}.", options=joined(options, OR))


def _explain(error: UserError) -> str:
    if not isinstance(error, Question):
        return str(error)
    listed = error.choices and error.topic not in ("sign", "decimal", "grade_scale", "numerals", "best_class")
    choices = tr("Choices: {choices}.", choices=joined(map(repr, error.choices[:40]))) if listed else ""
    return f"{error}\n{paragraph(_advice(error), choices)}"


def _collect_less() -> None:
    """Loading libraries makes many objects and next to no garbage, and at exit there is no need to look for any."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


def _run(argv: Sequence[str] | None) -> int:
    try:
        with checked_output():
            with argparse_translated():
                arguments = build_parser().parse_args(argv)
            command, is_own_process = arguments.command or "serve", argv is None
            if is_own_process and command != "serve":
                _collect_less()
            import_module(f"rockburst_app.cli.{command}").run(arguments)
    except UserError as error:
        note(f"rockburst: {_explain(error)}")
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="replace")
    with speaking(language_in(argv)):
        return _run(argv)
