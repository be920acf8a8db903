"""`rockburst diagnose`: the findings, or the figures behind them as JSON."""

from argparse import Namespace

from rockburst.language import joined, paragraph, tr
from rockburst.presenting.diagnosis import Diagnosis
from rockburst_app.cli.console import note, print_json
from rockburst_app.cli.files import Files


def _note_remarks(diagnosis: Diagnosis) -> None:
    """Views that used the same cases share a line."""
    views_of: dict[str, list[str]] = {}
    for view, sentences in diagnosis.remarks.items():
        views_of.setdefault(paragraph(*sentences), []).append(diagnosis.titles[view])
    for remark, views in views_of.items():
        note(tr("{title}: {text}", title=joined(views), text=remark))


def run(arguments: Namespace) -> None:
    """Prints the findings. What each view used and left out goes to standard error."""
    cases, sets = Files(arguments).cases()
    diagnosis = Diagnosis(cases, arguments.by)
    if arguments.json:
        print_json({"cases": len(cases), "sets": str(sets)} | diagnosis.to_dict())
    else:
        print(tr("{count:,} cases from {sets}.", count=len(cases), sets=sets))
        for view, finding in diagnosis.findings.items():
            print(tr("{title}: {text}", title=diagnosis.titles[view], text=finding))
    _note_remarks(diagnosis)
