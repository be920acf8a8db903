"""The SHAP waterfall, the same on the page and in a report. It is plain HTML, so it needs no script to be drawn."""

from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from rockburst.assessment.explain import Explanation
from rockburst.indicators import INDICATORS
from rockburst.language import tr
from rockburst.presenting.charts.style import NEUTRAL, SECOND
from rockburst.presenting.documents.templates import render
from rockburst.presenting.words import output_format, output_title

_RAISING = "#8467c9"
_SCORE_TICKS = {tick: f"{tick:g}" for tick in (0, 0.5, 1, 1.5, 2, 2.5, 3)}
_CHANCE_TICKS = {tick: f"{tick:.0%}" for tick in (0, 0.2, 0.4, 0.6, 0.8, 1)}


@dataclass(frozen=True)
class _Bar:
    """It leads from the level `start` to the level `end`."""

    name: str
    start: float
    end: float
    text: str
    colour: str


def _bars(explanation: Explanation, output: str) -> list[_Bar]:
    """The average case, each input's share with the largest first, and this case."""
    level, style = explanation.base[output], output_format(output)
    bars = [_Bar(tr("Average case"), 0, level, f"{level:{style}}", NEUTRAL)]
    for key, share in sorted(explanation.shares[output].items(), key=lambda item: -abs(item[1])):
        name = f"{INDICATORS[key].symbol} = {INDICATORS[key].quote(explanation.inputs[key])}"
        bars.append(_Bar(name, level, level + share, f"{share:+{style}}", _RAISING if share >= 0 else SECOND))
        level += share
    return [*bars, _Bar(tr("This case"), 0, level, f"{level:{style}}", NEUTRAL)]


def waterfall(explanation: Explanation, output: str) -> Markup:
    is_score = output == "risk_score"
    bars, ticks = _bars(explanation, output), _SCORE_TICKS if is_score else _CHANCE_TICKS
    # On the way, the sum of the shares can leave the scale.
    levels = [*ticks, *(bar.end for bar in bars)]
    least, span = min(levels), np.ptp(levels)
    return render(
        "waterfall.html",
        bars=bars,
        ticks=ticks,
        title=tr("Risk score R (0 to 3)") if is_score else output_title(output),
        place=lambda level: f"{(level - least) / span:.2%}",
        length=lambda bar: f"{abs(bar.end - bar.start) / span:.2%}",
    )
