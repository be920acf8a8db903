"""The `language` argument. A call words its results, warnings and errors in it, and a result keeps it for later."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from inspect import getmembers, isfunction
from typing import Any

from rockburst.language import ENGLISH, languages, speaking
from rockburst.notes import Note, UserError


@contextmanager
def _in_language(language: Any) -> Iterator[None]:
    if language not in languages():
        raise UserError(Note("argument.no_such", name="language", value=repr(language), choices=languages()))
    try:
        with speaking(language):
            yield
    except UserError as error:
        error.language = language
        raise


def takes_language[**Arguments, Result](function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Runs a function in the language that its keyword argument `language` names, or else in English."""

    @wraps(function)
    def worded(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        with _in_language(kwargs.get("language", ENGLISH)):
            return function(*args, **kwargs)

    return worded


def _in_own_language[Result](method: Callable[..., Result]) -> Callable[..., Result]:
    @wraps(method)
    def worded(self: Any, *args: Any, **kwargs: Any) -> Result:
        asked = kwargs.get("language")
        with _in_language(self.language if asked is None else asked):
            return method(self, *args, **kwargs)

    return worded


def keeps_language[Result](kind: type[Result]) -> type[Result]:
    """Runs a class's `repr` and its public methods and properties, inherited ones too, in the object's `language`.

    A method that has a keyword argument `language` can be given another.
    """
    for name, member in getmembers(kind):
        if name.startswith("_") and name != "__repr__":
            continue
        if isinstance(member, property) and member.fget:
            setattr(kind, name, property(_in_own_language(member.fget)))
        elif isfunction(member):
            setattr(kind, name, _in_own_language(member))
    return kind
