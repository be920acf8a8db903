"""SI-OLDL, leave-one-source-out: 140 and 1,400 networks as one stack, and one at a time.

python -m benchmarks.networks [cpu|cuda]
"""

import sys
import time
from dataclasses import replace

import numpy as np
import torch

from benchmarks.plain_network import train_alone
from rockburst.cases import bundled_cases
from rockburst.evaluation.evaluate import fit_splits
from rockburst.evaluation.metrics import score
from rockburst.evaluation.protocols import Split, make_splits, training_cases
from rockburst.evaluation.recipe import LEAVE_ONE_OUT, make_recipe
from rockburst.evaluation.recording import Recorder
from rockburst.progress import Watcher

CASES, RECIPE = bundled_cases(), make_recipe("si-oldl", protocol=LEAVE_ONE_OUT)
FEATURES = CASES[list(RECIPE.indicators)]
SOURCES = CASES.source.nunique()


def show(how: str, splits: list[Split], seconds: float, by_split: list[np.ndarray], epochs: int) -> None:
    pooled = np.concatenate(by_split).reshape(-1, len(CASES), 4)
    observed = CASES.grade.to_numpy()[np.concatenate([split.test for split in splits[:SOURCES]])]
    f1 = [score(observed, repeat.argmax(axis=1), repeat)["macro_f1"] for repeat in pooled]
    scores = f"{np.mean(f1):.3f} ± {np.std(f1, ddof=1):.3f}"
    print(f"| {len(splits):,} | {how} | {seconds:.2f} | {epochs:,} | {scores} |", flush=True)


def as_stack(splits: list[Split], device: str, times: int) -> None:
    """The time is the median, and takes in the scaling, the soft labels and the trial of the GPU."""
    seconds = []
    for _ in range(times):
        started, heard = time.perf_counter(), Recorder(Watcher())
        models = fit_splits(CASES, RECIPE, splits, [{}] * len(splits), heard, device)
        seconds.append(time.perf_counter() - started)
    by_split = [model.predict_proba(FEATURES.iloc[s.test]) for model, s in zip(models, splits, strict=True)]
    epochs = sum(model.trained_.epochs for model in models)
    how = f"stack, {heard.log.device}" + (", first use" if times == 1 else "")
    show(how, splits, float(np.median(seconds)), by_split, epochs)


def one_at_a_time(splits: list[Split], device: str) -> None:
    # One thread is the baseline's best: a second only adds hand-overs.
    torch.set_num_threads(1)
    started, by_split, epochs = time.perf_counter(), [], 0
    for split, own in zip(splits, training_cases(CASES, RECIPE.indicators, splits), strict=True):
        model = RECIPE.build({}, split.seed)
        network, ran = train_alone(model.prepare(own), device)
        by_split.append(network.probabilities(model.scaler_(FEATURES.iloc[split.test])))
        epochs += ran
    show(f"plain loop, {device}", splits, time.perf_counter() - started, by_split, epochs)


def main(device: str) -> None:
    splits = make_splits(CASES, replace(RECIPE, repeats=200))
    usual = splits[: RECIPE.repeats * SOURCES]
    print(
        torch.cuda.get_device_name() if device == "cuda" else "", torch.get_num_threads(), "threads", torch.__version__
    )
    print("| networks | how | seconds | epochs run | macro-F1 |\n|--:|---|--:|--:|--:|")
    as_stack(usual, device, 1)
    for on in dict.fromkeys([device, "cpu"]):
        as_stack(usual, on, 3)
        as_stack(splits, on, 2)
    # The plain loop's time goes with its epochs, so fewer networks are enough to scale from.
    one_at_a_time(usual, "cpu")
    if device == "cuda":
        one_at_a_time(splits[: 3 * SOURCES], "cuda")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "cpu")
