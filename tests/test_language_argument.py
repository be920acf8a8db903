"""`--language` on the command line, and `language=` in Python."""

import argparse
import io
import json
import pickle
import re
import subprocess
import sys
import threading

import pandas as pd
import pytest

import rockburst
from rockburst.language import speaking, spoken
from rockburst.notes import Note
from rockburst.presenting.documents.examples import example_tunnel
from rockburst.widths import letters
from rockburst_app.cli.alignment import table_text
from rockburst_app.cli.console import ConsoleWatcher
from rockburst_app.cli.main import main
from tests.pseudo import english_in

COMMANDS = ["serve", "predict", "zone", "diagnose", "train", "study"]
ROWS = "σθ,σc,σt,Wet\n50,150,8,4\n90,150,,\n60,20,2,3\n?,150,8,4\n"
TUNNEL = (
    "起点桩号,终点桩号,埋深,σc,σt,Wet\n0,100,900,150,8,5\n120,300,1500,150,8,\n300,400,800,20,2,2\n400,500,800,,8,3\n"
)
ADIT = {"起点桩号": [0], "终点桩号": [80], "埋深": [1000], "σc": [150]}
# Options, and the capitals that stand for their values.
OPTIONS = re.compile(r"--[a-z-]+|\b[A-Z_]{3,}\d?\b|rockburst(?=:)")


def is_chinese(text):
    return bool(re.search("[\u4e00-\u9fff]", str(text)))


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    for name, text in {"r": ROWS, "t": TUNNEL}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")

    def run(line, status=0):
        try:
            ended = main(line.split())
        except SystemExit as exit:
            ended = exit.code
        assert ended == status
        return capsys.readouterr()

    return run


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_every_help_text_is_chinese_and_fits_the_terminal(run, command):
    text = run(f"{command} --help --language zh").out
    assert text == run(f"--language=zh {command} -h").out
    usage, _, rest = text.partition("\n\n")
    assert usage.startswith("用法：rockburst")
    assert max(letters(line) for line in text.splitlines() if is_chinese(line)) <= 80
    assert not re.search(r"^\s*[，。、；）]", rest, re.MULTILINE)
    assert not re.findall(r"\b(?:the|of|and|or|options|arguments)\b", rest)


@pytest.mark.parametrize(
    "line", ["predict", "predict r --zz", "zone --k", "zone --compare", "zone --json=1", "zone --re", "zone --unit x"]
)
def test_argparse_complains_in_the_language_and_is_left_as_it_was(run, pseudo_language, line):
    usual = vars(argparse)["_"]
    complaint = run(f"--language zh {line}", 2).err.splitlines()[-1]
    assert english_in(OPTIONS.sub("", complaint), "rockburst", *COMMANDS) == []
    assert (vars(argparse)["_"], spoken()) == (usual, "en")


def test_english_is_the_default_whatever_the_locale_and_an_unknown_language_is_refused(run, monkeypatch):
    for name in ("LANG", "LANGUAGE", "LC_ALL"):
        monkeypatch.setenv(name, "zh_CN.UTF-8")
    assert not is_chinese(run("zone --help").out)
    assert "hold 95% of the variance" in " ".join(run("train --help").out.split())
    assert "argument --language: invalid choice: 'xx'" in run("predict r --language xx", 2).err


