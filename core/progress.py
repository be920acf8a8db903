"""How long work tells its caller where it is."""


class Watcher:
    """Listens to nothing; the job queue and the command line override what they show."""

    def advance(self, fraction: float, doing: str) -> None:
        """`fraction` of the work, from 0 to 1, is done."""

    def trace(self, curve: str, value: float) -> None:
        """One more point of a loss curve or a tuning history."""

    def use_device(self, device: str) -> None:
        """The device that is really computing."""

    def notice(self, message: str) -> None:
        """Something that the user should know about the result."""
