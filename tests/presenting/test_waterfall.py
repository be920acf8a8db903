import re

import pandas as pd

from rockburst.assessment.explain import Explanation
from rockburst.presenting.documents.waterfall import waterfall


def drawn(output, base, **shares):
    """Each bar's name, left end and length in percent of the scale, and text."""
    inputs = pd.Series({"sigma_theta": 67.5, "sigma_c": 150.0, "wet": 4.5})[list(shares)]
    chart = waterfall(Explanation(inputs, pd.Series({output: base}), pd.DataFrame({output: shares})), output)
    bars = re.findall(r'(?s)step-name">(.*?)<.*?left: (.*?)%; width: (.*?)%.*?<span>(.*?)<', chart)
    ticks = {text: float(left) for left, text in re.findall(r'<span style="left: (.*?)%">(.*?)<', chart)}
    return [(name, float(left), float(length), text) for name, left, length, text in bars], ticks


def test_the_bars_lead_from_the_average_case_to_this_one_with_the_largest_share_first():
    bars, ticks = drawn("risk_score", 1.5, sigma_theta=0.3, sigma_c=-0.6)
    assert bars == [
        ("Average case", 0, 50, "1.50"),
        ("σc = 150 MPa", 30, 20, "-0.60"),
        ("σθ = 67.5 MPa", 30, 10, "+0.30"),
        ("This case", 0, 40, "1.20"),
    ]
    assert (ticks["0"], ticks["1.5"], ticks["3"]) == (0, 50, 100)


def test_the_scale_widens_where_the_shares_leave_it_on_their_way():
    bars, ticks = drawn("p_strong", 0.25, sigma_theta=-0.5, wet=0.375)
    assert [bar[1:3] for bar in bars] == [(20, 20), (0, 40), (0, 30), (20, 10)]
    assert [bar[3] for bar in bars[:2]] == ["25.0%", "-50.0%"]
    assert (ticks["0%"], ticks["100%"]) == (20, 100)
