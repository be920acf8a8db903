"""Static pictures, drawn by matplotlib with no display and no browser."""

import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from matplotlib import rc_context
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.typing import RcKeyType

from rockburst.presenting.charts.fonts import own_fonts
from rockburst.presenting.charts.style import INK

# The text width of an A4 page, in inches.
PAGE_WIDTH = 6.7
_DOTS_PER_INCH = 220
_STYLE: dict[RcKeyType, object] = {
    "font.size": 8,
    "text.color": INK,
    "text.parse_math": False,
    "axes.labelcolor": INK,
    "axes.edgecolor": "#858c96",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.color": INK,
    "ytick.color": INK,
    "legend.frameon": False,
}
# matplotlib's settings and fonts are shared by all threads.
_DRAWING = threading.RLock()


@contextmanager
def canvas(width: float, height: float) -> Iterator[Figure]:
    """A figure of this size in inches. Draw it, and take its `png`, within the block.

    A UserError if no font can write the language in force.
    """
    with _DRAWING, rc_context({**_STYLE, "font.family": own_fonts()}):
        figure = Figure((width, height), _DOTS_PER_INCH, facecolor="white")
        # Without a canvas of its own, a figure makes a whole new image each time that a text is measured.
        FigureCanvasAgg(figure)
        yield figure


def png(figure: Figure) -> bytes:
    figure.savefig(output := io.BytesIO(), format="png", metadata={"Software": None}, pil_kwargs={"compress_level": 3})
    return output.getvalue()
