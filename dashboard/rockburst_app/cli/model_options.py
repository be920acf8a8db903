"""What `predict` and `zone` take from the options that they share."""

from argparse import Namespace
from dataclasses import replace

from rockburst.assessment.setup import ModelSetup
from rockburst.mechanics.ground import ROCK_CLASSES, USUAL_SCREEN, Screen
from rockburst.notes import Note, UserError
from rockburst.workspace.case_sets import CaseLibrary
from rockburst_app.cli.console import note
from rockburst_app.cli.files import Files


def library_of(files: Files) -> CaseLibrary:
    """The workspace's cases, or those of `--cases`."""
    arguments = files.arguments
    if arguments.cases and arguments.run is not None:
        raise UserError(Note("model.run_keeps_cases"))
    return CaseLibrary(files.workspace, files.cases() if arguments.cases else None)


def announce(setup: ModelSetup) -> None:
    note(Note("model.in_use", model=setup.description, count=len(setup.cases), sets=setup.sets))


def screen_of(arguments: Namespace) -> Screen:
    stated = {name.removeprefix("weak_"): value for name, value in vars(arguments).items() if name.startswith("weak_")}
    if numeral := stated.pop("class", None):
        stated["rock_class"] = ROCK_CLASSES.index(numeral) + 1 if numeral in ROCK_CLASSES else None
    return replace(USUAL_SCREEN, **stated)