def test_chinese_help_loads_no_heavy_library():
    script = """
import contextlib, sys, rockburst_app.cli.main as m
with contextlib.suppress(SystemExit):
    m.main(["--language", "zh", "zone", "--help"])
print({"numpy", "pandas", "streamlit"} & set(sys.modules), file=sys.stderr)
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).stderr.strip() == b"set()"


def test_the_command_prints_nothing_that_bypasses_the_catalogue(run, pseudo_language):
    texts = []
    for line, status in (
        ("predict r -o o.csv", 0),
        ("zone t", 2),
        ("zone t --k 1 --shape circle --span 8 --save 甲 --issue 初", 0),
        ("zone --saved 甲 --revision A", 0),
        ("zone t --k 2 --save 甲 --replace", 0),
        ("zone --saved 甲 --compare A", 0),
        ("zone --saved 甲 --revisions", 0),
        ("zone --saved 甲 --face 0~100 --observe 10~40=strong", 0),
        ("zone --saved 甲 --recalibrate", 0),
        ("zone --saved 乙", 2),
        ("train --repeats 1 --device cpu", 0),
    ):
        texts += OPTIONS.sub("", "".join(run(f"{line} --language zh", status))).splitlines()
    assert english_in(texts, "cpu") == []


def test_predict_differs_only_in_its_notes(run):
    english, chinese = (pd.read_csv(io.StringIO(run(f"predict r --language {each}").out)) for each in ("en", "zh"))
    assert chinese.drop(columns="notes").equals(english.drop(columns="notes"))
    assert chinese.notes[1].startswith("缺少 σt")


def without(value, prose):
    """Keys stay, and the values under those that hold prose go."""
    if isinstance(value, dict):
        return [(key, None if key in prose else without(each, prose)) for key, each in value.items()]
    return [without(each, prose) for each in value] if isinstance(value, list) else value


@pytest.mark.parametrize(
    ("line", "prose"),
    [
        ("zone x --criterion gb50487 --shape horseshoe --span 9 --height 8", {"notes", "stress_from", "model"}),
        ("zone t --k 1", {"notes", "stress_from", "model"}),
        ("train --repeats 1", {"notes", "seconds"}),
        ("diagnose", {"sets", "findings", "remarks"}),
    ],
)
def test_json_differs_only_in_its_prose(run, tmp_path, line, prose):
    (tmp_path / "x").write_bytes(example_tunnel())
    english, chinese = (
        json.loads(run(f"{line} --json --language {each} --workspace {each}").out) for each in ("en", "zh")
    )
    assert without(chinese, prose) == without(english, prose)
    for key in prose & {"findings", "remarks"}:
        assert list(chinese[key]) == list(english[key])


def test_a_question_and_its_advice_are_chinese(run):
    assert run("--language zh zone t", 2).err.endswith("k 取多少？\n请用 --k 作答，或在表中增加 k 列。\n")


def test_a_table_with_chinese_is_aligned():
    lines = table_text(pd.DataFrame({"等级": ["无岩爆", "强烈", "-"], "m": [1, 20, 300]})).splitlines()
    assert len(set(map(letters, lines))) == 1


def test_progress_from_another_thread_keeps_the_language(capsys):
    with speaking("zh"):
        watcher = ConsoleWatcher()
    (thread := threading.Thread(target=watcher.notice, args=[Note("job.starting")])).start()
    thread.join()
    assert capsys.readouterr().err == "正在启动\n"


def test_the_server_does_not_inherit_the_language(run, monkeypatch):
    heard = []
    monkeypatch.setattr("streamlit.web.cli.main", lambda *_, **__: heard.append(spoken()))
    run("--language zh --no-browser")
    assert heard == ["en"]
    assert is_chinese(run("serve --language zh --port 0", 2).err)


def test_assess_differs_only_in_its_notes_and_a_column_named_language_is_just_a_column():
    rows = pd.read_csv(io.StringIO(ROWS)).assign(language="zh")
    english, chinese = rockburst.assess(rows), rockburst.assess(rows, language="zh")
    assert chinese.drop(columns="notes").equals(english.drop(columns="notes"))
    assert (is_chinese(english.notes[1]), is_chinese(chinese.notes[1])) == (False, True)


def test_a_result_keeps_its_language_and_its_writers_take_another(tmp_path):
    result = rockburst.zone(ADIT, k=1, language="zh")
    assert result.accuracy.count("未参与训练的工程") == 1
    assert is_chinese(result.sections.notes.item())
    assert list(result.criteria) == list(rockburst.zone(ADIT, k=1).criteria)
    result.save("甲")
    for each, language, model in (
        (result, None, "默认模型"),
        (result, "en", "Default model"),
        (rockburst.load_zoning("甲"), None, "Default model"),
        (rockburst.load_zoning("甲"), "zh", "默认模型"),
    ):
        each.write(tmp_path / "z.json", language=language)
        assert json.loads((tmp_path / "z.json").read_bytes())["model"] == model
    history = rockburst.ZoningHistory("甲", language="zh")
    history.observe("10~20", "light")
    assert all(map(is_chinese, history.as_driven()["warnings"]))
    assert history.entries.equals(rockburst.ZoningHistory("甲").entries)


def test_what_is_saved_does_not_depend_on_the_language():
    cases = rockburst.load_cases()
    given = {"k": 1, "cases": cases, "site_cases": cases[::40], "sensitivity": True}
    rockburst.zone(ADIT, **given).save("甲")
    rockburst.ZoningHistory("甲").issue("初")
    rockburst.zone(ADIT, **given, language="zh").save("甲", overwrite=True)
    assert rockburst.ZoningHistory("甲").compare("A")["inputs"] == []


def test_an_error_keeps_the_language_of_its_call():
    with pytest.raises(rockburst.Question, match="k 取多少") as asked:
        rockburst.zone(ADIT, language="zh")
    assert str(pickle.loads(pickle.dumps(asked.value))) == str(asked.value)
    with pytest.raises(rockburst.UserError, match="请指定线别"):
        rockburst.zone(ADIT, k=1, language="zh").figure("?")
    with pytest.raises(rockburst.UserError, match="没有名为"):
        rockburst.ZoningHistory("乙", language="zh")
    with pytest.raises(rockburst.UserError) as refused:
        rockburst.diagnose(language="zh").figure("?")
    assert refused.value.language == "zh"


def test_a_warning_is_in_the_language_of_its_call_and_points_to_it(pseudo_language):
    cases = rockburst.load_cases()
    cases.loc[0, "sigma_c"] = -1
    with pytest.warns(UserWarning) as caught:
        rockburst.read_cases(cases, language="zh")
        rockburst.assess({"σθ": 50, "σc": 150}, site_cases=cases[::40], language="zh")
    assert english_in([warning.message for warning in caught], "sigma_c") == []
    assert (len(caught), caught[0].filename) == (2, __file__)


@pytest.mark.parametrize("language", ["xx", "../zh", None, 1])
def test_an_unknown_language_is_refused(language):
    with pytest.raises(rockburst.UserError, match=r"language cannot be .* It takes one of: en, zh"):
        rockburst.assess({"σθ": 50, "σc": 150}, language=language)
