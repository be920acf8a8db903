"""Which cases train and which test."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from rockburst.arrays import BoolArray, IntArray
from rockburst.evaluation.recipe import HOLDOUT, K_FOLD, LEAVE_ONE_OUT, UNSEEN_SITE, Recipe
from rockburst.models.training_cases import TrainingCases
from rockburst.notes import Note, UserError
from rockburst.twins import COMPARED, has_twin_in

FOLDS, INNER_FOLDS = 5, 3
MIN_TRAINING_CASES = 4
MAX_FITS = 5_000


@dataclass(frozen=True)
class Split:
    """Positions in the case table. `validation` marks rows of `train` that the protocol sets aside."""

    train: IntArray
    test: IntArray
    repeat: int
    seed: int
    validation: BoolArray | None = None

    @property
    def size(self) -> int:
        """How many cases drive the training."""
        return len(self.train) - (0 if self.validation is None else int(self.validation.sum()))


def site_folds(sites: IntArray, folds: int, seed: int) -> IntArray:
    """Each case's fold. The sites are taken in random order, each to the fold that is smallest so far."""
    sizes = np.bincount(sites)
    filled, fold_of_site = np.zeros(folds), np.empty(len(sizes), dtype=np.int64)
    for site in np.random.default_rng(seed).permutation(len(sizes)):
        fold_of_site[site] = filled.argmin()
        filled[fold_of_site[site]] += sizes[site]
    return fold_of_site[sites]


def clear_of_twins(indicators: pd.DataFrame, train: IntArray, test: IntArray) -> BoolArray:
    """Which of the training cases have no twin among the test cases."""
    compared = indicators[COMPARED]
    return ~has_twin_in(compared.iloc[train], compared.iloc[test])


def _stratified_folds(grades: pd.Series, folds: int, seed: int) -> IntArray:
    # Imported here: it takes half a second, and a cached model needs none of it.
    from sklearn.model_selection import StratifiedKFold

    if grades.value_counts().max() < folds:
        raise UserError(Note("evaluation.too_few_for_folds", count=len(grades), folds=folds))
    fold_of = np.empty(len(grades), dtype=np.int64)
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # a rare grade misses some folds
        for fold, (_, test) in enumerate(StratifiedKFold(folds, shuffle=True, random_state=seed).split(grades, grades)):
            fold_of[test] = fold
    return fold_of


def best_protocol(cases: pd.DataFrame) -> str:
    """Unseen sites, or random folds where the cases have no second site to hold out."""
    return UNSEEN_SITE if cases.study.nunique() > 1 else K_FOLD


def check_protocol(cases: pd.DataFrame, recipe: Recipe) -> None:
    """Refuses a protocol that has nothing to hold out, or that would take too many fits."""
    column = {UNSEEN_SITE: "study", LEAVE_ONE_OUT: recipe.hold_out}.get(recipe.protocol)
    if column and cases[column].nunique() < 2:
        raise UserError(Note("evaluation.one_group", column=column))
    if recipe.protocol == LEAVE_ONE_OUT and (fits := cases[column].nunique() * recipe.repeats) > MAX_FITS:
        raise UserError(Note("evaluation.too_many_fits", fits=fits, most=MAX_FITS))


def _raw_splits(cases: pd.DataFrame, recipe: Recipe, folds: int) -> Iterator[Split]:
    for repeat in range(recipe.repeats):
        seed = recipe.seed + repeat
        if recipe.protocol == UNSEEN_SITE:
            fold_of = site_folds(pd.factorize(cases.study, sort=True)[0], folds, seed)
        elif recipe.protocol == LEAVE_ONE_OUT:
            fold_of = pd.factorize(cases[recipe.hold_out], sort=True)[0]
        else:
            fold_of = _stratified_folds(cases.grade, folds, seed)
        # 60/20/20 is three stratified fifths to train on, one to validate and one to test.
        for fold in [0] if recipe.protocol == HOLDOUT else np.unique(fold_of):
            trains = fold_of != fold
            if recipe.protocol == LEAVE_ONE_OUT and recipe.tests_new_sites and cases.study.nunique() > 1:
                # A site that two sources report goes out with either of them.
                trains &= ~cases.study.isin(cases.study[~trains]).to_numpy()
            train = np.flatnonzero(trains)
            validation = fold_of[train] == 1 if recipe.protocol == HOLDOUT else None
            yield Split(train, np.flatnonzero(fold_of == fold), repeat, seed * 1000 + int(fold), validation)


def _without_twins(cases: pd.DataFrame, splits: list[Split]) -> list[Split]:
    known: dict[bytes, BoolArray] = {}
    cleaned = []
    for split in splits:
        if (key := split.test.tobytes()) not in known:
            known[key] = clear_of_twins(cases, split.train, split.test)
        kept = known[key]
        validation = None if split.validation is None else split.validation[kept]
        cleaned.append(replace(split, train=split.train[kept], validation=validation))
    return cleaned


def _checked(cases: pd.DataFrame, splits: list[Split], recipe: Recipe) -> list[Split]:
    splits = splits if recipe.allow_twins else _without_twins(cases, splits)
    for split in splits:
        if split.size < MIN_TRAINING_CASES or (split.validation is not None and not split.validation.any()):
            raise UserError(Note("evaluation.split_too_small", count=split.size))
    return splits


def make_splits(cases: pd.DataFrame, recipe: Recipe) -> list[Split]:
    """Every repeat's splits, without twins across them unless the recipe allows those."""
    check_protocol(cases, recipe)
    return _checked(cases, list(_raw_splits(cases, recipe, FOLDS)), recipe)


def inner_splits(cases: pd.DataFrame, outer: Split, recipe: Recipe) -> list[Split]:
    """Splits of one training part, to tune on: by study where the outer ones hold out sites."""
    part = cases.iloc[outer.train]
    if outer.validation is not None:
        inner = [Split(np.flatnonzero(~outer.validation), np.flatnonzero(outer.validation), 0, outer.seed)]
    else:
        by_site = recipe.protocol in (UNSEEN_SITE, LEAVE_ONE_OUT) and part.study.nunique() >= INNER_FOLDS
        within = replace(recipe, protocol=UNSEEN_SITE if by_site else K_FOLD, repeats=1, seed=outer.seed % 10**6)
        inner = list(_raw_splits(part, within, INNER_FOLDS))
    return [replace(s, train=outer.train[s.train], test=outer.train[s.test]) for s in _checked(part, inner, recipe)]


def training_cases(cases: pd.DataFrame, indicators: tuple[str, ...], splits: list[Split]) -> list[TrainingCases]:
    """What each split's model may learn from."""
    features, grades = cases[list(indicators)], cases.grade.to_numpy()
    sources, sites = (pd.factorize(cases[column], sort=True)[0] for column in ("source", "study"))
    return [
        TrainingCases(features.iloc[s.train], grades[s.train], sources[s.train], sites[s.train], s.validation)
        for s in splits
    ]


def everything(cases: pd.DataFrame, seed: int) -> Split:
    """The split of the final model, which trains on every case."""
    return Split(np.arange(len(cases)), np.arange(0), 0, seed)
