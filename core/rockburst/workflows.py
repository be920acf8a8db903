"""Choosing a model, calibrating it, zoning and issuing: written once, for the pages, the command and Python."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from datetime import date

import pandas as pd

from rockburst.assessment.accuracy import accuracy_notes, scores_in_brief
from rockburst.assessment.assessor import Assessor
from rockburst.assessment.setup import ModelSetup, Site, default_setup
from rockburst.cases import fingerprint
from rockburst.evaluation.analysis import coverage
from rockburst.evaluation.recipe import Recipe
from rockburst.evaluation.result import Evaluation
from rockburst.indicators import INDICATORS
from rockburst.memo import Memo
from rockburst.notes import Note, UserError
from rockburst.progress import Watcher
from rockburst.reading.investigation import Ground, read_ground
from rockburst.workspace.case_sets import CaseLibrary, find_set
from rockburst.workspace.model_cache import ModelCache
from rockburst.workspace.runs import Run, list_runs, load_run
from rockburst.workspace.versions import current_versions
from rockburst.workspace.zonings import SavedZoning
from rockburst.zoning.accuracy import zoning_accuracy
from rockburst.zoning.assumptions import Assumptions
from rockburst.zoning.cells import rows_of
from rockburst.zoning.driven import DrivenRecord, as_tunnel
from rockburst.zoning.issued import IssuedZoning, ladders_to_draw
from rockburst.zoning.observations import observed_cases
from rockburst.zoning.recalibration import Recalibration, ahead_of_face, site_of_record
from rockburst.zoning.sensitivity import SensitivityStudy, starting_variations
from rockburst.zoning.zoning import Zoning, zone


@dataclass(frozen=True, eq=False)
class Observations:
    """A zoning sheet's observed grades, to calibrate on. With a `file_name`, it is not the sheet being zoned."""

    sheet: Ground
    file_name: str = ""


@dataclass(frozen=True, eq=False)
class Calibrated:
    """A model at a site, and why any of the site's observations were `left_out`."""

    setup: ModelSetup
    left_out: list[Note]


