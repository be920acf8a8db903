import json

import numpy as np
import pandas as pd
import pytest

from rockburst.chainage import Equation, Stationing
from rockburst.notes import Question, UserError
from rockburst.reading.ground.places import has_single_stations, read_places, read_stations, typed_stretch
from rockburst.reading.ground.source import CHAINAGE_FIELDS, SECTION_FIELDS
from rockburst.reading.options import ReadOptions
from rockburst.reading.placing.equations import read_routes
from rockburst.reading.reader import Reader
from rockburst.reading.sheets.sheet import Book, sheet_of_table
from tests.helpers import as_bytes, fault, workbook, zoned

LONG = Stationing((Equation("", 1520, 1500, 1520),))
SHORT = Stationing((Equation("", 1500, 1520, 1500),))
BOTH_PASSES = [(1000, 1520), (1520, 2020)]


def sheet(data):
    book = Book(as_bytes(data), SECTION_FIELDS)
    return book.sheet(book.names[0])


def log(rows, header="Chainage,Depth,Remark"):
    """Rows are parted by "|". One with no comma gets a depth, unless it is an equation alone."""
    width = header.count(",")
    rows = [row if "," in row or ("=" in row and "~" not in row) else f"{row},500" for row in rows.split("|")]
    return "\n".join([header, *(row + "," * (width - row.count(",")) for row in rows)])


def opened(*tables, **answers):
    """The first table's reader and route."""
    options = ReadOptions(**answers)
    route = read_routes([(sheet(table), options) for table in tables])[0]
    return Reader(route.sheet, SECTION_FIELDS, options, as_text=CHAINAGE_FIELDS), route


def placed(*tables, **answers):
    reader, route = opened(*tables, **answers)
    table = read_places(reader, route).table
    return table, [problem.note.code for problem in reader.reading.problems], route


def ends(table):
    return list(zip(table.start_m, table.end_m, strict=True))


def codes(route):
    assert all(map(str, route.notices))
    return [note.code.removeprefix("equation.") for note in route.notices]


def test_the_tunnel_with_a_long_chain_is_1020_m_long(assessor):
    assert sum(zoned(assessor, fault("chainage-equation.csv")).totals.values()) == 1020
    table, problems, route = placed(fault("chainage-equation.csv"))
    assert table.label.tolist() == ["K1+000 to K1+520", "K1+500 (pass 2) to K2+000"]
    assert (problems, codes(route), route.stationing) == ([], ["long"], LONG)


FROM_TO = "From,To,Depth,Remark"


