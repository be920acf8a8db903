"""An empty Word document of A4, with the styles that a report uses."""

import re
from typing import Any

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Mm, Pt

from rockburst.language import ENGLISH, spoken
from rockburst.presenting.documents.document import APPENDIX
from rockburst.presenting.documents.table_layout import FONT_SIZE, SMALL_FONT_SIZE, TEXT_WIDTH
from rockburst.widths import letters

TWIPS_PER_POINT = 20
_BLUE, _GREY, _RULE = "1F5F8B", "55606C", "C9D1DA"
_FONTS = '<w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:cs="Arial" w:eastAsia="Microsoft YaHei"/>'
_CHAPTERS, _APPENDICES = 90, 91
# In twips.
_LETTER_OF_HEADING = 170
# Any lower, and Word opens the file in compatibility mode.
_CURRENT_WORD = "15"


def element(markup: str) -> Any:
    """One element of WordprocessingML, from its markup."""
    # The namespace is declared on the element itself. From a parent, lxml takes quadratic time to move a long table.
    return parse_xml(re.sub(r"^<w:\w+", rf"\g<0> {nsdecls('w')}", markup))


def _spacing(before: int, after: int) -> str:
    return f'<w:spacing w:before="{before * TWIPS_PER_POINT}" w:after="{after * TWIPS_PER_POINT}"/>'


def _font(size: float, colour: str = "auto", is_bold: bool = False) -> str:
    return f'{"<w:b/>" if is_bold else ""}<w:color w:val="{colour}"/><w:sz w:val="{round(2 * size)}"/>'


def _numbered(numbering: int, level: int) -> str:
    return f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{numbering}"/></w:numPr>'


def _borders(*sides: str) -> str:
    return "".join(f'<w:{side} w:val="single" w:sz="4" w:space="0" w:color="{_RULE}"/>' for side in sides)


_KEEP, _RIGHT = "<w:keepNext/>", '<w:ind w:right="60"/><w:jc w:val="right"/>'
_IN_CELL = '<w:spacing w:before="30" w:after="30" w:line="240" w:lineRule="auto"/>'
_WARNING = (
    '<w:pBdr><w:left w:val="single" w:sz="24" w:space="6" w:color="D9622B"/></w:pBdr>'
    '<w:shd w:val="clear" w:color="auto" w:fill="FDF1E8"/><w:ind w:left="180"/>'
)
_FOOTER_TAB = f'<w:tabs><w:tab w:val="right" w:pos="{TEXT_WIDTH * TWIPS_PER_POINT}"/></w:tabs>'
# By name: the style that it is based on, its paragraph's properties and its font.
_PARAGRAPH_STYLES = {
    "Normal": ("", '<w:spacing w:after="120" w:line="259" w:lineRule="auto"/>', _font(10)),
    "Title": ("Normal", _KEEP + _spacing(0, 2), _font(20, is_bold=True)),
    "Subtitle": ("Normal", _KEEP + _spacing(0, 8), _font(10, _GREY)),
    "Heading 1": (
        "Normal",
        _KEEP + _numbered(_CHAPTERS, 0) + _spacing(16, 6) + '<w:outlineLvl w:val="0"/>',
        _font(13, _BLUE, is_bold=True),
    ),
    "Heading 2": (
        "Normal",
        _KEEP + _numbered(_CHAPTERS, 1) + _spacing(10, 4) + '<w:outlineLvl w:val="1"/>',
        _font(11, _BLUE, is_bold=True),
    ),
    "Appendix Heading": ("Heading 1", _numbered(_APPENDICES, 0), ""),
    "Caption": ("Normal", "<w:keepLines/>" + _spacing(6, 6), _font(9, _GREY)),
    "Footer": ("Normal", _FOOTER_TAB + _spacing(0, 0), _font(8, _GREY)),
    "Lead": ("Normal", "", _font(11)),
    "Warning": ("Normal", _WARNING, ""),
    "Formula": ("Normal", '<w:keepLines/><w:ind w:left="567"/>', ""),
    "Reference": ("Normal", _spacing(0, 3) + '<w:ind w:left="340" w:hanging="340"/>', _font(9)),
    "Picture": ("Normal", _KEEP + _spacing(6, 0) + '<w:jc w:val="center"/>', ""),
    "After Table": ("Normal", '<w:spacing w:after="0" w:line="140" w:lineRule="exact"/>', _font(2)),
    "Table Text": ("Normal", _IN_CELL, _font(FONT_SIZE)),
    "Table Number": ("Table Text", _RIGHT, ""),
    "Small Table Text": ("Table Text", "", _font(SMALL_FONT_SIZE)),
    "Small Table Number": ("Small Table Text", _RIGHT, ""),
    "Entry Label": ("Table Text", "", _font(SMALL_FONT_SIZE, _GREY)),
    "Entry": ("Table Text", "", _font(10)),
}
_CELL_MARGINS = '<w:tblCellMar><w:left w:w="70" w:type="dxa"/><w:right w:w="70" w:type="dxa"/></w:tblCellMar>'
_HEADER_ROW = (
    '<w:tblStylePr w:type="firstRow"><w:rPr><w:b/></w:rPr>'
    '<w:tcPr><w:shd w:val="clear" w:color="auto" w:fill="E8EEF4"/></w:tcPr></w:tblStylePr>'
)
_TABLE_STYLES = {
    "Report Table": (_borders("top", "bottom", "insideH"), _HEADER_ROW),
    "Title Block": (_borders("top", "left", "bottom", "right", "insideH", "insideV"), ""),
}


