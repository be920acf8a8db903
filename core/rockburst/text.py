"""Comparing users' text."""

import unicodedata
from collections.abc import Collection


def fold(text: str) -> str:
    """Text without the differences that carry no meaning: case, width and outer space."""
    return unicodedata.normalize("NFKC", text).casefold().strip()


def clashes_renamed(headers: Collection[str], reserved: Collection[str]) -> dict[str, str]:
    """New names for those of a user's headers that are reserved. None is the name of another header."""
    renamed: dict[str, str] = {}
    for header in headers:
        if header in reserved:
            name = f"{header} (as given)"
            while name in headers:
                name = f"{name} (as given)"
            renamed[header] = name
    return renamed
