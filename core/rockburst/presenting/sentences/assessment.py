"""Sentences about an answer, the model behind it, and its accuracy."""

from collections.abc import Callable
from typing import Any

from rockburst.language import Phrase
from rockburst.mechanics.ground import ROCK_CLASSES

PEAKS = {
    "all_round": Phrase("all round"),
    "crown": Phrase("at the crown"),
    "shoulder": Phrase("at the shoulder"),
    "wall": Phrase("at the wall"),
    "corner": Phrase("at a corner"),
    "floor": Phrase("at the floor"),
}
_BY_DEPTH = "σv = {unit_weight:g} kN/m³ × {depth:,g} m = {vertical:.4g} MPa"
_KIRSCH = "σθ = 3 × {larger:.4g} − {smaller:.4g} = {stress:.4g} MPa, {peak:peak}"
_BY_FACTORS = (
    "σθ = {of_vertical:factor} × {vertical:.4g} {of_horizontal:term} × {horizontal:.4g} = {stress:.4g} MPa, "
    "{peak:peak} ({opening})"
)
_BY_K = "σn = {horizontal:.4g} MPa from k = {k:.3g}"
_MEASURED = "σn = {horizontal:.4g} MPa from σH, σh and their angle"
_BY_ANGLE = "σn = {major:.4g} sin² {angle:.3g}° + {minor:.4g} cos² {angle:.3g}° = {horizontal:.4g} MPa"
# Saved zonings hold "measured", which has no values of σH and σh.
_HORIZONTALS = {
    "k": _BY_K,
    "measured": _MEASURED,
    "own": f"{_BY_ANGLE} from the row's σH and σh",
    "fitted": f"{_BY_ANGLE} from the stress tests' fit",
}
_REST_OF_SCORES = "was within one grade for {adjacent:.0%}, and was two or more grades too low for {too_low:.1%}"

