"""A document as a Word file that an engineer can edit. Whatever goes into it stays text."""

import io
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from functools import cache
from xml.sax.saxutils import escape

from docx.shared import Pt

from rockburst.language import Phrase
from rockburst.presenting.documents.document import (
    CAPTION,
    FIGURE,
    PAGE,
    TABLE,
    Block,
    Bullets,
    Document,
    Figure,
    Paragraph,
    Picture,
    Subheading,
    Table,
    language_tag,
    marked_up,
)
from rockburst.presenting.documents.table_layout import TEXT_WIDTH, printable, table_layout
from rockburst.presenting.documents.word_styles import TWIPS_PER_POINT, element, empty_document, style_id

_TABLE_WIDTH = TEXT_WIDTH * TWIPS_PER_POINT
# A table of up to this many rows stays on one page.
_SHORT_TABLE = 10
# Room to sign, in twips.
_ENTRY_HEIGHT = 620
_LONGEST_PROPERTY = 255


def _line(text: str) -> str:
    """Word drops the spaces at either end unless it is told to keep them."""
    keep_spaces = ' xml:space="preserve"' if text != text.strip() else ""
    return f"<w:t{keep_spaces}>{text}</w:t>"


def _run(text: str) -> str:
    lines = re.split(r"\r\n|[\r\n]", escape(printable(text)).replace("\t", " "))
    return "<w:r>" + "<w:br/>".join(map(_line, lines)) + "</w:r>"


def _field(code: str, shown: int) -> str:
    return f'<w:fldSimple w:instr=" {code} ">{_run(str(shown))}</w:fldSimple>'


def _paragraph(style: str, runs: str, keep_with_next: bool = False) -> str:
    keep = "<w:keepNext/>" if keep_with_next else ""
    return f'<w:p><w:pPr><w:pStyle w:val="{style_id(style)}"/>{keep}</w:pPr>{runs}</w:p>'


def _cell(width: int, paragraphs: str, span: int = 1) -> str:
    spanned = f'<w:gridSpan w:val="{span}"/>' if span > 1 else ""
    return f'<w:tc><w:tcPr><w:tcW w:w="{width * span}" w:type="dxa"/>{spanned}</w:tcPr>{paragraphs}</w:tc>'


def _row(cells: Sequence[str], properties: str = "") -> str:
    return f"<w:tr><w:trPr><w:cantSplit/>{properties}</w:trPr>{''.join(cells)}</w:tr>"


def _grid(style: str, widths: Sequence[int], rows: Sequence[str]) -> str:
    """A table is written as markup, since python-docx walks the whole of it to reach each cell."""
    columns = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    return (
        f'<w:tbl><w:tblPr><w:tblStyle w:val="{style_id(style)}"/><w:tblW w:w="{sum(widths)}" w:type="dxa"/>'
        '<w:tblLayout w:type="fixed"/><w:tblLook w:val="0620" w:firstRow="1" w:noHBand="1" w:noVBand="1"/></w:tblPr>'
        f"<w:tblGrid>{columns}</w:tblGrid>{''.join(rows)}</w:tbl>"
    )


def _table(table: Table) -> str:
    columns, is_small = table_layout(table.rows)
    widths = [int(column.share * _TABLE_WIDTH) for column in columns]
    size = "Small " if is_small else ""
    styles = [f"{size}Table {'Number' if column.is_number else 'Text'}" for column in columns]

    @cache
    def cell(column: int, text: str, keep_with_next: bool) -> str:
        return _cell(widths[column], _paragraph(styles[column], _run(text), keep_with_next))

    def cells(texts: Sequence[str], keep_with_next: bool) -> list[str]:
        return [cell(column, text, keep_with_next) for column, text in enumerate(texts)]

    count = len(table.rows)
    rows = [_row(cells([column.header for column in columns], True), "<w:tblHeader/>")]
    for number, texts in enumerate(zip(*(column.cells for column in columns), strict=True), start=1):
        rows.append(_row(cells(texts, number < count <= _SHORT_TABLE)))
    return _grid("Report Table", widths, rows)


