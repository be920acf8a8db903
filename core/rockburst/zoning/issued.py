"""A zoning as it is handed in."""

from dataclasses import dataclass

from rockburst.notes import Note
from rockburst.zoning.sensitivity import Sensitivity, Variations
from rockburst.zoning.zoning import Zoning


@dataclass(frozen=True, eq=False)
class IssuedZoning:
    """With its name and date, its model's measured accuracy, and the versions that computed it.

    `variations` are kept once the engineer has looked at them; their `sensitivity` only if it is to be reported.
    """

    name: str
    date: str
    zoning: Zoning
    accuracy: list[Note]
    versions: dict[str, str]
    variations: Variations | None = None
    sensitivity: Sensitivity | None = None
