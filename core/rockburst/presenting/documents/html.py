"""A document as one HTML file that opens offline. Whatever goes into it is escaped."""

from base64 import b64encode
from collections import Counter
from collections.abc import Sequence

from markupsafe import Markup, escape

from rockburst.language import Phrase
from rockburst.presenting.documents.answer import answer_card
from rockburst.presenting.documents.document import (
    APPENDIX,
    CAPTION,
    FIGURE,
    PAGE,
    TABLE,
    Answer,
    Block,
    Bullets,
    Document,
    Figure,
    Paragraph,
    Picture,
    Reasons,
    Subheading,
    Table,
    language_tag,
    marked_up,
)
from rockburst.presenting.documents.table_layout import printable, table_layout
from rockburst.presenting.documents.templates import render
from rockburst.presenting.documents.waterfall import waterfall


def _numbered(kind: Phrase, caption: str, captions: Counter[Phrase]) -> str:
    captions[kind] += 1
    return CAPTION.format(kind=kind, number=captions[kind], caption=caption)


def _cells(tag: str, texts: Sequence[str], is_number: bool) -> list[str]:
    """One column's markup."""
    start = f'<{tag} class="number">' if is_number else f"<{tag}>"
    return [f"{start}{escape(text)}</{tag}>" for text in texts]


def _rows(columns: Sequence[Sequence[str]]) -> Markup:
    return Markup("".join(f"<tr>{''.join(cells)}</tr>" for cells in zip(*columns, strict=True)))


def _table(table: Table, captions: Counter[Phrase]) -> Markup:
    columns, is_small = table_layout(table.rows)
    headers = [_cells("th", [column.header], column.is_number) for column in columns]
    cells = [_cells("td", column.cells, column.is_number) for column in columns]
    caption = table.caption and Markup("<caption>{}</caption>").format(_numbered(TABLE, table.caption, captions))
    return Markup('<table class="{}">{}<colgroup>{}</colgroup><thead>{}</thead><tbody>{}</tbody></table>').format(
        "small" if is_small else "",
        caption,
        Markup("".join(f'<col style="width:{column.share:.2%}">' for column in columns)),
        _rows(headers),
        _rows(cells),
    )


def _picture(picture: Picture, captions: Counter[Phrase]) -> Markup:
    figure = Markup('<figure><img src="data:image/png;base64,{}" alt="{}"><figcaption>{}</figcaption></figure>')
    numbered = _numbered(FIGURE, picture.caption, captions)
    return figure.format(b64encode(picture.png).decode(), picture.caption, numbered)


def _block(block: Block, captions: Counter[Phrase]) -> Markup:
    match block:
        case Paragraph(text, style):
            return Markup('<p class="{}">{}</p>').format(style, text)
        case Subheading(text):
            return Markup("<h3>{}</h3>").format(text)
        case Bullets(items):
            return Markup("<ul>{}</ul>").format(Markup().join(map(Markup("<li>{}</li>").format, items)))
        case Table():
            return _table(block, captions)
        case Picture():
            return _picture(block, captions)
        case Figure():
            return _picture(block.picture, captions)
        case Reasons(explanation):
            return waterfall(explanation, "risk_score")
        case Answer(assessment, caution):
            return answer_card(assessment, caution)


def _css_string(text: str) -> str:
    """A style sheet has escapes of its own."""
    return '"' + "".join(f"\\{ord(character):06x}" for character in printable(text)) + '"'


def as_html(document: Document) -> bytes:
    """The document as one file. It holds no script."""
    filled, captions = document.filled_chapters(), Counter[Phrase]()
    chapters = [(chapter, [_block(block, captions) for block in chapter.blocks]) for chapter in filled]
    page = render(
        "report.html",
        document=document,
        language=language_tag(),
        chapters=chapters,
        footer=Markup(_css_string(document.footer)),
        page_number=Markup(marked_up(PAGE, _css_string, page=" counter(page) ", pages=" counter(pages) ")),
        appendix=Markup(marked_up(APPENDIX, _css_string, letter=" counter(appendix, upper-alpha) ")),
    )
    return printable(page).encode()
