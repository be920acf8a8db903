"""The reader's options, as the command and the upload pages take them."""

import pytest
from streamlit.testing.v1 import AppTest

from rockburst.workspace.drafts import load_draft
from rockburst_app.cli.main import main
from rockburst_app.cli.serve import APP
from tests.helpers import fault

CYRILLIC = "Case,From,To,SCF,Grade\nКировск,0,10,0.5,light\n".encode("cp1251")


def page(name):
    app = AppTest.from_file(APP, default_timeout=120)
    return app if name == "risk" else app.switch_page(f"rockburst_app/{name}/{name}.py")


def box(app, label):
    return next(each for each in app.selectbox if each.label == label)


def test_the_command_takes_an_encoding(tmp_path, capsys):
    (path := tmp_path / "f.csv").write_bytes(CYRILLIC)
    assert main(["predict", str(path), "--encoding", "utf-8"]) == 2
    assert "Answer with --encoding" in capsys.readouterr().err
    assert main(["predict", str(path), "--encoding", "windows-1251"]) == 0
    assert "Кировск" in capsys.readouterr().out


def test_the_command_takes_the_best_class(tmp_path, capsys):
    (path := tmp_path / "f.csv").write_bytes("σθ,σc,围岩类别\n90,160,Ⅵ类\n".encode())
    assert main(["predict", str(path)]) == 2
    assert "Answer with --best-class" in capsys.readouterr().err
    assert main(["predict", str(path), "--best-class", "vi"]) == 0
    assert "Assessed 1 of 1" in capsys.readouterr().err


@pytest.mark.parametrize(("name", "tab"), [("cases", "Upload"), ("risk", "Assess a sheet")])
def test_a_page_reads_again_in_the_chosen_encoding(name, tab):
    app = page(name)

    def shown():
        app.session_state[f"{name} tabs"] = tab
        assert not app.run().exception
        return " ".join(table.value.to_csv() for table in app.dataframe)

    shown()
    app.file_uploader[0].upload("f.csv", CYRILLIC, "text/csv")
    assert "Кировск" not in shown()
    box(app, "Text encoding").select("windows-1251")
    assert "Кировск" in shown()


def test_a_zoning_is_opened_in_the_chosen_encoding(workspace):
    app = page("zoning").run()
    box(app, "Text encoding").select("windows-1251").run()
    assert not app.file_uploader[0].upload("f.csv", CYRILLIC, "text/csv").run().exception
    token = app.query_params["draft"]
    assert load_draft(workspace, token, None).source.sheet.table.Case.item() == "Кировск"


def test_a_zoning_asks_which_sheet_of_a_sprawling_workbook_to_load():
    app = page("zoning").run()
    app.file_uploader[0].upload("f.xlsx", fault("far-cells-on-many-sheets.xlsx"), "application/zip").run()
    assert "too large to load whole" in app.warning[0].value
    assert box(app, "Your answer").options[0] == "Data"
