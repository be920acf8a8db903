"""The language in which text is worded. English stands in the code, and each other language is one gettext catalogue.

`tr` and `tr_count` word a message now. A `Phrase` is for a constant, which is worded each time that it is used.
"""

import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files

from rockburst.widths import is_wide

ENGLISH = "en"
CATALOGUES = files("rockburst_assets") / "locale"

_spoken: ContextVar[str | None] = ContextVar("spoken", default=None)
_ask: Callable[[], str] = lambda: ENGLISH  # noqa: E731


def languages() -> list[str]:
    """The codes of all languages, English first."""
    return [
        ENGLISH,
        *sorted(path.name.removesuffix(".po") for path in CATALOGUES.iterdir() if path.name.endswith(".po")),
    ]


def spoken() -> str:
    """The code of the language in force."""
    return _spoken.get() or _ask()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Words everything within in one of `languages()`. Other threads are not affected.

    >>> with speaking("zh"):
    ...     tr("Depth")
    '埋深'
    """
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


def take_language_from(ask: Callable[[], str]) -> None:
    """For a server, whose users differ: `ask` gives the language wherever `speaking` has set none."""
    global _ask
    _ask = ask


@cache
def _catalogue(language: str) -> NullTranslations:
    if language == ENGLISH:
        return NullTranslations()
    # Imported here, so that English does not wait for Babel.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    with (CATALOGUES / f"{language}.po").open("rb") as source:
        write_mo(compiled := io.BytesIO(), read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)


def looked_up(message: str, context: str = "") -> str:
    """The message in the language in force, with its places still empty."""
    catalogue = _catalogue(spoken())
    return catalogue.pgettext(context, message) if context else catalogue.gettext(message)


def tr(message: str, /, **values: object) -> str:
    """A whole sentence or label, written out where it is called, with its named places filled."""
    return looked_up(message).format(**values)


def tr_count(one: str, several: str, count: int, /, **values: object) -> str:
    """As `tr`, in the form that suits the number in the place `count`.

    >>> tr_count("{count:,} point", "{count:,} points", 1200)
    '1,200 points'
    """
    return _catalogue(spoken()).ngettext(one, several, int(count)).format(count=count, **values)


@dataclass(frozen=True)
class Phrase:
    """A message that is worded by `str`, in an f-string or by `format`. It is equal to itself in every language.

    `context` tells a translator which meaning a short message has.
    """

    english: str
    context: str = ""

    def format(self, **values: object) -> str:
        return looked_up(self.english, self.context).format(**values)

    def __str__(self) -> str:
        return self.format()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


# How two things are joined. Chinese has a comma of its own for lists, and no space between sentences.
COMMA = Phrase("{first}, {second}", "items of a list")
CLAUSE = Phrase("{first}, {second}", "clauses of a sentence")
SEMICOLON = Phrase("{first}; {second}")
AND = Phrase("{first} and {second}")
OR = Phrase("{first} or {second}")
SPACE = Phrase("{first} {second}", "whole sentences")


def _are_wide(*characters: str) -> bool:
    return all(character and is_wide(character) for character in characters)


def joined(items: Iterable[object], joint: Phrase = COMMA) -> str:
    """A joint's spaces go where they would stand between two Chinese characters.

    >>> joined(["σt", "Wet"], AND)
    'σt and Wet'
    >>> with speaking("zh"):
    ...     joined(["σt", "Wet"], AND), joined(["轻微", "中等"], AND)
    ('σt 和 Wet', '轻微和中等')
    """
    between = joint.format(first="", second="")
    word = between.strip()
    parts: list[str] = []
    for text in map(str, items):
        if parts:
            fitted = between.lstrip() if _are_wide(word[:1], parts[-1][-1:]) else between
            parts.append(fitted.rstrip() if _are_wide(word[-1:], text[:1]) else fitted)
        parts.append(text)
    return "".join(parts)


def paragraph(*sentences: object) -> str:
    """Whole sentences, one after another. Empty ones are left out."""
    return joined(filter(None, sentences), SPACE)
