import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rockburst.notes import UserError
from rockburst.reading.numbers import parse_cell
from rockburst.reading.units import UNITS
from tests.helpers import read


def parse(text, decimal="."):
    return parse_cell(text, decimal, 1.0, UNITS["stress"])


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        ("650～980", (650, 980)),
        ("150 - 120", (120, 150)),
        ("<504", (-math.inf, 504)),
        ("≥ 3", (3, math.inf)),
        ("1.234,5", (1234.5, 1234.5)),
        ("1 234.5", (1234.5, 1234.5)),
        ("1.5e-3", (0.0015, 0.0015)),
        ("−4", (-4, -4)),
        ("(4)", (-4, -4)),
        ("0,125", (0.125, 0.125)),
        ("1,5~2,5", (1.5, 2.5)),
        ("5-8 GPa", (5000, 8000)),
    ],
)
def test_cells_give_both_their_ends(text, ends):
    assert parse(text) == pytest.approx(ends)


@pytest.mark.parametrize("text", ["1.2.3", "12,34,5", "12 34", "over 5", "5 m", "1e999", "2019-03-04", "1_000", "5±1"])
def test_what_is_no_number_is_never_read_as_one(text):
    with pytest.raises(ValueError):
        parse(text)


@given(st.integers(1, 10**9), st.sampled_from([".,", ",.", ". ", ", ", ".'"]))
def test_any_grouping_and_decimal_mark_round_trips(hundredths, marks):
    text = f"{hundredths / 100:,.2f}".translate(str.maketrans(".,", marks))
    assert parse(text) == (hundredths / 100,) * 2


@given(
    st.lists(st.tuples(st.integers(10, 3000), st.integers(300, 3000), st.integers(1, 299)), min_size=1, max_size=6),
    st.sampled_from([",.", ";,", ";.", "\t,", "\t.", "|."]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from(["", "Cases of the north adit\n", "Table 1\n\n"]),
    st.permutations(range(4)),
)
def test_any_way_of_saving_gives_the_same_cases(tenths, marks, encoding, title, order):
    rows = [["σθ", "σc", "σt", "Grade"]] + [
        [*(str(v / 10).replace(".", marks[1]) for v in row), "none"] for row in tenths
    ]
    text = title + "\n".join(marks[0].join(row[i] for i in order) for row in rows)
    cases = read(text.encode(encoding)).cases
    assert cases[["sigma_theta", "sigma_c", "sigma_t"]].to_numpy().tolist() == [[v / 10 for v in row] for row in tenths]


@given(st.lists(st.text("0123456789.,-~<e xσ", max_size=7), min_size=1, max_size=5))
def test_no_row_vanishes_whatever_a_cell_holds(cells):
    try:
        result = read("σθ;σc;Wet;Grade\n" + "".join(f"{cell};150;4;none\n" for cell in cells))
    except UserError as error:
        assert str(error)
    else:
        reported = {problem.row for problem in result.reading.problems if problem.blocking}
        assert sorted([*result.cases.index, *reported]) == list(range(2, len(cells) + 2))
