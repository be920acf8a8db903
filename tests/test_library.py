import ast
import inspect
import io
import json
import subprocess
import sys
import tomllib
from pathlib import Path
from string import Formatter

import numpy as np
import pandas as pd
import pytest
import shap

import rockburst
from rockburst.notes import Note
from rockburst.presenting.documents.examples import example_tunnel
from rockburst.presenting.sentences import SENTENCES
from rockburst_app.cli.main import main

ROOT = Path(__file__).parents[1]
MEASUREMENTS = ["sigma_theta", "sigma_c", "sigma_t", "wet"]


def in_fresh_python(script, folder):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=folder).stdout


@pytest.mark.parametrize("name", rockburst.__all__)
def test_every_public_name_loads_and_is_in_the_manual(name):
    assert getattr(rockburst, name).__doc__
    assert f"`{name}" in (ROOT / "docs" / "python.md").read_text(encoding="utf-8")


def test_importing_loads_nothing_and_assessing_needs_no_dashboard_even_beside_a_core_py(tmp_path):
    for name in ("core.py", "dashboard.py"):
        (tmp_path / name).write_text("raise SystemExit")
    script = """
import sys, rockburst
print("numpy" in sys.modules)
rockburst.assess({"sigma_theta": 50, "sigma_c": 150})
print(sorted({"streamlit", "torch", "plotly", "shap"} & set(sys.modules)))
"""
    assert in_fresh_python(script, tmp_path) == "False\n[]\n"


def test_the_wheel_lists_every_package():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    found = {".".join(file.parent.relative_to(ROOT).parts[1:]) for file in ROOT.glob("[cd]*/rockburst*/**/__init__.py")}
    assert set(listed) - found == {"rockburst_assets", "rockburst_dashboard", "rockburst_data"}
    assert found <= set(listed)


def test_assess_gives_what_predict_prints(tmp_path, capsys):
    (path := tmp_path / "rows.csv").write_text("σθ,σc,σt,Wet\n50,150,8,4\n60,20,2,\nabc,150,8,4\n", encoding="utf-8")
    main(["predict", str(path)])
    printed = pd.read_csv(io.StringIO(capsys.readouterr().out))
    for given in (path, pd.read_csv(path)):
        table = rockburst.assess(given)
        assert list(table.columns) == list(printed.columns)
        assert table.risk_score.to_numpy() == pytest.approx(printed.risk_score.to_numpy(), nan_ok=True)
        assert table.ground.equals(printed.ground)


@pytest.mark.parametrize(
    "row",
    [(60, 8, 150, 4), (-60, 150, 8, 4), (6e7, 150, 8, 4), (60, 150, 8, 0), (np.inf, 150, 8, 4), (None, 150, 8, 4)],
)
def test_a_bad_row_has_empty_answers_and_a_note_and_keeps_its_index(row):
    table = rockburst.assess(pd.DataFrame([row], ["mine"], MEASUREMENTS))
    assert table.index.tolist() == ["mine"]
    assert table[["p_none", "risk_score", "predicted_grade"]].isna().all(axis=None)
    assert table.notes.item().startswith("Not assessed. Column")


def test_the_estimator_and_assess_give_the_same_answers_on_the_bundled_cases():
    cases = rockburst.load_cases()
    model = rockburst.MonotoneClassifier().fit(cases[MEASUREMENTS], cases.grade, groups=cases.study)
    table = rockburst.assess(cases, screen=rockburst.Screen(None, None, None))
    assert [rockburst.GRADES[grade] for grade in model.predict(cases[MEASUREMENTS])] == table.predicted_grade.tolist()
    assert model.predict_proba(cases[MEASUREMENTS]) == pytest.approx(table.filter(regex="^p_").to_numpy())


def test_own_cases_and_a_site_change_the_answer_and_bad_cases_are_warned_of():
    cases, row = rockburst.load_cases(), {"sigma_theta": 50, "sigma_c": 150}
    hot, usual = cases.assign(grade=(cases.grade + 1).clip(upper=3)), rockburst.assess(row).risk_score.item()
    assert rockburst.assess(row, cases=cases).risk_score.item() == usual
    assert rockburst.assess(row, cases=hot).risk_score.item() > usual + 0.3
    assert rockburst.assess(row, site_cases=hot[::20]).risk_score.item() > usual + 0.3
    with pytest.warns(UserWarning, match="1 of 314 rows were left out. Row 2"):
        assert len(rockburst.read_cases(cases.assign(sigma_c=cases.sigma_c.mask(cases.index == 0, -1)))) == 313


def test_explain_gives_shap_its_own_type_with_a_row_for_every_row():
    rows = pd.DataFrame([(90, 150, 8, 6), (90, 150, 8, None), (90, 8, 150, 6)], columns=MEASUREMENTS)
    reasons = rockburst.explain(rows, output="p_strong")
    assert isinstance(reasons, shap.Explanation)
    total = reasons.base_values + reasons.values.sum(axis=1)
    assert total == pytest.approx(rockburst.assess(rows).p_strong.to_numpy(), nan_ok=True)


