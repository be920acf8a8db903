import numpy as np
import pytest

from rockburst.evaluation.protocols import make_splits
from rockburst.evaluation.recipe import Recipe
from rockburst.evaluation.splitters import UnseenSiteKFold
from rockburst.indicators import MEASUREMENTS
from rockburst.notes import UserError


def listed(folds):
    return [(train.tolist(), test.tolist()) for train, test in folds]


@pytest.mark.parametrize("twins", [False, True])
def test_the_folds_are_the_protocols(cases, twins):
    own = listed((s.train, s.test) for s in make_splits(cases, Recipe(seed=7, allow_twins=twins)))
    splitter = UnseenSiteKFold(n_repeats=3, random_state=7, drop_twins=not twins)
    assert listed(splitter.split(cases)) == own
    assert listed(splitter.split(cases[list(MEASUREMENTS)].to_numpy(), groups=cases.study)) == own
    assert any(len(train) + len(test) < len(cases) for train, test in own) != twins


def test_two_spellings_are_one_site(cases):
    spelt = cases.study.mask(cases.index % 2 == 0, cases.study.str.upper())
    for train, test in UnseenSiteKFold().split(cases, groups=spelt):
        assert not set(cases.study[train]) & set(cases.study[test])


def test_few_sites_are_each_a_fold(cases):
    splitter, sites = UnseenSiteKFold(n_repeats=2), np.arange(314) % 3
    assert splitter.get_n_splits(groups=sites) == len(list(splitter.split(cases, groups=sites))) == 6
    assert splitter.get_n_splits() == 10


def test_it_refuses_what_it_cannot_keep_apart(cases):
    for code, X, groups in (
        ("evaluation.needs_sites", cases.drop(columns="study"), None),
        ("evaluation.one_group", cases, np.zeros(314)),
        ("evaluation.twins_need_indicators", np.ones((314, 3)), cases.study),
        ("evaluation.split_too_small", np.tile([50, 100, 5, 3], (314, 1)), cases.study),
    ):
        with pytest.raises(UserError) as caught:
            list(UnseenSiteKFold().split(X, groups=groups))
        assert caught.value.note.code == code
        assert str(caught.value).endswith(".")
