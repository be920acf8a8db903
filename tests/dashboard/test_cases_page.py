import io

import openpyxl
import pytest

from rockburst.cases import fingerprint
from rockburst.notes import UserError
from rockburst.workspace import case_sets
from rockburst_app.cases.library import _workbook
from tests.dashboard.test_pages import labelled, open_page, sound, texts
from tests.helpers import fault, read


def on(app, tab, **state):
    for key, value in {"cases tabs": tab, **state}.items():
        app.session_state[key] = value
    return sound(app.run())


@pytest.mark.parametrize(
    "names", ["predicted", "notes", "detail", "Case", "grade", "Study,Study (as given)", "b2,b2 (as given)"]
)
def test_a_column_of_any_name_is_browsed_and_exported(workspace, names):
    header, *rows = fault("column-named-predicted.csv").decode().splitlines()
    extra = names.split(",")
    lines = [f"id,site,{header},{names}", *(f"0{n},A,{row}{',85' * len(extra)}" for n, row in enumerate(rows))]
    chosen = {"case_id": "id", "study": "site", "grade": "Grade", "b2": ""}
    case_sets.save_set(workspace, "own", read("\n".join(lines), columns=chosen).cases)
    app = open_page("cases")
    assert len(sound(labelled(app.selectbox, "Set").select(1).run()).dataframe[0].value) == len(rows)
    first = [
        cell.value for cell in openpyxl.load_workbook(io.BytesIO(_workbook(case_sets.find_set(workspace, 1)))).active[2]
    ]
    assert (first[0], first[-len(extra) - 1 :]) == ("00", ["none", *[85] * len(extra)])


def test_sources_and_sites_are_renamed_wherever_the_set_is_used(workspace, cases):
    own = cases[:4].assign(source="a long file name", study=["A", "B", "B", "C"])
    case_sets.save_set(workspace, "own", own)
    library, as_first_saved = case_sets.CaseLibrary(workspace), case_sets.find_set(workspace, 1)
    held = library.in_use()[0]
    before = fingerprint(held)
    opened = {"origins set 1": True}
    app = on(open_page("cases"), "Sets in use", **opened)
    for label, name in (("Source", " Log "), ("Site “A”\\, 1 case", "B"), ("Site “B”\\, 2 cases", "A")):
        labelled(app.text_input, label).set_value(name)
    labelled(app.button, "Save the names").click()
    on(app, "Sets in use", **opened)
    renamed = library.in_use()[0][-4:]
    assert (set(renamed.source), list(renamed.study), fingerprint(held)) == ({"Log"}, ["B", "A", "A", "C"], before)
    with pytest.raises(UserError, match="Give it a name"):
        case_sets.rename_origins(workspace, case_sets.find_set(workspace, 1), {"Log": "x"}, {"A": " "})
    assert case_sets.find_set(workspace, 1).version == 2
    with pytest.raises(UserError, match="just been changed"):
        case_sets.rename_origins(workspace, as_first_saved, {}, {"A": "B", "B": "A"})


def test_filters_outlast_the_tab_and_a_deleted_set(workspace, cases):
    case_sets.save_set(workspace, "own", cases.assign(study="A"), in_use=False)
    app = open_page("cases")
    labelled(app.selectbox, "Set").select(1).run()
    labelled(app.multiselect, "Study").select("A")
    labelled(app.multiselect, "Grade").select(3)
    labelled(app.selectbox, "Limit").select("wet").run()
    assert "thousands mark" in texts(labelled(app.text_input, "From").set_value("1,200").run().error)
    labelled(app.text_input, "From").set_value("6,5").run()
    count = ((cases.grade == 3) & (cases.wet >= 6.5)).sum()
    assert len(on(on(app, "Upload"), "Browse").dataframe[0].value) == count
    on(app, "Sets in use")
    case_sets.delete_set(workspace, case_sets.find_set(workspace, 1))
    assert len(on(app, "Browse").dataframe[0].value) == count
