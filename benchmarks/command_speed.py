"""Every command as a new process, with its peak memory, and the baselines for `predict` and for reading."""

import gc
import io
import os
import subprocess
import sys
import time
import timeit
from pathlib import Path

from python_calamine import CalamineWorkbook

from benchmarks import made_up
from benchmarks.serving import ROCKBURST
from rockburst.indicators import MEASUREMENTS
from rockburst.presenting.documents.spreadsheets import xlsx_bytes
from rockburst.reading.inputs import INPUT_FIELDS, read_inputs
from rockburst.reading.options import ReadOptions
from rockburst.reading.sheets.sheet import Book

# Prints the seconds for pandas to read and write and for the model's own predict_proba, start-up left out.
_PLAIN_PREDICT = """
import sys, time, pandas
from rockburst.indicators import with_indicators
from rockburst.cases import bundled_cases
from rockburst.evaluation.evaluate import fit_final
from rockburst.evaluation.recipe import Recipe
model = fit_final(bundled_cases(), Recipe(), {})
started = time.perf_counter()
table = pandas.read_csv(sys.argv[1])
table[["a", "b", "c", "d"]] = model.predict_proba(with_indicators(table))
table.assign(risk=table.b + 2 * table.c + 3 * table.d, grade="moderate", notes="").to_csv("plain.csv", index=False)
print(time.perf_counter() - started)
"""


def peak_mb(pid: int) -> float:
    """Linux's high-water mark for a running process."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return max((int(line.split()[1]) / 1024 for line in lines if line.startswith("VmHWM")), default=0)


def run(command: list[str], folder: Path) -> tuple[float, float]:
    """Seconds and peak MB. The output is left in `output.txt`."""
    environment = os.environ | {"ROCKBURST_WORKSPACE": str(folder / "workspace")}
    with (folder / "output.txt").open("wb") as output:
        started, peak = time.perf_counter(), 0.0
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=output, stderr=subprocess.DEVNULL)
        while process.poll() is None:
            peak = max(peak, peak_mb(process.pid))
            time.sleep(0.01)
    if process.returncode:
        raise RuntimeError(f"{command} failed")
    return time.perf_counter() - started, peak


def time_commands(folder: Path) -> None:
    for count in (314, 3140, 20_000, 100_000, 500_000):
        table = made_up.cases(count)
        (table if count <= 20_000 else table[list(MEASUREMENTS)]).to_csv(folder / f"{count}-cases.csv", index=False)
    for count in (200, 2000, 20_000):
        made_up.tunnel(count).to_csv(folder / f"{count}-sections.csv", index=False)
    made_up.tunnel(20_000, ranges=True).to_csv(folder / "20000-ranges.csv", index=False)
    made_up.mine(20_000).to_csv(folder / "20000-points.csv", index=False)
    scales = ("", " --cases 3140-cases.csv", " --cases 20000-cases.csv")
    lines = [
        "--help",
        *(f"predict {count}-cases.csv -o out.csv" for count in (314, 3140, 100_000, 500_000)),
        "predict 314-cases.csv --explain",
        *(f"diagnose{scale}" for scale in scales),
        *(f"train --model {model}{scale}" for model in ("monotone", "si-oldl") for scale in scales),
        *(f"study --models xgboost --systems all-7 ir-3{scale}" for scale in scales),
        *(
            f"zone {name}.csv"
            for name in ("200-sections", "2000-sections", "20000-sections", "20000-ranges", "20000-points")
        ),
        *(f"zone {count}-sections.csv --report out.html -o out.xlsx" for count in (200, 20_000)),
    ]
    print("| `rockburst …` | first run, s | again, s | peak MB |\n|---|--:|--:|--:|")
    for line in lines:
        (first, peak), (again, _) = (run([ROCKBURST, *line.split()], folder) for _ in range(2))
        print(f"| `{line}` | {first:.1f} | {again:.1f} | {peak:.0f} |", flush=True)


def time_baselines(folder: Path) -> None:
    made_up.cases(100_000)[list(MEASUREMENTS)].to_csv(folder / "rows.csv", index=False)
    made_up.cases(1)[list(MEASUREMENTS)].to_csv(folder / "row.csv", index=False)
    ours, start_up = (
        min(run([ROCKBURST, "predict", name, "-o", "out.csv"], folder)[0] for _ in range(3))
        for name in ("rows.csv", "row.csv")
    )
    plain = min(run([sys.executable, "-c", _PLAIN_PREDICT, "rows.csv"], folder)[0] for _ in range(3))
    plain_work = float((folder / "output.txt").read_text())

    data = xlsx_bytes({"Cases": made_up.cases(100_000)})

    def calamine() -> None:
        CalamineWorkbook.from_filelike(io.BytesIO(data)).get_sheet_by_index(0, load_merged_cells=True).to_python()

    def reader() -> None:
        read_inputs(Book(data, INPUT_FIELDS).sheet("Cases"), ReadOptions())

    alone, whole = (min(timeit.repeat(call, gc.enable, number=1, repeat=3)) for call in (calamine, reader))
    print("\n| 100,000 rows | ours, s | baseline, s | ratio |\n|---|--:|--:|--:|")
    for name, mine, theirs in (
        ("`predict`, whole process, against a pandas script", ours, plain),
        ("the same without start-up", ours - start_up, plain_work),
        ("reading and checking a workbook, against calamine alone", whole, alone),
    ):
        print(f"| {name} | {mine:.2f} | {theirs:.2f} | {mine / theirs:.2f} |", flush=True)
