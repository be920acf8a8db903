"""How long work tells its caller where it is."""

from rockburst.notes import Note


class Watcher:
    """Listens to nothing; the job queue and the command line override what they show."""

    def advance(self, fraction: float, doing: Note) -> None:
        """`fraction` of the work, from 0 to 1, is done."""

    def trace(self, curve: str, value: float) -> None:
        """One more point of the curve "training_loss", "validation_loss" or, in a search, "best_score"."""

    def use_device(self, device: str) -> None:
        """The device that is really computing."""

    def notice(self, note: Note) -> None:
        """Something that the user should know about the result."""