STYLES: dict[str, Callable[[Any], str]] = {
    "peak": lambda place: str(PEAKS[place]),
    "factor": lambda factor: f"{factor:g}".replace("-", "−"),
    "term": lambda factor: f"{'−' if factor < 0 else '+'} {abs(factor):g}",
    "rock_class": lambda number: ROCK_CLASSES[number - 1],
}
SENTENCES = {
    "model.default": "Default model",
    "model.run": "Run {run}: {recipe}",
    "model.calibrated": "{model}, calibrated to {site} ({count:,} observed)",
    "model.in_use": "{model}; {count:,} cases from {sets}.",
    "model.run_keeps_cases": "A run keeps its own cases, so it cannot be given others to learn from.",
    "model.choice_gone": "The model or the set of cases that was chosen has been deleted. Choose another in its box.",
    "model.counted_out": "A further {count:,} of the cases in use lack one of {keys:symbols}. The full model does not "
    "learn from them; a reduced one does, if they have what it needs.",
    "model.sources_lost": "That is every case of {sources:list}.",
    "sets.bundled": "the bundled cases",
    "sets.named": "{names:list}",
    "argument.no_such": "{name} cannot be {value}. It takes one of: {choices:list}.",
    "argument.wrong_kind": "{name} must be a rockburst.{kind}.",
    "argument.negative_cover": "The depth cannot be negative, and k and the unit weight must be above zero.",
    "argument.no_workspace": "There is no workspace in {folder}, so the bundled cases answer.",
    "sets.table": "the table given",
    # Answers
    "assess.not_assessed": "Not assessed.",
    "assess.model_needs": "Not assessed: the model needs {keys:symbols}.",
    "assess.reduced": "Assessed without {without:symbols_and}, by a reduced model.",
    "assess.from_ratios": "Assessed from ratios alone, by a reduced model: the values of {unknown:symbols_and} could "
    "change the grade.",
    "assess.unscreened": "Without σc, rock that is too weak to burst is not screened out.",
    "assess.ignores_wet": "This model does not use Wet.",
    "assess.unseen_grades": "The model has seen no {grades:grades_or} case, so it cannot be trusted to call one.",
    "assess.may_squeeze": "σθ exceeds σc in rock that is not hard, so it may squeeze instead of bursting.",
    "assess.overloaded": "σθ exceeds σc, which is rare: check both.",
    "assess.worst_of_range": "{key:symbol} is a range; its worst is {value:.4g}{key:unit}.",
    "assess.bad_confidence": "The confidence must lie above 0.5 and under 1.",
    "assess.count.reduced": "Rows assessed without σt or Wet: {count:,}.",
    "assess.count.from_ratios": "Rows assessed from ratios alone, by a reduced model: {count:,}.",
    "assess.count.weak": "Rows of weak ground, with no rockburst grade: {count:,}. Check them for squeezing or caving.",
    "assess.no_answer": "This case has no answer. {why:sentences}",
    "assess.one_case": "A report is of one case, and this table has {count:,} rows.",
    "outside.input": "{key:symbol} lies outside the cases ({least:.3g} to {greatest:.4g}{key:unit}).",
    "outside.combination": "This combination of inputs lies outside the cases: none is like it.",
    "outside.depth": "The depth lies outside {share:.0%} of the cases (down to {depth:,.0f} m).",
    "explain.too_many": "That is {count:,} different rows to explain, and the limit is {limit:,}.",
    "explain.no_output": "There is no output '{output}'. Choose from {outputs:list}.",
    "explain.progress": "Explained {done:,} of {count:,} rows",
    # Weak ground
    "ground.weak": "Weak ground: {conditions:list_and}. It is likelier to squeeze or cave than to burst: check for "
    "those.",
    "ground.lifted": "The screen for weak ground is lifted, although {conditions:list_and}.",
    "ground.partly_weak": "Where σc is under {limit:g} MPa, check for squeezing or caving.",
    "ground.condition.sigma_c": "σc is under {limit:g} MPa",
    "ground.condition.rock_class": "the rock-mass class is {limit:rock_class} or worse",
    "ground.condition.kv": "Kv is {limit:g} or less",
    "ground.bad_limit": "The limit of {key:field} for weak ground must lie between {least:g} and {greatest:g}.",
    "ground.bad_class": "The class from which ground is weak must be 3, 4, 5 or 6, for III to VI.",
    # How σθ was got
    "working.given": "given",
    "working.ratio": "from the given σθ/σc",
    **{
        f"working.{source}.{cover}{shaped}": f"{vertical}, {horizontal}; {peak}"
        for source, horizontal in _HORIZONTALS.items()
        for cover, vertical in (("depth", _BY_DEPTH), ("given_vertical", "σv = {vertical:.4g} MPa"))
        for shaped, peak in (("", _KIRSCH), (".shaped", _BY_FACTORS))
    },
    # Site calibration
    "site.named": "“{name}”",
    "site.own_sheet": "this sheet's observed grades",
    "site.needs_blend": "Site calibration works with the monotone blend only.",
    "site.all_weak": "All the site's cases are weak ground that did not burst, so there is nothing to calibrate on.",
    "site.weak_left_out": "Case {case} is left out of the calibration: it is weak ground that did not burst.",
    "site.single": "One observation cannot say how the site runs. It differs from the general model's R by {heat:+.2f} "
    "grades.",
    "site.only_cases": "The site's cases are the only ones in use. Put the bundled cases in use as well.",
    "site.no_observation": "No observed grade can be used. A column headed just 'Grade', in Roman numerals, counts "
    "only once it is chosen as the observed grade. {why:sentences}",
    "site.alike": "So far the site cannot be told from the literature ({heat:+.2f} ± {error:.2f} grades).",
    "site.hotter": "The site runs hotter than the literature, by {by:.2f} ± {error:.2f} grades.",
    "site.cooler": "The site runs cooler than the literature, by {by:.2f} ± {error:.2f} grades.",
    # Accuracy
    "accuracy.unmeasured": "The accuracy of this model has not been measured.",
    "accuracy.no_model_used": "No row was graded by a model.",
    "accuracy.unseen_site": "On sites that it had not seen, this model {scores}.",
    "accuracy.same_site": "This model has no unseen-site score. Tested on cases from sites that it had seen "
    "({protocol}), it {scores}; expect worse on a new site.",
    "accuracy.scores": f"gave exactly the observed grade for {{exact:.0%}} of {{tested:,}} cases, {_REST_OF_SCORES}",
    "accuracy.scores_with_interval": "gave exactly the observed grade for {exact:.0%} of {tested:,} cases (95% "
    f"interval {{low:.0%}} to {{high:.0%}}), {_REST_OF_SCORES}",
    "accuracy.brief": "{exact:.0%} exact, {adjacent:.0%} within one grade, and {too_low:.1%} two or more too low.",
    "accuracy.full_model": "With all four measurements: {scores}",
    "accuracy.coverage": "Measured coverage of its likely range: the observed grade lay within it for {coverage:.0%}.",
    "accuracy.rows_without": "Rows without {keys:symbols} ({count:,}):",
    "accuracy.rows_with_all": "Rows with every input ({count:,}):",
    "accuracy.at_caution": "That is at the caution of {caution:g}.",
    "accuracy.from_depth": "Those cases had a published σθ; the model card scores σθ worked out from depth separately.",
    "accuracy.uncalibrated": "That is before site calibration.",
}
