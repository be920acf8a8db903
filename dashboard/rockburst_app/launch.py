"""What `rockburst serve` hands to the pages, which run in the same process."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

    from rockburst.notes import Note

# The cases and the name of a file given with --cases.
case_file: tuple[pd.DataFrame, Note] | None = None
