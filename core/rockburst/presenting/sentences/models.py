"""Sentences about models and their training."""

from collections.abc import Callable
from typing import Any

from rockburst.grades import grade_name
from rockburst.language import joined
from rockburst.mechanics.criteria import CRITERIA
from rockburst.mechanics.governing import in_words
from rockburst.models.catalogue import MODELS
from rockburst.models.settings import setting_title

STYLES: dict[str, Callable[[Any], str]] = {
    "model": lambda model: MODELS[model].title,
    "setting": setting_title,
    "criterion": lambda name: in_words(CRITERIA[name]).title,
    "criterion_index": lambda name: CRITERIA[name].index,
    "grade_list": lambda grades: joined(map(grade_name, grades)),
}
SENTENCES: dict[str, str] = {
    # The catalogue and parameters
    "model.unknown": "There is no model '{model}'. Choose one of {choices:list}.",
    "model.unknown_settings": "This model has no setting {names:quoted_or}.",
    "model.unknown_choice": "There is no {name} '{value}'. Choose one of {choices:list}.",
    "model.bad_setting": "{model:model}: {name:setting} must lie between {least:g} and {greatest:g}, not {value}.",
    "model.bad_whole_setting": (
        "{model:model}: {name:setting} must be a whole number from {least} to {greatest}, not {value}."
    ),
    "model.bandwidths_crossed": "The least bandwidth τ, {least:g}, lies above the greatest, {greatest:g}.",
    "model.bad_directions": "`directions` needs one of 1, 0 and -1 for each of X's {count} columns.",
    "model.criterion_lacks_index": (
        "The {criterion:criterion} criterion needs {criterion:criterion_index}, which is not among the indicators."
    ),
    # Training
    "model.fitted": "Fitted {done} of {total} models",
    "model.epoch": "Epoch {epoch}: {learning} of {total} networks still learning",
    "model.source_branch_off": "The source branch was off in {count} of {total} networks, whose cases had one source.",
    "model.no_cuda": "No NVIDIA GPU with a driver was found, so the CPU is used instead.",
    "model.no_cuda.mac": "A Mac has no CUDA, so the CPU is used instead.",
    "model.no_cuda.cpu_build": (
        "This machine has an NVIDIA driver, but the installed PyTorch was built without CUDA, so the CPU is used "
        "instead. To use the GPU, activate the product's Python environment, and run 'pip install uv' and then "
        "'{command}'."
    ),
    "model.no_cuda.no_driver_or_build": (
        "No NVIDIA driver was found, and the installed PyTorch was built without CUDA, so the CPU is used instead. "
        "'Use a GPU' in docs/getting-started.md has the steps."
    ),
    "model.no_cuda.driver": (
        "An NVIDIA driver is installed, but PyTorch can use no GPU through it, so the CPU is used instead. Check that "
        "nvidia-smi lists the GPU, with a CUDA version of {version} or later."
    ),
    "model.gpu_disagrees": (
        "In a short trial the GPU did not give the same weights as the CPU, so the CPU is used instead."
    ),
    "model.gpu_failed": "The GPU failed ({reason}), so the CPU is used instead.",
    "model.nothing_to_validate": "1 sample leaves none to stop the training early on. Add cases, or set patience=0.",
    # Labels
    "model.too_many_labels": "There are four grades, but y has {count} different labels.",
    "model.unordered_labels": (
        "The order of the labels {labels:list} is not known. Give the four labels from none to strong as `grades`."
    ),
    "model.not_four_grades": "`grades` must be four different labels, from none to strong, not {grades:list}.",
    "model.unknown_labels": "The labels {labels:list} are not among the grades {grades:list}.",
    "model.assumed_grades": (
        "y has fewer than four labels, so {labels:list} were read as {grades:grade_list}. "
        "Give the four labels from none to strong as `grades` to settle it."
    ),
    "model.alphabetical_codes": (
        "The labels 0-3 look like the grade words numbered alphabetically, which is what cross_val_predict makes of "
        "them. Give grades=('none', 'light', 'moderate', 'strong'); or, if 0 really is none, grades=(0, 1, 2, 3)."
    ),
    # Columns
    "model.missing_columns": "X lacks columns that the model was fitted on: {columns:list}.",
    "model.blanks": "{count} of X's rows have a blank (NaN) in {columns:list}. Leave out those rows, or those columns.",
    "model.blank_groups": "The {column} of {count} of the cases is blank. Name it, or leave those cases out.",
    "model.unused_columns": "These columns are not named as indicators, and were not used: {columns:list}.",
    "model.needs_indicators": (
        "X must have columns named as indicators, such as sigma_theta, sigma_c, sigma_t and wet, or be an array of "
        "those four in that order."
    ),
    "model.impossible": (
        "No rock has the {key:symbol} of {count} of X's rows, the first at position {first}. {fault} "
        "Indicators must be given as they were measured, not scaled."
    ),
    "model.stress_too_low": (
        "Most of the bursts have a stress at which rock cannot burst. Give σθ, σc, σt in MPa and Wet, in that order "
        "and not scaled."
    ),
    "model.plain_features": (
        "X's {count} columns are neither named as indicators nor an array of σθ, σc, σt and Wet. They were fitted as "
        "plain features: the model is not monotone, and has no criteria and no physical limits."
    ),
    # Site calibration
    "model.general_not_fitted": (
        "The general model is not fitted. Fit it first, and wrap it in sklearn.frozen.FrozenEstimator to keep it "
        "fitted through cross-validation."
    ),
    "model.site_without_indicators": (
        "X holds no indicators, so the site's correction has no slopes in SCF and Wet, and no physical limits."
    ),
}
