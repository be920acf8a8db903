"""`rockburst train`: scores one recipe, and saves it as a run."""

from argparse import Namespace
from dataclasses import asdict

from rockburst.evaluation.evaluate import check_recipe
from rockburst.evaluation.metrics import METRICS
from rockburst.evaluation.recipe import make_recipe
from rockburst.language import tr
from rockburst.presenting.verdicts import fits_in_words
from rockburst.workspace.runs import run_name, train_run
from rockburst_app.cli.alignment import left_aligned, right_aligned
from rockburst_app.cli.console import ConsoleWatcher, note, print_json
from rockburst_app.cli.files import Files

_CHOICES = ("repeats", "seed", "trials", "objective", "scaling", "pca", "hold_out", "allow_twins")


def _print_row(title: str, mean: str, spread: str, interval: str) -> None:
    print(f"{left_aligned(title, 22)}{right_aligned(mean, 8)}{right_aligned(spread, 8)}   {interval}")


def run(arguments: Namespace) -> None:
    recipe = make_recipe(
        arguments.model, arguments.system, arguments.protocol, **{name: getattr(arguments, name) for name in _CHOICES}
    )
    files = Files(arguments)
    cases, sets = files.cases()
    check_recipe(cases, recipe)
    files.workspace.check_writable()
    if arguments.trials and not recipe.trials:
        note(tr("{model} has nothing to tune, so --trials has no effect.", model=recipe.entry.title))
    if arguments.device == "cuda" and not recipe.entry.is_network:
        note(tr("{model} trains on the CPU: only networks use a GPU.", model=recipe.entry.title))
    number, scored = train_run(files.workspace, cases, sets, recipe, arguments.device, ConsoleWatcher())
    log = scored.log
    if arguments.json:
        print_json(
            {
                "run_id": number,
                "device": log.device,
                "fits": log.fits,
                "gpu_fits": log.gpu_fits,
                "seconds": log.seconds,
                "cases": len(scored.cases),
                "same_site": not recipe.tests_new_sites,
                "recipe": asdict(recipe),
                "tuned": log.settings,
                "optimistic_inner_score": log.inner_score,
                "notes": list(map(str, log.notes)),
                "metrics": scored.summary,
            }
        )
        return
    print(run_name(number, recipe))
    print(
        tr("{protocol}; {count:,} cases from {sets}", protocol=recipe.folds_title, count=len(scored.cases), sets=sets)
    )
    print(fits_in_words(log))
    print()
    _print_row("", tr("mean"), tr("sd"), tr("95% over studies"))
    for name, metric in METRICS.items():
        mean, spread, low, high = (metric.quote(value) for value in scored.summary[name].values())
        _print_row(metric.title, mean, spread, tr("{low} to {high}", low=low, high=high))
