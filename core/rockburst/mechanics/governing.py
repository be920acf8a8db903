"""The rule that a zoning is graded by: the model, the criterion that a contract names, or the higher of the two."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rockburst.arrays import IntArray
from rockburst.grades import NOT_ASSESSED, WEAK_GROUND
from rockburst.language import Phrase
from rockburst.mechanics.criteria import CRITERIA, IN_SITU_INDEX, NO_BURST, PHRASES, Criterion, translatable
from rockburst.notes import Note, UserError

RULES = ("criterion", "higher", "model")
_BARTON = Criterion(
    "Barton",
    "σc/σ1",
    IN_SITU_INDEX,
    (("≤", 5.0), ("≤", 3.0), ("<", 2.0)),
    translatable(Phrase("Barton's Q-system, for massive rock, as others have transcribed it")),
    translatable(Phrase("Matching its classes to the four grades is this project's reading.")),
    (
        (translatable(Phrase("No slabbing")), 0),
        (translatable(Phrase("Slabbing after an hour")), 1),
        (translatable(Phrase("Slabbing and burst within minutes")), 2),
        (translatable(Phrase("Heavy burst")), 3),
    ),
)
_GB_50487 = Criterion(
    "GB 50487",
    "Rb/σ1",
    IN_SITU_INDEX,
    (("≤", 7.0), ("≤", 4.0), ("≤", 2.0), ("<", 1.0)),
    translatable(Phrase("the strength-stress ratio of GB 50487")),
    translatable(Phrase("Rb is the saturated strength, so σc must be that.")),
    (("无", 0), ("Ⅰ 轻微", 1), ("Ⅱ 中等", 2), ("Ⅲ 强烈", 3), ("Ⅳ 极强", 3)),
    is_checked=False,
)
NAMED = {"barton": _BARTON, "gb50487": _GB_50487, **CRITERIA}


def named_criterion(name: str) -> Criterion | None:
    """Whatever its case, spaces and hyphens."""

    def bare(text: str) -> str:
        return "".join(filter(str.isalnum, text.lower()))

    return next((criterion for key, criterion in NAMED.items() if bare(key) == bare(name)), None)


def built_in_name(criterion: Criterion) -> str | None:
    """Its key in NAMED, whether or not it has been confirmed. A user's own has none."""
    return next(
        (key for key, named in NAMED.items() if replace(named, is_checked=criterion.is_checked) == criterion), None
    )


def _translated(text: str) -> str:
    return str(PHRASES.get(text, text))


def in_words(criterion: Criterion) -> Criterion:
    """A copy in the language in force, to be shown and never stored.

    A user's own stays as written, but for the class of no burst, which the reader adds to a table that lacks it.
    """
    if built_in_name(criterion) is None:
        first, *others = criterion.classes
        return replace(criterion, classes=((_translated(first[0]), 0), *others)) if first == NO_BURST else criterion
    return replace(
        criterion,
        title=_translated(criterion.title),
        citation=_translated(criterion.citation),
        remark=_translated(criterion.remark),
        classes=tuple((_translated(label), grade) for label, grade in criterion.classes),
    )


def class_words(criterion: Criterion) -> dict[str, str]:
    """Each class's label as it is shown, by the label that a section stores."""
    return {
        stored: shown for (stored, _), (shown, _) in zip(criterion.classes, in_words(criterion).classes, strict=True)
    }


def title_in_words(title: str) -> str:
    """For a note, which stores only a criterion's title."""
    return _translated(title) if any(named.title == title for named in NAMED.values()) else title


@dataclass(frozen=True)
class Governing:
    """With the `rule` "model", the criterion only stands beside the model."""

    criterion: Criterion | None = None
    rule: str = "criterion"

    def __post_init__(self) -> None:
        if self.rule not in RULES:
            raise UserError(
                Note("argument.no_such", name="adopt", value=repr(self.rule), choices=list(map(repr, RULES)))
            )

    @property
    def adopted_criterion(self) -> Criterion | None:
        """The criterion, if it has any say in the adopted grade."""
        return None if self.rule == "model" else self.criterion

    @property
    def needs_no_wall_stress(self) -> bool:
        """Whether σ1 and the strength alone can give a grade."""
        return bool(self.adopted_criterion and self.adopted_criterion.key == IN_SITU_INDEX)

    def confirmed(self, is_checked: bool = True) -> Governing:
        return replace(self, criterion=self.criterion and replace(self.criterion, is_checked=is_checked))

    def adopt(self, by_model: IntArray, by_criterion: IntArray) -> IntArray:
        """Weak ground stays weak. The higher of the two is not "none" while the other is unknown."""
        if self.adopted_criterion is None:
            return by_model
        adopted = by_criterion
        if self.rule == "higher":
            higher = np.maximum(by_model, by_criterion)
            adopted = np.where((higher == 0) & (np.minimum(by_model, by_criterion) < 0), NOT_ASSESSED, higher)
        return np.where(by_model == WEAK_GROUND, WEAK_GROUND, adopted)

    @classmethod
    def from_json(cls, record: dict[str, Any]) -> Governing:
        if not (stored := record.get("criterion")):
            return cls(None, record.get("rule", RULES[0]))
        pairs = {name: tuple(map(tuple, stored[name])) for name in ("steps", "classes")}
        return cls(Criterion(**stored | pairs), record["rule"])


BY_MODEL = Governing()
