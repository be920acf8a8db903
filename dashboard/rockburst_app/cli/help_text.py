"""What `argparse` itself says and how it lays out help, in the language in force."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rockburst.language import tr
from rockburst.widths import letters, wrapped


class HelpFormatter(argparse.HelpFormatter):
    """Wraps and indents by columns, not by characters. A help text is plain text, in which % means percent."""

    def _get_help_string(self, action: argparse.Action) -> str:
        return (action.help or "").replace("%", "%%")

    def _split_lines(self, text: str, width: int) -> list[str]:
        return wrapped(text, width)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return "\n".join(indent + line for line in wrapped(text, width - len(indent)))

    def _format_usage(self, usage: Any, actions: Any, groups: Any, prefix: str | None) -> str:
        prefix = tr("usage: ") if prefix is None else prefix
        room = " " * letters(prefix)
        return super()._format_usage(usage, actions, groups, room).replace(room, prefix, 1)


def _translations() -> dict[str, str]:
    """By argparse's own message, whose places it fills afterwards."""
    return {
        "positional arguments": tr("positional arguments"),
        "options": tr("options"),
        "show this help message and exit": tr("show this help message and exit"),
        "%(prog)s: error: %(message)s\n": tr("{command}: error: {why}", command="%(prog)s", why="%(message)s") + "\n",
        "argument %(argument_name)s: %(message)s": tr(
            "argument {name}: {why}", name="%(argument_name)s", why="%(message)s"
        ),
        "unrecognized arguments: %s": tr("unrecognized arguments: {names}", names="%s"),
        "the following arguments are required: %s": tr("the following arguments are required: {names}", names="%s"),
        "expected one argument": tr("expected one argument"),
        "expected at least one argument": tr("expected at least one argument"),
        "ignored explicit argument %r": tr("ignored explicit argument {value}", value="%r"),
        "ambiguous option: %(option)s could match %(matches)s": tr(
            "ambiguous option: {option} could match {options}", option="%(option)s", options="%(matches)s"
        ),
        "invalid %(type)s value: %(value)r": tr("invalid {kind} value: {value}", kind="%(type)s", value="%(value)r"),
        "invalid choice: %(value)r (choose from %(choices)s)": tr(
            "invalid choice: {value} (choose from {choices})", value="%(value)r", choices="%(choices)s"
        ),
    }


@contextmanager
def argparse_translated() -> Iterator[None]:
    """argparse passes its messages through its name `_`, which is gettext's and would follow the system's locale."""
    names, translations = vars(argparse), _translations()
    usual = names["_"]
    names["_"] = lambda message: translations.get(message, message)
    try:
        yield
    finally:
        names["_"] = usual
