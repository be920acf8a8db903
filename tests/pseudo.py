"""A made-up language that is English with every letter changed, so that text which bypasses the catalogue stands out."""

import re
from gettext import NullTranslations
from string import ascii_letters

from rockburst import language
from rockburst.indicators import INDICATORS

# Full-width letters, which keep their case and which any Chinese font has.
_WIDE = str.maketrans(ascii_letters, "".join(chr(ord(letter) + 0xFEE0) for letter in ascii_letters))
# Places, HTML tags and entities, code, link targets and Streamlit's icons and colours.
_MARKUP = re.compile(r"(\{\{|\}\}|\{[^{}]*\}|</?\w[^<>]*>|&\w+;|`[^`]*`|\]\([^)]*\)|:material/\w+:|:[a-z-]+\[)")
# What is written alike in every language: symbols, units, numerals and the names of formats and methods.
ALIKE = {indicator.symbol for indicator in INDICATORS.values()} | {
    *("MPa", "GPa", "kPa", "psi", "ksi", "III", "EEI", "sin", "cos", "max", "min"),
    *("CSV", "JSON", "HTML", "DXF", "SHAP", "CPU", "GPU", "CUDA", "RPS", "QWK", "PCA"),
    "English",  # The switch names each language in that language.
}


def _widened(message):
    parts = _MARKUP.split(message)
    return "".join(part if position % 2 else part.translate(_WIDE) for position, part in enumerate(parts))


class _Pseudo(NullTranslations):
    def gettext(self, message):
        return _widened(message)

    def pgettext(self, context, message):
        return _widened(message)

    def ngettext(self, one, several, count):
        return _widened(one if count == 1 else several)


def install(monkeypatch):
    """Makes it stand in for Chinese, so that every way of choosing a language reaches it."""
    real = language._catalogue
    monkeypatch.setattr(language, "_catalogue", lambda code: _Pseudo() if code == "zh" else real(code))


def english_in(texts, *own):
    """The texts that hold a word of three plain letters or more. `own` are the user's texts, and proper names."""
    own = sorted(filter(None, map(str, own)), key=len, reverse=True)
    found = set()
    for text in {texts} if isinstance(texts, str) else set(map(str, texts)):
        rest = _MARKUP.sub(" ", text.replace("\\", "").replace("\u2060", ""))
        for allowed in own:
            rest = rest.replace(allowed, " ")
        if words := set(re.findall(r"[A-Za-z]{3,}", rest)) - ALIKE:
            found.add(f"{sorted(words)} in {text[:120]!r}")
    return sorted(found)
