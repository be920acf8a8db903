"""How good a zoning's answers are: the scores of the models that gave them, under the grade rule in force."""

from collections import Counter
from collections.abc import Callable

from rockburst.assessment.accuracy import FROM_DEPTH, UNMEASURED, accuracy_line, scores_in_brief
from rockburst.assessment.assessor import Assessor, known_patterns
from rockburst.evaluation.result import Evaluation
from rockburst.indicators import INDICATORS, INPUTS, symbols
from rockburst.zoning.zoning import Zoning

Keys = tuple[str, ...]


def models_used(zoning: Zoning, assessor: Assessor) -> list[tuple[Keys, int]]:
    """The indicators of each model that answered, and for how many rows; the most used first."""
    counts: Counter[Keys] = Counter()
    for known, rows in known_patterns(zoning.sections.loc[zoning.sections.model_grade >= 0, list(INDICATORS)]):
        if keys := assessor.usable(known):
            counts[keys] += int(rows.sum())
    return counts.most_common()


def zoning_accuracy(zoning: Zoning, assessor: Assessor, scores_of: Callable[[Keys], Evaluation | None]) -> str:
    """The first scores are given in full, and those of further models in brief."""
    used, full = models_used(zoning, assessor), zoning.basis.recipe.indicators
    sentences, words = [], accuracy_line
    for keys, count in used:
        if len(used) > 1 or keys != full:
            lacking = [key for key in full if key in INPUTS and key not in keys]
            which = f"without {symbols(lacking)}" if lacking else "with every input"
            sentences.append(f"Rows {which} ({count:,}):")
        if (scored := scores_of(keys)) is None:
            sentences.append(UNMEASURED)
        else:
            sentences.append(words(scored.at_caution(zoning.caution)))
            words = scores_in_brief
    if used and (caution := zoning.assumptions.caution):
        sentences.append(f"That is at the caution of {caution:g}.")
    if used and zoning.sections.stress_from.str.contains("from k =").any():
        sentences.append(FROM_DEPTH)
    return " ".join(sentences) or UNMEASURED
