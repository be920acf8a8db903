"""Sentences about training, scoring and studies."""

from collections.abc import Callable
from typing import Any

from rockburst.evaluation.metrics import METRICS
from rockburst.evaluation.recipe import PROTOCOLS
from rockburst.language import CLAUSE, Phrase, joined
from rockburst.systems import system_title

MEASUREMENT_SET_TITLES = {
    "all": Phrase("All four", "measurements"),
    "no_wet": Phrase("No Wet"),
    "no_sigma_t": Phrase("No σt"),
    "neither": Phrase("Neither", "of Wet and σt"),
}
HOLD_OUT_NAMES = {"source": Phrase("source", "what is held out"), "study": Phrase("study", "what is held out")}
_PRESET_NAMES = {"quick": Phrase("quick", "preset of a study"), "paper": Phrase("paper", "preset of a study")}

STYLES: dict[str, Callable[[Any], str]] = {
    "system": system_title,
    "metric": lambda name: METRICS[name].title,
    "protocol": lambda name: PROTOCOLS[name].title,
    "hold_out": lambda column: str(HOLD_OUT_NAMES[column]),
    "preset": lambda name: str(_PRESET_NAMES[name]),
    "list_dots": lambda parts: " · ".join(map(str, parts)),
    "list_clauses": lambda parts: joined(parts, CLAUSE),
}
SENTENCES: dict[str, str] = {
    # The titles of recipes and studies
    "recipe.model_parts": "{parts:list_dots}",
    "recipe.cell": "{model:model} · {system:system}",
    "recipe.setting": "{name:setting} = {value}",
    "recipe.min_max": "min-max scaling",
    "recipe.pca": "PCA",
    "recipe.one_trial": "1 trial",
    "recipe.trials": "{count} trials",
    "recipe.trials_for": "{trials} for {objective:metric}",
    "recipe.protocol_parts": "{parts:list_clauses}",
    "recipe.protocol": "{protocol:protocol}",
    "recipe.leave_one_study_out": "Leave one study out",
    "recipe.twins_allowed": "twins allowed",
    "recipe.optimistic": "optimistic",
    "recipe.one_repeat": "1 repeat",
    "recipe.repeats": "{count} repeats",
    "recipe.seed": "seed {seed}",
    "study.preset": "{preset:preset}",
    # Recipes and studies
    "evaluation.unknown_protocol": "There is no protocol '{protocol}'. Choose one of {choices:list}.",
    "evaluation.unknown_preset": "There is no preset '{preset}'. Choose one of {choices:list}.",
    "evaluation.bad_repeats": "Repeats must lie between 1 and {most}, not {repeats}.",
    "evaluation.bad_trials": "Trials must lie between 0 and {most}, not {trials}.",
    "evaluation.bad_seed": "The seed must lie between 0 and {most:,}, not {seed}.",
    "evaluation.no_pca": "{model:model} takes no PCA: it needs the indicators themselves.",
    "evaluation.all_set_by_hand": (
        "{model:model} has nothing left to tune, since all that tuning would search is set by hand. Use 0 trials, or "
        "put a setting back."
    ),
    "evaluation.setting_above_cases": (
        "{model:model}: {name:setting} is {value}, but one split leaves only {count} cases to train on. Lower it."
    ),
    "evaluation.one_answer": (
        "In {count} of {total} splits, {model:model} gave every case one and the same grade, so it told nothing apart "
        "there. It may need more cases, other indicators or other settings."
    ),
    "evaluation.one_answer.leaves": (
        "In {count} of {total} splits, {model:model} gave every case one and the same grade: with at least {leaf} "
        "cases in a leaf, a tree needs {needed} to branch, and it had as few as {cases}. Lower 'Least cases in a leaf' "
        "under Settings, or add cases."
    ),
    # Cases
    "evaluation.too_few_cases": (
        "Only {usable} of the {total} cases have {indicators:symbols}, and a model needs {least} at least."
    ),
    "evaluation.one_grade": "All the cases have one grade, so there is nothing to learn. Add cases of other grades.",
    "evaluation.counted_out": "Counted out for lack of one of {indicators:symbols}: {count} of {total} cases.",
    "evaluation.lone_sites": (
        "Most cases name a site of their own; if some of those are really one site, expect worse on a new one."
    ),
    "evaluation.too_few_depths": "This needs {least} cases with a depth and a σc, and there are {count}.",
    # Splits
    "evaluation.too_few_for_folds": "{count} usable cases are too few for {folds} stratified folds: one grade at least "
    "must have {folds} cases.",
    "evaluation.one_group": (
        "All the cases come from one {column:hold_out}, so none can be held out. Use k-fold, whose scores are "
        "same-site: they say nothing about a new site."
    ),
    "evaluation.too_many_fits": (
        "That takes {fits:,} fits, and the limit is {most:,}. Use fewer repeats, or unseen-site."
    ),
    "evaluation.split_too_small": (
        "One split leaves only {count} cases to train on, once the test cases and their twins are out. Add cases, "
        "or choose another protocol."
    ),
    "evaluation.needs_sites": "Give each case's site as `groups`, or as a column `study` of X.",
    "evaluation.twins_need_indicators": (
        "To find twins, every row of X must give σθ/σc: by columns named as indicators, or as an array of σθ, σc, σt "
        "and Wet. With drop_twins=False any X will do, but twins then flatter the scores."
    ),
    # Tuning
    "evaluation.tuning": "Tuning inside each of {total} training parts: one for each fold, and one for the final model",
    "evaluation.tuned": "Tuned {done} of {total} training parts",
    "evaluation.trial": "Trial {done} of {total}",
}
