import io
import json
import subprocess
import sys

import openpyxl
import pandas as pd
import pytest

from benchmarks.serving import ROCKBURST
from rockburst.grades import PROBABILITY_COLUMNS
from rockburst.presenting.documents.examples import case_template, example_tunnel, tunnel_template
from rockburst.workspace import case_sets
from rockburst_app.cli.arguments import build_parser
from rockburst_app.cli.main import main
from rockburst_app.cli.serve import streamlit_flags
from tests.helpers import HOSTILE, as_bytes, fault, read

INPUTS = "id,sigma_theta,sigma_c,sigma_t,wet,notes\n007,10,150,8,2,None\n008,140,150,8,,=1+1\n009,abc,150,8,4,-\n010,40-140,150,8,,\n"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, status=0, **files):
        for name, data in files.items():
            (tmp_path / name).write_bytes(as_bytes(data))
        assert main(line.split()) == status
        return capsys.readouterr()

    return run


def table(text):
    return pd.read_csv(io.StringIO(text), dtype={"id": str}, keep_default_na=False, na_values=[""])


def test_predict_keeps_every_row_and_column(run):
    printed = run("predict f --explain", f=INPUTS)
    rows = table(printed.out)
    assert rows.id.tolist() == ["007", "008", "009", "010"]
    assert rows["notes (as given)"][:3].tolist() == ["None", "'=1+1", "-"]
    assert rows.predicted_grade.fillna("").tolist() == ["none", "strong", "", "strong"]
    assert rows.loc[2, [*PROBABILITY_COLUMNS, "risk_score", "shap_base"]].isna().all()
    assert ["without Wet" in rows.notes[1], "'abc'" in rows.notes[2], "worst is 140 MPa" in rows.notes[3]] == [True] * 3
    assert rows.filter(like="shap_").sum(axis=1)[[0, 1]].tolist() == pytest.approx(
        rows.risk_score[:2].tolist(), abs=1e-6
    )
    assert "Row 4" in printed.err


