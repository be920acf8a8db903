"""Sentences about saved work and the job queue."""

_UNUSABLE = "The workspace in {{folder}} cannot be used: {}. Nothing was changed."

SENTENCES = {
    "workspace.full": _UNUSABLE.format("the disk is full. Free some space and try again"),
    "workspace.read_only": _UNUSABLE.format("it is read-only. Allow writing to it, or choose another folder"),
    "workspace.cannot_open": _UNUSABLE.format("its file cannot be opened. Check the folder's permissions"),
    "workspace.disk_error": _UNUSABLE.format("the disk reported an error, and may be full"),
    "workspace.busy": _UNUSABLE.format("another program is holding it. Try again in a moment"),
    "workspace.damaged": _UNUSABLE.format("its file is damaged, or is no workspace. Restore a backup"),
    "workspace.failed": _UNUSABLE.format("{reason}"),
    "workspace.newer": "The workspace in {folder} was saved by a newer Rockburst Workbench (format {found}; this one "
    "reads up to {known}). Upgrade to open it. It has not been touched.",
    "workspace.no_folder": "The workspace folder {folder} cannot be created: {reason}.",
    "workspace.no_copy": "The workspace in {folder} must be brought up to date, and the copy that is made first could "
    "not be written: {reason}. Nothing was changed.",
    "name.length": "Give it a name of 1 to {limit} characters.",
    "name.taken": "That name is taken. Choose another.",
    "name.bundled": "That is the name of a bundled set. Choose another.",
    "gone.case_sets": "There is no case set {number} in the workspace. It may have been deleted.",
    "gone.runs": "There is no run {number} in the workspace. It may have been deleted.",
    "gone.studies": "There is no study {number} in the workspace. It may have been deleted.",
    "gone.zonings": "There is no zoning {number} in the workspace. It may have been deleted.",
    "gone.jobs": "There is no job {number} in the workspace. It may have been deleted.",
    "sets.none_in_use": "At least one set must stay in use. Put another in use first.",
    "sets.bundled_fixed": "A bundled set cannot be changed. Export it, and upload the copy.",
    "sets.changed_elsewhere": "This set's names have just been changed. Check them, and save again if need be.",
    "sets.no_case": "There is no case to save.",
    "zoning.changed_elsewhere": "This zoning was saved elsewhere since you opened it. Save yours under a new name.",
    "draft.gone": "That draft has been saved or discarded.",
    "draft.ended_elsewhere": "This draft was saved or discarded in another tab. A change here brings it back.",
    "draft.entry_refused": "Your last entry was not taken. Check what is shown now, and press again.",
    "draft.changed_elsewhere": "Another tab has changed this draft. Check what is shown now, and press again.",
    "zoning.no_such_name": "There is no saved zoning '{name}'. Choose from {names:quoted_or}.",
    "zoning.none_saved": "There is no saved zoning '{name}': the workspace holds none.",
    "zoning.earlier_method": "This zoning was saved under an earlier method, and its saved results stand. Whatever is "
    "worked out afresh (an edit, a section's reasons, scenarios, scatter) is refitted by the new method, which has "
    "physical limits and screens weak ground, so it may differ.",
    "run.earlier_method": "Run {run} was scored with an earlier method of the default model. Its saved scores stand, "
    "but it is refitted by the new method, which has physical limits, so its answers may differ.",
    "run.other_versions": "Run {run} was saved under other versions ({changes:list}). Its scores stand; its model is "
    "refitted from its recipe.",
    "run.version_change": "{name} {old} → {new}",
    "run.title": "{name} · {protocol}",
    "run.saved_already": "Run {run} has these very settings and cases, so it was not trained again.",
    "run.refitting": "Refitting on all the cases",
    "study.earlier_method": "This study was begun under an earlier method of the default model. Its saved cells stand; "
    "any that were finished since use the new method. Run a new study to compare like with like.",
    "study.optimistic": "These scores are optimistic: as in the paper, each is the best found on the very folds that "
    "it is reported on.",
    "study.one_site": "All these cases come from one site, so none can be held out. The scores are same-site: they say "
    "nothing about a new site.",
    "study.fewer_trees": "To save time, CatBoost has only {count} trees here, which can cost it a little accuracy.",
    "study.same_site": "These scores are same-site: test cases share sites with training. Expect worse on a new site.",
    "study.one_answer": "{model:model} gave every case one and the same grade in {count} of its cells, in some splits "
    "or all: it had too few cases, or indicators that say little. Open such a cell as a run to see more.",
    "study.of_chosen_cells": "{name}, {count} of its cells",
    "study.cells_done": "{done} of {count} cells done",
    "cache.damaged": "A cached model was damaged, so it was fitted again.",
    "cache.refit_failed": "The network could not be refitted. {reason}",
    "job.run": "{recipe} · {protocol}",
    "job.study": "Study {study}: {preset}",
    "job.on_cases": "{title} · {count:,} cases from {sets}",
    "job.starting": "Starting",
    "job.killed": "The worker was stopped by the system ({signal}): it crashed or ran out of memory.",
    "job.crashed": "The worker failed unexpectedly. {reason}",
}
