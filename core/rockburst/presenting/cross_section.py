"""The stress round an opening and its depth of failure, in words."""

import pandas as pd

from rockburst.assessment.cross_section import CrossSection
from rockburst.grades import grade_title
from rockburst.language import tr
from rockburst.mechanics.failure import DATA_END, ONSET, failure_depth
from rockburst.mechanics.outline import lengths
from rockburst.notes import Note
from rockburst.presenting.sentences import say
from rockburst.presenting.sentences.assessment import PEAKS
from rockburst.presenting.tables import as_sentence

FAILURE_LIMITS = Note("failure.limits", onset=ONSET, data_end=DATA_END)


def opening_title(description: Note) -> str:
    return as_sentence(say(description))


def heading(section: CrossSection) -> tuple[str, str]:
    """What the opening is, and what comes of it."""
    answer = section.answer
    result = grade_title(answer.grade)
    if pd.notna(answer.failure_depth_m):
        depths = {"depth": answer.failure_depth_m, "low": answer.failure_low_m, "high": answer.failure_high_m}
        result = tr("{grade}; depth of failure {depth:.2f} m ({low:.2f} to {high:.2f} m)", grade=result, **depths)
    return opening_title(section.opening.description), result


def peak_label(answer: pd.Series) -> str:
    stress = f"σθ/σc = {answer.scf:.3g}" if pd.isna(answer.sigma_theta) else f"σθ = {answer.sigma_theta:.4g} MPa"
    return f"{stress}\n{PEAKS.get(answer.peak_at, tr('place not known'))}"


def failure_working(section: CrossSection) -> Note:
    answer = section.answer
    if pd.isna(answer.failure_depth_m):
        return Note("failure.no_size")
    source = "given" if not section.has_load else "circle" if section.opening.is_round else "equal_area"
    return Note(
        "failure.working" if answer.failure_depth_m else "failure.working_none",
        source=Note(f"failure.source.{source}"),
        ratio=answer.failure_ratio,
        radius=section.solution.radius,
        depth=answer.failure_depth_m,
        low=answer.failure_low_m,
        high=answer.failure_high_m,
    )


def remarks(section: CrossSection) -> list[Note]:
    """What a reader of the picture should know."""
    if not section.has_load:
        return [Note("section.no_load"), failure_working(section)]
    answer, (of_vertical, of_horizontal) = section.answer, section.peak_factors
    factors = {"of_vertical": of_vertical, "of_horizontal": of_horizontal}
    notes = [Note("section.peak", **factors, stress=answer.sigma_theta, peak=answer.peak_at)]
    if answer.peak_at == "corner":
        notes.append(Note("section.corner"))
    if section.in_tension.any():
        sides = lengths(section.solution.nodes)
        notes.append(Note("section.tension", share=max(0.01, sides[section.in_tension].sum() / sides.sum())))
    notes.append(failure_working(section))
    by_own_peak = failure_depth(answer.scf, section.solution.radius).depth
    if by_own_peak > answer.failure_high_m:
        notes.append(Note("failure.own_peak", depth=by_own_peak))
    return notes
