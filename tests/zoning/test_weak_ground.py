import numpy as np
import pytest

from rockburst.assessment.setup import Site
from rockburst.grades import NOT_ASSESSED, WEAK_GROUND
from rockburst.mechanics.ground import NO_SCREEN, Screen
from rockburst.notes import Question
from rockburst.progress import Watcher
from rockburst.reading.ground.section_sheet import read_section_sheet
from rockburst.reading.options import ReadOptions
from rockburst.reading.rock_mass import best_class
from rockburst.workflows import Workbench
from rockburst.workspace.case_sets import CaseLibrary, save_set
from rockburst.zoning import uncertainty
from rockburst.zoning.assumptions import Assumptions, Override
from rockburst.zoning.observations import observed_cases
from tests.helpers import fault, read, said, zoned

HEADER = "From,To,σθ,σc,围岩级别,Kv,Observed\n"


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("Ⅳ", 4),
        ("Ⅴ级", 5),
        ("Ⅲ~Ⅳ", 3),
        ("IV-V", 4),
        ("IVa", 4),
        ("Ⅳ2", 4),
        ("class ii", 2),
        ("4", 4),
        ("3～4级", 3),
        ("四级", 4),
        ("4.0", 4),
        ("三~四级", 3),
    ],
)
def test_a_class_as_it_is_written(text, number):
    assert best_class(text) == number


@pytest.mark.parametrize("text", ["very poor", "55", "同上", "vii", "<IV", "≥Ⅳ", "Ⅳ级以上", "4.5"])
def test_what_is_no_class(text):
    assert np.isnan(best_class(text))


def test_squeezing_ground_has_its_own_metres(assessor):
    zoning = zoned(assessor, fault("weak-ground-tunnel.csv"))
    assert [zoning.totals[key] for key in ("weak_ground", "strong", "none", "not_assessed")] == [4550, 3600, 0, 0]
    weak = zoning.sections[zoning.sections.grade == WEAK_GROUND]
    assert weak.risk_score.isna().all()
    assert (weak.wang == NOT_ASSESSED).all()
    assert uncertainty.monte_carlo(zoning, assessor, uncertainty.SCATTER, 20, Watcher()).P90.weak_ground == 4550


@pytest.mark.parametrize(
    ("row", "is_weak"),
    [
        ("60,29.9,,,", True),
        ("60,30,,,", False),
        ("60,150,IV,,", True),
        ("60,150,III~IV,,", False),
        ("60,150,,0.35,", True),
        ("60,150,,0.3~0.4,", False),
        ("60,150,,0,", False),
        ("60,150,,0.3左右,", True),
        ("60,150,,约0.3,", True),
        ("60,150,<IV,,", False),
        ("60,150,IV,,-", True),
        ("60,150,IV,,未发生", True),
        (",,V,,", True),
        ("abc,,V,,", True),
        ("60,20,V,0.2,none", True),
        ("60,20,V,0.2,light", False),
    ],
)
def test_only_clear_cases_are_screened(assessor, row, is_weak):
    grade = zoned(assessor, f"{HEADER}0,10,{row}\n").sections.grade.item()
    assert grade == WEAK_GROUND if is_weak else grade >= 0


def test_the_limits_can_be_changed_and_an_override_lifts_the_screen(assessor):
    sheet = f"{HEADER}0,10,60,40,IV,,\n"
    screens = (Screen(), Screen(rock_class=5), Screen(50, None), NO_SCREEN)
    assert [zoned(assessor, sheet, screen=screen).totals["weak_ground"] for screen in screens] == [10, 0, 10, 0]
    section = zoned(assessor, sheet, overrides={2: Override(1, "seen")}).sections.iloc[0]
    assert (section.grade, section.model_grade >= 0) == (1, True)


def test_weak_ground_is_never_none_in_an_overlap_and_is_never_merged_away(assessor):
    sheet = f"{HEADER}0,100,2,150,,,\n90,110,,,V,,\n105,300,200,150,,,\n"
    assert zoned(assessor, sheet, min_zone_m=50).zones[["length_m", "grade"]].to_numpy().tolist() == [
        [90, 0],
        [15, WEAK_GROUND],
        [195, 3],
    ]


