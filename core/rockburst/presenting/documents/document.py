"""A document as chapters of blocks. It says nothing of any file format."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from string import Formatter
from typing import Literal

import pandas as pd
import plotly.graph_objects as go

from rockburst.assessment.explain import Explanation
from rockburst.assessment.setup import ModelSetup
from rockburst.language import Phrase, joined, looked_up, spoken, tr
from rockburst.notes import Note
from rockburst.presenting.sentences import say, say_all
from rockburst.presenting.tables import as_sentence
from rockburst.presenting.words import describe_rule

MAX_TABLE_ROWS = 2000
TABLE, FIGURE = Phrase("Table", "before its number"), Phrase("Figure", "before its number")
CAPTION = Phrase("{kind} {number}. {caption}")
APPENDIX = Phrase("Appendix {letter}")
PAGE = Phrase("Page {page} of {pages}")
# By the name that is stored. The others are those of packages.
_VERSIONED = {"default model": Phrase("default model")}
_NO_FONT = Phrase("{caption}. Some labels are left out, as no font on the computer that drew it has their characters")


def language_tag() -> str:
    """The language in force, as browsers and office programs name it. They choose the forms of characters by it."""
    return {"zh": "zh-CN"}.get(spoken(), spoken())


def marked_up(phrase: Phrase, markup: Callable[[str], str], **places: str) -> str:
    """For a phrase with numbers that the reader's program counts: its words in `markup`, round places that are so.

    >>> marked_up(PAGE, "<{}>".format, page="#", pages="##")
    '<Page >#< of >##'
    """
    parts = Formatter().parse(looked_up(phrase.english, phrase.context))
    return "".join((words and markup(words)) + (places[place] if place else "") for words, place, _, _ in parts)


@dataclass(frozen=True)
class Paragraph:
    text: str
    style: Literal["", "lead", "warning", "formula", "reference"] = ""


@dataclass(frozen=True)
class Subheading:
    text: str


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class Table:
    rows: pd.DataFrame
    caption: str = ""


@dataclass(frozen=True)
class Picture:
    png: bytes
    caption: str


@dataclass(frozen=True)
class Figure:
    """A chart, which every format shows as the same picture."""

    figure: go.Figure
    caption: str

    @cached_property
    def picture(self) -> Picture:
        # Imported here, so that a report without one loads no drawing library.
        from rockburst.presenting.charts.still import still

        drawn = still(self.figure)
        return Picture(drawn.png, _NO_FONT.format(caption=self.caption) if drawn.lacks_labels else self.caption)


@dataclass(frozen=True)
class Reasons:
    """Each input's share of the risk score, as on the risk page. Only HTML can hold it."""

    explanation: Explanation


@dataclass(frozen=True)
class Answer:
    """One assessment, as on the risk page. Only HTML can hold it."""

    assessment: pd.Series
    caution: float | None


Block = Paragraph | Subheading | Bullets | Table | Picture | Figure | Reasons | Answer


@dataclass(frozen=True)
class Chapter:
    title: str
    blocks: Sequence[Block]
    is_appendix: bool = False


def _is_filled(block: Block) -> bool:
    match block:
        case Paragraph(text):
            return bool(text)
        case Bullets(items):
            return bool(items)
        case Table(rows):
            return not rows.empty
    return True


def titled(title: str, blocks: Sequence[Block]) -> list[Block]:
    """The blocks under a subheading, or nothing if all are empty."""
    return [Subheading(title), *blocks] if any(map(_is_filled, blocks)) else []


def _as_shown(block: Block) -> list[Block]:
    if not (isinstance(block, Table) and len(block.rows) > MAX_TABLE_ROWS):
        return [block]
    cut = tr(
        "These are the first {shown:,} of {count:,} rows. The workbook holds them all.",
        shown=MAX_TABLE_ROWS,
        count=len(block.rows),
    )
    return [Table(block.rows[:MAX_TABLE_ROWS], block.caption), Paragraph(cut, "warning")]


@dataclass(frozen=True)
class Document:
    """An empty paragraph or table is left out, and so is a chapter that has nothing else.

    `title_block` has rows of entries, each under its label; a blank one is left to be filled in by hand. `remark`
    stands under it, and `footer` on every page.
    """

    title: str
    kind: str
    date: str
    chapters: Sequence[Chapter]
    title_block: Sequence[Mapping[str, str]] = ()
    remark: str = ""
    footer: str = ""

    @property
    def subtitle(self) -> str:
        return " · ".join([tr("Rockburst Workbench"), self.kind, self.date])

    def filled_chapters(self) -> list[Chapter]:
        """The chapters as they are shown. A table that is too long is cut, and says so."""
        chapters = [
            replace(
                chapter, blocks=[shown for block in filter(_is_filled, chapter.blocks) for shown in _as_shown(block)]
            )
            for chapter in self.chapters
        ]
        return [chapter for chapter in chapters if chapter.blocks]


def model_facts(
    setup: ModelSetup, caution: float | None, accuracy: Sequence[Note], versions: Mapping[str, str]
) -> dict[str, str]:
    """What an answer rests on."""
    calibration = str(Phrase("None", "nothing is set"))
    if site := setup.site:
        calibration = tr("To {site}, {count:,} observed cases", site=say(site.description), count=len(site.cases))
    return {
        tr("Model"): tr("{name} ({recipe})", name=say(setup.name), recipe=setup.recipe.title),
        tr("Cases"): tr("{count:,}, from {sets}", count=len(setup.cases), sets=say(setup.sets)),
        tr("Site calibration"): calibration,
        tr("Grade rule"): as_sentence(describe_rule(caution)),
        tr("Measured accuracy"): say_all(accuracy),
        tr("Versions"): joined(f"{_VERSIONED.get(name, name)} {version}" for name, version in versions.items()),
    }


def facts_table(facts: Mapping[str, str]) -> pd.DataFrame:
    return pd.DataFrame(facts.items(), columns=[tr("Item"), str(Phrase("Value", "of an item"))])
