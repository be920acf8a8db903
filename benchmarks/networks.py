"""SI-OLDL, leave-one-source-out, 20 seeds: 140 networks as one stack, and one at a time.

python -m benchmarks.networks [cpu|cuda]
"""

import sys
import time

import numpy as np
import torch

from benchmarks.plain_network import train_alone
from rockburst.cases import bundled_cases
from rockburst.evaluation.evaluate import fit_splits
from rockburst.evaluation.metrics import score
from rockburst.evaluation.protocols import make_splits, training_cases
from rockburst.evaluation.recipe import LEAVE_ONE_OUT, make_recipe
from rockburst.notes import Note
from rockburst.progress import Watcher


class Loud(Watcher):
    def notice(self, note: Note) -> None:
        print(note)


def main(device: str) -> None:
    cases, recipe = bundled_cases(), make_recipe("si-oldl", protocol=LEAVE_ONE_OUT)
    splits, features = make_splits(cases, recipe), cases[list(recipe.indicators)]

    def report(name: str, seconds: float, by_split: list[np.ndarray], epochs: int) -> None:
        pooled = np.concatenate(by_split).reshape(recipe.repeats, len(cases), 4)
        observed = cases.grade.to_numpy()[np.concatenate([s.test for s in splits if s.repeat == 0])]
        f1 = [score(observed, repeat.argmax(axis=1), repeat)["macro_f1"] for repeat in pooled]
        print(
            f"{name:28}{seconds:8.2f} s {epochs:7,} epochs   macro-F1 {np.mean(f1):.3f} ± {np.std(f1, ddof=1):.3f}",
            flush=True,
        )

    def stack(name: str, on: str) -> float:
        started = time.perf_counter()
        models = fit_splits(cases, recipe, splits, [{}] * len(splits), Loud(), on)
        seconds = time.perf_counter() - started
        by_split = [model.predict_proba(features.iloc[s.test]) for model, s in zip(models, splits, strict=True)]
        report(name, seconds, by_split, sum(model.trained_.epochs for model in models))
        return seconds

    print(
        torch.cuda.get_device_name() if device == "cuda" else f"CPU, {torch.get_num_threads()} threads",
        torch.__version__,
    )
    if device == "cuda":
        stack("stack on the CPU", "cpu")
    stack("stack, first use", device)
    stacked = float(np.median([stack("stack", device) for _ in range(3)]))

    # One thread is the baseline's best: a second only adds hand-overs.
    torch.set_num_threads(1)
    started, by_split, epochs = time.perf_counter(), [], 0
    for split, own in zip(splits, training_cases(cases, recipe.indicators, splits), strict=True):
        model = recipe.build({}, split.seed)
        network, ran = train_alone(model.prepare(own), model.design, device)
        by_split.append(network.probabilities(model.scaler_(features.iloc[split.test])))
        epochs += ran
    alone = time.perf_counter() - started
    report("one at a time", alone, by_split, epochs)
    print(f"The stack is {alone / stacked:.0f} times as fast.")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "cpu")
