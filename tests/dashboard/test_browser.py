import re

import pytest
from playwright.sync_api import expect

from benchmarks.serving import CHROMIUM, choose, chromium, enter, new_page, serve, settled
from rockburst.cases import BUNDLED, bundled_cases
from rockburst.evaluation.study import plan_study
from rockburst.notes import Note
from rockburst.workspace import jobs, studies
from rockburst.workspace.case_sets import list_sets, use_set
from rockburst.workspace.database import Workspace
from tests.helpers import HOSTILE, wait_for

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not on the PATH")
expect.set_options(timeout=90_000)


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    return Workspace(tmp_path_factory.mktemp("served"))


@pytest.fixture(scope="module")
def url(shared):
    with serve(shared.folder) as server:
        yield server.url


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, url):
    """Fails a test whose page asks for anything beyond the server, or runs a user's script."""
    page, strays = new_page(browser), []

    def block(route):
        strays.append(route.request.url)
        route.abort()

    page.route(lambda address: address.startswith("http") and not address.startswith(url), block)
    page.on("dialog", lambda dialog: (strays.append(dialog.message), dialog.dismiss()))
    yield page
    page.close()
    assert strays == []


def download(page, label, path):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    started.value.save_as(path)
    return path.as_uri()


def test_the_risk_page_answers_keeps_its_inputs_and_reports(page, url, tmp_path):
    page.goto(url)
    expect(page.locator(".rb-grade")).to_have_text("Moderate")
    expect(page.get_by_text("Moderate or strong")).to_be_in_viewport()
    settled(page)
    enter(page, "σθ (MPa)", 260)
    expect(page.locator(".rb-grade")).to_have_text("Strong")
    enter(page, "Wet", "")
    expect(page.get_by_text("Assessed without Wet")).to_be_visible()
    settled(page)
    page.reload()
    expect(page.get_by_text("Assessed without Wet")).to_be_visible()
    expect(page.get_by_test_id("waterfall").get_by_text("σθ = 260 MPa")).to_be_visible()
    page.goto(download(page, "Report (HTML)", tmp_path / "case.html"))
    expect(page.locator(".rb-grade")).to_have_text("Strong")
    expect(page.locator(".rb-step-bar").first).to_be_visible()


def test_a_tunnel_goes_from_upload_to_a_report_that_opens_offline(page, url, tmp_path):
    sheet = f"起讫里程;岩性;埋深H(m);Rc;Rt;Wet\nK1+000～K1+200;{HOSTILE};100;150;7,5;2\nK1+200～K1+500;花岗岩;1000;150;8;6\n"
    page.goto(f"{url}/zoning")
    page.locator("input[type=file]").set_input_files(
        {"name": "t.csv", "mimeType": "text/csv", "buffer": sheet.encode("gbk")}
    )
    expect(page.get_by_text("What is k?")).to_be_visible()
    enter(page, "k", 2)
    expect(page.get_by_test_id("stMetricValue")).to_have_text(["300 m", "200 m", "0 m", "0 m", "300 m", "0 m", "0 m"])
    settled(page)
    page.get_by_test_id("stDataFrame").first.hover()
    expect(page.get_by_role("button", name="Search").first).to_be_visible()
    expect(page.get_by_role("button", name="Download as CSV")).to_have_count(0)
    page.get_by_test_id("stPlotlyChart").click(position={"x": 300, "y": 200})
    expect(page.locator(".rb-grade")).to_have_text("None")
    settled(page)
    choose(page, "Override the grade", "moderate")
    page.get_by_label("Reason for the override").fill(HOSTILE)
    page.get_by_role("button", name="Set override").click()
    expect(page.get_by_text(f"the model says none. Reason: {HOSTILE}")).to_be_visible()
    enter(page, "Name of the zoning", HOSTILE)
    settled(page)
    page.reload()
    settled(page)
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("heading", name=HOSTILE)).to_be_visible()
    settled(page)
    page.get_by_role("button", name="Hand in").click()
    report = download(page, "Report (HTML)", tmp_path / "zoning.html")
    page.context.set_offline(True)
    page.goto(report)
    expect(page.locator("h1")).to_have_text(HOSTILE)
    expect(page.get_by_text("Moderate or strong: 500 m of 500 m")).to_be_visible()
    expect(page.get_by_role("cell", name=HOSTILE, exact=True)).to_have_count(2)
    assert page.locator("figure img").first.evaluate("picture => picture.naturalWidth") > 1000


