"""Zoning from a profile, geology, stress tests and specimens. Every table here is made up."""

import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rockburst
from rockburst import Question, ReadOptions, UserError
from rockburst.mechanics.stress_fit import mean_axis
from rockburst.presenting.documents.examples import investigation_template
from rockburst.reading.ground.bearings import parse_bearing
from rockburst_app.cli.main import main
from tests.helpers import fault, workbook

ROCK = {"UCS": 150, "BTS": 8, "Wet": 4.5}
GRANITE = {"From": [0], "To": [2000], "Lithology": "Granite", **ROCK}
SECTION = {"From": [0], "To": [10], "Lithology": "Granite", "σθ": 90}
HILL = {"Chainage": [0, 1000, 2000], "Cover": [20, 1500, 20]}
LEVEL = {"Chainage": [0, 2000], "Cover": [900, 900]}
TESTS = {
    "测段深度": [300, 450, 600, 750],
    "σH": [14.1, 17.9, 23.2, 26.8],
    "σh": [9.0, 12.2, 14.6, 18.2],
    "破裂方位": ["N35°W", "", "145°", ""],
}


def rows(table):
    frame = pd.DataFrame(table)
    return [list(frame), *frame.values.tolist()]


def written(tmp_path, name, data):
    path = tmp_path / name
    path.write_bytes(data if isinstance(data, bytes) else pd.DataFrame(data).to_csv(index=False).encode())
    return path


@pytest.mark.parametrize(
    ("text", "degrees"),
    [
        ("N35°W", 325),
        ("n 35 w", 325),
        ("325°", 325),
        ("NW35°", 325),
        ("NW325°", 325),
        ("北偏西35°", 325),
        ("S80E", 100),
        ("N35°30′E", 35.5),
        ("NNW", 337.5),
        ("E-W", 90),
        ("12,5", 12.5),
    ],
)
def test_bearings_are_read_as_they_are_written(text, degrees):
    assert parse_bearing(text) == (degrees, degrees)


@pytest.mark.parametrize("text", ["N135W", "400", "NW200", "W35", "steep", "-20", ""])
def test_what_is_no_bearing_is_refused(text):
    with pytest.raises(ValueError):
        parse_bearing(text)


def test_bearings_are_axes():
    assert np.sin(np.radians(mean_axis(np.array([350.0, 10])))) == pytest.approx(0, abs=1e-9)
    assert mean_axis(np.array([170.0, 350])) == pytest.approx(170)
    assert np.isnan(mean_axis(np.array([0.0, 90])))


def test_the_worked_fit_gives_its_stress_and_sigma_1():
    result = rockburst.zone(GRANITE, profile=LEVEL, stresses=TESTS, azimuth="N80°E")
    (fit,), (section,) = result.stress_fits.itertuples(), result.sections.itertuples()
    assert (fit.major_slope, fit.major_intercept) == pytest.approx((0.028933, 5.31), abs=1e-6)
    assert (fit.minor_slope, fit.minor_intercept) == pytest.approx((0.02, 3.0))
    assert section.sigma_theta == pytest.approx(64.2, abs=0.05)
    assert "31.35 sin² 65° + 21 cos² 65° = 29.5 MPa" in section.stress_from
    assert (section.sigma_1, section.tao) == (pytest.approx(31.35), "moderate")
    assert {"σH", "σh", "The tunnel's depths"} <= {trace.name for trace in result.stress_figure().data}
    assert "extrapolated below the deepest test along 2,000 m (100%)" in " ".join(result.warnings)


def test_a_row_with_a_bearing_and_an_azimuth_equals_one_with_the_angle():
    row = {"From": [0], "To": [50], "Depth": 900, "σH": 31.35, "σh": 21, **ROCK}
    by_angle = rockburst.zone(row | {"Angle": 65}).sections.sigma_theta.item()
    assert rockburst.zone(row | {"Bearing": "N35W", "Azimuth": 260}).sections.sigma_theta.item() == pytest.approx(
        by_angle
    )
    assert rockburst.zone(row | {"Bearing": "325"}, azimuth=80).sections.sigma_theta.item() == pytest.approx(by_angle)
    with pytest.raises(Question, match="azimuth"):
        rockburst.zone(row | {"Bearing": "325"})


