"""Proves that the committed tree serves the dashboard outside the checkout, from a wheel and from a git URL.

python -m scripts.check_install
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from benchmarks.serving import chromium, new_page, serve

CHECKOUT = Path(__file__).resolve().parents[1]
PRIMARY_COLOUR = "rgb(31, 95, 139)"


def run(*command: object) -> None:
    subprocess.run([str(part) for part in command], check=True, stdout=subprocess.DEVNULL)


def check_serves(rockburst: Path, workspace: Path) -> None:
    with serve(workspace, [str(rockburst), "--no-browser", "--port"]) as server, chromium() as browser:
        page = new_page(browser)
        page.goto(server.url)
        expect(page.locator(".rb-grade")).to_have_css("font-weight", "700")
        expect(page.get_by_text("of 314 cases")).to_be_visible()
        expect(page.locator("img[alt=Logo]").first).to_be_visible()
        page.goto(f"{server.url}/systems")
        expect(page.get_by_text("too close to call against")).to_be_visible()
        page.goto(f"{server.url}/training")
        start = page.get_by_role("button", name="Start")
        expect(start).to_have_css("background-color", PRIMARY_COLOUR)
        start.click()
        expect(page.get_by_text("Open run 1")).to_be_visible()


if __name__ == "__main__":
    expect.set_options(timeout=90_000)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.chdir(folder)
        run("git", "clone", "--quiet", CHECKOUT, "clone")
        run(sys.executable, "-m", "build", "--wheel", "--outdir", "wheels", "clone")
        pins = (CHECKOUT / "requirements.txt").read_text().replace("-e .\n", "")
        (folder / "pins.txt").write_text(pins)
        run(sys.executable, "-m", "venv", "environment")
        programs = folder / "environment" / "bin"
        for name, source in (("wheel", next(folder.glob("wheels/*.whl"))), ("git", f"git+{CHECKOUT.as_uri()}")):
            run(programs / "pip", "install", "--quiet", "--constraint", "pins.txt", source)
            check_serves(programs / "rockburst", folder / f"workspace-{name}")
            run(programs / "pip", "uninstall", "--quiet", "--yes", "rockburst-workbench")
            print(f"Installed from {name}: the dashboard serves its data, theme and assets, and trains.")
        os.chdir(CHECKOUT)
