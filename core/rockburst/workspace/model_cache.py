"""Fitted models and their scores are only a cache: what is missing, damaged or stale is made again from its recipe."""

import hashlib
import json
import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd

from rockburst.cases import fingerprint
from rockburst.evaluation.evaluate import evaluate, fit_final, usable_cases
from rockburst.evaluation.recipe import Recipe
from rockburst.evaluation.result import Evaluation, RunLog
from rockburst.models.distribution import Predictor
from rockburst.notes import Note, UserError
from rockburst.workspace.database import CACHE_FOLDER
from rockburst.workspace.versions import current_versions

_CHECKSUM_BYTES = 32
_MOST_FILES = 200


@cache
def _state_of_code() -> list[tuple[str, int, int]]:
    """An updated clone keeps its version number, and must still not answer with the models of the code before."""
    files = sorted(Path(__file__).parents[1].rglob("*.py"))
    return [(file.name, (state := file.stat()).st_size, state.st_mtime_ns) for file in files]


def _fit_apart(cases: pd.DataFrame, recipe: Recipe, tuned: dict[str, Any], device: str) -> Predictor:
    """Trains a network in a process of its own, so that torch never enters a server that may load LightGBM."""
    from rockburst.processes import module_command

    order = pickle.dumps((cases, recipe, tuned, device))
    done = subprocess.run(
        module_command("rockburst.workspace.refit", os.getpid()), input=order, capture_output=True, check=False
    )
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise UserError(Note("cache.refit_failed", reason=reason))
    return pickle.loads(done.stdout)


def _fit(cases: pd.DataFrame, recipe: Recipe, tuned: dict[str, Any], device: str) -> Predictor:
    if recipe.entry.is_network and "torch" not in sys.modules:
        return _fit_apart(cases, recipe, tuned, device)
    return fit_final(cases, recipe, tuned, device).compiled()


class ModelCache:
    """Without a folder, nothing is read or kept."""

    def __init__(self, workspace_folder: Path | None, notify: Callable[[Note], None]) -> None:
        self._folder = workspace_folder and workspace_folder / CACHE_FOLDER
        self._notify = notify

    def fit(self, cases: pd.DataFrame, recipe: Recipe, tuned: dict[str, Any], device: str = "cpu") -> Predictor:
        if self._folder is None or not recipe.entry.gives_probabilities:
            return fit_final(cases, recipe, tuned, device)
        identity = [fingerprint(cases), asdict(recipe), tuned, device]
        return self._kept("model", identity, lambda: _fit(cases, recipe, tuned, device))

    def scores(self, cases: pd.DataFrame, recipe: Recipe) -> Evaluation:
        """The cases themselves are not kept, so that none outlasts its set."""

        def measure() -> tuple[pd.DataFrame, RunLog]:
            measured = evaluate(cases, recipe, parallel=True)
            return measured.predictions, measured.log

        predictions, log = self._kept("scores", [fingerprint(cases), asdict(recipe)], measure)
        return Evaluation(recipe, usable_cases(cases, recipe.indicators), predictions, log)

    def _kept[Kept](self, kind: str, identity: list[Any], make: Callable[[], Kept]) -> Kept:
        if self._folder is None:
            return make()
        described = json.dumps([*identity, current_versions(), pd.__version__, _state_of_code()], sort_keys=True)
        path = self._folder / f"{hashlib.sha256(described.encode()).hexdigest()[:32]}.{kind}"
        with suppress(OSError):
            stored = path.read_bytes()
            if hashlib.sha256(stored[_CHECKSUM_BYTES:]).digest() == stored[:_CHECKSUM_BYTES]:
                return pickle.loads(stored[_CHECKSUM_BYTES:])
            self._notify(Note("cache.damaged"))
        made = make()
        # A full or read-only disk costs a refit next time, and nothing more.
        with suppress(OSError):
            _store(path, pickle.dumps(made))
        return made


def _store(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        (written := Path(scratch) / path.name).write_bytes(hashlib.sha256(data).digest() + data)
        written.replace(path)
    newest_first = sorted(filter(Path.is_file, path.parent.iterdir()), key=os.path.getmtime, reverse=True)
    for file in newest_first[_MOST_FILES:]:
        file.unlink()
