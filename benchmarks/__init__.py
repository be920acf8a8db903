"""Long runs: speed, memory, and the figures in the manual."""

import os

# An installed program's source is compiled once, not at every start.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