def test_with_no_bearing_the_worst_direction_governs():
    result = rockburst.zone(GRANITE, profile=LEVEL, stresses=TESTS | {"破裂方位": ""})
    assert result.sections.sigma_theta.item() == pytest.approx(3 * 31.35 - 24.3)
    assert "worst direction" in " ".join(result.warnings)


@pytest.mark.parametrize(
    ("depths", "major", "cause"),
    [
        ([500], [20], "Every test is at 500 m"),
        ([300, 600], [25, 20], "falls with depth"),
        ([300, 600], [12, 30], "is negative above a depth of 100 m"),
        ([300, 305], [20, 21], "too close together"),
    ],
)
def test_a_doubtful_fit_is_a_question(depths, major, cause):
    tests = {"Depth": depths, "σH": major, "σh": [0.02 * depth for depth in depths]}
    with pytest.raises(Question, match=cause) as asked:
        rockburst.zone(GRANITE, profile=HILL, stresses=tests)
    assert asked.value.topic == "stress_fit"
    fit = rockburst.zone(
        GRANITE, profile=HILL, stresses=tests, options=ReadOptions(stress_fit="proportional")
    ).stress_fits
    assert fit.major_slope.item() == pytest.approx(np.dot(depths, major) / np.dot(depths, depths))


def test_each_stretch_has_its_own_fit_and_the_rest_needs_k():
    tests = {"Hole": ["A", "A", "B", "B"], "From": [0, "", 800, ""], "To": [800, "", 1500, ""]}
    tests |= {"Depth": [500, 1000] * 2, "σH": [15, 30, 25, 50], "σh": [15, 30, 25, 50]}
    result = rockburst.zone(GRANITE, profile=LEVEL, stresses=tests)
    assert result.sections.sigma_theta[:2].tolist() == pytest.approx([3 * 27 - 24.3, 3 * 45 - 24.3])
    assert result.totals["not_assessed"] == 500
    assert rockburst.zone(GRANITE, profile=LEVEL, stresses=tests, k=1).sections.sigma_theta.iloc[2] == pytest.approx(
        48.6
    )


def test_specimens_give_their_mean_their_scatter_or_a_percentile():
    specimens = {
        "Sample": list("abcd"),
        "岩性": ["Granite", "", "", "平均值"],
        "UCS": [132, 171, 150, 151],
        "Wet": [4, "", 6, 5],
    }
    sheet = {"From": [0], "To": [10], "Lithology": "granite", "σθ": 60}
    result = rockburst.zone(sheet, rocks=specimens)
    strength = result.specimens.iloc[0]
    assert (strength["count"], strength["mean"], round(100 * strength["cov"], 1)) == (3, 151, 12.9)
    assert result.sections[["sigma_c", "wet"]].values.tolist() == [[151, 5]]
    cautious = rockburst.zone(sheet, rocks=specimens, percentile=25).sections
    assert cautious[["sigma_c", "wet"]].values.tolist() == [[141, 5.5]]


def test_rows_by_class_are_not_averaged():
    with pytest.raises(UserError, match="several rock-mass classes"):
        rocks = {"Lithology": ["Granite"] * 2, "Rock mass class": ["II", "III"], "UCS": [150, 60]}
        rockburst.zone({"From": [0], "To": [10], "Lithology": "Granite", "σθ": 60}, rocks=rocks)


def test_the_measured_scatter_feeds_the_draws():
    def band(strengths):
        specimens = {"Lithology": "Granite", "UCS": strengths, "BTS": 8, "Wet": 4.5}
        geology = {"From": [0], "To": [2000], "Lithology": "Granite"}
        result = rockburst.zone(geology, profile=HILL, stresses=TESTS, azimuth=80, rocks=specimens, sensitivity=True)
        return np.ptp(result._issued.sensitivity.bands.loc["strong"])

    assert band([149, 150, 151]) < band([90, 150, 210]) / 2


