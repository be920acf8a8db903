"""Every page in a real browser: first paint, redraws, and each view at three sizes."""

import sys
import time
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from playwright.sync_api import Browser, Page

from benchmarks import made_up
from benchmarks.command_speed import peak_mb
from benchmarks.serving import IDLE, SHAP_LABEL, enter, new_page, serve, settled
from rockburst.cases import BUNDLED, CASE_COLUMNS, bundled_cases
from rockburst.evaluation.recipe import make_recipe
from rockburst.indicators import with_indicators
from rockburst.notes import Note
from rockburst.progress import Watcher
from rockburst.workspace import case_sets, jobs, runs
from rockburst.workspace.database import Workspace
from rockburst_app.navigation import PAGES

BARE = [
    sys.executable,
    "-m",
    "streamlit",
    "run",
    str(Path(__file__).with_name("bare_page.py")),
    "--server.address=127.0.0.1",
    "--server.headless=true",
    "--browser.gatherUsageStats=false",
    "--runner.postScriptGC=false",
    "--server.fileWatcherType=none",
    "--server.port",
]
# From the key press to the frame in which the chart names the new value.
_REDRAW = """([labels, label]) => new Promise(done => {
    document.addEventListener('keydown', () => {
        const started = performance.now();
        const look = () => [...document.querySelectorAll(labels)].some(tick => tick.textContent === label)
            ? window.redrawn = performance.now() - started : requestAnimationFrame(look);
        look();
    }, {once: true, capture: true});
    done(window.redrawn = 0);
})"""
_WATCH = """() => {
    window.ran = false;
    const app = document.querySelector('[data-testid=stApp]');
    new MutationObserver(() => window.ran = true).observe(app, {attributeFilter: ['data-test-script-state']});
}"""


def redraws(browser: Browser, *urls: str, count: int = 100) -> np.ndarray:
    """The median and p95 for each address. They take turns, so that a busy spell of the machine hits all alike."""
    pages, times = [new_page(browser) for _ in urls], []
    for page, url in zip(pages, urls, strict=True):
        page.goto(url)
        page.wait_for_selector(SHAP_LABEL)
        settled(page)
    for value in made_up.RANDOM.choice(np.arange(200, 1500), count, replace=False) / 10:
        for page in pages:
            field = page.get_by_label("σθ (MPa)", exact=True)
            field.fill(f"{value:g}")
            page.evaluate(_REDRAW, [SHAP_LABEL, f"σθ = {value:g} MPa"])
            field.press("Enter")
            times.append(page.wait_for_function("window.redrawn", polling=50, timeout=9000).json_value())
            page.wait_for_timeout(150)
    for page in pages:
        page.close()
    return np.percentile(np.reshape(times, (count, -1)), [50, 95], axis=0).T


def time_risk_page(browser: Browser, folder: Path) -> None:
    page, workspace, starts = new_page(browser), Workspace(folder / "risk"), []
    for _ in range(3):
        started = time.perf_counter()
        with serve(workspace.folder) as server:
            page.goto(server.url)
            page.wait_for_selector(".rb-grade")
            answered = time.perf_counter() - started
            page.wait_for_selector(SHAP_LABEL)
            starts.append((answered, time.perf_counter() - started))
        page.close()
        page = new_page(browser)
    print(
        "\nCommand to first painted answer: {:.1f} s; to its SHAP chart: {:.1f} s.\n".format(*np.median(starts, axis=0))
    )
    with serve(workspace.folder, BARE) as bare, serve(workspace.folder) as server:
        names = ("a bare page with a Plotly waterfall", "the risk page")
        rows = dict(zip(names, redraws(browser, bare.url, server.url), strict=True))
        order = {"recipe": asdict(make_recipe("xgboost", trials=1000)), "device": "cpu"}
        jobs.submit(workspace, [(Note("job.starting"), order)], bundled_cases(), BUNDLED)
        rows["the risk page while a job uses both cores"] = redraws(browser, server.url)[0]
    print("| changed input to redrawn chart | median, ms | p95, ms |\n|---|--:|--:|")
    for name, (median, high) in rows.items():
        print(f"| {name} | {median:.0f} | {high:.0f} |", flush=True)
    page.close()


def timed(page: Page, act: Callable[[], object]) -> float:
    """From the action until the script has ended and every chart is drawn."""
    page.evaluate(_WATCH)
    started = time.perf_counter()
    act()
    page.wait_for_function("window.ran")
    page.wait_for_function(IDLE)
    seconds = time.perf_counter() - started
    settled(page, 100)
    return seconds


def _visit(page: Page, title: str) -> dict[str, float]:
    times = {title: timed(page, page.get_by_role("link", name=title, exact=True).first.click)}
    tabs = page.get_by_role("tab").all()
    others = {tab.inner_text(): timed(page, tab.click) for tab in tabs[1:]}
    return times | ({f"{title}: slowest other tab": max(others.values())} if others else {})


def _zone(page: Page, sheet: pd.DataFrame) -> dict[str, float]:
    timed(page, page.get_by_role("link", name="Zoning").click)
    upload = {"name": "t.csv", "mimeType": "text/csv", "buffer": sheet.to_csv(index=False).encode()}
    started = time.perf_counter()
    page.locator("input[type=file]").set_input_files(upload)
    page.wait_for_selector(".main-svg")
    times = {"Zoning: upload to chart": time.perf_counter() - started}
    settled(page)
    times["Zoning: changed caution"] = timed(page, partial(enter, page, "Caution", 0.3))
    for name in ("One section", "Scenarios", "Scatter"):
        times[f"Zoning: {name}"] = timed(page, page.get_by_role("tab", name=name).click)
    page.get_by_role("button", name="Close").click()
    timed(page, page.get_by_role("button", name="Close without saving").click)
    return times


def _workspace_of(folder: Path, count: int) -> Workspace:
    workspace, cases = Workspace(folder / f"pages-{count}"), bundled_cases()
    if count > len(cases):
        more = made_up.cases(count - len(cases))
        more = more.assign(**with_indicators(more), case_id="made up", depth_m=np.nan)[CASE_COLUMNS]
        case_sets.save_set(workspace, "made up", more)
        cases = pd.concat([cases, more], ignore_index=True)
    runs.train_run(workspace, cases, BUNDLED, make_recipe("xgboost"), "cpu", Watcher())
    return workspace


def time_views(browser: Browser, folder: Path) -> None:
    columns = {}
    for count, sections in ((314, 200), (3140, 2000), (20_000, 20_000)):
        page = new_page(browser)
        with serve(_workspace_of(folder, count).folder) as server:
            page.goto(server.url)
            page.wait_for_selector(SHAP_LABEL)
            settled(page)
            passes = []
            for _ in range(2):
                times = _zone(page, made_up.tunnel(sections))
                for name, title in PAGES.items():
                    times |= {} if name == "zoning" else _visit(page, str(title))
                passes.append(times)
            column = {name: f"{cold:.1f} / {passes[1][name]:.1f}" for name, cold in passes[0].items()}
            columns[f"{count:,} cases, {sections:,} sections"] = column | {
                "Server's peak MB": f"{peak_mb(server.process.pid):.0f}"
            }
        page.close()
    print("\n| seconds, first / second visit | " + " | ".join(columns) + " |\n|---|--:|--:|--:|")
    for name, row in pd.DataFrame(columns).iterrows():
        print(f"| {name} | " + " | ".join(row) + " |")
