"""A saved zoning's revisions and its record as driven, from Python."""

from collections.abc import Callable
from datetime import date
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from rockburst.api.language import keeps_language, takes_language
from rockburst.api.model import open_workspace, workbench_for
from rockburst.api.tables import PathLike, TableLike, as_file, read_options
from rockburst.language import ENGLISH, speaking
from rockburst.notes import Note, UserError
from rockburst.presenting.charts.driven import hindsight_chart
from rockburst.presenting.driven import entry_table, hindsight_json, recalibration_json
from rockburst.presenting.revisions import changes_json, revision_table
from rockburst.presenting.sentences import say
from rockburst.progress import Watcher
from rockburst.reading.dates import typed_date
from rockburst.reading.ground.log_file import read_log
from rockburst.reading.options import ReadOptions
from rockburst.workspace.driven import change_record, load_record
from rockburst.workspace.revisions import issue_revision, list_revisions, load_forecast, load_issue
from rockburst.workspace.zonings import SavedZoning, load_zoning, load_zoning_named, save_zoning
from rockburst.zoning.changes import compare
from rockburst.zoning.driven import DrivenRecord, as_tunnel, entries_in, face_entry, lines_in, observation_entry
from rockburst.zoning.hindsight import look_back
from rockburst.zoning.zoning import TunnelZoning


def _day(day: date | str | None) -> date:
    return date.today() if day is None else typed_date(str(day))


@keeps_language
class ZoningHistory:
    """The revisions of a saved zoning, and its record as driven. Every change is stored at once.

    Results are dictionaries, as `rockburst zone --json` prints them. A `day` is a date or its text; by default, today.
    Their warnings, the chart and any error are in `language`. The tables `revisions` and `entries` are data, and the
    same in every language.

    >>> import tempfile, rockburst
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     rockburst.zone({"From": [0], "To": [80], "sigma_theta": [4], "sigma_c": [150]}).save("Adit", folder)
    ...     history = ZoningHistory("Adit", folder)
    ...     history.issue("For tender")
    ...     history.observe("K0+010~K0+025", "light")
    ...     history.as_driven()["metres"]["under_called"]
    'A'
    15.0
    """

    @takes_language
    def __init__(self, name: str, workspace: PathLike | None = None, *, language: str = ENGLISH) -> None:
        self.language = language
        self._workspace = open_workspace(workspace)
        self._number = load_zoning_named(self._workspace, name).saved_as.id

    def _present(self) -> SavedZoning:
        return load_zoning(self._workspace, self._number)

    def _tunnel(self) -> TunnelZoning:
        return as_tunnel(self._present().issued.zoning)

    def _record(self) -> DrivenRecord:
        return load_record(self._workspace, self._number)

    def _change(self, change: Callable[[DrivenRecord], DrivenRecord]) -> int:
        return change_record(self._workspace, self._number, change)

    @property
    def revisions(self) -> pd.DataFrame:
        """Each one's label, date and note. `load_zoning` reopens it."""
        with speaking(ENGLISH):
            return revision_table(list_revisions(self._workspace, self._number))

    def issue(self, note: str) -> str:
        """Freezes the present save as the next revision, and returns its label."""
        return issue_revision(self._workspace, self._present().saved_as, note).revision

    def compare(self, before: str, after: str | None = None) -> dict[str, Any]:
        """Which inputs changed and which metres moved, from one revision to another or to the present save."""
        old, new = (load_issue(self._workspace, self._number, label).issued for label in (before, after))
        return changes_json(compare(old, new))

    @property
    def entries(self) -> pd.DataFrame:
        """The record as driven. `correct` and `remove` take an entry's number."""
        with speaking(ENGLISH):
            return entry_table(self._record())

    def face(self, stretch: str, day: date | str | None = None) -> None:
        """Logs a drive, from where it began to its face: "K5+000~K4+200" runs downward."""
        entry = face_entry(self._tunnel(), stretch, _day(day))
        self._change(lambda record: record.with_entries([entry]))

    def observe(self, stretch: str, grade: str, day: date | str | None = None) -> None:
        """Logs an observed grade: "none" for a stretch that was driven with no burst."""
        entry = observation_entry(self._tunnel(), stretch, _day(day), grade)
        self._change(lambda record: record.with_entries([entry]))

    def log(self, table: TableLike, options: ReadOptions | None = None) -> dict[str, Any]:
        """Logs a table of Date, From, To and Observed grade. Read the `warnings`: they name each row left out."""
        tunnel = self._tunnel()
        entries, remarks = entries_in(read_log(as_file(table), read_options(options), tunnel.source), tunnel)
        added = self._change(lambda record: record.with_entries(entries))
        return {"added": added, "known": len(entries) - added, "warnings": list(map(say, remarks))}

    def correct(self, number: int, stretch: str, day: date | str, grade: str | None = None) -> None:
        """Replaces an entry. An observation needs its grade."""
        tunnel = self._tunnel()
        if self._record().entry(number).grade is None and grade is None:
            entry = face_entry(tunnel, stretch, _day(day))
        else:
            entry = observation_entry(tunnel, stretch, _day(day), grade)
        self._change(lambda record: record.corrected(number, entry))

    def remove(self, number: int) -> None:
        """Takes an entry out of the record."""
        self._change(lambda record: record.without(number))

    def as_driven(self, revision: str | None = None) -> dict[str, Any]:
        """A revision's forecast against what happened; by default the latest. It is no warning system."""
        forecast, record = load_forecast(self._workspace, self._number, revision), self._record()
        return hindsight_json(look_back(forecast.issued, record), record, forecast.revision)

    def figure(self, revision: str | None = None, line: str | None = None, *, language: str | None = None) -> go.Figure:
        """The same as a chart. Of several lines, name one."""
        hindsight = look_back(load_forecast(self._workspace, self._number, revision).issued, self._record())
        lines = lines_in(hindsight.zoning)
        line = lines[0] if line is None and len(lines) == 1 else line
        if line is None or line not in lines:
            raise UserError(Note("zoning.no_line", lines=lines))
        return hindsight_chart(hindsight, line)

    def recalibrate(self, save: bool = False) -> dict[str, Any]:
        """What calibrating on the record moves ahead of the face. With `save`, that becomes the present save."""
        present, workbench = self._present(), workbench_for(None, None, self._workspace.folder)
        result = workbench.recalibrate(present, self._record())
        if save:
            save_zoning(self._workspace, workbench.reissue(present.issued, result.zoning, Watcher()), present.saved_as)
        return recalibration_json(result)
