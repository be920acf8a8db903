"""How much room text takes. A Chinese character is as wide as two letters, and a line may break beside it."""

import re
import unicodedata

_WIDE = "\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe4f\uff01-\uff60\U00020000-\U0003fffd"
_NOT_ASCII = re.compile("[^\\x00-\\x7f]")
_OPENING, _CLOSING = "（“《", "，。、：；！？）”》"


def is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in ("W", "F")


def letters(text: str) -> int:
    """The width in letters.

    >>> letters("埋深 (m)")
    8
    """
    return len(text) + sum(map(is_wide, _NOT_ASCII.findall(text)))


def words(text: str, characters: int = 1, longest: int = 1000) -> list[str]:
    """The parts between which a line may break, each with the spaces after it. Punctuation stays with its word.

    Chinese is taken so many `characters` at a time, and any other word is broken at its `longest`.

    >>> words("埋深（σv 除外）。")
    ['埋', '深', '（σv ', '除', '外）。']
    """
    word = rf"[{_OPENING}]?(?:[{_WIDE}]{{1,{characters}}}|[^\s{_WIDE}]{{1,{longest}}})[{_CLOSING}]{{0,2}}\s*"
    return re.findall(word, text)


def wrapped(text: str, width: int) -> list[str]:
    """Lines of at most `width` letters.

    >>> wrapped("软弱围岩，未评估", 8)
    ['软弱围', '岩，未评', '估']
    """
    lines: list[str] = []
    for word in words(text, longest=width):
        if lines and letters(lines[-1] + word.rstrip()) <= width:
            lines[-1] += word
        else:
            lines.append(word)
    return [line.rstrip() for line in lines]
