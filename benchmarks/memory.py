"""The server's resident memory before, during and after sessions that upload a sheet and close. Needs Chromium.

python -m benchmarks.memory [--sessions 30] [--rows 10000] [--wait 150] [-- COMMAND THAT ENDS WITH --port]
"""

import argparse
import tempfile
import time
from collections.abc import Callable, Sequence
from itertools import cycle, islice
from pathlib import Path

import pandas as pd
import psutil
from playwright.sync_api import Browser, Page

from benchmarks import made_up
from benchmarks.command_speed import peak_mb
from benchmarks.serving import ROCKBURST, chromium, new_page, serve, settled
from rockburst.grades import GRADES
from rockburst.indicators import MEASUREMENTS

_WARM_UP_ROWS = 100


def _upload(page: Page, sheet: pd.DataFrame) -> None:
    file = {"name": "sheet.csv", "mimeType": "text/csv", "buffer": sheet.to_csv(index=False).encode()}
    page.locator("input[type=file]").last.set_input_files(file)


def _open_tab(page: Page, url: str, tab: str) -> None:
    page.goto(url)
    page.get_by_role("tab", name=tab).wait_for()
    settled(page, 100)
    page.get_by_role("tab", name=tab).click()
    page.get_by_text("A sheet ").filter(visible=True).first.wait_for()


def _read_cases(page: Page, url: str, rows: int) -> None:
    _open_tab(page, f"{url}/cases", "Upload")
    cases = made_up.cases(rows)
    _upload(page, cases.assign(grade=[GRADES[grade] for grade in cases.grade]))
    page.get_by_text("usable cases").wait_for()


def _assess_sheet(page: Page, url: str, rows: int) -> None:
    _open_tab(page, url, "Assess a sheet")
    _upload(page, made_up.cases(rows)[list(MEASUREMENTS)])
    page.get_by_role("button", name="Download xlsx").wait_for()


def _zone_tunnel(page: Page, url: str, rows: int) -> None:
    page.goto(f"{url}/zoning")
    page.get_by_role("button", name="Open the made-up example").wait_for()
    _upload(page, made_up.tunnel(rows))
    page.wait_for_selector(".main-svg")


_TASKS: tuple[Callable[[Page, str, int], None], ...] = (_read_cases, _assess_sheet, _zone_tunnel)


def run_sessions(browser: Browser, url: str, count: int, rows: int) -> None:
    """One after another, each with the next of the three kinds of upload."""
    for task in islice(cycle(_TASKS), count):
        page = new_page(browser)
        task(page, url, rows)
        settled(page, 100)
        page.close()


def measure(command: Sequence[str], sessions: int, rows: int, wait: float) -> None:
    """The warm-up loads each page's libraries and the model. Nobody connects during the `wait`, in seconds."""
    with tempfile.TemporaryDirectory() as folder, serve(Path(folder), command) as server:
        process = psutil.Process(server.process.pid)
        with chromium() as browser:
            run_sessions(browser, server.url, len(_TASKS), _WARM_UP_ROWS)
            before = process.memory_info().rss / 2**20
            run_sessions(browser, server.url, sessions, rows)
        time.sleep(wait)
        after = process.memory_info().rss / 2**20
        print(f"| {sessions} sessions of {rows:,} rows | resident MB |\n|---|--:|")
        print(f"| after the warm-up | {before:.0f} |")
        print(f"| at the peak | {peak_mb(process.pid):.0f} |")
        print(f"| {wait:g} s after the last one closed | {after:.0f} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sessions", type=int, default=30)
    parser.add_argument("--rows", type=int, default=10_000)
    parser.add_argument("--wait", type=float, default=150, help="seconds; a closed session is kept for 120")
    parser.add_argument("command", nargs="*", default=[ROCKBURST, "--no-browser", "--port"])
    measure(**vars(parser.parse_args()))
