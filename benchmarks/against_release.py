"""Times whole commands and pages beside those of release 0.1, in turns. Needs Linux, Chromium and the git history.

python -m benchmarks.against_release [commands] [start] [redraw] [scatter] [study]
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks import made_up
from benchmarks.command_speed import run
from benchmarks.page_speed import BARE, redraws, timed
from benchmarks.serving import ROCKBURST, SHAP_LABEL, chromium, new_page, serve, settled
from rockburst.indicators import MEASUREMENTS

RELEASE = "18e43c9"
_SERVE = ["--no-browser", "--port"]
# Its workers find its packages by the environment.
_RELEASE_SCRIPT = """
import os

from dashboard.cli.main import main

if __name__ == "__main__":
    os.environ["PYTHONPATH"] = os.path.dirname(__file__)
    raise SystemExit(main())
"""
# The command that starts each program, by the name of the folder that it works in.
Programs = dict[str, list[str]]


def unpacked_release(folder: Path) -> list[str]:
    """The release's command. It runs on today's libraries."""
    (tree := folder / "tree").mkdir()
    archive = subprocess.run(["git", "archive", RELEASE], capture_output=True, check=True).stdout
    subprocess.run(["tar", "-x", "-C", tree], input=archive, check=True)
    # Under the names that they are installed by. The release would otherwise read today's templates and cases.
    for name in ("assets", "data"):
        (tree / name).rename(tree / f"rockburst_{name}")
    (script := tree / "release.py").write_text(_RELEASE_SCRIPT)
    return [sys.executable, str(script)]


def in_turns(programs: Programs, measure: Callable[[str], float], count: int) -> list[float]:
    return np.median([[measure(name) for name in programs] for _ in range(count)], axis=0).tolist()


def show(work: str, release: float, today: float) -> None:
    print(f"| {work} | {release:.2f} | {today:.2f} | {release / today:.1f} |", flush=True)


def time_commands(programs: Programs, folder: Path) -> None:
    made_up.cases(10)[list(MEASUREMENTS)].to_csv(folder / "ten.csv", index=False)
    made_up.cases(3000)[list(MEASUREMENTS)].to_csv(folder / "rows.csv", index=False)
    made_up.tunnel(2000).to_csv(folder / "tunnel.csv", index=False)

    def time_line(line: str, count: int) -> list[float]:
        return in_turns(programs, lambda name: run([*programs[name], *line.split()], folder / name)[0], count)

    zone = "zone ../tunnel.csv --sensitivity --report out.html"
    # Python compiles each program's source once.
    for command in programs.values():
        run([*command, "predict", "../ten.csv", "--workspace", "../first"], folder / "today")
    show("`predict`, ten rows, empty cache", *time_line("predict ../ten.csv", 1))
    show("`predict`, ten rows", *time_line("predict ../ten.csv", 9))
    show("`predict --explain`, 3,000 rows", *time_line("predict ../rows.csv --explain -o out.csv", 1))
    show("`zone --sensitivity --report`, 2,000 sections, first run", *time_line(zone, 1))
    show("`zone --sensitivity --report`, 2,000 sections", *time_line(zone, 3))


def time_start(programs: Programs, folder: Path, browser: Browser) -> None:
    servers = {name: [*command, *_SERVE] for name, command in programs.items()} | {"bare": BARE}

    def to_chart(name: str) -> float:
        page, started = new_page(browser), time.perf_counter()
        with serve(folder / name / "started", servers[name]) as server:
            page.goto(server.url)
            page.wait_for_selector(SHAP_LABEL)
            seconds = time.perf_counter() - started
            settled(page)
            page.close()
        return seconds

    show("start to first answer with its SHAP chart, empty cache", *in_turns(programs, to_chart, 1))
    release, today, bare = in_turns(servers, to_chart, 5)
    show(f"start to first answer with its SHAP chart; a bare page takes {bare:.2f}", release, today)


def time_redraw(programs: Programs, folder: Path, browser: Browser) -> None:
    with (
        serve(folder / "release" / "workspace", [*programs["release"], *_SERVE]) as old,
        serve(folder / "today" / "workspace") as new,
        serve(folder / "bare", BARE) as plain,
    ):
        release, today, bare = redraws(browser, old.url, new.url, plain.url, count=60)[:, 0] / 1000
    show(f"risk page redraw, as a multiple of a bare page's {bare:.3f} s", release / bare, today / bare)


def time_scatter(programs: Programs, folder: Path, browser: Browser) -> None:
    def open_scatter(page: Page) -> None:
        """Both programs write this caption only when the draws are done."""
        page.get_by_role("tab", name="Scatter").click()
        page.wait_for_function("document.body.textContent.includes('1,000 draws, each')")

    def on_page(name: str) -> float:
        upload = {"name": "t.csv", "mimeType": "text/csv", "buffer": sheet}
        with serve(folder / name / "workspace", [*programs[name], *_SERVE]) as server:
            page = new_page(browser)
            page.goto(f"{server.url}/zoning")
            settled(page)
            page.locator("input[type=file]").first.set_input_files(upload)
            page.wait_for_selector(".main-svg")
            settled(page, 1500)
            seconds = timed(page, lambda: open_scatter(page))
            page.close()
        return seconds

    sheet = made_up.tunnel(2000).to_csv(index=False).encode()
    show("Scatter on the page, 2,000 sections × 1,000 draws", *in_turns(programs, on_page, 2))


def time_study(programs: Programs, folder: Path) -> None:
    show("`study`, quick", *(run([*command, "study"], folder / name)[0] for name, command in programs.items()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        folder = Path(scratch)
        programs = {"release": unpacked_release(folder), "today": [ROCKBURST]}
        for name in programs:
            (folder / name).mkdir()
        parts = {
            "commands": lambda: time_commands(programs, folder),
            "start": lambda: time_start(programs, folder, browser),
            "redraw": lambda: time_redraw(programs, folder, browser),
            "scatter": lambda: time_scatter(programs, folder, browser),
            "study": lambda: time_study(programs, folder),
        }
        print("| work | release 0.1, s | today, s | ratio |\n|---|--:|--:|--:|")
        for name in sys.argv[1:] or parts:
            parts[name]()
