"""A zoning's report, workbook and drawing in another language."""

import io
import re
from dataclasses import replace

import docx
import ezdxf
import lxml.html
import openpyxl
import pandas as pd
import pytest
from matplotlib import font_manager
from matplotlib.text import Text

import rockburst
from rockburst.language import speaking
from rockburst.mechanics.governing import NAMED, Governing
from rockburst.mechanics.opening import Opening
from rockburst.notes import UserError
from rockburst.presenting.charts import cross_section, fonts, still
from rockburst.presenting.charts.plan import space_map
from rockburst.presenting.charts.strip import strip_chart
from rockburst.presenting.documents.document import Chapter, Document, Table
from rockburst.presenting.documents.drawing_sheet import text_width
from rockburst.presenting.documents.formats import WRITERS
from rockburst.presenting.documents.html import as_html
from rockburst.presenting.documents.spreadsheets import xlsx_bytes
from rockburst.presenting.documents.table_layout import table_layout
from rockburst.presenting.documents.word import as_docx
from rockburst.progress import Watcher
from rockburst.reading.options import ReadOptions
from rockburst.widths import letters, wrapped
from rockburst.zoning.assumptions import Override
from rockburst.zoning.issued import IssuedZoning, ladders_to_draw
from rockburst.zoning.sensitivity import SensitivityStudy, starting_variations
from rockburst.zoning.title_block import TitleBlock
from tests.fonts import needs_font
from tests.helpers import zoned
from tests.pseudo import english_in

TUNNEL = """线别,起点桩号,终点桩号,岩性,埋深,σc,σt,Wet,实测等级
左线,0,400,花岗岩,300,150,7,5,强烈
左线,400,900,大理岩,2400,60,4,4,
左线,1000,1300,页岩,300,12,1,1,
右线,0,500,花岗岩,900,150,,,
"""
MINE = "x,y,中段,σθ,σc,σt,Wet\n0,0,一中段,60,120,7,4\n10,5,二中段,20,120,7,2\n20,9,,120,120,7,6\n"
# Literature references and authors stay as they are.
CITED = (
    "Dong, Li and Peng (2013). Trans. Nonferrous Met. Soc. China",
    "Wang Yu et al. (2013). J. Jilin Univ., Earth Science",
    "Martin, C. D., Kaiser, P. K. and McCreath, D. R. (1999). Hoek-Brown parameters for predicting the depth of "
    "brittle failure around tunnels. Canadian Geotechnical Journal",
    *("Russenes", "Barton", "Tao", "Wang"),
)
# A table that is given in memory is named after its argument.
ARGUMENTS = ("geology", "profile", "stresses", "rocks")


def issued_of(zoning):
    return IssuedZoning("一号洞", "2025-01-01", zoning, [], {}, title_block=TitleBlock("某工程", "7", "B"))


@pytest.fixture(scope="module")
def tunnel(assessor):
    options = ReadOptions(decimal="point", numerals="slight", units={"sigma_c": "MPa"}, grades={"强烈": "strong"})
    stated = {"governing": Governing(NAMED["barton"]), "overrides": {3: Override(2, "复核")}, "min_zone_m": 10}
    zoning = zoned(assessor, TUNNEL, options=options, k=1.3, opening=Opening("horseshoe", 10, 10), **stated)
    return replace(issued_of(zoning), revision_note="初版")


@pytest.fixture(scope="module")
def mine(assessor):
    return issued_of(zoned(assessor, MINE))


