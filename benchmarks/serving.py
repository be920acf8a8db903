"""A real server on loopback and a real browser, for benchmarks and tests."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

ROCKBURST = str(Path(sys.executable).with_name("rockburst"))
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# An input's label in the SHAP chart: Plotly's on the bare page and in release 0.1, and ours.
SHAP_LABEL = ".ytick, .rb-step-name"
IDLE = """() => document.querySelector('[data-testid=stApp]')?.dataset.testScriptState === 'notRunning'
    && !document.querySelector('[data-testid=stSkeleton], [data-stale=true]')
    && [...document.querySelectorAll('[data-testid=stPlotlyChart]')].every(chart => chart.querySelector('.main-svg'))"""


@dataclass(frozen=True)
class Server:
    url: str
    port: int
    process: subprocess.Popen[bytes]


@contextmanager
def serve(
    workspace: Path, command: Sequence[str] = (ROCKBURST, "--no-browser", "--port"), port: int = 0
) -> Iterator[Server]:
    """`command` ends with the option that takes the port. Without a `port`, a free one is found."""
    if not port:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            _, port = probe.getsockname()
    environment = os.environ | {"ROCKBURST_WORKSPACE": str(workspace)}
    process = subprocess.Popen([*command, str(port)], env=environment, stdout=subprocess.DEVNULL)
    url, direct = f"http://127.0.0.1:{port}", urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        for _ in range(3000):
            with suppress(OSError), direct.open(f"{url}/_stcore/health", timeout=5):
                break
            if process.poll() is not None:
                raise RuntimeError("The server did not start.")
            time.sleep(0.02)
        yield Server(url, port, process)
    finally:
        process.kill()
        process.wait()


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=[*_QUIET, "--no-proxy-server"])


def new_page(browser: Browser, width: int = 1366, height: int = 768, dark: bool = False) -> Page:
    page = browser.new_page(viewport={"width": width, "height": height}, color_scheme="dark" if dark else "light")
    page.set_default_timeout(90_000)
    return page


def settled(page: Page, pause_ms: int = 400) -> None:
    """Waits until the page's script has ended and its charts are drawn."""
    for _ in range(2):
        page.wait_for_timeout(pause_ms)
        page.wait_for_function(IDLE)


def enter(page: Page, label: str, value: object) -> None:
    field = page.get_by_label(label, exact=True).filter(visible=True).first
    field.fill(str(value))
    field.press("Enter")


def choose(page: Page, label: str, option: str) -> None:
    box = page.get_by_role("combobox", name=label).first
    box.click()
    box.fill(option)
    page.get_by_role("option", name=option).first.click()
