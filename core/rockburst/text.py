"""Comparing users' text."""

import unicodedata


def fold(text: str) -> str:
    """Text without the differences that carry no meaning: case, width and outer space."""
    return unicodedata.normalize("NFKC", text).casefold().strip()
