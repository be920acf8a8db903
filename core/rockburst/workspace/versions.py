"""The versions of all that can move a fitted model's answers."""

from functools import cache
from importlib.metadata import distributions

from rockburst.notes import Note

# Raised whenever the default model's method changes. Records from before it was kept are of method 1.
METHOD, _METHOD_KEY = 2, "default model"
_LIBRARIES = (
    "rockburst-workbench",
    "numpy",
    "scipy",
    "scikit-learn",
    "xgboost",
    "xgboost-cpu",
    "lightgbm",
    "catboost",
    "torch",
)


@cache
def current_versions() -> dict[str, str]:
    return {name: found.version for name in _LIBRARIES for found in distributions(name=name)} | {
        _METHOD_KEY: str(METHOD)
    }


def is_earlier_method(versions: dict[str, str]) -> bool:
    return int(versions.get(_METHOD_KEY, 1)) < METHOD


def changed_since(versions: dict[str, str]) -> list[Note]:
    return [
        Note("run.version_change", name=name, old=versions[name], new=version)
        for name, version in current_versions().items()
        if versions.get(name, version) != version
    ]
