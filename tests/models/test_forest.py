import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier

from rockburst.models.classic import Forest


@pytest.mark.parametrize("settings", [{}, {"max_depth": 4, "min_samples_leaf": 3, "max_features": None}])
def test_the_forest_is_scikit_learns(cases, settings):
    # Few enough cases that some trees draw none of a grade.
    X, y = cases[["scf", "b1", "wet"]][::9], cases.grade[::9]
    ours = Forest(n_estimators=40, random_state=7, **settings).fit(X, y)
    theirs = RandomForestClassifier(40, random_state=7, **settings).fit(ours.scaler_(X), y)
    assert np.allclose(ours.predict_proba(cases), theirs.predict_proba(ours.scaler_(cases)), rtol=0, atol=1e-12)
