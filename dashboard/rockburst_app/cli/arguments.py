"""The command line's options."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rockburst.language import ENGLISH, languages, tr
from rockburst_app.cli.help_text import HelpFormatter

# Listed here so that --help loads no library.
_SHAPES = ("circle", "ellipse", "d-shape", "horseshoe", "rectangle")
_TITLE_BLOCK = {
    "--project": "project",
    "--document-number": "number",
    "--revision-label": "revision",
    "--date": "date",
    "--prepared-by": "prepared",
    "--checked-by": "checked",
    "--approved-by": "approved",
}


def _pair(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(tr("'{text}' must be written {form}", text=text, form="NAME=VALUE"))
    return name.strip(), value.strip()


def _limit(text: str) -> float | None:
    try:
        return None if text.lower() == "off" else float(text)
    except ValueError:
        raise argparse.ArgumentTypeError(tr("'{text}' must be a number, or off", text=text)) from None


def _common(parser: argparse.ArgumentParser, **default: Any) -> None:
    parser.add_argument("--language", choices=languages(), help=tr("of all that is printed or written (en)"), **default)
    parser.add_argument("--workspace", type=Path, metavar="DIR", help=tr("where saved work is kept"), **default)
    parser.add_argument(
        "--cases", type=Path, metavar="FILE", help=tr("learn from this case table, not the sets in use"), **default
    )
    group = parser.add_argument_group(tr("answers to the reader's questions"))
    for flag, metavar, meaning in (
        ("--column", "NAME=HEADER", tr("the column that holds a field, such as sigma_c=Strength")),
        ("--unit", "NAME=UNIT", tr("a column's unit, such as sigma_theta=Pa")),
        ("--grade", "TEXT=GRADE", tr("what a grade's spelling means, such as S=light")),
    ):
        group.add_argument(flag, type=_pair, action="extend", nargs=1, metavar=metavar, help=meaning, **default)
    group.add_argument("--grade-scale", choices=["0-3", "1-4"], help=tr("how numbered grades run"), **default)
    group.add_argument(
        "--numerals", choices=["none", "slight"], help=tr("the grade that the numeral Ⅰ means"), **default
    )
    group.add_argument("--sheet", metavar="NAME", help=tr("the worksheet to read"), **default)
    group.add_argument(
        "--encoding", metavar="NAME", help=tr("of a text file, such as windows-1251 (detected)"), **default
    )
    group.add_argument(
        "--best-class", type=str.upper, choices=["I", "VI"], help=tr("the best rock-mass class"), **default
    )
    group.add_argument("--decimal", choices=["point", "comma"], help=tr("the decimal mark"), **default)
    for flag, meaning in (
        ("--compression-negative", tr("the sign of a model's stress; it also reverses other negative stress columns")),
        ("--compression-positive", tr("the sign of a model's stress")),
    ):
        group.add_argument(flag, action="store_true", help=meaning, **default)


def _serving(parser: argparse.ArgumentParser, **default: Any) -> None:
    parser.add_argument(
        "--port", type=int, metavar="N", help=tr("the dashboard's port (8501, or the next free one)"), **default
    )
    parser.add_argument("--host", metavar="ADDRESS", help=tr("the address to listen on (loopback)"), **default)
    parser.add_argument(
        "--allow-host",
        action="extend",
        nargs="+",
        metavar="NAME",
        help=tr("a further Host header to accept"),
        **default,
    )
    parser.add_argument("--no-browser", action="store_true", help=tr("do not open a browser"), **default)


def _assessing(parser: argparse.ArgumentParser, **of_file: Any) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help=tr("CSV, TSV, txt, xlsx, xls or ods"), **of_file)
    parser.add_argument("--run", type=int, metavar="ID", help=tr("use a saved run in place of the default model"))
    parser.add_argument("--site-cases", type=Path, metavar="FILE", help=tr("calibrate to this site's observed grades"))
    parser.add_argument("--k", type=float, help=tr("horizontal over vertical stress, for sections given by depth"))
    group = parser.add_argument_group(
        tr("limits of weak ground, which gets no rockburst grade; 'off' switches one off")
    )
    omitted = argparse.SUPPRESS
    group.add_argument("--weak-sigma-c", type=_limit, default=omitted, metavar="MPA", help=tr("σc under this (30)"))
    group.add_argument(
        "--weak-class",
        type=str.upper,
        choices=["III", "IV", "V", "VI", "OFF"],
        default=omitted,
        help=tr("this rock-mass class or worse (IV)"),
    )
    group.add_argument("--weak-kv", type=_limit, default=omitted, metavar="KV", help=tr("Kv of this or less (0.35)"))


def _predict(parser: argparse.ArgumentParser) -> None:
    _assessing(parser)
    parser.add_argument("--explain", action="store_true", help=tr("add each input's SHAP share of the risk score"))
    parser.add_argument("--confidence", type=float, choices=[0.7, 0.8, 0.9], help=tr("of the range of grades (0.8)"))
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help=tr("write a .csv or .xlsx file"))


def _diagnose(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--by", choices=["source", "study"], default="source", help=tr("how to group the cases (source)")
    )


def _train(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--model",
        default="monotone",
        metavar="M",
        help=tr("monotone, si-oldl, xgboost, lightgbm, catboost, random-forest, svm, mlp, ..."),
    )
    parser.add_argument(
        "--system", metavar="S", help=tr("all-7, ii-6 to ii-3, ir-6 to ir-3, sc-bc-eei, or keys joined by +")
    )
    parser.add_argument(
        "--protocol",
        default="unseen-site",
        metavar="P",
        help=tr("unseen-site, k-fold, repeated-holdout or leave-one-source-out"),
    )
    parser.add_argument(
        "--repeats", type=int, metavar="N", help=tr("3 for folds, 20 for the ordinal paper's protocols")
    )
    parser.add_argument("--seed", type=int, metavar="N", help=tr("the first repeat's seed"))
    parser.add_argument(
        "--trials", type=int, metavar="N", help=tr("nested Optuna trials; 0, the default, means no tuning")
    )
    parser.add_argument("--objective", choices=["macro_f1", "accuracy"], help=tr("what tuning maximises (macro_f1)"))
    parser.add_argument("--scaling", choices=["standard", "min-max"], help="(standard)")
    parser.add_argument("--pca", action="store_true", help=tr("keep the components that hold 95% of the variance"))
    parser.add_argument(
        "--hold-out", choices=["source", "study"], help=tr("what leave-one-source-out leaves out (source)")
    )
    parser.add_argument(
        "--allow-twins", action="store_true", help=tr("let twins straddle training and test, which inflates scores")
    )
    _device(parser)


def _device(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--device", choices=["auto", "cpu", "cuda"], default="auto", help=tr("where networks train (auto)")
    )


def _study(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--preset", choices=["quick", "paper"], default="quick", help="(quick)")
    parser.add_argument("--models", nargs="+", default=[], metavar="M", help=tr("only these models"))
    parser.add_argument("--systems", nargs="+", default=[], metavar="S", help=tr("only these indicator systems"))
    parser.add_argument("--protocol", metavar="P", help=tr("in place of the preset's"))
    parser.add_argument("--trials", type=int, metavar="N", help=tr("in place of the preset's"))
    _device(parser)


def _observation(text: str) -> tuple[str, str]:
    stretch, equals, grade = text.rpartition("=")
    if not equals:
        raise argparse.ArgumentTypeError(tr("'{text}' must be written {form}", text=text, form="STRETCH=GRADE"))
    return stretch.strip(), grade.strip()


def _history(parser: argparse.ArgumentParser) -> None:
    issues = parser.add_argument_group(tr("revisions of a saved zoning"))
    issues.add_argument("--replace", action="store_true", help=tr("with --save or --recalibrate: save over the zoning"))
    issues.add_argument("--issue", metavar="NOTE", help=tr("freeze the save as the next revision"))
    issues.add_argument("--revision", metavar="LABEL", help=tr("that revision, in place of the present save"))
    issues.add_argument("--revisions", action="store_true", help=tr("list them"))
    issues.add_argument("--compare", nargs="+", metavar="LABEL", help=tr("two revisions, or one with the present save"))
    record = parser.add_argument_group(tr("the record as driven of a saved zoning, which is no warning system"))
    record.add_argument(
        "--face", action="append", metavar="FROM~FACE", help=tr("log a drive, from its start to its face")
    )
    record.add_argument(
        "--observe", action="append", type=_observation, metavar="STRETCH=GRADE", help=tr("log a grade")
    )
    record.add_argument("--on", metavar="DATE", help=tr("the day of --face and --observe (today)"))
    record.add_argument("--log", type=Path, metavar="FILE", help=tr("log a table of Date, From, To and Observed grade"))
    record.add_argument("--date-order", choices=["day-first", "month-first"], help=tr("in dates such as 03/04/2026"))
    record.add_argument("--remove-entry", action="append", type=int, metavar="N", help=tr("take out an entry"))
    record.add_argument(
        "--record", action="store_true", help=tr("the latest revision's forecast against what happened")
    )
    record.add_argument(
        "--recalibrate", action="store_true", help=tr("on the record; shows what moves ahead of the face")
    )


def _zone(parser: argparse.ArgumentParser) -> None:
    _assessing(parser, nargs="?")
    parser.add_argument("--save", metavar="NAME", help=tr("save the zoning in the workspace, under a new name"))
    parser.add_argument("--saved", metavar="NAME", help=tr("in place of a FILE: a zoning exactly as it was saved"))
    tables = parser.add_argument_group(
        tr("the site investigation, where FILE is the geology or a workbook of them all")
    )
    tables.add_argument(
        "--profile", type=Path, metavar="FILE", help=tr("chainage with ground and tunnel levels, or cover")
    )
    tables.add_argument("--stresses", type=Path, metavar="FILE", help=tr("stress tests: depth, σH, σh and its bearing"))
    tables.add_argument("--azimuth", metavar="DEGREES", help=tr("of the tunnel, such as 80 or N80E"))
    forms = ["line", "proportional", "constant"]
    tables.add_argument("--stress-fit", choices=forms, help=tr("stress against depth, where a line is in doubt"))
    tables.add_argument("--rocks", type=Path, metavar="FILE", help=tr("rock properties, by lithology or by specimen"))
    tables.add_argument("--percentile", type=float, metavar="P", help=tr("of the specimens, in place of their mean"))
    tables.add_argument("--observations", type=Path, metavar="FILE", help=tr("observed grades, by stretch of chainage"))
    parser.add_argument("--unit-weight", type=float, metavar="KN_M3", help=tr("of the cover (27 kN/m³)"))
    parser.add_argument(
        "--caution", type=float, metavar="P", help=tr("the probability at which a grade is adopted (0.45)")
    )
    parser.add_argument("--min-zone", type=float, metavar="M", help=tr("merge shorter zones upward"))
    opening = parser.add_argument_group(tr("the opening, for rows with no Shape, Span and Height of their own"))
    opening.add_argument("--shape", type=str.lower, choices=_SHAPES, help=tr("(with none, σθ is a circle's)"))
    opening.add_argument("--span", type=float, metavar="M", help=tr("its width, or a circle's diameter"))
    opening.add_argument("--height", type=float, metavar="M", help=tr("its height"))
    opening.add_argument("--corner-radius", type=float, metavar="M", help=tr("rounds its corners (sharp)"))
    opening.add_argument("--outline", type=Path, metavar="FILE", help=tr("in place of a shape: x and y, or a DXF"))
    rule = parser.add_argument_group(tr("the governing criterion"))
    rule.add_argument(
        "--criterion", metavar="NAME|FILE", help=tr("barton, gb50487, russenes, wang, tao, ..., or a table")
    )
    rule.add_argument(
        "--adopt", choices=["criterion", "higher", "model"], help=tr("whose grade is adopted (criterion)")
    )
    rule.add_argument(
        "--confirm-criterion", action="store_true", help=tr("you have checked its table against the source")
    )
    title = parser.add_argument_group(tr("the report's title block"))
    for flag, name in _TITLE_BLOCK.items():
        title.add_argument(flag, dest=f"title_{name}", metavar="TEXT")
    parser.add_argument("--report", type=Path, metavar="OUT", help=tr("write the report, as .docx or .html"))
    parser.add_argument(
        "-o", "--output", type=Path, metavar="OUT", help=tr("write .xlsx, .csv, .json or a .dxf drawing")
    )
    parser.add_argument(
        "--sensitivity", action="store_true", help=tr("add scenarios, scatter and missing tests to both")
    )
    _history(parser)


def build_parser() -> argparse.ArgumentParser:
    """Its help is in the language in force."""
    parser = argparse.ArgumentParser(
        prog="rockburst",
        description=tr("Rockburst Workbench. With no command, it serves the dashboard."),
        formatter_class=HelpFormatter,
    )
    _serving(parser)
    _common(parser)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, meaning, add_options in (
        ("serve", tr("Serve the dashboard."), lambda command: _serving(command, default=argparse.SUPPRESS)),
        ("predict", tr("Assess every row of a sheet."), _predict),
        ("zone", tr("Zone a tunnel, or grade a mine's points."), _zone),
        ("diagnose", tr("Describe the cases in use."), _diagnose),
        ("train", tr("Train and score a model, and save the run."), _train),
        ("study", tr("Compare models across indicator systems."), _study),
    ):
        command = commands.add_parser(name, help=meaning, description=meaning, formatter_class=HelpFormatter)
        add_options(command)
        if name not in ("serve", "predict"):
            command.add_argument("--json", action="store_true", help=tr("print the result as JSON"))
        # These may stand before the command too, and a default here would overwrite them.
        _common(command, default=argparse.SUPPRESS)
    return parser


def language_in(argv: Sequence[str] | None) -> str:
    """It is read ahead of the other options, since it words their help and their errors."""
    parser = argparse.ArgumentParser(add_help=False, exit_on_error=False)
    parser.add_argument("--language", choices=languages(), default=ENGLISH)
    try:
        return parser.parse_known_args(argv)[0].language
    except argparse.ArgumentError:
        return ENGLISH  # The whole parser says what is wrong.
