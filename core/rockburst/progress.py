"""How long work tells its caller where it is."""

from rockburst.notes import Note


def with_device(so_far: str, device: str) -> str:
    """Where some work has run, once more of it has run on `device`. `so_far` is "" at first."""
    return device if so_far in ("", device) else "mixed"


class Watcher:
    """Listens to nothing; the job queue and the command line override what they show."""

    def advance(self, fraction: float, doing: Note) -> None:
        """`fraction` of the work, from 0 to 1, is done."""

    def trace(self, curve: str, value: float) -> None:
        """One more point of the curve "training_loss", "validation_loss" or, in a search, "best_score"."""

    def use_device(self, device: str) -> None:
        """The device that is computing now."""

    def fitted(self, device: str, count: int) -> None:
        """So many more fits have been finished on this device."""

    def notice(self, note: Note) -> None:
        """Something that the user should know about the result."""
