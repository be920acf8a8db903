"""Scaling and PCA, fitted to a training part alone."""

import pandas as pd
from sklearn.decomposition import PCA
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from rockburst.arrays import FloatArray
from rockburst.notes import Note, UserError

PCA_VARIANCE = 0.95
_SCALERS = {"standard": StandardScaler, "min-max": MinMaxScaler}


class Scaler:
    def __init__(self, features: pd.DataFrame, scaling: str, pca: bool) -> None:
        if scaling not in _SCALERS:
            raise UserError(Note("model.unknown_choice", name="scaling", value=scaling, choices=list(_SCALERS)))
        self._columns = list(features.columns)
        values = features.to_numpy(dtype=float)
        self._steps = [_SCALERS[scaling]().fit(values)]
        if pca:
            self._steps.append(PCA(PCA_VARIANCE, svd_solver="full").fit(self._steps[0].transform(values)))

    def __call__(self, features: pd.DataFrame) -> FloatArray:
        ordered = features if list(features.columns) == self._columns else features[self._columns]
        values = ordered.to_numpy(dtype=float)
        for step in self._steps:
            values = step.transform(values)
        return values
