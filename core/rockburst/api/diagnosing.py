"""Diagnosing a table of cases from Python."""

from rockburst.api.tables import TableLike, load_cases, read_cases
from rockburst.presenting.diagnosis import Diagnosis


def diagnose(cases: TableLike | None = None, by: str = "source") -> Diagnosis:
    """What the cases look like, grouped by "source" or "study": the Diagnosis page's findings, tables and figures.

    With no `cases`, it describes the bundled ones.

    >>> diagnose().to_dict()["grade_counts"]
    [50, 96, 115, 53]
    """
    return Diagnosis(load_cases() if cases is None else read_cases(cases), by)
