"""What a few observations from a site are worth: reveal some cases of a study, and score the rest.

python -m benchmarks.site_calibration
"""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from rockburst.assessment.assessor import Assessor
from rockburst.assessment.setup import default_setup
from rockburst.cases import BUNDLED, bundled_cases
from rockburst.evaluation.metrics import score
from rockburst.models.distribution import DEFAULT_CAUTION, adopt_grade
from rockburst.models.site_calibration import SiteCalibration
from rockburst.twins import has_twin_in

# The calibration's form was chosen on draws from seed 0.
SEED = 1


def measure(
    cases: pd.DataFrame, revealed: Iterable[int], draws: int, sizes: tuple[int, int] = (12, 10**6)
) -> pd.DataFrame:
    """The general model never sees the study or its twins, and no twin of a revealed case is scored."""
    counts, random, rows = cases.study.value_counts(), np.random.default_rng(SEED), []
    for study in counts.index[counts.between(*sizes)]:
        site, others = cases[cases.study == study], cases[cases.study != study]
        general = Assessor(default_setup(others[~has_twin_in(others, site)], BUNDLED)).probabilities(site)
        twins = np.array([has_twin_in(site, site.iloc[[i]]) for i in range(len(site))])
        grades = site.grade.to_numpy()
        for count in revealed:
            for _ in range(draws):
                shown = random.permutation(len(site))[:count]
                scored = ~twins[shown].any(axis=0)
                if not scored.any():
                    continue
                before = after = general[scored]
                if count:
                    after = SiteCalibration(site.iloc[shown], general[shown], grades[shown]).apply(site[scored], before)
                row = {"revealed": count, "study": study, "cases": scored.sum()}
                for when, probabilities in (("before", before), ("after", after)):
                    scores = score(grades[scored], adopt_grade(probabilities, DEFAULT_CAUTION), probabilities)
                    row |= {f"{name}_{when}": scores[name] for name in ("rps", "accuracy", "under_call_rate")}
                rows.append(row)
    table = pd.DataFrame(rows).set_index(["revealed", "study"])
    weights = table.pop("cases")
    by_case = table.mul(weights, axis=0).groupby("revealed").sum().div(weights.groupby("revealed").sum(), axis=0)
    by_study = table.groupby(["revealed", "study"]).mean()
    means = by_study.groupby("revealed").mean()
    return by_case.assign(
        gain_by_case=1 - by_case.rps_after / by_case.rps_before,
        gain_by_study=1 - means.rps_after / means.rps_before,
        studies_helped=(by_study.rps_after < by_study.rps_before).groupby("revealed").sum(),
        studies=by_study.groupby("revealed").size(),
    )


if __name__ == "__main__":
    print("Studies of 12 cases or more", measure(bundled_cases(), range(11), 200).round(3).to_string(), sep="\n")
    print("Studies of 6 to 11 cases, which had no say in the design")
    print(measure(bundled_cases(), [1, 3, 5], 200, (6, 11)).round(3).to_string())
