"""Calibrating a model, zoning and issuing: written once, for the pages, the command and Python."""

from dataclasses import dataclass, replace
from datetime import date

from rockburst.assessment.setup import ModelSetup, Site
from rockburst.notes import Note, UserError
from rockburst.progress import Watcher
from rockburst.reading.ground.investigation import Ground, read_ground
from rockburst.workspace.models import Models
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


class Workbench(Models):
    """A workspace's models, with all that zoning asks of them."""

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

    def sensitivity_study(self, zoning: Zoning, ground: Ground | None = None) -> SensitivityStudy:
        return SensitivityStudy(zoning, self.assessor(zoning.setup), ground)

    def with_sensitivity(self, issued: IssuedZoning, ground: Ground, watcher: Watcher) -> IssuedZoning:
        """Adds the starting scenarios, the scatter and the missing tests, for the `ground` that was zoned."""
        variations = starting_variations(issued.zoning)
        sensitivity = self.sensitivity_study(issued.zoning, ground).whole(variations, watcher)
        return replace(issued, variations=variations, sensitivity=sensitivity)
