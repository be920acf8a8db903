"""Unseen-site folds as a scikit-learn splitter. They are those of the protocol."""

from collections.abc import Iterator
from numbers import Integral
from typing import Any, ClassVar

import numpy as np
import pandas as pd
from sklearn.model_selection import BaseCrossValidator
from sklearn.utils import check_scalar

from rockburst.arrays import IntArray
from rockburst.evaluation.protocols import clear_of_twins, site_folds
from rockburst.indicators import with_indicators
from rockburst.models.inputs import as_indicators, check_possible, group_numbers
from rockburst.notes import Note, UserError


class UnseenSiteKFold(BaseCrossValidator):
    """Holds out whole sites, and drops the twins of the test cases from training.

    A twin is a case whose SCF, B1 and Wet all lie within 2% of another's: mostly the same case, published again.
    To find them, X must hold indicators by name, or be an array of σθ, σc, σt and Wet. The folds read no grade.

    Parameters
    ----------
    n_splits
        The folds in a repeat. With fewer sites than that, each site is a fold.
    n_repeats
        Repeat r deals the sites out anew, with the seed `random_state` + r. The pages use three.
    random_state
        A whole number.
    drop_twins
        False leaves twins in training, which flatters a model, and lets X hold any features.

    Examples
    --------
    >>> from rockburst.cases import bundled_cases
    >>> cases = bundled_cases()
    >>> train, test = next(UnseenSiteKFold().split(cases[["scf", "b1", "wet"]], groups=cases.study))
    >>> set(cases.study[train]) & set(cases.study[test])
    set()
    """

    __metadata_request__split: ClassVar[dict[str, bool]] = {"groups": True}

    def __init__(
        self, n_splits: int = 5, *, n_repeats: int = 1, random_state: int = 0, drop_twins: bool = True
    ) -> None:
        self.n_splits = check_scalar(n_splits, "n_splits", Integral, min_val=2)
        self.n_repeats = check_scalar(n_repeats, "n_repeats", Integral, min_val=1)
        self.random_state = check_scalar(random_state, "random_state", Integral, min_val=0)
        self.drop_twins = drop_twins

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[tuple[IntArray, IntArray]]:
        """The positions of each fold's training and test cases. `groups` are the sites, by default X's `study`."""
        sites = group_numbers(X, groups, "study")
        if sites is None:
            raise UserError(Note("evaluation.needs_sites"))
        if sites.max() == 0:
            raise UserError(Note("evaluation.one_group", column="study"))
        indicators = _indicators(X) if self.drop_twins else None
        for repeat in range(self.n_repeats):
            fold_of = site_folds(sites, self.n_splits, self.random_state + repeat)
            for fold in np.unique(fold_of):
                train, test = np.flatnonzero(fold_of != fold), np.flatnonzero(fold_of == fold)
                if indicators is not None:
                    train = train[clear_of_twins(indicators, train, test)]
                if not len(train):
                    raise UserError(Note("evaluation.split_too_small", count=0))
                yield train, test

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        """How many folds `split` gives, over all the repeats."""
        sites = group_numbers(groups if X is None else X, groups, "study")
        folds = self.n_splits if sites is None else min(self.n_splits, int(sites.max()) + 1)
        return folds * self.n_repeats


def _indicators(X: Any) -> pd.DataFrame:
    given = as_indicators(X)
    if given is None:
        raise UserError(Note("evaluation.twins_need_indicators"))
    check_possible(given)
    indicators = with_indicators(given)
    if indicators.scf.isna().any():
        raise UserError(Note("evaluation.twins_need_indicators"))
    return indicators