def test_sessions_beside_a_study_never_see_each_others_input(browser, url, shared):
    number = studies.open_study(shared, bundled_cases(), BUNDLED, plan_study("paper"))
    jobs.submit(
        shared, [(Note("job.study", study=number, preset="paper"), {"study": number})], bundled_cases()[:0], BUNDLED
    )
    wait_for(lambda: jobs.jobs_in(shared, jobs.RUNNING))
    pages = [new_page(browser) for _ in range(4)]
    for page in pages:
        page.goto(url)
    for position, page in enumerate(pages):
        expect(page.get_by_text("σθ of 67.5 MPa")).to_be_visible()
        enter(page, "σθ (MPa)", 101 + position)
    for position, page in enumerate(pages):
        expect(page.get_by_text(f"σθ of {101 + position} MPa")).to_be_visible()
    pages[0].goto(f"{url}/zoning")
    pages[0].get_by_role("button", name="Open the made-up example").click()
    expect(pages[0].get_by_test_id("stMetric").first).to_be_visible()
    pages[1].goto(f"{url}/zoning")
    expect(pages[1].get_by_role("heading", name="From one file")).to_be_visible()
    expect(pages[1].get_by_role("heading", name="Saved zonings")).to_be_visible()
    expect(pages[1].get_by_role("button", name="Continue")).to_have_count(0)
    pages[2].goto(f"{url}/systems")
    pages[2].get_by_role("button", name="Cancel").click()
    expect(pages[2].get_by_text("Cancelled")).to_be_visible()


def type_in(page, label, text, then="Enter"):
    field = page.get_by_label(label, exact=True)
    field.clear()
    field.press_sequentially(text)
    field.press(then)
    return field


def test_a_typed_number_is_read_rightly_or_refused(page, url):
    page.goto(f"{url}/?depth=900&k=0.5&sigma_c=150")
    type_in(page, "Depth (m)", "250,5")
    expect(page.get_by_text("250.5 m = 6.76")).to_be_visible()
    type_in(page, "Depth (m)", "1,200")
    expect(page.get_by_text("Write 1200 or 1.2")).to_be_visible()
    expect(page.locator(".rb-grade")).to_have_count(0)

    page.get_by_role("button", name="Rock mass and weak ground").click()
    limit = "Weak when σc is under (MPa)"
    type_in(page, limit, "25,5")
    expect(page.get_by_text("Where σc is under 25.5 MPa")).to_be_visible()
    for text, then in (("1,200", "Enter"), ("2~3", "Tab"), ("20-30", "Enter"), ("1,2,3", "Enter")):
        field = type_in(page, limit, text, then)
        expect(field).to_have_value("25.5")
        assert "was not changed" in field.evaluate("field => field.validationMessage")
    type_in(page, limit, "20")
    expect(page.get_by_text("Where σc is under 20 MPa")).to_be_visible()


def test_the_rock_mass_shows_and_outlasts_another_page_and_a_reload(page, url):
    page.goto(f"{url}/?sigma_theta=90&sigma_c=150&weak_kv=0.2&weak_sigma_c=off")
    page.get_by_role("button", name="Rock mass and weak ground").click()
    choose(page, "Rock-mass class", "III")
    enter(page, "Intactness Kv", "0,6")
    page.get_by_text("A burst was observed here, so").click()
    stated = page.get_by_text(re.compile("Class III · Kv 0.6 · A burst was observed · [^σ]* 0.2"))
    expect(stated).to_be_visible()
    page.keyboard.press("Escape")
    for name, title in (("Cases", "Cases"), ("Risk", "Rockburst risk")):
        page.get_by_role("link", name=name).click()
        expect(page.get_by_role("heading", name=title)).to_be_visible()
    settled(page)
    expect(stated).to_be_visible()
    page.reload()
    expect(stated).to_be_visible()
    expect(page.get_by_label("σθ (MPa)", exact=True)).to_have_value("90")
    page.get_by_role("combobox", name="Start from a real case").click()
    page.get_by_role("option").first.click()
    expect(page.get_by_label("σc (MPa)", exact=True)).to_have_value("170")
    expect(page.get_by_text("Class III")).to_have_count(0)
    expect(page).not_to_have_url(re.compile("rock_class|&kv=|burst="))


