"""Revisions and the record as driven, through Python, the command and the page."""

import json
from datetime import date

import pytest

import rockburst
from rockburst.reading.dates import read_dates
from rockburst.workspace.revisions import issue_revision, load_revision
from rockburst.workspace.zonings import delete_zoning, load_zoning
from rockburst_app.cli.main import main
from tests.dashboard.test_pages import labelled, open_page, press, sound, texts

SHEET = {
    "From": [0, 100, 200, 300, 400],
    "To": [100, 200, 300, 400, 1000],
    "sigma_theta": [4, 200, 30, 45, 45],
    "sigma_c": [150, 150, 10, 150, 150],
    "sigma_t": [8, 8, 1, 8, 8],
    "Wet": [4.5] * 5,
}


def saved(sheet=SHEET, **more):
    rockburst.zone(sheet, **more).save("T", overwrite=True)
    return rockburst.ZoningHistory("T")


def refusal(call, *arguments):
    with pytest.raises(rockburst.UserError) as refused:
        call(*arguments)
    return refused.value.note.code


def test_a_revision_is_issued_once_stays_frozen_and_is_compared_down_to_the_cell(workspace):
    history = saved()
    first = load_zoning(workspace, 1).saved_as
    assert history.issue("For tender") == "A"
    assert refusal(history.issue, "Again") == "revision.unchanged"
    issued = rockburst.load_zoning("T", revision="A").to_dict()

    saved(SHEET | {"sigma_theta": [200, 200, 30, 45, 45]}, k=1.5, title_block=rockburst.TitleBlock(revision="A"))
    assert load_zoning(workspace, 1).issued.title_block.revision == ""
    assert refusal(issue_revision, workspace, first, "Stale") == "revision.saved_meanwhile"
    assert history.issue("New tests") == "B"
    assert rockburst.load_zoning("T", revision="a").to_dict() == issued != rockburst.load_zoning("T").to_dict()
    frozen = load_revision(workspace, 1, "B").issued
    assert (frozen.title_block.revision, frozen.revision_note) == ("B", "New tests")
    assert history.revisions.values.tolist()[0] == ["A", date.today().isoformat(), "For tender"]

    changes = history.compare("A", "B")
    assert [list(each.values()) for each in changes["inputs"]] == [
        ["Stress ratio k", "(not given)", "1.5"],
        ["The sheet: row 2, “sigma_theta”", "4", "200"],
    ]
    assert [(each["length_m"], each["before"], each["after"]) for each in changes["moved"]] == [(100, "none", "strong")]
    delete_zoning(workspace, 1)
    assert refusal(load_revision, workspace, 1, "A") == "gone.zonings"


def test_a_point_put_in_at_the_top_of_a_mine_is_one_change():
    history = saved({"x": [1, 2], "y": [0, 0], "sigma_theta": [4, 200], "sigma_c": 150})
    history.issue("First")
    saved({"x": [0, 1, 2], "y": 0, "sigma_theta": [200, 4, 200], "sigma_c": 150})
    changes = history.compare("A")
    assert changes["inputs"] == [{"input": "The sheet: row 2", "before": "(not given)", "after": "0; 0; 200; 150"}]
    assert changes["moved"] == [{"place": "0, 0", "before": None, "after": "strong"}]
    assert refusal(history.face, "0~10") == "log.needs_tunnel"


def test_the_record_scores_the_forecast_in_metres_and_survives_a_save():
    history = saved()
    history.issue("For tender")
    history.face("K0+000~K0+300")
    history.face("K1+000~K0+950")
    log = {
        "Date": ["25/03/2026", "02/04/2026", "3 April 2026", "2026年4月4日", "2026-04-05", "soon", "2026-04-06"],
        "From": [0, 20, 100, 200, 210, 250, 5000],
        "To": [80, 30, 150, 210, 240, 260, 5010],
        "Observed grade": ["none", "moderate", "light", "light", "none", "strong", "none"],
    }
    logged = history.log(log)
    assert (logged["added"], len(logged["warnings"]), history.log(log)["added"]) == (5, 2, 0)
    saved(k=2)
    result = history.as_driven()
    assert list(result["metres"].values()) == [20, 70, 50, 30, 180, 650]
    assert [each["forecast"] for each in result["stretches"][:2]] == ["none", "weak_ground"]
    assert "along 170 m" in result["warnings"][0]
    assert [each["place"] for each in result["entries"][:2]] == ["K0+000 to K0+300", "K1+000 to K0+950"]
    history.correct(4, "20~35", "2026-04-02", "strong")
    history.remove(6)
    assert history.as_driven()["metres"]["under_called"] == 15
    assert refusal(history.observe, "0~10", "none", "2999-01-01") == "log.future"


