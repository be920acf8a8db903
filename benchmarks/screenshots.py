"""Takes the manual's screenshots from the running product, and follows docs/walkthrough.md on the way.

python -m benchmarks.screenshots [risk] [walk] [zoning] [models]
"""

import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.serving import choose, chromium, enter, new_page, serve, settled

ROOT = Path(__file__).parents[1]
IMAGES = ROOT / "docs" / "images"
WIDTH, HEIGHT = 1366, 768
TABLES = {"profile": "profile", "geology": "geology", "stress tests": "stresses", "specimens": "specimens"}
TITLE_BLOCK = {"Project": "Made-up railway", "Document number": "GT-001", "Prepared by": "A. Engineer"}


@dataclass(frozen=True)
class Camera:
    page: Page
    url: str

    def visit(self, path: str) -> None:
        self.page.goto(f"{self.url}/{path}")
        self.page.wait_for_selector("h1")
        settled(self.page)

    def press(self, label: str, role: str = "button") -> None:
        self.page.get_by_role(role, name=label, exact=True).filter(visible=True).first.click()
        settled(self.page)

    def enter(self, label: str, value: object) -> None:
        enter(self.page, label, value)
        settled(self.page)

    def take(self, name: str, height: int = HEIGHT) -> None:
        """The top of the page, down to `height`."""
        self.page.set_viewport_size({"width": WIDTH, "height": height})
        self.page.get_by_test_id("stMain").evaluate("main => main.scrollTo(0, 0)")
        self.page.mouse.move(0, 0)
        settled(self.page, 800)
        self.page.screenshot(path=IMAGES / f"{name}.png")
        self.page.set_viewport_size({"width": WIDTH, "height": HEIGHT})


def risk(camera: Camera) -> None:
    camera.visit("")
    camera.take("risk")
    camera.visit("?entry=depth&depth=1100&k=1.5&sigma_c=150&sigma_t=8&wet=4.5&shape=D-shape&span=10&height=8.5")
    camera.press("Cross-section", "tab")
    camera.page.get_by_test_id("stImage").locator("img").screenshot(path=IMAGES / "cross-section.png")
    camera.page.context.add_cookies([{"name": "rockburst_language", "value": "zh", "url": camera.url}])
    camera.visit("")
    camera.take("risk-zh")


def _give_tables(camera: Camera) -> None:
    camera.visit("zoning")
    camera.press("Start with the four tables")
    camera.enter("Name of the zoning", "Made-up tunnel")
    for title, name in TABLES.items():
        if name == "specimens":
            camera.take("walk-tables", 576)
        uploader = camera.page.get_by_test_id("stFileUploader").filter(has_text=f"Upload the {title}")
        uploader.locator("input[type=file]").set_input_files(ROOT / "data" / f"example-{name}.csv")
        uploader.wait_for(state="detached")
        settled(camera.page)


def _state_assumptions(camera: Camera) -> None:
    camera.enter("Azimuth (°)", "N80E")
    camera.press("Opening")
    choose(camera.page, "Shape", "Horseshoe")
    settled(camera.page)
    camera.enter("Span (m)", 10)
    camera.page.keyboard.press("Escape")


def _check_and_override(camera: Camera) -> None:
    page = camera.page
    camera.press("Stress tests", "tab")
    page.set_viewport_size({"width": WIDTH, "height": 1800})
    settled(page, 800)
    page.get_by_role("tabpanel").screenshot(path=IMAGES / "walk-stress.png")
    camera.press("One section", "tab")
    page.get_by_label("Stretch", exact=True).fill("K26+240~K26+340")
    choose(page, "Grade", "Strong")
    page.get_by_label("Reason for an override").fill("Beside the fault zone")
    camera.press("Set override")
    camera.press("Scatter", "tab")
    page.get_by_text("in the report and the workbook").click()
    settled(page)


def _issue(camera: Camera) -> None:
    page = camera.page
    camera.press("Hand in")
    for label, text in TITLE_BLOCK.items():
        camera.enter(label, text)
    page.keyboard.press("Escape")
    camera.press("Save")
    camera.press("Issue")
    page.get_by_label("Note", exact=True).fill("For tender")
    camera.press("Issue the revision")
    camera.press("Hand in")
    camera.take("walk-issued", 384)
    with page.expect_download() as download, tempfile.TemporaryDirectory() as scratch:
        camera.press("Report (HTML)")
        download.value.save_as(report := Path(scratch) / "report.html")
        page.goto(report.as_uri())
    page.set_viewport_size({"width": 900, "height": 900})
    page.screenshot(path=IMAGES / "walk-report.png")


def walk(camera: Camera) -> None:
    _give_tables(camera)
    _state_assumptions(camera)
    camera.take("investigation", 1080)
    _check_and_override(camera)
    _issue(camera)


def zoning(camera: Camera) -> None:
    camera.visit("zoning")
    camera.press("Open the made-up example")
    camera.take("zoning", 900)


def models(camera: Camera) -> None:
    page = camera.page
    camera.visit("diagnosis")
    camera.press("Overlap", "tab")
    camera.take("diagnosis")
    camera.visit("systems")
    camera.take("systems")
    camera.visit("model_card")
    camera.press("Calibration and ranges", "tab")
    camera.take("calibration")
    camera.visit("training")
    for model in ("SI-OLDL", "XGBoost"):
        choose(page, "Models", model)
        page.keyboard.press("Escape")
        settled(page)
    page.get_by_role("button", name="Start").click()
    page.get_by_text("Open run 3").click()
    camera.take("runs")


PARTS = {part.__name__: part for part in (risk, walk, zoning, models)}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as workspace, serve(Path(workspace)) as server, chromium() as browser:
        for part in sys.argv[1:] or PARTS:
            with new_page(browser, WIDTH, HEIGHT) as page:
                PARTS[part](Camera(page, server.url))
