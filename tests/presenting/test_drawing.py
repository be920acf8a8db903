import io
from dataclasses import replace

import ezdxf
import numpy as np
import pytest

from rockburst.api.criteria import governing_of
from rockburst.mechanics.ground import NO_SCREEN
from rockburst.presenting.charts.style import GRADE_COLOURS
from rockburst.presenting.documents.drawing import zoning_drawing
from rockburst.presenting.words import PRELIMINARY
from rockburst.zoning.issued import IssuedZoning
from rockburst.zoning.title_block import TitleBlock
from tests.helpers import fault, zoned

HEADER = "Chainage,sigma_theta,sigma_c\n"
ADIT = HEADER + "K0+000~K0+080,4,150\nK0+080~K0+200,200,150\n"


def drawn(zoning, **changes):
    issued = replace(IssuedZoning("Adit", "2025-01-01", zoning, [], {}), **changes)
    document = ezdxf.read(io.StringIO(zoning_drawing(issued).decode()))
    audit = document.audit()
    assert (audit.errors, audit.fixes) == ([], [])
    return document.modelspace()


def texts(space, layer):
    return {text.plain_text(): text for text in space.query(f"TEXT[layer=='ROCKBURST-{layer}']")}


def bands(space, layer):
    corners = [np.array(hatch.paths[0].vertices) for hatch in space.query(f"HATCH[layer=='ROCKBURST-{layer}']")]
    return [(each[:, 0].min(), each[:, 0].max(), each[:, 1].min()) for each in corners]


def test_a_band_lies_at_its_chainage_in_its_grades_colour_and_the_legend_says_what_governs(assessor):
    zoning = zoned(assessor, ADIT)
    unchecked = replace(zoning.assumptions, governing=governing_of("gb50487", None, False))
    space = drawn(replace(zoning, assumptions=unchecked), title_block=TitleBlock(revision="C"))
    assert (bands(space, "NONE"), bands(space, "STRONG")) == ([(0, 80, 0)], [(80, 200, 0)])
    assert space.query("HATCH[layer=='ROCKBURST-STRONG']").first.dxf.color == ezdxf.colors.BYLAYER
    assert space.doc.layers.get("ROCKBURST-STRONG").rgb.to_hex() == GRADE_COLOURS[3]
    assert space.doc.units == ezdxf.units.M
    legend = " ".join(texts(space, "LEGEND"))
    assert all(words in legend for words in ("Adit", "Revision: C", "unchecked", str(PRELIMINARY), "Strong 120 m"))


def test_ground_that_was_not_screened_is_not_said_to_be_free_of_weak_ground(assessor):
    assert "Not screened" in texts(drawn(zoned(assessor, ADIT, screen=NO_SCREEN)), "LEGEND")


def test_beyond_an_equation_x_runs_on_and_ticks_show_the_written_chainage(assessor):
    space = drawn(zoned(assessor, HEADER + "K1+000~K1+520=K1+500,4,150\nK1+500~K2+000,200,150\n"))
    assert bands(space, "STRONG") == [(1520, 2020, 0)]
    ticks = texts(space, "CHAINAGE")
    assert [ticks[label].dxf.align_point.x for label in ("K1+200", "K1+800")] == [1200, 1820]


def test_each_line_has_a_row_and_labels_of_short_zones_keep_apart(assessor):
    rows = [f"ZK0+{start:03}~ZK0+{start + 1:03},{(4, 200)[start % 2]},150\n" for start in range(200)]
    space = drawn(zoned(assessor, HEADER + "".join(rows) + "YK0+000~YK5+000,200,150\n"))
    assert len({y for *_, y in bands(space, "STRONG")}) == 2
    labels = [text.dxf for label, text in texts(space, "LABELS").items() if ": ZK" in label]
    assert len(labels) == 200
    assert np.diff([label.align_point.x for label in labels]).min() > 1.5 * labels[0].height


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        (r"a\Pb{\C1;x}\U+0041", "a＼Pb{＼C1;x}＼U+0041"),
        ("%%d %%%u %<Date>% 5% ^J", "％%d ％％%u ％<Date>% 5% ＾J"),
        ("秦岭\r\n0\nEOF\0\ud800隧道", "秦岭 0 EOF 隧道"),
    ],
)
def test_no_code_in_a_name_acts(assessor, name, shown):
    space = drawn(zoned(assessor, ADIT), name=name)
    assert f"Rockburst zoning: {shown}" in texts(space, "LEGEND")
    assert not space.query("MTEXT")


def test_a_mines_points_lie_on_the_layers_of_their_grades(assessor):
    zoning = zoned(assessor, fault("mine-point-without-z.csv"))
    space = drawn(zoning)
    for key, count in zoning.totals.items():
        assert len(space.query(f"POINT[layer=='ROCKBURST-{key.upper().replace('_', '-')}']")) == count
    places = zoning.placed[["x", "y", "z"]].fillna(0).itertuples(index=False)
    assert sorted(point.dxf.location.xyz for point in space.query("POINT")) == sorted(places)
    assert any("z = 0" in text for text in texts(space, "LEGEND"))
