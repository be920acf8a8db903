"""`rockburst train`: scores one recipe, and saves it as a run."""

from argparse import Namespace
from dataclasses import asdict

from rockburst.evaluation.evaluate import check_recipe
from rockburst.evaluation.metrics import METRICS
from rockburst.evaluation.recipe import make_recipe
from rockburst.workspace.runs import run_name, train_run
from rockburst_app.cli.console import ConsoleWatcher, note, print_json
from rockburst_app.cli.files import Files

_CHOICES = ("repeats", "seed", "trials", "objective", "scaling", "pca", "hold_out", "allow_twins")


def run(arguments: Namespace) -> None:
    recipe = make_recipe(
        arguments.model, arguments.system, arguments.protocol, **{name: getattr(arguments, name) for name in _CHOICES}
    )
    files = Files(arguments)
    cases, sets = files.cases()
    check_recipe(cases, recipe)
    files.workspace.check_writable()
    if arguments.trials and not recipe.trials:
        note(f"{recipe.entry.title} has nothing to tune, so --trials has no effect.")
    if arguments.device == "cuda" and not recipe.entry.is_network:
        note(f"{recipe.entry.title} trains on the CPU: only networks use a GPU.")
    number, scored = train_run(files.workspace, cases, sets, recipe, arguments.device, ConsoleWatcher())
    log = scored.log
    if arguments.json:
        print_json(
            {
                "run_id": number,
                "device": log.device,
                "fits": log.fits,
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
    print(f"{run_name(number, recipe)}\n{recipe.folds_title}; {len(scored.cases):,} cases from {sets}")
    print(f"{log.fits:,} fits in {log.seconds:.1f} s on {log.device}\n\n{'':22}{'mean':>8}{'sd':>8}   95% over studies")
    for name, metric in METRICS.items():
        mean, spread, low, high = (metric.quote(value) for value in scored.summary[name].values())
        print(f"{metric.title:22}{mean:>8}{spread:>8}   {low} to {high}")
