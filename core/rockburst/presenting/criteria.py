"""The governing criterion, and the others beside it, as sentences and tables."""

import pandas as pd

from rockburst.chainage import worded_place
from rockburst.grades import WEAK_GROUND, grade_name
from rockburst.language import Phrase, tr
from rockburst.mechanics.criteria import CRITERIA, Criterion
from rockburst.mechanics.governing import Governing, class_words, in_words
from rockburst.notes import Note
from rockburst.presenting.sentences import say
from rockburst.presenting.tables import criterion_source as criterion_source
from rockburst.presenting.tables import grade_words
from rockburst.presenting.words import amount, total_titles
from rockburst.zoning.agreement import agreement_of
from rockburst.zoning.zoning import Zoning

AGREEMENT_METHOD = Phrase(
    "Each is compared with the grade adopted for a section or point, and only where both give one. Several criteria "
    "read the same ratio, so they are no votes."
)


def criterion_name(criterion: Criterion) -> str:
    """An unchecked table says so wherever it is named."""
    title = in_words(criterion).title
    return title if criterion.is_checked else say(Note("criterion.unchecked_name", title=title))


def rule_sentence(governing: Governing) -> str:
    if governing.criterion is None:
        return say(Note("governing.model_alone"))
    return say(Note(f"governing.{governing.rule}", criterion=criterion_name(governing.criterion)))


def class_table(zoning: Zoning, criterion: Criterion) -> pd.DataFrame:
    """The governing criterion's classes, each with its metres or points."""
    labels, grades = zip(*in_words(criterion).classes, strict=True)
    amounts = zoning.class_totals or [float("nan")] * len(labels)
    return pd.DataFrame(
        {
            str(Phrase("Class", "of a criterion")): labels,
            criterion.index: criterion.ranges(),
            tr("Grade"): [grade_name(grade) for grade in grades],
            tr("Length (m)") if zoning.unit == "m" else str(Phrase("Points", "how many")): amounts,
        }
    )


def _agreement(zoning: Zoning) -> pd.DataFrame:
    """A zoning that was saved without it has it from its sections."""
    return zoning.agreement if len(zoning.agreement) else agreement_of(zoning.sections, zoning.extent(merged=False))


def grade_titles(zoning: Zoning) -> dict[str, str]:
    """The model, the governing criterion and the classical ones, by their columns. None is there twice."""
    own = zoning.assumptions.governing.criterion
    titles = {"model_grade": tr("Model")} | ({"criterion_grade": criterion_name(own)} if own else {})
    return titles | {name: in_words(criterion).title for name, criterion in CRITERIA.items() if criterion != own}


def agreement_table(zoning: Zoning) -> pd.DataFrame:
    titles, table = grade_titles(zoning), _agreement(zoning)
    table = table[table.index.isin(list(titles))]
    headers = total_titles() | {
        "ungraded": tr("No grade"),
        "higher": tr("Above the adopted"),
        "lower": tr("Below the adopted"),
    }
    unit = Phrase("points", "unit") if zoning.unit == "points" else zoning.unit
    amounts = table.round(1).rename(columns=lambda key: f"{headers[key]} ({unit})")
    return amounts.rename(index=titles).rename_axis(tr("Graded by")).reset_index()


def disagreements(zoning: Zoning) -> pd.DataFrame:
    """The sections that the model and the governing criterion grade differently."""
    sections, criterion = zoning.placed, zoning.assumptions.governing.criterion
    if criterion is None:
        return pd.DataFrame()
    rows = sections[
        (sections.model_grade >= 0)
        & (sections.criterion_grade >= 0)
        & (sections.model_grade != sections.criterion_grade)
    ]
    lengths = {tr("Length (m)"): (rows.end_m - rows.start_m).round(3)} if zoning.unit == "m" else {}
    labels = rows.criterion_class.map(class_words(criterion))
    by_criterion = [
        tr("{grade} ({label})", grade=grade_name(grade), label=label)
        for grade, label in zip(rows.criterion_grade, labels, strict=True)
    ]
    return pd.DataFrame(
        {tr("Place"): rows.label.map(worded_place), **lengths, tr("Model"): grade_words(rows.model_grade)}
        | {
            tr("Criterion"): by_criterion,
            tr("Its index"): rows.criterion_index.round(2),
            tr("Adopted"): grade_words(rows.grade),
        }
    )


def disagreement_finding(zoning: Zoning) -> str:
    criterion = zoning.assumptions.governing.criterion
    if criterion is None:
        return ""
    name, graded = criterion_name(criterion), _agreement(zoning).index
    if (zoning.sections.model_grade == WEAK_GROUND).all():
        return ""
    if "criterion_grade" not in graded:
        return say(Note("governing.no_index", criterion=name, index=criterion.index))
    if "model_grade" not in graded:
        return say(Note("governing.no_model"))
    sections = zoning.sections
    between = agreement_of(sections.assign(grade=sections.model_grade), zoning.extent(merged=False)).loc[
        "criterion_grade"
    ]
    higher, lower = (amount(between[key], zoning.unit) for key in ("higher", "lower"))
    code = "governing.disagree" if between.higher or between.lower else "governing.agree"
    return say(Note(code, criterion=name, higher=higher, lower=lower))
