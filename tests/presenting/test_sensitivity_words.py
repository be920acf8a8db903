import pandas as pd

from rockburst.presenting.sensitivity import missing_test_finding


def test_the_first_missing_test_comes_with_its_total_over_all_lithologies():
    rows = [("wet", "granite", 90, 25), ("wet", "marble", 40, 20), ("sigma_t", "marble", 40, 10)]
    tests = pd.DataFrame(rows, columns=["test", "lithology", "lacking", "hanging"])
    first = "Test Wet in granite first: the grade of 25 m hangs on it."
    assert missing_test_finding(tests, "m") == f"{first} In all lithologies together, 45 m hangs on Wet."
    assert missing_test_finding(tests.iloc[[0, 2]], "m") == first
