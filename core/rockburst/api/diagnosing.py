"""Diagnosing a table of cases from Python."""

import pandas as pd

from rockburst.api.language import keeps_language, takes_language
from rockburst.api.tables import TableLike, cases_in, load_cases
from rockburst.language import ENGLISH
from rockburst.presenting import diagnosis


@keeps_language
class Diagnosis(diagnosis.Diagnosis):
    """What a case table looks like, grouped `by` "source" or "study", with its findings and figures in `language`.

    Each part is computed on first use. One that the cases cannot give raises a UserError, and its finding says why.
    """

    @takes_language
    def __init__(self, cases: pd.DataFrame, by: str = "source", *, language: str = ENGLISH) -> None:
        super().__init__(cases, by)
        self.language = language


@takes_language
def diagnose(cases: TableLike | None = None, by: str = "source", *, language: str = ENGLISH) -> Diagnosis:
    """What the cases look like, grouped by "source" or "study": the Diagnosis page's findings, tables and figures.

    With no `cases`, it describes the bundled ones.

    >>> diagnose().to_dict()["grade_counts"]
    [50, 96, 115, 53]
    """
    return Diagnosis(load_cases() if cases is None else cases_in(cases), by, language=language)
