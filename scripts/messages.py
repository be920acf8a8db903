"""Brings the catalogues in assets/locale up to date with the code.

python -m scripts.messages       updates every catalogue: new messages get an empty translation, and unused ones go
python -m scripts.messages fr    starts one for another language as well
"""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po, write_po

from rockburst.presenting.sentences import SENTENCES

ROOT = Path(__file__).parents[1]
LOCALE = ROOT / "assets" / "locale"
# How many of a call's first arguments are text for the catalogue.
_WORDED = {"tr": 1, "tr_count": 2, "Phrase": 2}


def _messages_in(path: Path) -> Iterator[Message]:
    """Babel's own extractor misses a call inside an f-string, and passes over one whose text is not written out."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if not (isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in _WORDED):
            continue
        arguments = node.args[: _WORDED[node.func.id]]
        arguments += [keyword.value for keyword in node.keywords if node.func.id == "Phrase"]
        if not all(isinstance(argument, ast.Constant) for argument in arguments):
            raise ValueError(f"{path}:{node.lineno}: the text of {node.func.id}() must be written out in the call")
        text, *more = (argument.value for argument in arguments)
        if node.func.id == "tr_count":
            yield Message((text, *more))
        else:
            yield Message(text, context=more[0] if more else None)


def extracted() -> Catalog:
    """Every message in the code. A note's sentence has its code as its context."""
    template = Catalog()
    for code, sentence in SENTENCES.items():
        template.add(sentence, context=code)
    for path in sorted([*ROOT.glob("core/**/*.py"), *ROOT.glob("dashboard/**/*.py")]):
        for message in _messages_in(path):
            template.add(message.id, context=message.context, locations=[(path.relative_to(ROOT).as_posix(), None)])
    for message in template:
        # Babel takes "95% interval" for a %-format.
        message.flags.discard("python-format")
    return template


def read_catalogue(language: str) -> Catalog:
    with (LOCALE / f"{language}.po").open("rb") as file:
        return read_po(file)


def write_catalogue(language: str, catalogue: Catalog) -> None:
    for message in catalogue:
        message.flags.discard("python-format")
    with (LOCALE / f"{language}.po").open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True)


def main(new_languages: list[str]) -> None:
    template = extracted()
    catalogues = {language: Catalog(language, project="Rockburst Workbench", fuzzy=False) for language in new_languages}
    catalogues |= {path.stem: read_catalogue(path.stem) for path in LOCALE.glob("*.po")}
    for language, catalogue in catalogues.items():
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        write_catalogue(language, catalogue)
        missing = [message for message in catalogue if not any(message.string or ())]
        print(f"{language}: {len(catalogue):,} messages, of which {len(missing):,} are still to be translated")


if __name__ == "__main__":
    main(sys.argv[1:])
