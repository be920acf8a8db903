"""The user's answers to the reader's questions."""

from dataclasses import dataclass, field


@dataclass
class ReadOptions:
    """`columns` maps a field to a header (or to "", for none); `grades` maps a cell's text to a grade."""

    sheet: str | None = None
    columns: dict[str, str] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)
    grades: dict[str, str] = field(default_factory=dict)
    grade_scale: str | None = None
    decimal: str | None = None
    compression_negative: bool = False
    numerals: str | None = None