class Workbench:
    """The models of one workspace. It keeps what it has fitted and measured, and threads may share it.

    `notify` hears what the user should know of a fitted model. Unless it `is_cached`, none is kept on disk.
    """

    def __init__(
        self, library: CaseLibrary, notify: Callable[[Note], None] = lambda _: None, is_cached: bool = True
    ) -> None:
        self.library, self.workspace = library, library.workspace
        self._cache = ModelCache(self.workspace.folder if is_cached else None, notify)
        self._defaults: Memo[ModelSetup] = Memo(8)
        self._runs: Memo[Run] = Memo(200)
        self._assessors: Memo[Assessor] = Memo(16)
        self._scores: Memo[Evaluation] = Memo(64)

    def run(self, number: int) -> Run:
        return self._runs.get(number, lambda: load_run(self.workspace, number))

    def choose_model(self, run_id: int | None, watcher: Watcher | None = None) -> ModelSetup:
        """The default model on the cases in use, or a saved run. The watcher hears if a run's refit may differ."""
        if run_id is None:
            cases, sets = self.library.in_use()
            return self._defaults.get((fingerprint(cases), sets), lambda: default_setup(cases, sets))
        if run_id not in list_runs(self.workspace):
            raise UserError(Note("gone.runs", number=run_id))
        run = self.run(run_id)
        if watcher and run.version_notice:
            watcher.notice(run.version_notice)
        return run.setup

    def site_of_set(self, set_id: int) -> Site:
        case_set = find_set(self.workspace, set_id)
        return Site(self.library.with_own_columns(case_set), "set", case_set.name, set_id)

    def calibrate(self, setup: ModelSetup, site: Site | Observations | None, assumptions: Assumptions) -> Calibrated:
        """If none of its own observations can be used, a sheet is zoned uncalibrated. Another file is refused."""
        left_out: list[Note] = []
        if isinstance(site, Observations):
            name = site.file_name
            cases, left_out = observed_cases(site.sheet, assumptions, self.assessor(setup), name or "This site")
            if cases.empty and name:
                raise UserError(Note("site.no_observation", why=left_out[:1]))
            site = None if cases.empty else Site(cases, "file" if name else "sheet", name)
        elif site:
            weak = site.cases.case_id[~site.bears_on_bursts(assumptions.screen)]
            left_out = [Note("site.weak_left_out", case=case) for case in weak]
        return Calibrated(setup.at_site(site, assumptions.screen) if site else setup, left_out)

    def assessor(self, setup: ModelSetup) -> Assessor:
        site = setup.site and (setup.site.origin, setup.site.set_id)
        return self._assessors.get(
            (setup.key, setup.description, setup.sets, site), lambda: Assessor(setup, self._cache.fit)
        )

    def measured(self, cases: pd.DataFrame, recipe: Recipe) -> Evaluation:
        """Held-out scores of a recipe that is quick enough to wait for."""
        key = fingerprint(cases), json.dumps(asdict(recipe), sort_keys=True)
        return self._scores.get(key, lambda: self._cache.scores(cases, recipe))

    def scores(self, assessor: Assessor, keys: tuple[str, ...]) -> Evaluation | None:
        """Those of the model that uses these indicators: a run's own, or else measured, if it is the quick blend."""
        setup, recipe = assessor.setup, assessor.recipe_for(keys)
        if setup.run_id is not None and recipe == setup.recipe and setup.run_id in list_runs(self.workspace):
            run = self.run(setup.run_id)
            if not run.is_outdated:
                return run.evaluation
        try:
            return self.measured(setup.cases, recipe) if assessor.is_monotone else None
        except UserError:
            return None

    def answer_accuracy(self, assessor: Assessor, answer: pd.Series, confidence: float) -> list[Note]:
        """The measured accuracy of the model that gave one answer, and what any missing input costs."""
        known = tuple(key for key in INDICATORS if pd.notna(answer[key]))
        scored = self.scores(assessor, assessor.usable(known))
        if scored is None:
            return [Note("accuracy.unmeasured")]
        notes, full = accuracy_notes(scored), self.scores(assessor, assessor.setup.recipe.indicators)
        if full is not None and full.recipe != scored.recipe:
            notes.append(Note("accuracy.full_model", scores=scores_in_brief(full)))
        if assessor.entry.gives_probabilities:
            notes.append(Note("accuracy.coverage", coverage=coverage(scored, [confidence]).coverage.item()))
        if assessor.setup.site:
            notes.append(Note("accuracy.uncalibrated"))
        return notes

    def zone(self, sheet: Ground, assumptions: Assumptions, setup: ModelSetup) -> Zoning:
        return zone(rows_of(sheet, assumptions), assumptions, self.assessor(setup))

    def issue(self, name: str, zoning: Zoning) -> IssuedZoning:
        """The zoning with today's date and versions, and the measured accuracy of the models that answered."""
        assessor = self.assessor(zoning.setup)
        accuracy = zoning_accuracy(zoning, assessor, lambda keys: self.scores(assessor, keys))
        today, ladders = date.today().isoformat(), ladders_to_draw(zoning, assessor)
        return IssuedZoning(name, today, zoning, accuracy, current_versions(), ladders=ladders)

    def recalibrate(self, saved: SavedZoning, record: DrivenRecord) -> Recalibration:
        """The saved zoning with its own model calibrated on the record as driven. Nothing is stored."""
        before, assumptions = as_tunnel(saved.issued.zoning), saved.assumptions_to_go_on
        ground, general = read_ground(before.source), replace(before.setup, site=None)
        placed, lost = record.placed_on(before)
        site, left_out = site_of_record(before, ground, placed, assumptions, self.assessor(general))
        calibrated = self.calibrate(general, site, assumptions)
        after = as_tunnel(self.zone(ground, assumptions, calibrated.setup))
        result = ahead_of_face(before, after, placed, lost + left_out + calibrated.left_out)
        return replace(result, notices=[saved.method_notice, *result.notices]) if saved.method_notice else result

    def reissue(self, earlier: IssuedZoning, zoning: Zoning, watcher: Watcher) -> IssuedZoning:
        """New results under an earlier issue's name and scenarios, and its title block unsigned."""
        issued = replace(
            self.issue(earlier.name, zoning), title_block=earlier.title_block.unsigned(), variations=earlier.variations
        )
        if earlier.sensitivity and earlier.variations:
            return replace(issued, sensitivity=self.sensitivity_study(zoning).whole(earlier.variations, watcher))
        return issued

    def sensitivity_study(self, zoning: Zoning) -> SensitivityStudy:
        return SensitivityStudy(zoning, self.assessor(zoning.setup))

    def with_sensitivity(self, issued: IssuedZoning, watcher: Watcher) -> IssuedZoning:
        """Adds the starting scenarios, the scatter and the missing tests."""
        variations = starting_variations(issued.zoning)
        sensitivity = self.sensitivity_study(issued.zoning).whole(variations, watcher)
        return replace(issued, variations=variations, sensitivity=sensitivity)
