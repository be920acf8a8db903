import pytest
from streamlit.testing.v1 import AppTest

from rockburst.workspace import case_sets
from rockburst_app.cli.serve import APP
from tests.helpers import fault, read


def page(name):
    return AppTest.from_file(APP, default_timeout=120).switch_page(f"rockburst_app/{name}/{name}.py")


def on_tab(app, key, tab):
    app.session_state[key] = tab
    app.run()
    assert not app.exception and not app.error
    return app


@pytest.mark.parametrize(
    ("bundled", "words"),
    [
        ("Zhou et al. 2016", "12 of the 258 cases. That includes every case of 'test'."),
        ("Jia et al.", "Computed from SCF in 18 cases."),
        (None, "Computed from SCF in 12 cases."),
    ],
)
def test_every_tab_draws_with_a_set_of_scf_alone_and_the_shift_says_what_it_used(workspace, bundled, words):
    case_sets.save_set(workspace, "ours", read(fault("scf-only-set.csv")).cases)
    for case_set in case_sets.list_sets(workspace):
        case_sets.use_set(workspace, case_set, case_set.name in ("ours", bundled))
    app = page("diagnosis").run()
    for tab in [tab.label for tab in app.tabs]:
        on_tab(app, "diagnosis tabs", tab)
    captions = on_tab(app, "diagnosis tabs", "Source shift").caption
    assert words in " ".join(caption.value for caption in captions).replace("\\", "")


def test_an_exact_repeat_within_a_file_is_saved_once(workspace):
    app = on_tab(page("cases"), "cases tabs", "Upload")
    rows = "Case,σθ,σc,σt,Wet,Grade\nA,41,133,6.2,3.3,light\nB,41,133,6.2,3.3,light\nC,41,133,6.2,3.3,strong\n"
    app.file_uploader[0].upload("ours.csv", rows.encode(), "text/csv")
    on_tab(app, "cases tabs", "Upload")
    next(button for button in app.button if button.label == "Save 2 cases").click()
    on_tab(app, "cases tabs", "Upload")
    assert case_sets.load_set(workspace, case_sets.list_sets(workspace)[-1]).case_id.tolist() == ["A", "C"]