@pytest.mark.parametrize(
    "data",
    [
        log("K1+000~K1+520|Ｋ１＋５２０　＝　Ｋ１＋５００|K1+500~K2+000"),
        log("K1+000~K1+520|断链：K1+520=K1+500（长链20m）|K1+500~K2+000"),
        log("K1+000~K1+520|,,此处断链K1+520 = K1+500|K1+500~K2+000"),
        log("K1+000~K1+520|断链,,K1+520=K1+500|K1+500~K2+000"),
        log("K1+000~K1+520,500,K1+520=K1+500 长链20米|K1+500~K2+000"),
        log("K1+000~K1+520|K1+500~K2+000|K1+520=K1+500"),
        log("K1+000~K1+520=K1+500|K1+500~K2+000"),
        log("K1+000~K1+520|K1+520=K1+500~K2+000"),
        'Chainage,Depth\n"1,000.0~1,520.0",5\nK1+520=K1+500,\n"1,500.0~2,000.0",5',
        log("1000~1520|1520=1500|1500~2000"),
        log("1~1.52|1.52=1.5|1.5~2", "Chainage (km),Depth,Remark"),
        log("K1+000~K1+520|Sta 1+520 BK = Sta 1+500 AH|K1+500~K2+000"),
        log("K1+000,K1+520,500|K1+520=K1+500|K1+500,K2+000,500", FROM_TO),
        log("K1+000,K1+520,500|K1+520,=K1+500|K1+500,K2+000,500", FROM_TO),
        log("K1+000,K1+520,500|K1+520,K1+500,,长链20m|K1+500,K2+000,500", FROM_TO),
        log("K1+000,K1+520=K1+500,500|K1+520=K1+500,K2+000,500", FROM_TO),
        "Chainage,Depth,UCS\nK1+000~K1+520,500,90\nK1+520=K1+500\nK1+500~K2+000,500,90",
        workbook(A=[["From", "To", "Depth"], [1000, 1520, 500], ["K1+520=K1+500", "<", "<"], [1500, 2000, 500]]),
    ],
    ids=lambda data: "",
)
def test_every_way_of_writing_an_equation(data):
    table, problems, route = placed(data)
    assert (ends(table), problems, codes(route)) == (BOTH_PASSES, [], ["long"])


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("K1+000~K1+500|K1+500=K1+520|K1+520~K2+000", [(1000, 1500), (1500, 1980)]),
        ("K1+000~K2+000,500,K1+520=K1+500", [(1000, 2020)]),
        ("K1+000~K1+515|K1+515~K1+505,500,K1+520=K1+500|K1+505~K2+000", [(1000, 1515), (1515, 1525), (1525, 2020)]),
        ("K2+000~K1+500|K1+520=K1+500|K1+520~K1+000", BOTH_PASSES[::-1]),
        ("K2+000~K1+500|K1+500=K1+520|K1+520~K1+000", BOTH_PASSES[::-1]),
        ("K1+500~K2+000|K1+520=K1+500|K1+000~K1+520", BOTH_PASSES[::-1]),
        (
            "K1+000~K1+500|K1+500~K1+520|K1+520=K1+500|K1+500~K1+520|K1+520~K2+000",
            [(1000, 1500), (1500, 1520), (1520, 1540), (1540, 2020)],
        ),
        (
            "K1+000~K1+520|K1+520=K1+500|K1+500~K3+000|K3+000=K3+050|K3+050~K4+000",
            [(1000, 1520), (1520, 3020), (3020, 3970)],
        ),
        (
            "K9+000~K10+000|K10+000=K0+000|K0+000~K3+000|K3+000=K3+050|K3+050~K4+000",
            [(9000, 10000), (10000, 13000), (13000, 13950)],
        ),
        ("ZK1+000~520|ZK1+520=K1+500|K1+500~900", [(1000, 1520), (1520, 1920)]),
        ("K1+000~K1+520,500,K1+520=K1+500|K1+500~K2+000,500,K1+520=K1+500", BOTH_PASSES),
        ("DK1+000~DK3+000,500,DK1+520=D1K0+000; D1K0+500=DK2+000", [(1000, 3020)]),
        ("DK1+000~DK1+520|DK1+520=DK1+500|DK1+500~D1K2+000,500,DK1+510=D1K1+510", BOTH_PASSES),
        (
            "K1+900~K1+600|K1+600~K1+500|K1+520=K1+500|K1+520~K1+510|K1+510~K1+500",
            [(1620, 1920), (1520, 1620), (1510, 1520), (1500, 1510)],
        ),
        ("DK1+000~D1K2+000,500,DK1+520=D1K1+500", [(1000, 2020)]),
        ("左K1+000~左K1+520|断链左K1+520=左K1+500|左K1+500~左K2+000", BOTH_PASSES),
        ("ZK1+000~ZK1+520|K1+520=K1+500|ZK1+500~ZK2+000", BOTH_PASSES),
    ],
)
def test_lengths_are_true(rows, expected):
    table, problems, _ = placed(log(rows))
    assert (ends(table), problems, table.line.nunique()) == (expected, [], 1)


def test_a_prefix_that_changes_and_comes_back_is_one_line():
    rows = "DK1+000~DK1+520|DK1+520=D1K0+000|D1K0+000~D1K0+500|D1K0+500=DK2+000|DK2+000~DK3+000"
    table, problems, _ = placed(log(rows))
    assert (ends(table), set(table.line), problems) == ([(1000, 1520), (1520, 2020), (2020, 3020)], {"DK"}, [])
    assert table.label.tolist() == ["DK1+000 to DK1+520", "D1K0+000 to D1K0+500", "DK2+000 to DK3+000"]


@pytest.mark.parametrize(
    ("rows", "lines"),
    [
        ("K1+000~K3+000|K2+000=ZK2+000|ZK2+000~ZK4+000", ["", "ZK"]),
        ("ZK1+000~ZK3+000,500,横通道ZK2+000=YK2+015|YK1+000~YK3+000", ["ZK", "YK"]),
        ("ZK1+000~ZK3+000,500,横通道ZK2+000=YK2+015", ["ZK"]),
        ("K5+000=ZK1+000|ZK1+000~ZK3+000|K5+000=YK1+000|YK1+000~YK3+000", ["ZK", "YK"]),
    ],
)
def test_a_tie_between_two_lines_changes_neither(rows, lines):
    table, _, route = placed(log(rows))
    assert (table.line.tolist(), set(codes(route))) == (lines, {"ties_lines"})
    assert set(table.end_m - table.start_m) == {2000}


def test_a_shortened_station_takes_its_kilometre_from_above_or_is_blocked():
    reader, route = opened(log("ZK1+960|+980|+000|+020|ZK2+040|60"))
    assert read_stations(reader, route).dropna().to_numpy().tolist() == [["ZK", 1960], ["ZK", 1980], ["ZK", 2040]]
    assert reader.blocked.sum() == 3


