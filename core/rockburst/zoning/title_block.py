"""What a report's title block says."""

from dataclasses import dataclass, replace

from rockburst.notes import Note, UserError

MAX_LENGTH = 200


@dataclass(frozen=True)
class TitleBlock:
    """Each entry is the user's own text, and may be blank. With no `date`, a report bears that of its zoning.

    >>> TitleBlock(project="North adit", checked=" ").checked
    ''
    """

    project: str = ""
    number: str = ""
    revision: str = ""
    date: str = ""
    prepared: str = ""
    checked: str = ""
    approved: str = ""

    def __post_init__(self) -> None:
        for name, entry in vars(self).items():
            if len(text := " ".join(str(entry).split())) > MAX_LENGTH:
                raise UserError(Note("title_block.too_long", limit=MAX_LENGTH))
            object.__setattr__(self, name, text)

    def unsigned(self) -> TitleBlock:
        """For new results, which nobody has checked or approved."""
        return replace(self, date="", checked="", approved="")