def test_a_zoning_is_the_same_from_python_from_the_command_and_as_saved(tmp_path, capsys):
    (path := tmp_path / "tunnel.csv").write_bytes(example_tunnel())
    main(["zone", str(path), "--json", "--min-zone", "20"])
    assert rockburst.zone(path, min_zone=20).to_dict() == json.loads(capsys.readouterr().out)
    result = rockburst.zone(path, overrides={8: ("strong", "Fault gouge")}, site_cases=path)
    result.save("Mine")
    main(["zone", "--saved", "Mine", "--json"])
    printed = json.loads(capsys.readouterr().out)
    assert printed == result.to_dict() == rockburst.load_zoning("Mine").to_dict()
    assert [(each["row"], each["reason"]) for each in printed["overrides"]] == [(8, "Fault gouge")]
    assert result.figure().layout.xaxis.range == (10_000, 15_700)
    assert "Fault gouge" in result.report(tmp_path / "report.html") == (tmp_path / "report.html").read_text("utf-8")


def test_what_is_ambiguous_raises_a_question_that_reads_as_a_sentence():
    with pytest.raises(rockburst.Question, match=r"What is k\?") as asked:
        rockburst.zone({"From": [0], "To": [9], "Depth": [900], "UCS": [150]})
    assert (asked.value.topic, asked.value.note.code) == ("k", "stress.needs_k")


def test_every_note_has_a_sentence_whose_places_it_fills():
    for file in ROOT.glob("[cd]*/rockburst*/**/*.py"):
        for call in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            is_note = isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Note"
            if is_note and isinstance(call.args[0], ast.Constant):
                places = {name for _, name, *_ in Formatter().parse(SENTENCES[call.args[0].value]) if name}
                given = {keyword.arg for keyword in call.keywords}
                assert None in given or places <= given, f"{file.name}:{call.lineno}"


def test_a_note_comes_back_from_json_whole():
    note = Note("file.about", name="{a}.csv", remark=Note("assess.reduced", without=np.array(["wet"])))
    assert Note.from_json(json.loads(json.dumps(note.to_json()))) == note
    assert str(note) == "{a}.csv: Assessed without Wet, by a reduced model."


ADIT = {"From": [0], "To": [80], "Depth": [1000], "sigma_c": [150]}


@pytest.mark.parametrize("second", ["σθ", "σθ.1"])
def test_two_columns_for_one_field_are_a_question_in_a_table_too(second):
    with pytest.raises(rockburst.Question, match="σθ"):
        rockburst.assess(pd.DataFrame([[20, 120, 150]], columns=["σθ", second, "UCS"]))


def test_a_zoning_with_numpys_numbers_is_saved_in_the_workspace_that_it_came_from(tmp_path):
    screen = rockburst.Screen(np.int64(25), np.int64(5), np.float32(0.25))
    overrides = {np.int64(2): ("strong", "Fault")}
    rockburst.zone(ADIT, k=np.int64(1), screen=screen, overrides=overrides, workspace=tmp_path).save("Adit")
    assert json.loads(json.dumps(rockburst.load_zoning("Adit", tmp_path).to_dict()))["metres"]["strong"] == 80


def test_a_zoning_does_not_write_over_its_sheet(tmp_path):
    pd.DataFrame(ADIT).to_csv(path := tmp_path / "adit.csv", index=False)
    with pytest.raises(rockburst.UserError):
        rockburst.zone(path, k=1).report(path)
    assert path.read_text().startswith("From")


@pytest.mark.parametrize(
    "call",
    [
        lambda: rockburst.zone(ADIT, k=1, screen=None),
        lambda: rockburst.zone(ADIT, k=1, options={"numerals": "none"}),
        lambda: rockburst.zone(ADIT, k=1, overrides={2: "strong"}),
        lambda: rockburst.ReadOptions(compression_negative="no"),
        lambda: rockburst.ReadOptions(decimal=","),
        lambda: rockburst.stress_from_depth(1000, -1),
    ],
)
def test_a_wrong_argument_is_named(call):
    with pytest.raises(rockburst.UserError) as raised:
        call()
    assert raised.value.note.is_a("argument") or raised.value.note.is_a("override")


def test_a_list_in_a_cell_is_one_bad_row():
    rows = rockburst.assess(pd.DataFrame({"sigma_theta": [[60, 80], 60], "sigma_c": 150}))
    assert rows.risk_score.isna().tolist() == [True, False]


def test_a_workspace_that_is_not_there_is_remarked_on(tmp_path):
    with pytest.warns(UserWarning, match="no workspace"):
        rockburst.assess({"sigma_theta": 60, "sigma_c": 150}, workspace=tmp_path / "typo")


def test_every_public_name_has_a_signature_for_notebooks_to_show():
    public = [getattr(rockburst, name) for name in rockburst.__all__]
    assert all(inspect.signature(each) is not None for each in public if callable(each))