@pytest.mark.parametrize(
    "data",
    [
        log("ZK1+000~ZK2+000|YK1+000~YK2+000|ZK1+520=ZK1+500|YK1+500=YK1+530"),
        log("Left,K1+000~K2+000,5|,K1+520=K1+500|Right,K1+500=K1+530|,K1+000~K2+000,5", "Line,Chainage,Depth"),
    ],
)
def test_each_tube_has_its_own(data):
    table, _, _ = placed(data)
    assert (ends(table), table.line.nunique()) == ([(1000, 2020), (1000, 1970)], 2)


def test_an_equation_holds_in_every_table_and_counts_once():
    geology, profile = log("ZK1+000~ZK2+000|ZK1+520=ZK1+500"), log("1000|2000", "Station,Depth")
    reader, route = opened(profile, geology, geology, "Lithology,UCS\nGranite,150", "X,Y,Depth\n1,2,300")
    assert (read_stations(reader, route).at_m.tolist(), codes(route)) == ([1000, 2020], ["long"])
    table, _, _ = placed(log("YK1+000~YK2+000"), geology)
    assert ends(table) == [(1000, 2000)]


@pytest.mark.parametrize("other", ["K1+520=K1+490", "K1+500=K1+520", "K1+521=K1+501"])
def test_contradictory_equations_are_refused(other):
    with pytest.raises(UserError, match=r"K1\+520 = K1\+500.*cannot both hold"):
        opened(log("K1+000~K2+000|K1+520=K1+500"), log(f"K1+000|K2+000|{other}"))


@pytest.mark.parametrize(("words", "code"), [("短链20m", "said_short"), ("长链30m", "said_length")])
def test_words_that_contradict_the_numbers_are_pointed_out(words, code):
    table, _, route = placed(log(f"K1+000~K1+520|K1+520=K1+500,,{words}|K1+500~K2+000"))
    assert (ends(table), codes(route)) == (BOTH_PASSES, ["long", code])


@pytest.mark.parametrize(
    ("rows", "expected", "doubts"),
    [
        ("K1+000~K1+520|K1+500~K2+000", BOTH_PASSES, 0),
        ("K1+000~K1+510|K1+510~K1+520|K1+500~K2+000", [(1000, 1510), (1510, 1520), (1520, 2020)], 0),
        ("K1+000~K1+510|K1+510~K2+000", [(1000, 1530), (1510, 2020)], 2),
        ("K1+000~K1+510 (pass 2)|K1+510~K2+000", [(1000, 1530), (1530, 2020)], 0),
    ],
)
def test_rows_settle_the_pass_or_else_cover_both(rows, expected, doubts):
    table, problems, _ = placed(log(rows), log("K1+000|K1+520=K1+500|K2+000"))
    assert (ends(table), problems) == (expected, ["equation.section_in_doubt"] * doubts)


def test_a_skipped_chainage_is_remarked_on():
    table, problems, _ = placed(log("K1+000~K1+505|K1+505~K1+510|K1+510~K2+000|K1+500=K1+520"))
    assert ends(table.dropna()) == [(1000, 1500), (1500, 1980)]
    assert sorted(problems) == ["equation.no_length", "equation.skipped", "equation.skipped"]


@pytest.mark.parametrize("remark", ["k=1.2", "=K1+520=K1+500", "10+20=10+20", "σ1=20", "长链20m", "K1+200=350 m deep"])
def test_other_remarks_are_no_equations(remark):
    table = sheet(log(f"K1+000~K2+000,500,{remark}"))
    [route] = read_routes([(table, ReadOptions())])
    assert (route.sheet is table, route.stationing, route.notices) == (True, Stationing(), ())


@pytest.mark.parametrize(
    ("rows", "expected", "remarks"),
    [
        ("K1+490|K1+510|K1+520=K1+500|K1+510|K1+530", [1490, 1510, 1530, 1550], []),
        ("K1+490|K1+520=K1+500,500|K1+510|K1+530", [1490, 1520, 1530, 1550], []),
        ("K1+490|K1+510|K1+520|K1+500|K1+510|K1+530|K1+520=K1+500", [1490, 1510, 1520, 1520, 1530, 1550], []),
        ("K1+490|K1+510|K1+510|K1+530|K1+520=K1+500", [1490, 1510, 1530, 1550], []),
        ("K1+530|K1+510|K1+520=K1+500|K1+510|K1+490", [1550, 1530, 1510, 1490], []),
        ("K1+490|K1+510|K1+530|K1+520=K1+500", [1490, 1510, 1550], ["equation.station_in_doubt"]),
        ("K1+490|K1+510|K1+530|K1+500=K1+520", [1490, 1500, 1510], ["equation.skipped"]),
    ],
)
def test_stations_across_an_equation(rows, expected, remarks):
    reader, route = opened(log(rows))
    assert read_stations(reader, route).at_m.tolist() == expected
    assert [problem.note.code for problem in reader.reading.problems] == remarks


