"""The model that `predict` and `zone` answer with."""

from argparse import Namespace
from dataclasses import replace
from functools import partial
from pathlib import Path

import pandas as pd

from rockburst.assessment.accuracy import known_scores
from rockburst.assessment.assessor import Assessor
from rockburst.assessment.basis import default_basis
from rockburst.assessment.site_check import check_site
from rockburst.evaluation.evaluate import evaluate
from rockburst.evaluation.result import Evaluation
from rockburst.mechanics.ground import ROCK_CLASSES, USUAL_SCREEN, Screen
from rockburst.notes import UserError
from rockburst.reading.grids import read_bytes
from rockburst.reading.section_sheet import SECTION_FIELDS, holds_sections, open_source, read_sections
from rockburst.reading.sheet import Book
from rockburst.workspace.model_cache import ModelCache
from rockburst.workspace.runs import load_run
from rockburst.zoning.grading import Assumptions
from rockburst.zoning.observations import observed_cases
from rockburst_app.cli.console import note, note_all
from rockburst_app.cli.files import Files


class ChosenModel:
    def __init__(self, files: Files, assumptions: Assumptions) -> None:
        arguments, fit = files.arguments, ModelCache(files.workspace.folder, note).fit
        self._scored: Evaluation | None = None
        if arguments.run is None:
            basis = default_basis(*files.cases())
        elif arguments.cases:
            raise UserError("A run keeps its own cases, so --run and --cases cannot be used together.")
        else:
            run = load_run(files.workspace, arguments.run)
            basis, self._scored = run.basis, None if run.is_outdated else run.evaluation
            if run.version_notice:
                note(run.version_notice)
        self.assessor = Assessor(basis, fit)
        if arguments.site_cases:
            site = self._site_cases(files, arguments.site_cases, assumptions)
            self.assessor = Assessor(basis.at_site(arguments.site_cases.name, site, assumptions.screen), fit)
            note(check_site(self.assessor, self.assessor.basis.site).temperature)
        basis = self.assessor.basis
        note(f"{basis.title}; {len(basis.cases):,} cases from {basis.sets}.")

    def _site_cases(self, files: Files, path: Path, assumptions: Assumptions) -> pd.DataFrame:
        """From a case table, or from a zoning sheet's observed grades."""
        with files.about(path):
            data = read_bytes(path)
            if Book(data, SECTION_FIELDS).suited(lambda fields: holds_sections(fields) and "grade" in fields):
                source = open_source(data, files.options_for(path), rock_data(files))
                source = open_source(data, files.options_for(path, source.sheet), rock_data(files))
                site, left_out = observed_cases(read_sections(source), assumptions, self.assessor, path.stem)
                note_all((f"{path.name}: {why}" for why in left_out), "The Zoning page lists them.")
                if site.empty:
                    raise UserError(
                        "No observed grade can be used. If a column 'Grade' in Roman numerals is the observed "
                        "rockburst grade, and not the rock-mass class, say so with --column grade=Grade."
                    )
                return site
        return files.case_file(path)

    def scores(self, keys: tuple[str, ...]) -> Evaluation | None:
        recipe = self.assessor.recipe_for(keys)
        return known_scores(self.assessor, recipe, self._scored, partial(evaluate, parallel=True))


def rock_data(files: Files) -> bytes | None:
    path = getattr(files.arguments, "rocks", None)
    return None if path is None else read_bytes(path)


def screen_of(arguments: Namespace) -> Screen:
    stated = {name.removeprefix("weak_"): value for name, value in vars(arguments).items() if name.startswith("weak_")}
    if numeral := stated.pop("class", None):
        stated["rock_class"] = ROCK_CLASSES.index(numeral) + 1 if numeral in ROCK_CLASSES else None
    return replace(USUAL_SCREEN, **stated)