@pytest.fixture(scope="module")
def investigation(assessor, tmp_path_factory):
    zoning = rockburst.zone(
        {"起点桩号": [0], "终点桩号": [2000], "岩性": ["花岗岩"]},
        profile={"桩号": [0, 1000, 2000], "埋深": [20, 1200, 20]},
        stresses={"埋深": [200, 400, 600], "σH": [12, 19, 27], "σh": [8, 12, 17], "σH方位角": [40, 45, 50]},
        rocks={"岩性": ["花岗岩"] * 3, "σc": [120, 140, 150], "σt": [6, 7, 8]},
        azimuth=80,
        workspace=tmp_path_factory.mktemp("workspace"),
    )._zoning
    variations = starting_variations(zoning)
    sensitivity = SensitivityStudy(zoning, assessor).whole(variations, Watcher())
    ladders, versions = ladders_to_draw(zoning, assessor), {"default model": "2"}
    return replace(
        issued_of(zoning), variations=variations, sensitivity=sensitivity, ladders=ladders, versions=versions
    )


@pytest.fixture(params=["tunnel", "mine", "investigation"])
def issued(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def no_font(monkeypatch):
    """matplotlib knows no Chinese font, and the system has none. Gives the files that were taken away."""
    manager = font_manager.fontManager
    taken = {font.fname for font in manager.ttflist if font.name in fonts._CHINESE}
    monkeypatch.setattr(manager, "ttflist", [font for font in manager.ttflist if font.fname not in taken])
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    return taken


def written(issued, suffix, language="zh"):
    with speaking(language):
        return WRITERS[suffix](issued)


def sheets_of(data):
    return {sheet.title: list(sheet.values) for sheet in openpyxl.load_workbook(io.BytesIO(data))}


def drawing_of(data):
    return ezdxf.read(io.StringIO(data.decode()))


@needs_font
def test_no_english_is_left_in_the_report_or_its_pictures(issued, pseudo_language, monkeypatch):
    drawn, png = [], still.png
    monkeypatch.setattr(still, "png", lambda page: drawn.extend(page.findobj(Text)) or png(page))
    word = docx.Document(io.BytesIO(written(issued, ".docx")))
    parts = (word.element, word.sections[0].footer._element)
    texts = [text for part in parts for text in part.xpath("//w:t/text()")]
    assert drawn
    assert english_in([*texts, *(text.get_text() for text in drawn)], *CITED, *ARGUMENTS) == []
    assert not [text for text in texts if " to " in text]


def test_no_english_is_left_in_the_workbook_or_the_drawing(issued, pseudo_language):
    sheets = sheets_of(written(issued, ".xlsx"))
    cells = [cell for rows in sheets.values() for row in rows for cell in row if isinstance(cell, str)]
    labels = [text.plain_text() for text in drawing_of(written(issued, ".dxf")).query("TEXT")]
    assert english_in([*sheets, *cells, *labels], *CITED) == []
    assert not [text for text in (*cells, *labels) if " to " in text]


def test_no_english_is_left_in_what_only_a_page_shows_of_a_chart(tunnel, mine, pseudo_language):
    with speaking("zh"):
        strip, space = strip_chart(tunnel.zoning, "左线"), space_map(mine.zoning.placed)
    hovers = [*strip.data[-1].hovertext, *(text for trace in space.data for text in trace.hovertext)]
    assert english_in([*hovers, space.layout.title.text, space.layout.scene.zaxis.title.text]) == []


def test_the_workbook_holds_the_same_numbers_in_the_same_places(issued):
    def numbers(language):
        sheets = sheets_of(written(issued, ".xlsx", language)).values()
        return [[[None if isinstance(cell, str) else cell for cell in row] for row in rows] for rows in sheets]

    assert numbers("zh") == numbers("en")


def test_the_input_in_a_chinese_workbook_can_be_zoned_again(assessor, mine):
    again = zoned(assessor, written(mine, ".xlsx"), options=ReadOptions(sheet="输入"))
    assert again.totals == mine.zoning.totals


def test_the_drawing_keeps_its_layers_and_its_notes_stay_within_its_width(tunnel):
    chinese, english = (drawing_of(written(tunnel, ".dxf", language)) for language in ("zh", "en"))
    assert [layer.dxf.name for layer in chinese.layers] == [layer.dxf.name for layer in english.layers]
    legend = chinese.query("TEXT[layer=='ROCKBURST-LEGEND']")
    assert any("工程名称：某工程" in text.dxf.text for text in legend)
    assert max(text.dxf.insert.x + text_width(text.dxf.text) * text.dxf.height for text in legend) < 1300


def test_both_reports_state_their_language_and_number_in_it():
    document = Document("甲", "", "", [Chapter("乙", [Table(pd.DataFrame({"丙": [1]}), "丁 {x}")], is_appendix=True)])
    with speaking("zh"):
        html, word = as_html(document).decode(), docx.Document(io.BytesIO(as_docx(document)))
    page = lxml.html.fromstring(html)
    assert (page.get("lang"), page.findtext(".//caption")) == ("zh-CN", "表 1　丁 {x}")
    style = re.sub(r"\\([0-9a-f]{6})", lambda code: chr(int(code[1], 16)), page.findtext(".//style"))
    assert '"第 " counter(page) " 页　共 " counter(pages) " 页"' in style
    assert '"附录 " counter(appendix, upper-alpha)' in style
    assert "表 1　丁 {x}" in "".join(word.element.xpath("//w:t/text()"))
    assert word.styles.element.xpath("w:docDefaults//w:lang/@*") == ["en-GB", "zh-CN"]
    assert word.core_properties.language == "zh-CN"
    assert "附录 %1" in word.part.numbering_part.element.xpath("//w:lvlText/@w:val")
    assert [paragraph.style.name for paragraph in word.paragraphs[:3]] == ["Title", "Subtitle", "Appendix Heading"]


def test_chinese_wraps_without_spaces_and_no_line_starts_with_punctuation():
    text = "软弱围岩共 300 m，未评定岩爆等级（σθ/σc 不适用），应核查其挤压大变形或坍塌风险。" * 3
    for width in range(8, 40):
        lines = wrapped(text, width)
        assert max(map(letters, lines)) <= width
        assert "".join(lines).replace(" ", "") == text.replace(" ", "")
        assert not any(line[0] in "，。）" or line[-1] == "（" for line in lines)


def test_columns_allow_for_wide_characters():
    book = openpyxl.load_workbook(io.BytesIO(xlsx_bytes({"A": pd.DataFrame({"洞壁最大切向应力": [1]})})))
    assert book["A"].column_dimensions["A"].width > 16
    latin, chinese = table_layout(pd.DataFrame({"a": ["word " * 40], "b": ["岩爆" * 50]})).columns
    assert chinese.share == pytest.approx(latin.share, rel=0.05)


@pytest.mark.parametrize("suffix", [".docx", ".html"])
def test_without_a_font_a_chinese_report_is_refused_and_an_english_one_is_not(mine, no_font, suffix):
    with pytest.raises(UserError, match="fonts-noto-cjk"):
        written(mine, suffix)
    assert written(mine, suffix, "en")


@pytest.mark.parametrize("suffix", [".xlsx", ".dxf", ".csv", ".json"])
def test_a_file_without_pictures_needs_no_font(mine, no_font, suffix):
    assert written(mine, suffix)


@needs_font
def test_a_font_is_found_though_it_came_after_matplotlibs_list(mine, no_font, monkeypatch, tmp_path):
    with pytest.raises(UserError):
        written(mine, ".html")
    (damaged := tmp_path / "damaged.ttf").write_bytes(b"no font")
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: [str(damaged), *no_font])
    assert b"<img " in written(mine, ".html")


@needs_font
def test_a_chinese_picture_asks_for_no_bold_which_its_font_may_lack(investigation, monkeypatch):
    drawn, png = [], cross_section.png
    monkeypatch.setattr(cross_section, "png", lambda page: drawn.extend(page.findobj(Text)) or png(page))
    written(investigation, ".html")
    assert {text.get_fontweight() for text in drawn} == {"normal"}
