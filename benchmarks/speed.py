"""Times every command and every page, and prints their tables for docs/benchmarks.md. Needs Linux and Chromium.

python -m benchmarks.speed [commands] [baselines] [risk] [views]
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.command_speed import time_baselines, time_commands
from benchmarks.page_speed import time_risk_page, time_views
from benchmarks.serving import chromium

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        folder = Path(scratch)
        parts = {
            "commands": lambda: time_commands(folder),
            "baselines": lambda: time_baselines(folder),
            "risk": lambda: time_risk_page(browser, folder),
            "views": lambda: time_views(browser, folder),
        }
        for name in sys.argv[1:] or parts:
            parts[name]()