@settings(max_examples=8)
@given(st.lists(st.integers(1, 1800), min_size=3, max_size=7), st.booleans())
def test_the_cut_is_on_the_safe_side_and_within_five_metres(covers, is_measured):
    stations = 137.0 * np.arange(len(covers))
    stress = {"stresses": TESTS, "azimuth": 80} if is_measured else {"k": 1.4}
    geology = GRANITE | {"To": [stations[-1]]}
    zones = rockburst.zone(geology, profile={"Chainage": stations, "Cover": covers}, **stress).zones
    at = np.arange(0, stations[-1] + 0.1, 0.5)
    cover = np.interp(at, stations, covers)
    across = (
        0.02 * cover + 3 + (0.0089333333 * cover + 2.31) * np.sin(np.radians(65)) ** 2
        if is_measured
        else 0.0378 * cover
    )
    peak = np.maximum(0.081 * cover - across, 3 * across - 0.027 * cover)
    exact = rockburst.assess({"σθ": peak, **ROCK}).predicted_grade.map(rockburst.GRADES.index)
    adopted = zones.grade.map(rockburst.GRADES.index).to_numpy()[np.searchsorted(zones.end_m, at)]
    assert (adopted >= exact).all()
    assert (adopted <= exact.rolling(21, center=True, min_periods=1).max()).all()


def test_a_narrow_ridge_between_two_boundaries_is_found_and_like_rows_are_merged():
    profile = {
        "桩号": ["K0+000", "K0+998", "K0+999", "K1+000", "K2+000"],
        "地面高程": [600, 600, 2900, 600, 600],
        "设计高程": [500, "", "", "", 500],
    }
    geology = GRANITE | {"From": [0, 400], "To": [400, 2000]}
    sections = rockburst.zone(geology, profile=profile, k=1.5).sections
    assert sections[["start_m", "end_m", "grade"]].values.tolist() == [
        [0, 998, "none"],
        [998, 1000, "strong"],
        [1000, 2000, "none"],
    ]
    assert sections.depth_m.max() == 2400


def test_what_the_tables_leave_uncovered_is_not_assessed_with_its_reason():
    profile = {"Chainage": [100, 500, 600, 700, 1000], "Cover": [400, 400, "4OO", 400, 400]}
    geology = {"From": [0, 350, 800], "To": [300, 800, 900], "Lithology": ["Granite", "Granite", "Schist"]}
    result = rockburst.zone(geology, profile=profile, rocks={"Lithology": ["Granite"], **ROCK}, k=1)
    unassessed = result.sections[result.sections.grade == "not_assessed"]
    assert unassessed[["start_m", "end_m"]].values.tolist() == [
        [0, 100],
        [300, 350],
        [500, 700],
        [800, 900],
        [900, 1000],
    ]
    for notes, cause in zip(
        unassessed.notes, ("profile", "geology", "profile", "σc is needed", "geology"), strict=True
    ):
        assert cause in notes
    assert (sum(result.totals.values()), result.totals["not_assessed"]) == (1000, 550)
    assert "4OO" in " ".join(result.warnings)


def test_stations_with_a_depth_and_a_rock_are_a_profile_and_the_worse_rock_governs_between_them():
    result = rockburst.zone(
        {"Chainage": [0, 100, 200, 300], "Depth": 900, "UCS": [200, 200, 70, 70], "BTS": 6, "Wet": 6}, k=1.5
    )
    assert result.sections[["start_m", "end_m", "sigma_c"]].values.tolist() == [[0, 100, 200], [100, 300, 70]]
    assert result.to_dict()["gaps_and_overlaps"] == []