def test_edits_and_uploads_outlast_tabs_and_a_refresh_elsewhere(browser, url):
    page = new_page(browser, height=1400)
    sheet = b"UCS,MTS,From,To,Grade\n150,200,0,100,strong\n"
    upload = {"name": "mine.csv", "mimeType": "text/csv", "buffer": sheet}
    page.goto(f"{url}/zoning")
    page.locator("input[type=file]").set_input_files(upload)
    page.get_by_role("tab", name="Edit rows").click()
    settled(page)
    editor = page.get_by_test_id("stDataFrame").bounding_box()
    page.mouse.dblclick(editor["x"] + editor["width"] * 0.7, editor["y"] + 50)
    page.locator(".gdg-input").fill("250")
    page.keyboard.press("Enter")
    expect(page.get_by_text("250 m in all")).to_be_visible()

    page.get_by_role("link", name="Cases").click()
    page.get_by_role("tab", name="Upload").click()
    page.locator("input[type=file]").set_input_files(upload)
    enter(page, "Site", "North adit")
    for tab in ("Browse", "Upload"):
        settled(page)
        page.get_by_role("tab", name=tab).click()
    expect(page.get_by_text("Still open: mine.csv")).to_be_visible()
    expect(page.get_by_label("Site", exact=True)).to_have_value("North adit")
    page.get_by_role("button", name="Save 1 case").dblclick(delay=30)
    settled(page)
    expect(page.get_by_test_id("stAlert")).to_have_text(["Saved “mine” with 1 case."])

    page.reload()
    page.get_by_role("link", name="Zoning").click()
    page.get_by_role("button", name="Continue").click()
    expect(page.get_by_text("250 m in all")).to_be_visible()


def test_a_popover_that_is_first_opened_after_other_changes_shows_and_keeps_its_values(page, url):
    def look(button, label, value):
        page.get_by_role("button", name=button).click()
        expect(page.get_by_label(label, exact=True)).to_have_value(value)
        settled(page, 150)
        page.keyboard.press("Escape")
        settled(page, 150)

    page.goto(f"{url}/?sigma_theta=90&sigma_c=150&kv=0.6&shape=Circle&span=8")
    for tab in ("Cross-checks", "What if"):
        page.get_by_role("tab", name=tab).click()
        settled(page, 150)
    look("Rock mass and weak ground", "Weak when σc is under (MPa)", "30")
    look("Rock mass and weak ground", "Intactness Kv", "0.6")
    look("Shape and size of the opening", "Diameter (m)", "8")

    page.goto(f"{url}/zoning")
    page.get_by_role("button", name="Open the made-up example").click()
    enter(page, "Shortest zone (m)", 10)
    settled(page)
    look("Weak ground", "Weak when σc is under (MPa)", "30")
    page.get_by_role("tab", name="All sections").click()
    settled(page)
    expect(page.get_by_text("Not screened")).to_have_count(0)


def test_an_open_risk_page_follows_a_change_of_the_cases_at_its_next_entry(page, url, shared):
    page.goto(url)
    expect(page.get_by_text("of 314")).to_be_visible()
    zhou = next(each for each in list_sets(shared) if each.name.startswith("Zhou"))
    use_set(shared, zhou, False)
    try:
        enter(page, "σθ (MPa)", 55)
        expect(page.get_by_text(f"of {314 - zhou.size}")).to_be_visible()
        expect(page.get_by_label("σθ (MPa)", exact=True)).to_have_value("55")
    finally:
        use_set(shared, zhou, True)