def test_stations_have_lines_and_one_that_cannot_be_read_is_blocked():
    reader, route = opened(log("ZK1+000|YK1+020.5|portal|ZK1+000~ZK1+100"))
    stations = read_stations(reader, route)
    assert stations.dropna().to_numpy().tolist() == [["ZK", 1000], ["YK", 1020.5]]
    assert reader.blocked.tolist() == [False, False, True, True]


@pytest.mark.parametrize(("rows", "unit", "last"), [("10+00|12+50", "ft", 381), ("1.2|1.25|1.3", "km", 1300)])
def test_the_unit_of_stations_is_asked_for(rows, unit, last):
    with pytest.raises(Question):
        read_stations(*opened(log(rows)))
    assert read_stations(*opened(log(rows), units={"chainage": unit, "depth": "m"})).at_m.iloc[-1] == last


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"桩号": ["K1+000", "K1+020=K1+000", "K1+020"]}, True),
        ({"Chainage": [-20.0, 0.0, np.nan]}, True),
        ({"Chainage": ["K1+000~K1+020", "20 - 40", "K1+040"]}, False),
        ({"Station": ["North", "South"]}, False),
        ({"From": [0], "To": [20]}, False),
        ({"Chainage": [0], "Depth": [5], "Station": [20]}, False),
    ],
)
def test_single_stations_are_told_from_ranges(columns, expected):
    assert has_single_stations(sheet_of_table(pd.DataFrame(columns)), ReadOptions()) is expected


@pytest.mark.parametrize("line", ["", "ZK", "Left", "Adit 1", "1", "Left ZK"])
def test_every_label_reads_back(line):
    prefix = "ZK" if line.endswith("K") else ""
    stationing = Stationing(
        (
            Equation(line, 1520, 1500, 1520, prefix, prefix),
            Equation(line, 1600, 1650, 1620, prefix, prefix),
            Equation(line, 1700, 1690, 1670, prefix, "D1K"),
        )
    )
    places = [-5, 1500, 1510, 1520, 1530.25, 1540, 1620, 1665, 1670, 1675]
    for number, start in enumerate(places):
        for end in places[number + 1 :]:
            assert typed_stretch(stationing.stretch(line, start, end), stationing, [line, "YK"]) == (line, start, end)
    assert Stationing.from_json(json.loads(json.dumps(stationing.to_json()))) in {stationing}


@pytest.mark.parametrize(
    "text", ["ZK1+200~ZK1+450", "1200 - 1450", "k1+450 to k1+200", "ＺＫ１＋２００～４５０", "1.2-1.45 km"]
)
def test_a_typed_stretch(text):
    assert typed_stretch(text, Stationing(), ["ZK"]) == ("ZK", 1200, 1450)


@pytest.mark.parametrize(
    ("text", "stationing", "lines", "code"),
    [
        ("K1+200", LONG, [""], "no_stretch"),
        ("12+00~14+50", LONG, [""], "no_stretch"),
        ("K1+900~100", LONG, [""], "no_stretch"),
        ("K1.2~K1.45", LONG, [""], "no_stretch"),
        ("ZK1+200~YK1+450", LONG, ["ZK", "YK"], "not_on_lines"),
        ("K1+200~K1+450", LONG, ["ZK", "YK"], "which_line"),
        ("K1+200~K1+510", LONG, [""], "which_pass"),
        ("K1+500~K1+520", LONG, [""], "which_pass"),
        ("K1+200~K1+510", SHORT, [""], "not_there"),
        ("K1+500~K1+520", SHORT, [""], "no_length"),
    ],
)
def test_a_typed_stretch_in_doubt_is_refused(text, stationing, lines, code):
    with pytest.raises(UserError) as raised:
        typed_stretch(text, stationing, lines)
    assert raised.value.note.code == f"typed.{code}"
    assert text in str(raised.value)


def test_ticks_are_round_chainages_that_do_not_crowd():
    assert LONG.ticks("", (1400, 1650), 100) == [(1400, "K1+400"), (1500, "K1+500 (pass 1)"), (1620, "K1+600")]
    assert SHORT.ticks("", (1400, 1650), 100) == [(1400, "K1+400"), (1500, "K1+500"), (1580, "K1+600")]
    assert Stationing().ticks("ZK", (10, 100), 50) == [(50, "ZK0+050"), (100, "ZK0+100")]