def test_overrides_and_observations_go_by_stretch_and_survive_a_new_cut():
    observed = {"From": [1203], "To": [1261], "Observed grade": ["strong"]}
    for k in (0.5, 2):
        result = rockburst.zone(
            GRANITE, profile=HILL, k=k, observations=observed, overrides={"K0+012~K0+047": ("strong", "Dyke")}
        )
        sections = result.sections
        assert sections[sections.override_reason == "Dyke"].agg({"start_m": "min", "end_m": "max"}).tolist() == [12, 47]
        assert {1203, 1261} <= set(sections.start_m)
    with pytest.raises(UserError, match="goes by its stretch"):
        rockburst.zone(GRANITE, profile=HILL, k=1, overrides={2: ("strong", "Dyke")})


def test_an_observed_stretch_calibrates_as_one_case():
    observed = {"From": [600, 900], "To": [700, 950], "Observed grade": ["strong", "strong"]}
    result = rockburst.zone(GRANITE, profile=HILL, k=0.5, observations=observed, site_cases=observed)
    assert "(2 observed)" in result.to_dict()["model"]
    assert result.moderate_or_above > rockburst.zone(GRANITE, profile=HILL, k=0.5).moderate_or_above


def test_twin_tubes_on_separate_sheets_share_a_profile_and_have_their_own_totals(tmp_path):
    def tube(prefix, end):
        return rows({"起讫里程": [f"{prefix}0+000~{prefix}{end}"], "岩性": ["Granite"]})

    sheets = {
        "Left": tube("ZK", "2+000"),
        "Right": tube("YK", "1+800"),
        "P": rows(LEVEL),
        "R": rows({"岩性": ["Granite"], **ROCK}),
    }
    by_line = rockburst.zone(written(tmp_path, "twin.xlsx", workbook(**sheets)), k=1).totals_by_line
    assert {line: (totals["moderate"], totals["not_assessed"]) for line, totals in by_line.items()} == {
        "ZK": (2000, 0),
        "YK": (1800, 200),
    }

    unnamed = written(
        tmp_path, "plain.xlsx", workbook(**sheets | {"Left": tube("K", "2+000"), "Right": tube("K", "1+800")})
    )
    with pytest.raises(Question, match="Which one is meant"):
        rockburst.zone(unnamed, k=1)
    assert list(rockburst.zone(unnamed, k=1, options=ReadOptions(sheet="*")).totals_by_line) == ["Left", "Right"]
    assert list(rockburst.zone(unnamed, k=1, options=ReadOptions(sheet="Right")).totals_by_line) == [""]


def test_an_adit_does_not_borrow_the_main_lines_profile():
    geology = {"Chainage": ["K0+000~K2+000", "XK0+000~XK0+300"], **ROCK}
    assert rockburst.zone(geology, profile=LEVEL, k=1).totals_by_line["XK"]["not_assessed"] == 300


def test_an_equation_adds_its_length_in_a_sheet_and_holds_in_the_profile(tmp_path):
    result = rockburst.zone(written(tmp_path, "equation.csv", fault("chainage-equation.csv")))
    assert (sum(result.totals.values()), len(result.sections), result.to_dict()["gaps_and_overlaps"]) == (1020, 2, [])
    assert result.zones.place.iloc[-1].endswith("to K2+000")
    geology = {"起讫里程": ["K1+000~K1+520", "K1+520=K1+500", "K1+500~K2+000"], "UCS": [150, "", 120]}
    cut = rockburst.zone(geology, profile={"桩号": ["K1+000", "K2+000"], "埋深": [500, 500]}, k=1)
    assert (sum(cut.totals.values()), cut.totals["not_assessed"]) == (1020, 0)


def test_the_curve_of_azimuths_agrees_with_zoning_at_each():
    def zoned(azimuth):
        return rockburst.zone(GRANITE, profile=HILL, stresses=TESTS, azimuth=azimuth)

    curve = zoned(80).by_azimuth().set_index("azimuth").moderate_or_above
    assert [curve[80], curve[145]] == pytest.approx([zoned(80).moderate_or_above, zoned(145).moderate_or_above], abs=10)
    assert curve[55] == curve.max() > curve[145]