def _title_block(entries: Sequence[Mapping[str, str]]) -> str:
    across = max(map(len, entries))
    width, rows = _TABLE_WIDTH // across, []
    for row in entries:
        cells = [
            _cell(width, _paragraph("Entry Label", _run(label)) + _paragraph("Entry", _run(entry)), across // len(row))
            for label, entry in row.items()
        ]
        rows.append(_row(cells, f'<w:trHeight w:val="{_ENTRY_HEIGHT}"/>'))
    return _grid("Title Block", [width] * across, rows)


class _Writer:
    """Adds blocks to a Word document, and numbers their captions."""

    def __init__(self) -> None:
        self.word = empty_document()
        self._end = self.word.element.body.sectPr
        self._captions: Counter[Phrase] = Counter()

    def add(self, markup: str) -> None:
        self._end.addprevious(element(markup))

    def text(self, style: str, text: str) -> None:
        if text:
            self.add(_paragraph(style, _run(text), keep_with_next=text.endswith((":", "："))))

    def table(self, markup: str) -> None:
        """Word would join two tables that had no paragraph between them."""
        self.add(markup)
        self.add(_paragraph("After Table", ""))

    def _caption(self, kind: Phrase, caption: str) -> None:
        """Word counts by the label, so a caption that an engineer adds under the same one joins the count."""
        self._captions[kind] += 1
        number = _field(rf"SEQ {str(kind).replace(' ', '_')} \* ARABIC", self._captions[kind])
        runs = marked_up(CAPTION, _run, kind=_run(str(kind)), number=number, caption=_run(caption))
        self.add(_paragraph("Caption", runs, kind == TABLE))

    def _picture(self, picture: Picture) -> None:
        run = self.word.add_paragraph(style="Picture").add_run()
        shape = run.add_picture(io.BytesIO(picture.png), width=Pt(TEXT_WIDTH))
        shape._inline.docPr.set("descr", printable(picture.caption))
        self._caption(FIGURE, picture.caption)

    def block(self, block: Block) -> None:
        match block:
            case Paragraph(text, style):
                self.text(style.capitalize() or "Normal", text)
            case Subheading(text):
                self.text("Heading 2", text)
            case Bullets(items):
                for item in items:
                    self.text("List Bullet", item)
            case Table(_, caption):
                if caption:
                    self._caption(TABLE, caption)
                self.table(_table(block))
            case Picture():
                self._picture(block)
            case Figure():
                self._picture(block.picture)
            case _:
                raise TypeError(f"Word cannot hold a {type(block).__name__}.")

    def footer(self, text: str) -> None:
        pages = marked_up(PAGE, _run, page=_field("PAGE", 1), pages=_field("NUMPAGES", 1))
        footer = self.word.sections[0].footer.paragraphs[0]._p
        footer[:] = element(_paragraph("Footer", f"{_run(text)}<w:r><w:tab/></w:r>{pages}"))


def as_docx(document: Document) -> bytes:
    """The document as a .docx file. It needs no office suite and no browser."""
    writer = _Writer()
    writer.text("Title", document.title)
    writer.text("Subtitle", document.subtitle)
    if document.title_block:
        writer.table(_title_block(document.title_block))
    writer.text("Normal", document.remark)
    for chapter in document.filled_chapters():
        writer.text("Appendix Heading" if chapter.is_appendix else "Heading 1", chapter.title)
        for block in chapter.blocks:
            writer.block(block)
    writer.footer(document.footer)
    properties = writer.word.core_properties
    properties.title, properties.author, properties.comments = printable(document.title)[:_LONGEST_PROPERTY], "", ""
    properties.language = language_tag()
    properties.created = properties.modified = datetime.now(UTC)
    writer.word.save(output := io.BytesIO())
    return output.getvalue()