def test_a_log_is_placed_by_the_zonings_chainage_equation():
    sheet = {"Chainage": ["K1+000~K1+500", "K1+500=K1+600", "K1+600~K2+000"], "sigma_theta": [4, "", 200]}
    history = saved(sheet | {"sigma_c": [150, "", 150]})
    history.log({"Date": ["2026-01-02"], "Chainage": ["K1+480~K1+650"], "Observed grade": ["strong"]})
    metres = history.as_driven()["metres"]
    assert (metres["under_called"], metres["as_forecast"]) == (20, 50)


def test_the_order_of_day_and_month_is_never_guessed():
    assert refusal(read_dates, ["03/04/2026"], None) == "date.order"
    assert refusal(read_dates, ["03/04/2026", "13/04/2026", "04/13/2026"], None) == "date.order"
    assert read_dates(["03/04/2026", "05/06/07", "46000"], "month-first") == {"03/04/2026": date(2026, 3, 4)}


def test_the_command_recalibrates_ahead_of_the_face_and_says_what_flatters(capsys):
    def run(line, status=0):
        assert main(["zone", "--saved", "T", "--json", *line.split()]) == status
        return json.loads(capsys.readouterr().out or "null")

    saved()
    run("--issue tender")
    run("--recalibrate", 2)
    run("--face 0~450 --observe 300~350=strong --observe 350~450=strong --observe 0~100=moderate")
    run("--recalibrate --issue hotter", 2)
    result = run("--recalibrate --replace --issue hotter")
    assert "(3 observed)" in result["model"]
    assert (result["raised_m"], [each["place"] for each in result["moved"]]) == (550, ["K0+450 to K1+000"])
    assert run("--recalibrate")["moved"] == []
    assert any("calibrated on observations along at least 250 m" in each for each in run("--record")["warnings"])
    assert not any("calibrated" in each for each in run("--record --revision A")["warnings"])
    assert "Calibration" in [each["input"] for each in run("--compare A B")["inputs"]]


def test_under_a_criterion_an_investigations_recalibration_moves_no_adopted_grade():
    geology = {"From": [0], "To": [2000], "UCS": [150], "BTS": [8], "Wet": [4.5]}
    history = saved(geology, profile={"Chainage": [0, 2000], "Cover": [300, 1000]}, k=0.5, criterion="russenes")
    history.observe("0~40", "strong")
    history.observe("60~70", "light")
    result = history.recalibrate()
    assert "(1 observed)" in result["model"]
    assert result["moved"] == []
    assert "does not change a criterion" in result["warnings"][0]


def test_the_page_issues_a_revision_and_logs_against_it():
    history = saved()
    app = open_page("zoning", zoning="1")
    labelled(app.text_input, "Note").set_value("For tender")
    assert "revision A" in texts(press(app, "Issue the revision").subheader)
    press(app, "Back to the present save")
    app.session_state["open zoning view 1"] = "driven"
    sound(app.run())
    labelled(app.text_input, "Observed stretch").set_value("K0+010~K0+040")
    labelled(app.selectbox, "Observed grade").set_value(1)
    assert press(app, "Log it").metric[0].value == "30 m"
    assert history.as_driven()["metres"]["under_called"] == 30


def test_a_stretch_beyond_the_tunnel_is_refused_and_a_recalibration_is_unsigned(tmp_path):
    sheet = {"From": [0, 500], "To": [500, 900], "σθ": [50, 70], "UCS": 150, "BTS": 8, "Wet": 4}
    rockburst.zone(sheet, title_block=rockburst.TitleBlock(project="Adit", approved="Signed off")).save("A", tmp_path)
    history = rockburst.ZoningHistory("A", tmp_path)
    with pytest.raises(rockburst.UserError, match="runs beyond the tunnel"):
        history.observe("K0+050~K11+080", "light", "2026-01-05")
    history.observe("K0+050~K0+080", "strong", "2026-01-05")
    history.recalibrate(save=True)
    assert rockburst.load_zoning("A", tmp_path)._issued.title_block == rockburst.TitleBlock(project="Adit")