def test_the_example_is_the_same_from_a_workbook_from_files_and_as_saved(tmp_path, capsys):
    book = written(tmp_path, "example.xlsx", investigation_template())
    whole = rockburst.zone(book, azimuth=80)
    assert (sum(whole.totals.values()), whole.totals["not_assessed"]) == (10_000, 0)
    assert len(whole.sections) < 40
    tables = {"profile": "profile", "stresses": "stresses", "rocks": "specimens"}
    options = [f"--{option}=data/example-{name}.csv" for option, name in tables.items()]
    outputs = ["-o", str(tmp_path / "out.xlsx"), "--report", str(tmp_path / "out.html"), "--sensitivity"]
    assert (
        main(["zone", "data/example-geology.csv", *options, "--azimuth", "N80E", "--json", "--save", "A", *outputs])
        == 0
    )
    printed = json.loads(capsys.readouterr().out)
    assert printed["zones"] == whole.to_dict()["zones"]
    assert rockburst.load_zoning("A").to_dict() == printed
    assert {"Stress fits", "By azimuth", "Input, profile"} <= set(
        pd.ExcelFile(tmp_path / "out.xlsx", "calamine").sheet_names
    )


@pytest.mark.parametrize(
    ("labels", "strengths"),
    [
        (["1", "2", "Mean", "Std dev", "CoV (%)", "n"], [120, 140, 130, 14, 11, 2]),
        (["统计个数", "最大值", "最小值", "平均值", "标准差", "变异系数"], [6, 150, 110, 130, 12, 0.09]),
        (["design value"], [130]),
        (["1", "2", "3"], [120, "failed on a joint", 140]),
    ],
)
def test_statistics_and_failed_tests_are_no_specimens(labels, strengths):
    specimens = {"Lithology": ["Granite"] + [""] * (len(labels) - 1), "Item": labels, "UCS": strengths}
    assert rockburst.zone(SECTION, rocks=specimens).sections.sigma_c.item() == 130


def test_a_slipped_specimen_is_refused_and_a_percentile_screens_out_no_rock():
    with pytest.raises(UserError, match="row 3 of the specimens, σc is 1400"):
        rockburst.zone(SECTION, rocks={"Lithology": "Granite", "UCS": [130, 1400, 120]})
    cautious = rockburst.zone(SECTION, rocks={"Lithology": "Granite", "UCS": [25, 35, 70]}, percentile=10).sections
    assert cautious[["sigma_c", "grade"]].values.tolist() == [[30, "strong"]]


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ({"stresses": {"Azimuth": 50, "Depth": [300, 900], "σH": [14, 32], "σh": [8, 20]}}, "borehole's own direction"),
        ({"stresses": {"Depth": [200, 500], "σH": [14, 16], "σh": [6, 15]}}, "lines cross"),
        ({"stresses": TESTS, "profile": {"Chainage (ft)": [0, 2000], "Cover (ft)": [900, 900]}}, "ft"),
    ],
)
def test_what_could_be_misread_across_tables_is_a_question(tables, cause):
    with pytest.raises(Question, match=cause):
        rockburst.zone(GRANITE, **{"profile": LEVEL} | tables, azimuth=80)


def test_an_unsurveyed_summit_is_not_interpolated_away():
    profile = {"Chainage": [0, 500, 1000, 2000], "Ground level": [1010, 1400, "未测", 1020], "Tunnel level": 1000}
    assert rockburst.zone(GRANITE, profile=profile, k=1).totals["not_assessed"] == 1500


def test_an_observation_that_is_not_understood_is_named():
    observed = {"From": [5], "To": [50], "Observed grade": ["boom"]}
    assert "'boom'" in " ".join(rockburst.zone(GRANITE, profile=LEVEL, k=1, observations=observed).warnings)
