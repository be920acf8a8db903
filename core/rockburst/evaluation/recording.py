"""Writing a run's log while it works."""

from rockburst.evaluation.result import RunLog
from rockburst.notes import Note
from rockburst.progress import Watcher


class Recorder(Watcher):
    """Keeps what belongs to the run's record, and passes all on, with progress scaled from `start` to `end`."""

    def __init__(self, listener: Watcher) -> None:
        self.log, self._listener = RunLog(), listener
        self.start, self.end = 0.0, 1.0

    def advance(self, fraction: float, doing: Note) -> None:
        self._listener.advance(self.start + (self.end - self.start) * fraction, doing)

    def trace(self, curve: str, value: float) -> None:
        self.log.curves.setdefault(curve, []).append(round(value, 5))
        self._listener.trace(curve, value)

    def use_device(self, device: str) -> None:
        self._listener.use_device(device)

    def fitted(self, device: str, count: int) -> None:
        self.log.count_fits(device, count)
        self._listener.fitted(device, count)

    def notice(self, note: Note) -> None:
        if note not in self.log.notes:
            self.log.notes.append(note)
            self._listener.notice(note)


def report_fits(log: RunLog, watcher: Watcher) -> None:
    """Tells where the fits of another process ran."""
    for device, count in (("cpu", log.fits - log.gpu_fits), ("cuda", log.gpu_fits)):
        if count:
            watcher.fitted(device, count)