def test_predict_writes_csv_or_xlsx_but_never_over_its_input(run, tmp_path):
    assert run("predict f -o out.csv", f=INPUTS).out == ""
    assert (tmp_path / "out.csv").read_text() == run("predict f").out
    run("predict f -o out.xlsx")
    cell = openpyxl.load_workbook(tmp_path / "out.xlsx").active["F3"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    assert "overwrite" in run("predict f -o f", 2).err
    assert (tmp_path / "f").read_text() == INPUTS


def test_other_cases_a_site_and_a_run_each_change_the_answer(run, cases):
    def risk(options="", **files):
        return table(run(f"predict f {options}", f="σθ,σc,σt,Wet\n50,150,8,4\n", **files).out).risk_score.item()

    hot = cases.assign(grade=(cases.grade + 1).clip(upper=3))
    usual = risk()
    assert risk("--cases c --grade-scale 0-3", c=hot.to_csv()) > usual + 0.3
    assert risk("--site-cases c --grade-scale 0-3", c=hot[::20].to_csv()) > usual + 0.3
    trained = json.loads(run("train --model logistic --repeats 2 --json").out)
    assert (trained["fits"], trained["device"], trained["same_site"]) == (10, "cpu", False)
    assert 0.4 < trained["metrics"]["accuracy"]["mean"] < 0.6
    assert risk(f"--run {trained['run_id']}") != usual


@pytest.mark.parametrize(
    ("line", "data", "words"),
    [
        ("predict missing.csv", "", "Cannot read"),
        ("predict f", "Load,σc\n50,150\n", "--column sigma_theta="),
        ("predict f", "σθ,σc\n5e7,150\n", "--unit sigma_theta="),
        ("predict f", "σθ,σc\n-50,150\n", "--compression-negative"),
        ("predict f --column wet=Nope", "σθ,σc\n50,150\n", "no column 'Nope'"),
        ("predict f --run 9", "σθ,σc\n50,150\n", "no run 9"),
        ("predict f -o no/such/folder.csv", "σθ,σc\n50,150\n", "Cannot write"),
        ("diagnose --cases f", "σθ,σc,MR\n50,150,2\n", "--grade-scale"),
        ("zone f", "From,To,H,σc\n0,9,900,150\n", "--k"),
        ("zone f --k -1", "From,To,H,σc\n0,9,900,150\n", "k must lie"),
        ("zone", "", "Give a FILE"),
        ("zone --saved Adit", "", "no saved zoning 'Adit'"),
        ("zone --saved Adit --k 2", "", "exactly as it was saved"),
        ("train --model magic", "", "no model 'magic'"),
        ("train --repeats 0", "", "Repeats"),
        ("study --systems ii-9", "", "no indicator system"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause_or_option(run, line, data, words):
    printed = run(line, 2, f=data)
    assert words in printed.err
    assert printed.out == ""


def test_a_stress_model_export_is_read_once_its_unit_and_sign_are_stated(run):
    clean = table(run("predict f", f="σθ,σc\n50,150\n").out).risk_score
    assert table(
        run("predict f --unit sigma_theta=Pa --compression-negative", f="σθ,σc\n-5e7,150\n").out
    ).risk_score.equals(clean)


def test_diagnose_gives_the_designed_json(run):
    result = json.loads(run("diagnose --json").out)
    assert (result["cases"], result["grade_counts"], len(result["overlap"]["scf"])) == (314, [50, 96, 115, 53], 3)
    assert round(result["correlation"]["wet"]["grade"], 2) == 0.49
    assert result["mmd"]["Pu et al."]["Du et al."] == result["mmd"]["Du et al."]["Pu et al."] > 0


@pytest.mark.parametrize("rows", ["50,150,none\n", "50,150,none\n" * 5, "50,150,none\n60,150,light\n70,150,light\n"])
def test_diagnose_explains_a_degenerate_table(run, rows):
    printed = run("diagnose --cases f --json", f="σθ,σc,Grade\n" + rows).out
    assert "NaN" not in printed
    assert "only one source" in json.loads(printed)["findings"]["By source"]


def test_study_gives_the_cells_asked_for(run):
    cells = json.loads(run("study --preset paper --models svm --systems ir-3 ii-3 --trials 2 --json").out)["cells"]
    assert [(cell["model"], cell["system"], cell["optimistic"]) for cell in cells] == [
        ("svm", "ir-3", True),
        ("svm", "ii-3", True),
    ]


def test_zone_gives_metres_that_add_up_and_files_in_which_text_stays_text(run, tmp_path):
    sheet = example_tunnel().decode().replace("Slate", HOSTILE)
    result = json.loads(run("zone f --json --site-cases f --sensitivity --report r.html -o z.xlsx", f=sheet).out)
    assert (sum(result["metres"].values()), result["metres"]["not_assessed"]) == (5700, 220)
    assert [result["sections"][8][key] for key in ("start_m", "end_m", "sigma_theta", "grade")] == [
        13150,
        13400,
        118,
        "strong",
    ]
    report = (tmp_path / "r.html").read_text()
    assert "<script>alert" not in report
    assert all(
        words in report
        for words in (
            "&lt;script&gt;alert(1)&lt;/script&gt; **bold**",
            "5 observed cases",
            "Weaker rock (strength × 0.8)",
            "(P10 to P90)",
            "Whose grade hangs on it (m)",
            "sites that it had not seen",
        )
    )
    cells = [cell for sheet in openpyxl.load_workbook(tmp_path / "z.xlsx") for row in sheet for cell in row]
    assert {cell.data_type for cell in cells if cell.value == HOSTILE} == {"s"}
    assert not any(cell.data_type == "f" for cell in cells)


def test_the_templates_read_back(run):
    assert read(case_template()).cases.grade.tolist() == [1, 2]
    assert run("zone f", f=tunnel_template()).out == run("zone f", f=example_tunnel()).out


def test_the_server_stays_on_loopback_unless_told_otherwise():
    def flags(line):
        return streamlit_flags(build_parser().parse_args(line.split()))

    assert flags("")[0] == "--server.address=127.0.0.1"
    wide = flags("--port 9000 serve --host 0.0.0.0 --allow-host rock.example")
    assert wide[:2] == ["--server.address=0.0.0.0", "--server.port=9000"]
    assert [flag.partition("=")[2] for flag in wide[2:]] == ["localhost", "127.0.0.1", "::1", "rock.example"]


def test_help_loads_no_heavy_library():
    script = "import sys, rockburst_app.cli.main as m; m.build_parser().format_help(); print({'numpy', 'streamlit'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")
def test_a_workbook_with_one_far_cell_is_refused_under_a_memory_cap(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["σθ", "σc", "Grade"])
    book.active.append([50, 150, 0])
    book.active.cell(400_000, 300).number_format = "0.0"
    book.save(path := tmp_path / "far.xlsx")
    assert len(read(path.read_bytes()).cases) == 1
    book.active.cell(400_000, 300, "stray")
    book.save(path)
    capped = f"ulimit -d 1500000; OPENBLAS_NUM_THREADS=1 '{ROCKBURST}' predict '{path}'"
    done = subprocess.run(capped, shell=True, capture_output=True, text=True)
    assert (done.returncode, "stray cells" in done.stderr) == (2, True)


def test_predict_names_the_columns_it_passed_over_and_flags_depth(run):
    result = run("predict f", f="Depth,σθ,σc,σt,Wel\n2500,90,150,8,5\nunknown,90,150,8,5\n")
    assert "Rows assessed without σt or Wet: 2. Columns not used: Wel." in result.err
    assert result.out.count("The depth lies outside") == 1


def test_predict_names_weak_ground_unless_it_burst_or_the_limit_is_moved(run):
    sheet = "σθ,σc,围岩级别,Observed\n60,20,,\n60,,Ⅴ,\n60,150,Ⅱ,\n60,20,Ⅴ,light\n60,,Ⅱ,\n"
    rows = table(run("predict f --explain", f=sheet).out)
    assert rows.ground.fillna("").tolist() == ["weak", "weak", "bursting", "bursting", ""]
    assert rows.loc[:1, [*PROBABILITY_COLUMNS, "predicted_grade", "range_low", "shap_base"]].isna().all(axis=None)
    assert rows.notes[:2].str.contains("squeeze or cave").all()
    assert table(run("predict f --weak-sigma-c 15 --weak-class off").out).ground[:2].fillna("").tolist() == [
        "bursting",
        "",
    ]


def test_numerals_calibrate_as_their_words_do(run):
    def metres(name, options=""):
        return json.loads(run(f"zone f --site-cases f --json {options}", f=fault(name)).out)["metres"]

    assert "--numerals" in run("zone f", 2, f=fault("numerals-from-slight.csv")).err
    assert metres("numerals-from-slight.csv", "--numerals slight") == metres("numerals-as-words.csv")
    assert metres("numerals-as-words.csv")["strong"] == 1100


def test_diagnose_flags_stress_below_the_overburden(run):
    assert len(json.loads(run("diagnose --json").out)["quality"]["σθ below the overburden"]) == 23


def test_a_saved_zoning_is_given_exactly_as_it_was_saved(run, workspace, cases, tmp_path):
    first = run("zone f --json --save Adit --sensitivity -o a.xlsx", f=example_tunnel()).out
    assert "taken" in run("zone f --save Adit", 2).err
    case_sets.save_set(workspace, "hot", cases.assign(grade=3))
    assert run("zone --saved Adit --json -o b.xlsx --report b.html").out == first != run("zone f --json").out
    before, after = (pd.read_excel(tmp_path / name, None, engine="calamine") for name in ("a.xlsx", "b.xlsx"))
    assert all(after[name].equals(sheet) for name, sheet in before.items())
