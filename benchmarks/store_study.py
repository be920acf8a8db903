"""Runs a preset on the bundled cases, and stores it in data/ for the Indicator systems page.

python -m benchmarks.store_study quick|paper
"""

import sys
import time
from pathlib import Path

from rockburst.cases import bundled_cases
from rockburst.evaluation.storage import write_study
from rockburst.evaluation.study import Study, plan_study, run_cells

if __name__ == "__main__":
    plan, cases, cells = plan_study(sys.argv[1]), bundled_cases(), {}
    started = time.perf_counter()
    for position, cell in run_cells(cases, plan):
        cells[position] = cell
        print(f"{cell.recipe.title}: accuracy {cell.mean('accuracy'):.3f} in {cell.log.seconds:.0f} s", flush=True)
    write_study(Study(plan, cases, cells), Path(__file__).parents[1] / "data" / f"study-{plan.preset}.parquet")
    print(f"{len(cells)} cells in {time.perf_counter() - started:.0f} s")
