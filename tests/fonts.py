import pytest

from rockburst.presenting.charts.fonts import chinese_fonts

needs_font = pytest.mark.skipif(not chinese_fonts(), reason="No Chinese font is installed.")
