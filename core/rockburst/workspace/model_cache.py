"""Fitted models are only a cache: any that is missing, damaged or stale is refitted from its recipe."""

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
from pathlib import Path
from typing import Any

import pandas as pd

from rockburst.cases import fingerprint
from rockburst.evaluation.evaluate import fit_final
from rockburst.evaluation.recipe import Recipe
from rockburst.models.base import GradeModel
from rockburst.models.catalogue import DEFAULT_MODEL
from rockburst.notes import Note, UserError
from rockburst.processes import module_command
from rockburst.workspace.database import CACHE_FOLDER
from rockburst.workspace.versions import current_versions

_CHECKSUM_BYTES = 32


def _fit_apart(cases: pd.DataFrame, recipe: Recipe, tuned: dict[str, Any]) -> GradeModel:
    """Trains a network in a process of its own, so that torch never enters a server that may load LightGBM."""
    order = pickle.dumps((cases, recipe, tuned))
    done = subprocess.run(
        module_command("rockburst.workspace.refit", os.getpid()), input=order, capture_output=True, check=False
    )
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise UserError(Note("cache.refit_failed", reason=reason))
    return pickle.loads(done.stdout)


class ModelCache:
    def __init__(self, workspace_folder: Path, notify: Callable[[Note], None]) -> None:
        self._folder = workspace_folder / CACHE_FOLDER
        self._notify = notify

    def fit(self, cases: pd.DataFrame, recipe: Recipe, tuned: dict[str, Any]) -> GradeModel:
        if recipe.model == DEFAULT_MODEL or not recipe.entry.gives_probabilities:
            return fit_final(cases, recipe, tuned)
        identity = json.dumps([fingerprint(cases), asdict(recipe), tuned, current_versions()], sort_keys=True)
        path = self._folder / f"{hashlib.sha256(identity.encode()).hexdigest()[:32]}.model"
        with suppress(OSError):
            stored = path.read_bytes()
            if hashlib.sha256(stored[_CHECKSUM_BYTES:]).digest() == stored[:_CHECKSUM_BYTES]:
                return pickle.loads(stored[_CHECKSUM_BYTES:])
            self._notify(Note("cache.damaged"))
        apart = recipe.entry.is_network and "torch" not in sys.modules
        model = (_fit_apart if apart else fit_final)(cases, recipe, tuned)
        self._store(path, pickle.dumps(model))
        return model

    def _store(self, path: Path, data: bytes) -> None:
        # A full or read-only disk costs a refit next time, and nothing more.
        with suppress(OSError):
            self._folder.mkdir(exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self._folder) as scratch:
                (written := Path(scratch) / path.name).write_bytes(hashlib.sha256(data).digest() + data)
                written.replace(path)