def test_a_crushed_stretch_lends_no_strength_and_weak_ground_needs_no_k(assessor):
    sheet = "From,To,Rock,H,σθ,σc,Rock mass class\n0,10,granite,500,,8,V\n10,20,granite,,60,,II\n"
    assert zoned(assessor, sheet).sections.grade.tolist() == [WEAK_GROUND, NOT_ASSESSED]


def test_a_rock_table_may_give_the_class(assessor):
    zoning = zoned(assessor, "From,To,Rock,σθ\n0,10,a,50\n10,20,b,50\n", "Rock,σc,围岩级别\na,,Ⅴ\nb,120,Ⅱ\n")
    assert zoning.totals["weak_ground"] == 10


def test_a_bare_grade_that_could_mark_weak_ground_is_a_question(assessor):
    with pytest.raises(Question, match="rock-mass class"):
        zoned(assessor, "From,To,σθ,σc,Grade\n0,10,60,150,II\n10,20,60,150,IV\n")


def test_quiet_weak_ground_does_not_cool_a_site(assessor, cases):
    sections = read_section_sheet(zoned(assessor, f"{HEADER}0,10,60,150,V,,none\n10,20,60,150,II,,strong\n").source)
    observed, left_out = observed_cases(sections, Assumptions(), assessor, "site")
    assert (observed.grade.tolist(), len(left_out)) == ([3], 1)
    assert len(assessor.setup.at_site(Site(cases, "file")).site.cases) == 311


@pytest.mark.parametrize("logged", ["中等(2次)", "局部轻微", "yes", "strong burst 12 May"])
def test_a_burst_logged_in_unknown_words_lifts_the_screen(assessor, logged):
    section = zoned(assessor, f"{HEADER}0,10,60,150,IV,,{logged}\n").sections.iloc[0]
    assert section.grade >= 0
    assert "may record a burst" in said(section.notes)


def test_a_ditto_mark_repeats_the_class(assessor):
    sections = zoned(assessor, f"{HEADER}0,10,60,150,V,,\n10,20,60,150,同上,,\n20,30,60,150,,,\n").sections
    assert (sections.grade == WEAK_GROUND).tolist() == [True, True, False]


def test_classes_that_may_run_either_way_are_a_question(assessor):
    sheet = "From,To,σθ,σc,围岩类别\n0,10,90,160,Ⅴ类\n10,20,90,160,Ⅵ类\n20,30,90,160,Ⅱ类\n"
    with pytest.raises(Question) as asked:
        zoned(assessor, sheet)
    assert asked.value.topic == "best_class"
    weak = [zoned(assessor, sheet, options=ReadOptions(best_class=best)).totals["weak_ground"] for best in ("I", "VI")]
    assert weak == [20, 10]


def test_a_rock_tables_classes_may_run_either_way_too(assessor):
    tables = ("From,To,Rock,σθ\n0,10,a,90\n", "Rock,σc,围岩类别\na,160,Ⅴ\n")
    with pytest.raises(Question, match="Which class is the best"):
        zoned(assessor, *tables)
    assert zoned(assessor, *tables, ReadOptions(best_class="VI")).sections.rock_class.item() == 2


@pytest.mark.parametrize(("second", "weak"), [("80,Ⅳ", 10), (",Ⅴ", 10), ("8,Ⅵ", 10), ("160,Ⅲ", 0)])
def test_classes_that_fall_with_the_strength_or_screen_nothing_ask_nothing(assessor, second, weak):
    sheet = f"From,To,σθ,σc,围岩类别\n0,10,90,160,Ⅱ\n10,20,90,{second}\n"
    assert zoned(assessor, sheet).totals["weak_ground"] == weak


def test_a_sites_case_that_its_class_or_kv_makes_weak_does_not_cool_the_site(workspace):
    rows = "W1,70,110,none,V,\nW2,75,100,none,II,0.3\nW3,75,100,none,III,0.7\nW4,80,100,strong,V,\n"
    save_set(workspace, "Site", read("Case,σθ,σc,Grade,Rock mass class,Kv\n" + rows).cases, in_use=False)
    workbench = Workbench(CaseLibrary(workspace))
    calibrated = workbench.calibrate(workbench.choose_model(None), workbench.site_of_set(1), Assumptions())
    assert calibrated.setup.site.cases.case_id.tolist() == ["W3", "W4"]
    assert [note.values["case"] for note in calibrated.left_out] == ["W1", "W2"]
