"""`rockburst diagnose`: the findings, or the figures behind them as JSON."""

from argparse import Namespace
from collections.abc import Callable
from typing import Any

from rockburst.cases import grade_counts
from rockburst.diagnosis import correlation, findings, quality, shift, spread
from rockburst.notes import UserError
from rockburst_app.cli.console import note, print_json
from rockburst_app.cli.files import Files


def run(arguments: Namespace) -> None:
    (cases, sets), group = Files(arguments).cases(), arguments.by
    overlaps, correlations = spread.overlaps(cases), correlation.correlations(cases)
    differences = {by: spread.kruskal_wallis(cases, by) for by in ("grade", group)}
    checks = quality.quality_checks(cases, group)
    result: dict[str, Any] = {
        "cases": len(cases),
        "sets": sets,
        "grade_counts": grade_counts(cases),
        "overlap": overlaps.T.to_dict("list"),
        "correlation": correlations.to_dict(),
        "kruskal_wallis": {by: p_values.to_dict() for by, p_values in differences.items()},
        "mmd": {},
        "mmd_p": {},
        "explained_variance": [],
        "quality": {name: rows.case_id.tolist() for name, rows in checks.items()},
    }

    def of_shift() -> str:
        found = shift.source_shift(cases, group)
        result.update(mmd=found.mmd.to_dict(), mmd_p=found.p_values.to_dict())
        for remark in found.notes:
            note(remark)
        return findings.of_shift(found, group)

    def of_variance() -> str:
        shares = correlation.explained_variance(cases)
        result.update(explained_variance=shares.tolist())
        return findings.of_variance(shares)

    def attempt(finding: Callable[[], str]) -> str:
        try:
            return finding()
        except UserError as error:
            return str(error)

    result["findings"] = {
        "Grades": findings.of_counts(spread.counts_by(cases, group)),
        **{f"By {by}": findings.of_differences(p_values, by) for by, p_values in differences.items()},
        "Overlap": findings.of_overlaps(overlaps),
        "Statistics": findings.of_statistics(spread.statistics_by_grade(cases)),
        "Correlation": findings.of_correlations(correlations),
        "Variance": attempt(of_variance),
        "Projection": attempt(lambda: findings.of_projection(correlation.projection(cases), group)),
        "Shift": attempt(of_shift),
        "Ambiguity": attempt(lambda: findings.of_ambiguity(shift.neighbourhood_ambiguity(cases))),
        "Data quality": findings.of_quality(checks, len(cases)),
    }
    if arguments.json:
        print_json(result)
    else:
        print(
            f"{len(cases):,} cases from {sets}.",
            *(f"{view}: {text}" for view, text in result["findings"].items()),
            sep="\n",
        )