def style_id(name: str) -> str:
    """How markup refers to a style."""
    return name.replace(" ", "")


def _languages() -> str:
    """Word keeps one language for Latin letters and one for Chinese characters, which users' own text may hold."""
    # With Chinese as the former, LibreOffice breaks a line in the middle of a number.
    latin = "en-GB" if spoken() in (ENGLISH, "zh") else spoken()
    return f'w:val="{latin}" w:eastAsia="zh-CN"'


def _add_styles(word: Document) -> None:
    styles = word.styles
    defaults = styles.element.xpath("w:docDefaults/w:rPrDefault/w:rPr")[0]
    defaults[:] = [element(_FONTS), element(f"<w:lang {_languages()}/>")]
    for name, (base, paragraph, font) in _PARAGRAPH_STYLES.items():
        style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.base_style, style.quick_style = styles[base] if base else None, True
        for old in style.element.xpath("w:link | w:pPr | w:rPr"):
            style.element.remove(old)
        style.element.extend([element(f"<w:pPr>{paragraph}</w:pPr>"), element(f"<w:rPr>{font}</w:rPr>")])
    for name, (borders, header) in _TABLE_STYLES.items():
        style = styles.add_style(name, WD_STYLE_TYPE.TABLE)
        style.element.append(element(f"<w:tblPr><w:tblBorders>{borders}</w:tblBorders>{_CELL_MARGINS}</w:tblPr>"))
        if header:
            style.element.append(element(header))


def _level(level: int, style: str, form: str, text: str, indent: int) -> str:
    return (
        f'<w:lvl w:ilvl="{level}"><w:start w:val="1"/><w:numFmt w:val="{form}"/><w:pStyle w:val="{style_id(style)}"/>'
        f'<w:lvlText w:val="{text}"/><w:pPr><w:ind w:left="{indent}" w:hanging="{indent}"/></w:pPr></w:lvl>'
    )


def _number_headings(word: Document) -> None:
    """Word numbers them itself, so that they stay in order as the report is edited."""
    appendix_indent = _LETTER_OF_HEADING * letters(APPENDIX.format(letter="A"))
    lists = {
        _CHAPTERS: _level(0, "Heading 1", "decimal", "%1", 567) + _level(1, "Heading 2", "decimal", "%1.%2", 567),
        _APPENDICES: _level(0, "Appendix Heading", "upperLetter", APPENDIX.format(letter="%1"), appendix_indent),
    }
    numbering = word.part.numbering_part.element
    for number, levels in lists.items():
        definition = f'<w:multiLevelType w:val="multilevel"/>{levels}'
        numbering.insert(0, element(f'<w:abstractNum w:abstractNumId="{number}">{definition}</w:abstractNum>'))
        numbering.append(element(f'<w:num w:numId="{number}"><w:abstractNumId w:val="{number}"/></w:num>'))


def empty_document() -> Document:
    """A4, with the report's styles and numbered headings."""
    word = docx.Document()
    page = word.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = Pt((Mm(210).pt - TEXT_WIDTH) / 2)
    page.top_margin, page.bottom_margin, page.footer_distance = Mm(18), Mm(20), Mm(10)
    for mode in word.settings.element.xpath("w:compat/w:compatSetting[@w:name='compatibilityMode']"):
        mode.set(qn("w:val"), _CURRENT_WORD)
    for languages in word.settings.element.xpath("w:themeFontLang"):
        word.settings.element.replace(languages, element(f"<w:themeFontLang {_languages()}/>"))
    _add_styles(word)
    _number_headings(word)
    return word
